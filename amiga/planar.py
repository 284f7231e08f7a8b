"""Between one byte a pixel and interleaved bitplanes, the layout of both memory and ILBM."""

import numpy as np
from numpy.typing import NDArray

_LOW_BITS = np.uint64(0x0101010101010101)
_GATHER = np.uint64(0x8040201008040201)  # times this, eight bytes' low bits meet in the top byte


def row_bytes(width: int) -> int:
    """Rows are padded to whole 16-bit words."""
    return (width + 15) >> 4 << 1


def to_chunky(rows: NDArray[np.uint8], width: int) -> NDArray[np.uint8]:
    """(height, planes, row_bytes) of up to 8 planes to (height, width) colour indices."""
    height, planes, length = rows.shape
    # Eight pixels to a uint64: no bit is shifted out of its own byte.
    pixels = np.zeros((height, length), np.uint64)
    for plane in reversed(range(planes)):
        pixels <<= 1
        pixels |= np.unpackbits(rows[:, plane].ravel()).view(np.uint64).reshape(height, length)
    return pixels.view(np.uint8)[:, :width]


def to_planar(indices: NDArray[np.uint8], planes: int) -> NDArray[np.uint8]:
    """(height, width) colour indices to (height, planes, row_bytes)."""
    height, width = indices.shape
    pixels = np.zeros((height, 8 * row_bytes(width)), np.uint8)
    pixels[:, :width] = indices
    rows = np.empty((height, planes, row_bytes(width)), np.uint8)
    # In a browser `np.packbits` takes six times as long as this.
    for plane in range(planes):
        bits = pixels.view("<u8") >> plane
        bits &= _LOW_BITS
        bits *= _GATHER
        rows[:, plane] = bits.view(np.uint8)[:, 7::8]
    return rows

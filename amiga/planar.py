"""Between one byte a pixel and interleaved bitplanes, the layout of both memory and ILBM."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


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
    pixels, rows = in_whole_words(indices), np.empty((planes, height * row_bytes(width)), np.uint8)
    for plane in range(planes):
        rows[plane] = np.packbits(pixels & (1 << plane))
    return rows.reshape(planes, height, -1).transpose(1, 0, 2)


def in_whole_words(pixels: NDArray[Any]) -> NDArray[Any]:
    """(height, width) pixels, with zeros to the end of each row's last word."""
    height, width = pixels.shape
    if width % 16 == 0:
        return pixels
    padded = np.zeros((height, 8 * row_bytes(width)), pixels.dtype)
    padded[:, :width] = pixels
    return padded

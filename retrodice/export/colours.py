"""A colour as one number, which numpy compares and sorts far faster than three."""

import numpy as np
from numpy.typing import NDArray

Packed = NDArray[np.uint32]


def packed(pixels: NDArray[np.uint8]) -> Packed:
    """RGB or RGBA along the last axis as $AABBGGRR. RGB counts as opaque."""
    quads = np.full((*pixels.shape[:-1], 4), 0xFF, np.uint8)
    for channel in range(pixels.shape[-1]):
        quads[..., channel] = pixels[..., channel]
    return quads.view("<u4")[..., 0]


def unpacked(colours: Packed) -> NDArray[np.uint8]:
    """RGBA along a new last axis."""
    return np.ascontiguousarray(colours, "<u4").view(np.uint8).reshape(*colours.shape, 4)

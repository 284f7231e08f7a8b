"""Brushes made ready for the blitter: sized for their places and remapped to a palette."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from amiga.chips.sprite import MAX_HEIGHT, SPRITE_WIDTH
from amiga.dicey.art.arts import Frame
from amiga.dicey.art.palette import POINTER_PENS, nearest


def shrunk(frame: Frame, width: int, height: int) -> Frame:
    """No larger than the size given, and in proportion."""
    rows, columns = frame.indices.shape
    scale = min(width / columns, height / rows)
    if scale >= 1:
        return frame
    down, across = (_sampled(size, max(int(size * scale), 1)) for size in (rows, columns))
    return _picked(frame, down, across)


def stretched(frame: Frame, width: int, height: int) -> Frame:
    """The size given, with its corners as they are and its middle third repeated."""
    rows, columns = frame.indices.shape
    return _picked(frame, _repeated(rows, height), _repeated(columns, width))


def sprite_values(frame: Frame) -> NDArray[np.uint8]:
    """A brush as the pointer: 0 where it is clear, and elsewhere one of three colours."""
    frame = shrunk(frame, SPRITE_WIDTH, MAX_HEIGHT)
    values = 1 + nearest(frame.colours, list(POINTER_PENS.values()))
    return (values * frame.opaque).astype(np.uint8)


def _sampled(size: int, wanted: int) -> NDArray[np.intp]:
    return (2 * np.arange(wanted, dtype=np.intp) + 1) * size // (2 * wanted)


@lru_cache(maxsize=128)
def _repeated(size: int, wanted: int) -> NDArray[np.intp]:
    edge = min(size // 3, wanted // 2)
    middle = edge + np.arange(wanted - 2 * edge) % (size - 2 * edge)
    return np.concatenate([np.arange(edge), middle, np.arange(size - edge, size)])


def _picked(frame: Frame, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> Frame:
    indices, opaque = frame.indices.take(columns, axis=1), frame.opaque.take(columns, axis=1)
    return Frame(indices.take(rows, axis=0), frame.palette, opaque.take(rows, axis=0))

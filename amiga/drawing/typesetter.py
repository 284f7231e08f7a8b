"""Fills and words, set on one sheet for the blitter to cut in at a stroke."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from amiga.drawing.geometry import enclosing
from amiga.drawing.items import Fill, Words
from amiga.drawing.painter import INKED, Painter

_BLACK = 0x000


class Registers(Protocol):
    def pen(self, pen: int) -> int: ...

    def ink(self, ink: int, paper: int) -> int:
        """For a pen on a paper."""


def typeset(
    paint: Painter, fills: Sequence[Fill], all_words: Sequence[Words], registers: Registers
) -> None:
    """The fills in order, then the words' shadows, then the words."""
    if not (boxes := [each.box for each in fills] + [each.box for each in all_words]):
        return
    left, top, across, down = enclosing(boxes)
    sheet = np.zeros((down, across), np.uint8)
    for (x, y, width, height), pen in fills:
        sheet[y - top : y - top + height, x - left : x - left + width] = INKED | registers.pen(pen)
    black, strokes = registers.pen(_BLACK), []
    for (x, y, _, _), text, style in all_words:
        register, glyphs = registers.ink(style.ink, style.paper), style.glyphs(text)
        strokes.append((register, register, x - left, y - top, glyphs))
        if style.shadow and register != black:
            strokes.append((-1, black, x - left + 1, y - top + 1, glyphs))
    for _, register, x, y, glyphs in sorted(strokes, key=lambda stroke: stroke[0]):
        rows, columns = glyphs.shape
        sheet[y : y + rows, x : x + columns][glyphs] = INKED | register
    paint.sheet(left, top, sheet)

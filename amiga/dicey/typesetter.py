"""Words of one colour, set in one template for the blitter to cut in at a stroke."""

from collections import defaultdict
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from amiga.dicey.geometry import SCREEN, Box, enclosing
from amiga.dicey.page import Style, Words
from amiga.dicey.palette import Palette
from amiga.dicey.pens import Pen
from amiga.drawing import Painter


class Typesetter:
    def __init__(self, palette: Palette) -> None:
        self._palette = palette
        self._waiting: list[Words] = []

    def add(self, words: Words) -> None:
        self._waiting.append(words)

    def blit(self, paint: Painter, under: Box = SCREEN) -> None:
        """Draw the words that touch `under`. The others go on waiting."""
        due = [words for words in self._waiting if under.touches(words.box)]
        if not due:
            return
        self._waiting = [words for words in self._waiting if not under.touches(words.box)]
        by_colour = defaultdict(list)
        for words in due:
            ink, paper, _, shadow, _ = words.style
            by_colour[self._palette.ink(ink, paper), shadow].append(words)
        black = self._palette.pen(Pen.BLACK)
        for (register, shadow), group in sorted(by_colour.items()):
            area = enclosing(words.box for words in group)
            template = np.zeros((area.height, area.width), np.bool_)
            for box, text, style in group:
                glyphs, x, y = _glyphs(text, style), box.x - area.x, box.y - area.y
                template[y : y + glyphs.shape[0], x : x + glyphs.shape[1]] |= glyphs
            shade = black if shadow and register != black else None
            paint.template(area.x, area.y, template, register, shade)


@lru_cache(maxsize=512)
def _glyphs(text: str, style: Style) -> NDArray[np.bool_]:
    return style.font.template(text).repeat(style.scale, axis=0).repeat(style.scale, axis=1)

"""Words of one colour, set in one template for the blitter to cut in at a stroke."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from amiga.dicey.geometry import enclosing
from amiga.dicey.page import Words
from amiga.dicey.palette import Palette
from amiga.dicey.pens import Pen
from amiga.drawing import Painter


def blit_words(paint: Painter, palette: Palette, all_words: Iterable[Words]) -> None:
    by_colour = defaultdict(list)
    for words in all_words:
        style = words.style
        by_colour[palette.ink(style.ink, style.paper), style.shadow].append(words)
    black = palette.pen(Pen.BLACK)
    for (register, shadow), group in sorted(by_colour.items()):
        left, top, width, height = enclosing(words.box for words in group)
        template = np.zeros((height, width), np.bool_)
        for (x, y, _, _), text, style in group:
            glyphs = style.glyphs(text)
            rows, columns = glyphs.shape
            template[y - top : y - top + rows, x - left : x - left + columns] |= glyphs
        paint.template(
            left, top, template, register, black if shadow and register != black else None
        )

"""Words of one colour, set in one template for the blitter to cut in at a stroke."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np

from amiga.drawing.geometry import enclosing
from amiga.drawing.items import Words
from amiga.drawing.painter import Painter


def blit_words(
    paint: Painter, all_words: Iterable[Words], ink: Callable[[int, int], int], black: int
) -> None:
    """`ink` gives the register for a pen on a paper. `black` is the register for shadows."""
    by_register, shadows = defaultdict(list), []
    for words in all_words:
        style = words.style
        register = ink(style.ink, style.paper)
        by_register[register].append(words)
        if style.shadow and register != black:
            shadows.append(words)
    if shadows:
        _cut_in(paint, shadows, black, offset=1)
    for register, group in sorted(by_register.items()):
        _cut_in(paint, group, register)


def _cut_in(paint: Painter, group: list[Words], register: int, offset: int = 0) -> None:
    left, top, width, height = enclosing([words.box for words in group])
    template = np.zeros((height, width), np.bool_)
    for (x, y, _, _), text, style in group:
        glyphs = style.glyphs(text)
        rows, columns = glyphs.shape
        place = template[y - top : y - top + rows, x - left : x - left + columns]
        place |= glyphs
    paint.template(left + offset, top + offset, template, register)

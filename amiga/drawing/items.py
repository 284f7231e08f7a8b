"""What a picture is made of, as values: fills, brushes and words. A pen is a 12-bit colour."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from amiga.drawing.fonts import narrow_font, standard_font
from amiga.drawing.geometry import Box


class Fill(NamedTuple):
    box: Box
    pen: int


class Image(NamedTuple):
    """A brush in the middle of `box`, made smaller if it must be, or stretched to fill it."""

    box: Box
    part: str
    frame: int = 0
    stretched: bool = False


class Words(NamedTuple):
    box: Box
    text: str
    style: "Style"


Item = Fill | Image | Words
Layer = list[Item]
"""In the order drawn, except that its words lie over all the rest of it."""


class Align(IntEnum):
    LEFT = 0
    CENTRE = 1
    RIGHT = 2


class Style(NamedTuple):
    ink: int
    paper: int
    """What lies under the words. It is not drawn."""
    narrow: bool = False
    shadow: bool = False
    scale: int = 1

    def glyphs(self, text: str) -> NDArray[np.bool_]:
        return _glyphs(text, self.narrow, self.scale)

    def width(self, text: str) -> int:
        return int(self.glyphs(text).shape[1])


@lru_cache(maxsize=512)
def _glyphs(text: str, narrow: bool, scale: int) -> NDArray[np.bool_]:
    font = narrow_font() if narrow else standard_font()
    glyphs = font.template(text)
    return glyphs if scale == 1 else glyphs.repeat(scale, axis=0).repeat(scale, axis=1)


@lru_cache(maxsize=512)
def placed(box: Box, text: str, style: Style, align: Align) -> Words:
    height, width = style.glyphs(text).shape
    if width > box.width and not style.narrow:
        return placed(box, text, style._replace(narrow=True), align)
    x, y = box.x + (box.width - width + 1) * align // 2, box.y + (box.height - height + 1) // 2
    return Words(Box(x, y, width + 1, height + 1), text, style)

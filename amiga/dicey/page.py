"""One frame, described: what to blit, what that says in 40x25 cells, and what can be pressed.

A view fills in a page. The stage draws it, `cells` spells it out and `controls` works it.
"""

import contextlib
import unicodedata
from collections.abc import Callable, Hashable, Iterator
from enum import IntEnum
from functools import lru_cache, wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec

import numpy as np
from numpy.typing import NDArray

from amiga.dicey.layout import Place, Section
from amiga.dicey.pens import Pen
from amiga.drawing.fonts import narrow_font, standard_font
from amiga.drawing.geometry import Box

CELL = 8
NAME_LENGTH = 8

_Arguments = ParamSpec("_Arguments")


class Action(NamedTuple):
    """What a player asks for, such as Action("die", 2)."""

    name: str
    value: int | str = 0


MENU = Action("menu")
COACH = Action("coach")
HELP = Action("help")
SCORES = Action("scores")
PROCEED = Action("proceed")


class Fill(NamedTuple):
    box: Box
    pen: Pen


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
    ink: Pen
    paper: Pen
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
    return font.template(text).repeat(scale, axis=0).repeat(scale, axis=1)


class Caption(NamedTuple):
    column: int
    row: int
    text: str
    ink: Pen
    paper: Pen


class Control(NamedTuple):
    action: Action
    box: Box | None
    keys: tuple[str, ...]
    marker: tuple[int, int] | None
    """The cell that shows the focus. A control without one never has it."""


class Touch(NamedTuple):
    """The controls that have the focus and are held down, and where the pointer is."""

    focus: Action | None = None
    pressed: Action | None = None
    pointer: tuple[int, int] = (-1, -1)


class View(NamedTuple):
    """A frame, by value: equal views give equal pages."""

    picture: str
    draw: Callable[["Page", Any], None]
    state: Hashable = None


class Page:
    def __init__(self, section: Section, foreign: bool, touch: Touch) -> None:
        self.touch = touch
        self.layers: list[Layer] = [[]]
        self.cells: list[Caption | Fill] = []
        self.controls: list[Control] = []
        self.glitter: int | None = None
        """How far a wave of light has run down the gold, if one is running."""
        self._row: int | None = None
        self._places = section.places
        self.foreign = foreign
        """Whether the picture underneath is somebody else's."""
        self._needs_plates = foreign and section.plates

    def __getitem__(self, name: str) -> Place:
        return self._places[name]

    def new_layer(self) -> None:
        """What follows covers the words so far."""
        self.layers.append([])

    def fill(self, box: Box, pen: Pen) -> None:
        self.layers[-1].append(Fill(box, pen))

    def plate(self, place: Place, pen: Pen) -> None:
        """Plain ground for words, on a picture that was not made for them."""
        if self._needs_plates and not place.painted:
            self.fill(place.box, pen)

    def wash(self, box: Box, pen: Pen) -> None:
        """Blank cells in this colour."""
        self.cells.append(Fill(box, pen))

    def cell_row(self, box: Box) -> Box:
        """The one row of cells in which words in `box` are shown."""
        return Box(box.x, (self._row or box.centre[1] // CELL) * CELL, box.width, CELL)

    @contextlib.contextmanager
    def on_row(self, row: int) -> Iterator[None]:
        """For lists whose lines are not whole cells apart, and would come out ragged."""
        self._row = row
        yield
        self._row = None

    def image(self, box: Box, part: str, frame: int = 0) -> None:
        self.layers[-1].append(Image(box, part, frame))

    def stretch(self, box: Box, part: str, frame: int = 0) -> None:
        self.layers[-1].append(Image(box, part, frame, stretched=True))

    def write(self, box: Box, text: str, style: Style, align: Align = Align.CENTRE) -> Box:
        """Words in pixels alone. They turn narrow if they must. Gives where they are."""
        words = _placed(box, text, style, align)
        self.layers[-1].append(words)
        return words.box

    def caption(
        self, box: Box, text: str, style: Style, align: Align = Align.CENTRE
    ) -> tuple[int, int]:
        """Words in the cells over `box` alone. Gives the first cell."""
        left = box.x + (box.width - len(text) * CELL) * align // 2
        column, row = (left + CELL // 2) // CELL, self._row or box.centre[1] // CELL
        self.put(column, row, text, style)
        return column, row

    def put(self, column: int, row: int, text: str, style: Style) -> None:
        self.cells.append(Caption(column, row, text, style.ink, style.paper))

    def say(self, box: Box, text: str, style: Style, align: Align = Align.CENTRE) -> None:
        if text:
            self.write(box, text, style, align)
            self.caption(box, text, style, align)

    def control(
        self,
        action: Action,
        box: Box | None,
        *keys: str,
        marker: tuple[int, int] | None = None,
    ) -> None:
        """Later controls lie over earlier ones."""
        self.controls.append(Control(action, box, keys, marker))


def reused(
    draw: Callable[Concatenate[Page, _Arguments], None],
) -> Callable[Concatenate[Page, _Arguments], None]:
    """For a piece that follows from its arguments alone: it is worked out once, then copied."""

    @lru_cache(maxsize=256)
    def piece(*arguments: Any, **keywords: Any) -> Page:
        alone = Page(Section(), False, Touch())
        draw(alone, *arguments, **keywords)
        return alone

    @wraps(draw)
    def copy(page: Page, /, *arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> None:
        drawn = piece(*arguments, **keywords)  # type: ignore[arg-type]
        page.layers[-1] += drawn.layers[0]
        page.cells += drawn.cells
        page.controls += drawn.controls

    return copy


@lru_cache(maxsize=512)
def _placed(box: Box, text: str, style: Style, align: Align) -> Words:
    height, width = style.glyphs(text).shape
    if width > box.width and not style.narrow:
        return _placed(box, text, style._replace(narrow=True), align)
    x, y = box.x + (box.width - width + 1) * align // 2, box.y + (box.height - height + 1) // 2
    return Words(Box(x, y, width + 1, height + 1), text, style)


def showable(character: str) -> str:
    """A character of a name as our fonts have it, without its accent if need be, or ""."""
    for form in (character, unicodedata.normalize("NFKD", character)[:1]):
        if form.isprintable() and narrow_font().covers(form) and standard_font().covers(form):
            return form
    return ""


@lru_cache(maxsize=64)
def shown_name(name: str) -> str:
    """Names from saved games and score tables may hold anything."""
    letters = unicodedata.normalize("NFC", name)[:NAME_LENGTH]
    return "".join(showable(character) or "?" for character in letters)

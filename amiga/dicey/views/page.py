"""One frame, described: what to blit, what that says in 40x25 cells, and what can be pressed.

A view fills in a page. `renderer` draws it, `cells` spells it out and `controls` works it.
"""

import contextlib
import copy
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import lru_cache, wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec

from amiga.dicey.art.layout import Place, Section
from amiga.drawing.fonts import narrow_font
from amiga.drawing.geometry import Box
from amiga.drawing.items import Align, Fill, Image, Layer, Style, placed
from engine.names import Lettering, Shown
from engine.prompts import Action, Kind, Prompt
from rules.players import Player

CELL = 8
LETTERING = Lettering(8, lambda char: narrow_font().covers(char), "Player")

_Arguments = ParamSpec("_Arguments")


MENU = Action("menu")
COACH = Action("coach")
HELP = Action("help")
SCORES = Action("scores")
GO = Action("go")
GO_ON = Action("go on")
"""From a verdict that is held for a key."""
REMATCH = Action("rematch")
RECAP = Action("recap")


class Caption(NamedTuple):
    column: int
    row: int
    text: str
    ink: int
    paper: int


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
        self.prompts: list[Prompt] = []
        """Later ones lie over earlier ones. They are given their seats in `panel`."""
        self.markers: dict[Action, tuple[Box, int, int]] = {}
        """What can have the focus: its box, and the column and row of the cell that shows it."""
        self.screen = ""
        self.message = ""
        """For a phone, which cannot see the page."""
        self.notes: list[str] = []
        self.player: int | None = None
        """The person whose turn this page belongs to."""
        self.wants_text = False
        self.glitter: int | None = None
        """How far a wave of light has run down the gold, if one is running."""
        self._row: int | None = None
        self._places = section.places
        self.foreign = foreign
        """Whether the picture underneath is somebody else's."""
        self._needs_plates = foreign and section.plates

    def __getitem__(self, name: str) -> Place:
        return self._places[name]

    def copy(self) -> "Page":
        """One that can be drawn on, and leave this as it is."""
        twin = copy.copy(self)
        twin.layers, twin.markers = [*map(list, self.layers)], dict(self.markers)
        twin.cells, twin.prompts, twin.notes = [*self.cells], [*self.prompts], [*self.notes]
        return twin

    def new_layer(self) -> None:
        """What follows covers the words so far."""
        self.layers.append([])

    def fill(self, box: Box, pen: int) -> None:
        self.layers[-1].append(Fill(box, pen))

    def plate(self, place: Place, pen: int) -> None:
        """Plain ground for words, on a picture that was not made for them."""
        if self._needs_plates and not place.painted:
            self.fill(place.box, pen)

    def wash(self, box: Box, pen: int) -> None:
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
        words = placed(box, text, style, align)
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

    def control(self, action: Action, box: Box | None, *keys: str) -> None:
        """A prompt for keys and the mouse alone."""
        self.prompts.append(Prompt(action, "", kind=Kind.UNSEEN, keys=keys, box=box))

    def clear_prompts(self) -> None:
        self.prompts, self.markers, self.player, self.wants_text = [], {}, None, False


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
    def paste(page: Page, /, *arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> None:
        drawn = piece(*arguments, **keywords)  # type: ignore[arg-type]
        page.layers[-1] += drawn.layers[0]
        page.cells += drawn.cells
        page.prompts += drawn.prompts
        page.markers |= drawn.markers

    return paste


def names_of(players: Iterable[Player]) -> tuple[Shown, ...]:
    return LETTERING.names(player.name for player in players)

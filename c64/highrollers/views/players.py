"""The screens on which the contestants are chosen and named."""

from dataclasses import dataclass

from c64.drawing.canvas import Canvas
from c64.highrollers.controls import TYPE
from c64.highrollers.views import decor
from c64.highrollers.views.charsets import BOOTHS, CONTESTANTS
from c64.highrollers.views.stage import NAME_LENGTH, Contestant, booth
from c64.vic.palette import Colour
from engine.prompts import Action

SPACE, DELETE, DONE = "_", "DEL", "OK"
LETTER_BOARD = (tuple("ABCDEFGHIJK"), tuple("LMNOPQRSTUV"), (*"WXYZ-.'!", SPACE, DELETE, DONE))
"""For naming a player without a keyboard. The underline is a space."""


def _contestants(canvas: Canvas, title: str, contestants: tuple[Contestant, ...]) -> None:
    decor.headline(canvas, title)
    canvas.use(BOOTHS, range(4, 10))
    canvas.use(CONTESTANTS, range(10, 15))
    for contestant in contestants:
        booth(canvas, 10, contestant)
    decor.twinkle(canvas, ((6, 14), (8, 17), (5, 20), (7, 22), (6, 25)))


@dataclass(frozen=True)
class PlayersScreen:
    contestants: tuple[Contestant, ...]
    options: tuple[str, ...]
    cursor: int | None
    message: str

    def draw(self, canvas: Canvas) -> None:
        _contestants(canvas, "WHO IS PLAYING?", self.contestants)
        decor.lights(canvas, 10, 14, 14, 25)
        canvas.centre(12, ("VERSUS", Colour.WHITE))
        rows = range(19 - len(self.options), 21, 2)
        decor.options(canvas, rows, 4, self.options, self.cursor)
        decor.caption(canvas, self.message)


@dataclass(frozen=True)
class NameScreen:
    contestants: tuple[Contestant, ...]
    seat: int
    typed: str
    cursor: tuple[int, int]
    """Column and row on the letter board."""
    message: str

    def draw(self, canvas: Canvas) -> None:
        _contestants(canvas, f"PLAYER {self.seat + 1}", self.contestants)
        decor.lights(canvas, 10, 13, 14, 26)
        canvas.centre(10, ("Your name?", Colour.YELLOW))
        canvas.write(12, 15, self.typed.ljust(NAME_LENGTH, "_"), Colour.CYAN)
        canvas.write(12, 15, self.typed, Colour.WHITE)
        for down, keys in enumerate(LETTER_BOARD):
            row, left = 16 + 2 * down, 2
            for place, key in enumerate(keys):
                decor.button(
                    canvas, row, left, key, Action(TYPE, key), self.cursor == (place, down)
                )
                left += len(key) + 2
        decor.caption(canvas, self.message)

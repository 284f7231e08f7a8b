"""The screens on which the contestants are chosen and named."""

from dataclasses import dataclass

from c64.highrollers.screens import decor
from c64.highrollers.screens.canvas import Canvas
from c64.highrollers.screens.charsets import CONTESTANTS
from c64.highrollers.screens.decor import Hints
from c64.highrollers.screens.stage import NAME_LENGTH, Contestant, podium
from c64.palette import Colour

SPACE, DELETE = "_", "DEL"
LETTER_BOARD = (
    tuple("ABCDEFGHIJK"),
    tuple("LMNOPQRSTUV"),
    (*"WXYZ-.'!", SPACE, DELETE, "OK"),
)
"""For naming a player without a keyboard. The underline is a space."""


def _contestants(canvas: Canvas, title: str, contestants: tuple[Contestant, ...]) -> None:
    decor.headline(canvas, title)
    canvas.use(CONTESTANTS, range(4, 14))
    for contestant in contestants:
        podium(canvas, 9, contestant)
    decor.twinkle(canvas, ((5, 1), (6, 10), (5, 30), (6, 38)))


@dataclass(frozen=True)
class PlayersScreen:
    contestants: tuple[Contestant, ...]
    options: tuple[str, ...]
    cursor: int | None
    message: str
    hints: Hints

    def draw(self, canvas: Canvas) -> None:
        _contestants(canvas, "WHO IS PLAYING?", self.contestants)
        decor.lights(canvas, 9, 14, 13, 25)
        canvas.centre(11, ("VERSUS", Colour.WHITE))
        rows = range(18 - len(self.options), 21, 2)
        decor.options(canvas, rows, 4, self.options, self.cursor)
        decor.caption(canvas, self.message, self.hints)


@dataclass(frozen=True)
class NameScreen:
    contestants: tuple[Contestant, ...]
    seat: int
    typed: str
    cursor: tuple[int, int]
    """Column and row on the letter board."""
    message: str
    hints: Hints

    def draw(self, canvas: Canvas) -> None:
        _contestants(canvas, f"PLAYER {self.seat + 1}", self.contestants)
        canvas.centre(8, ("Your name?", Colour.YELLOW))
        decor.lights(canvas, 9, 13, 13, 26)
        canvas.write(11, 15, self.typed.ljust(NAME_LENGTH, "_"), Colour.CYAN)
        canvas.write(11, 15, self.typed, Colour.WHITE)
        for down, keys in enumerate(LETTER_BOARD):
            row, left = 15 + 2 * down, 2
            for place, key in enumerate(keys):
                chosen = self.cursor == (place, down)
                text = f"►{key}◄" if chosen else f" {key} "
                canvas.write(row, left, text, Colour.WHITE if chosen else Colour.CYAN)
                left += len(text)
        decor.caption(canvas, self.message, self.hints)

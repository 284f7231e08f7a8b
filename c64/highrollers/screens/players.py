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


@dataclass(frozen=True, slots=True)
class PlayersScreen:
    contestants: tuple[Contestant, ...]
    options: tuple[str, ...]
    cursor: int | None
    message: str
    hints: Hints

    def draw(self, canvas: Canvas) -> None:
        _contestants(canvas, "WHO IS PLAYING?", self.contestants)
        canvas.centre(10, ("versus", Colour.YELLOW))
        top = 19 - len(self.options)
        for place, option in enumerate(self.options):
            row, chosen = top + 2 * place, place == self.cursor
            if chosen:
                decor.band(canvas, range(row, row + 1), Colour.RED)
                canvas.write(row, 2, "►", Colour.WHITE)
            canvas.write(row, 4, str(place + 1), Colour.YELLOW)
            canvas.write(row, 7, option, Colour.WHITE if chosen else Colour.CYAN)
        decor.footer(canvas, 23, self.hints)
        canvas.centre(23, (self.message, Colour.WHITE))


@dataclass(frozen=True, slots=True)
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
            row, left = 16 + 2 * down, 2
            for place, key in enumerate(keys):
                chosen = self.cursor == (place, down)
                text = f"►{key}◄" if chosen else f" {key} "
                canvas.write(row, left, text, Colour.WHITE if chosen else Colour.CYAN)
                left += len(text)
        decor.footer(canvas, 23, self.hints)
        canvas.centre(23, (self.message, Colour.WHITE))

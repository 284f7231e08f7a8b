"""The screens on which the contestants are chosen and named."""

from dataclasses import dataclass

from c64.drawing.canvas import Canvas
from c64.highrollers.controls import FACE
from c64.highrollers.faces import FACES
from c64.highrollers.views import decor
from c64.highrollers.views.charsets import BOOTHS
from c64.highrollers.views.stage import Contestant, booth, head
from c64.highrollers.views.wording import NAME_LENGTH
from c64.vic.palette import Colour
from engine.prompts import TYPE, Action

SPACE, DELETE, DONE, NEXT_FACE = "_", "DEL", "OK", "FACE"
LETTER_BOARD = (
    (*"ABCDEFGHIJK", NEXT_FACE),
    tuple("LMNOPQRSTUV"),
    (*"WXYZ-.'!", SPACE, DELETE, DONE),
)
"""For naming a player without a keyboard. The underline is a space."""


def contestants_under(
    canvas: Canvas, title: str, contestants: tuple[Contestant, ...], row: int = 10
) -> None:
    decor.headline(canvas, title)
    canvas.use(BOOTHS, range(4, row + 5))
    for contestant in contestants:
        booth(canvas, row, contestant)


@dataclass(frozen=True)
class PlayersScreen:
    contestants: tuple[Contestant, ...]
    options: tuple[str, ...]
    cursor: int | None
    message: str

    def draw(self, canvas: Canvas) -> None:
        row, count = 10, len(self.options)
        contestants_under(canvas, "WHO IS PLAYING?", self.contestants, row)
        decor.twinkle(canvas, ((6, 14), (8, 17), (5, 20), (7, 22), (6, 25)))
        decor.lights(canvas, row, 14, row + 4, 25)
        canvas.centre(row + 2, ("VERSUS", Colour.WHITE))
        rows = range(19 - count, 22, 2) if count < 4 else range(16, 16 + count)
        decor.options(canvas, rows, 4, self.options, self.cursor)
        decor.caption(canvas, self.message, range(22, 23))


@dataclass(frozen=True)
class NameScreen:
    contestants: tuple[Contestant, ...]
    seat: int
    typed: str
    cursor: tuple[int, int]
    """Column and row on the letter board."""
    message: str

    def draw(self, canvas: Canvas) -> None:
        contestants_under(canvas, f"PLAYER {self.seat + 1}", self.contestants)
        self._draw_faces(canvas)
        decor.lights(canvas, 10, 13, 14, 26)
        canvas.centre(10, ("Your name?", Colour.YELLOW))
        canvas.write(12, 15, self.typed.ljust(NAME_LENGTH, "_"), Colour.CYAN)
        canvas.write(12, 15, self.typed, Colour.WHITE)
        for down, keys in enumerate(LETTER_BOARD):
            row, left = 16 + 2 * down, 1
            for place, key in enumerate(keys):
                decor.button(
                    canvas, row, left, key, Action(TYPE, key), self.cursor == (place, down)
                )
                left += len(key) + 2
        decor.caption(canvas, self.message)

    def _draw_faces(self, canvas: Canvas) -> None:
        """The faces before and after the one that is chosen."""
        chosen = next(each.face or 0 for each in self.contestants if each.lit)
        for step, left, arrow in ((-1, 13, "◄"), (1, 20, "►")):
            head(canvas, 8 * left + 24 - 16 * (step > 0), 41, chosen + step)
            canvas.write(6, left + (1 if step < 0 else 5), arrow, Colour.YELLOW)
            canvas.target(Action(FACE, step), 5, left, 7, 4)
        canvas.centre(8, (f"Face {chosen % len(FACES) + 1} of {len(FACES)}", Colour.CYAN))

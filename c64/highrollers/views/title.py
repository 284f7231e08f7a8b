"""The logo and the title screen."""

from dataclasses import dataclass

from c64.drawing.canvas import Canvas
from c64.highrollers.views import decor
from c64.highrollers.views.charsets import FLOOR, LOGO
from c64.highrollers.views.stage import prize_sign, sign
from c64.vic import registers as vic
from c64.vic.palette import Colour

_LOGO_ROWS = 14
_LOGO_STARS = ((1, 2), (3, 9), (0, 8), (1, 30), (3, 37), (0, 36))
_LOGO_ROWS_UNFRAMED = 10


def logo(canvas: Canvas, framed: bool = True) -> None:
    rows, top = (range(_LOGO_ROWS), 2) if framed else (range(_LOGO_ROWS_UNFRAMED), 0)
    canvas.use(LOGO, rows)
    decor.dusk(canvas, rows)
    if framed:
        decor.lights(canvas, 0, 0, rows[-1], vic.COLUMNS - 1)
    decor.twinkle(canvas, [(top + row, column) for row, column in _LOGO_STARS])
    for row, column, word in ((top, 11, "high"), (top + 5, 2, "rollers")):
        canvas.stamp(row, column, word, Colour.WHITE)
        decor.gild(canvas, row, 35, sides=Colour.BLACK)
    decor.die(canvas, 36, 8 * top + 8, f"tumble {canvas.beat % 8}")
    decor.die(canvas, 260, 8 * top + 8, f"tumble {(3 - canvas.beat) % 8}")


@dataclass(frozen=True)
class TitleScreen:
    message: str = "High Rollers, after the game of 1987"

    def draw(self, canvas: Canvas) -> None:
        logo(canvas)
        canvas.use(FLOOR, range(_LOGO_ROWS, 21))
        sign(canvas, 15, 0, "BUZZ IN,", "ROLL THEM,", "WIN BIG!")
        prize_sign(canvas, 15, 28)
        canvas.stamp(15, 12, "table", Colour.GREEN)
        decor.dice(canvas, 15, (decor.Die(132, 128, 5), decor.Die(164, 130, 6)))
        decor.caption(canvas, self.message)

"""The champion's screen, after a match and after its bonus round."""

from dataclasses import dataclass

from c64.drawing.canvas import Canvas
from c64.highrollers.views import decor
from c64.highrollers.views.charsets import BOOTHS, MONEY
from c64.highrollers.views.stage import Contestant, podium
from c64.highrollers.views.wording import dollars
from c64.vic import registers as vic
from c64.vic.palette import Colour

_LARGEST_SHOWN = 9_999_999
_LIST_LEFT = 15


@dataclass(frozen=True)
class ResultsScreen:
    title: str
    champion: Contestant
    lines: tuple[tuple[str, int], ...]
    """What was won, and how much."""
    message: str
    buttons: tuple[str, ...] = ()
    button: int | None = None

    def draw(self, canvas: Canvas) -> None:
        decor.headline(canvas, self.title)
        decor.rainbow(canvas)
        canvas.use(MONEY, range(4, 10))
        canvas.use(BOOTHS, range(10, 20))
        self._draw_winnings(canvas)
        podium(canvas, 15, self.champion, left=1)
        decor.confetti(canvas, range(4, 10), range(vic.COLUMNS))
        decor.confetti(canvas, range(10, 15), range(_LIST_LEFT - 1))
        top = 15 - len(self.lines)
        for place, (what, amount) in enumerate(self.lines):
            row, money = top + 2 * place, dollars(amount)
            canvas.write(row, _LIST_LEFT, what, Colour.CYAN)
            canvas.write(row, vic.COLUMNS - 1 - len(money), money, Colour.YELLOW)
        decor.caption(canvas, self.message, range(20 if self.buttons else 22, 23))
        if self.buttons:
            decor.buttons(canvas, 22, self.buttons, self.button)

    def _draw_winnings(self, canvas: Canvas) -> None:
        text = dollars(min(self.champion.winnings, _LARGEST_SHOWN))
        column = (vic.COLUMNS - 4 * len(text) + 2 * text.count(",")) // 2
        for char in text:
            column += canvas.stamp(5, column, f"money {char}", Colour.WHITE)
        decor.gild(canvas, 5, 28)

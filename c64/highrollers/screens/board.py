"""The wide shot: the board between its curtains, the podiums and the dice table."""

from dataclasses import dataclass
from typing import NamedTuple

from c64 import vic
from c64.highrollers.screens import decor
from c64.highrollers.screens.canvas import Canvas
from c64.highrollers.screens.charsets import BOARD, FLOOR
from c64.highrollers.screens.decor import Hints
from c64.highrollers.screens.stage import (
    PODIUM_COLUMNS,
    PODIUM_WIDTH,
    SEAT_COLOURS,
    Column,
    Stage,
    podium,
)
from c64.highrollers.screens.wording import dollars, shorten
from c64.palette import Colour
from rules.highrollers import Numbers
from rules.highrollers.bonus import JACKPOT

TILE_WIDTH, TILE_HEIGHT = 6, 4
_LEFT, _RIGHT = 9, 30
_MONEY_ROW, _PODIUM_ROW, _CAPTION_ROW = 13, 16, 21
_TABLE_COLUMN = 12
_STARS = ((8, 7), (10, 3), (6, 8), (9, 33), (7, 31), (11, 36))
_GAUGE_CELLS = 5


class Die(NamedTuple):
    """A die at a pixel of the screen. In the air it has a `spin` and no `value`."""

    x: int
    y: int
    value: int | None
    spin: int = 0


class Advice(NamedTuple):
    move: str
    chance: float
    goal: str
    numbers: Numbers = frozenset()


@dataclass(frozen=True, slots=True)
class BoardScreen:
    stage: Stage
    message: str
    hints: Hints
    detail: str = ""
    dice: tuple[Die, ...] = ()
    buttons: tuple[str, ...] = ()
    button: int | None = None
    picked: Numbers = frozenset()
    cursor: tuple[int, int] | None = None
    """Column and row of a tile."""
    advice: Advice | None = None
    celebrating: bool = False

    def draw(self, canvas: Canvas) -> None:
        canvas.use(BOARD, range(_MONEY_ROW))
        canvas.use(FLOOR, range(_MONEY_ROW, _CAPTION_ROW))
        self._draw_set(canvas)
        for place, column in enumerate(self.stage.columns):
            self._draw_column(canvas, place, column)
        self._draw_podiums(canvas)
        self._draw_dice(canvas)
        if self.celebrating:
            decor.confetti(canvas, range(1, _MONEY_ROW), range(vic.COLUMNS))
        self._draw_caption(canvas)

    def _draw_set(self, canvas: Canvas) -> None:
        canvas.stamp(0, 0, "left curtain", Colour.RED)
        canvas.stamp(0, _RIGHT + 1, "right curtain", Colour.RED)
        canvas.stamp(_MONEY_ROW, 0, "left hem", Colour.RED)
        canvas.stamp(_MONEY_ROW, vic.COLUMNS - 2, "right hem", Colour.RED)
        canvas.stamp(_PODIUM_ROW, _TABLE_COLUMN, "table", Colour.GREEN)
        decor.twinkle(canvas, _STARS)
        decor.lights(canvas, 0, _LEFT, _PODIUM_ROW - 1, _RIGHT)
        canvas.centre(_PODIUM_ROW - 1, (f" {self.stage.title} ", Colour.WHITE))
        if (money := self.stage.bonus_money) is not None:
            canvas.centre(_MONEY_ROW, ("Won so far ", Colour.CYAN), (dollars(money), Colour.YELLOW))

    def _draw_column(self, canvas: Canvas, place: int, column: Column) -> None:
        left = _LEFT + 1 + (TILE_WIDTH + 1) * place
        for down, number in enumerate(column.numbers):
            row = 1 + TILE_HEIGHT * down
            pointed = self.cursor == (place, down)
            if number not in self.stage.numbers:
                held = column.holder is not None
                colour = SEAT_COLOURS[column.holder or 0] if held else Colour.BLUE
                canvas.stamp(row, left, "empty slot", colour)
                continue
            picked = number in self.picked
            colour = Colour.RED if column.hot else Colour.BLUE
            if picked:
                colour = Colour.GREEN
            elif self.advice and number in self.advice.numbers:
                colour = Colour.PURPLE
            sides = " ".join(["picked"] * picked + ["cursor"] * pointed) or "plain"
            canvas.stamp(row, left, f"left {sides}", colour)
            canvas.stamp(row, left + 1, f"numeral {number}", colour)
            canvas.stamp(row, left + TILE_WIDTH - 1, f"right {sides}", colour)
        if column.amount:
            amount = (shorten(dollars(column.amount), TILE_WIDTH), Colour.YELLOW)
            canvas.centre(_MONEY_ROW, amount, left=left, width=TILE_WIDTH)
        if column.holder is not None:
            tag = ("◄◄HELD", "HELD►►")[column.holder]
            canvas.write(_MONEY_ROW + 1, left, tag, SEAT_COLOURS[column.holder])
        elif column.hot:
            flame = ("^", Colour.YELLOW)
            canvas.write_runs(_MONEY_ROW + 1, left, [flame, ("HOT!", Colour.WHITE), flame])

    def _draw_podiums(self, canvas: Canvas) -> None:
        alone = self.stage.bonus_money is not None
        for contestant in self.stage.contestants:
            if alone and contestant.games < max(each.games for each in self.stage.contestants):
                _prize_sign(canvas, PODIUM_COLUMNS[contestant.seat])
            else:
                podium(canvas, _PODIUM_ROW, contestant)

    def _draw_dice(self, canvas: Canvas) -> None:
        for place, die in enumerate(self.dice):
            shape = f"die {die.value}" if die.value else f"tumble {die.spin}"
            decor.die(canvas, die.x, die.y, shape)
            face = ("┌───┐", f"│ {die.value or '?'} │", "└───┘")
            for row, text in enumerate(face, _PODIUM_ROW + 1):
                canvas.label(row, _TABLE_COLUMN + 2 + 7 * place, text, Colour.WHITE)

    def _draw_caption(self, canvas: Canvas) -> None:
        decor.footer(canvas, _CAPTION_ROW, self.hints)
        canvas.centre(_CAPTION_ROW, (self.message, Colour.WHITE))
        if self.buttons:
            decor.buttons(canvas, _CAPTION_ROW + 1, self.buttons, self.button)
        else:
            canvas.centre(_CAPTION_ROW + 1, (self.detail, Colour.YELLOW))
        if advice := self.advice:
            row = _CAPTION_ROW + 2
            move, odds = f"Coach: {advice.move} ", f" {advice.chance:.0%} {advice.goal}"
            left = (vic.COLUMNS - len(move) - _GAUGE_CELLS - len(odds)) // 2
            canvas.write(row, left, move, Colour.LIGHT_GREEN)
            filled = round(8 * _GAUGE_CELLS * advice.chance)
            decor.bar(canvas, row, left + len(move), _GAUGE_CELLS, filled, Colour.LIGHT_GREEN)
            canvas.write(row, left + len(move) + _GAUGE_CELLS, odds, Colour.LIGHT_GREEN)


def _prize_sign(canvas: Canvas, left: int) -> None:
    canvas.stamp(_PODIUM_ROW, left, "podium", Colour.YELLOW)
    lines = (
        ("CLEAR ALL", Colour.WHITE),
        ("NINE FOR", Colour.WHITE),
        (dollars(JACKPOT), Colour.YELLOW),
    )
    for row, line in enumerate(lines, _PODIUM_ROW + 1):
        canvas.centre(row, line, left=left, width=PODIUM_WIDTH)

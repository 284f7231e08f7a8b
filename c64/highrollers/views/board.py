"""The wide shot: the board between its curtains, the podiums and the dice table."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from c64.drawing.canvas import Canvas
from c64.drawing.wording import shorten
from c64.highrollers.controls import BUTTON, CONFIRM, NUMBER
from c64.highrollers.views import decor
from c64.highrollers.views.charsets import BOARD, FLOOR
from c64.highrollers.views.decor import Die
from c64.highrollers.views.stage import (
    PODIUM_COLUMNS,
    SEAT_COLOURS,
    Column,
    Stage,
    podium,
    prize_sign,
)
from c64.highrollers.views.wording import dollars
from c64.vic import registers as vic
from c64.vic.palette import Colour
from engine.prompts import Action
from engine.still import still
from rules.highrollers import Numbers

TILE_WIDTH, TILE_HEIGHT = 6, 4
TURN_FRAMES = 3
_LEFT, _RIGHT = 9, 30
_MONEY_ROW, _PODIUM_ROW, _CAPTION_ROW = 13, 16, 21
_TABLE_COLUMN = 12
_BUTTON_WIDTH = 6
_STARS = ((8, 7), (10, 3), (6, 8), (9, 33), (7, 31), (11, 36))
_GAUGE_CELLS = 5


class Advice(NamedTuple):
    move: str
    chance: float
    goal: str
    numbers: Numbers = frozenset()


@dataclass(frozen=True)
class BoardScreen:
    stage: Stage
    message: str
    detail: str = ""
    tip: str = ""
    """For the second line, while there is no detail and no advice."""
    dice: tuple[Die, ...] = ()
    buttons: tuple[str, ...] = ()
    button: int | None = None
    picked: Numbers = frozenset()
    turning: Numbers = frozenset()
    """Tiles that are seen edge on: half way round at `turn` 0, nearly all the way at 1."""
    turn: int = 0
    cursor: tuple[int, int] | None = None
    """Column and row of a tile."""
    advice: Advice | None = None
    """Takes the second line, so that `detail` takes the place of `message`."""
    banner: str = ""
    """A win to celebrate, across the board."""

    def draw(self, canvas: Canvas) -> None:
        _under_the_dice(canvas, replace(self, dice=()))
        decor.dice(canvas, _PODIUM_ROW, self.dice)
        self._draw_buttons(canvas)
        if self.banner:
            decor.rainbow(canvas)
            decor.confetti(canvas, range(1, _MONEY_ROW), range(vic.COLUMNS))
            decor.headline(canvas, self.banner, top=1 + TILE_HEIGHT)
        self._draw_caption(canvas)

    def draw_studio(self, canvas: Canvas) -> None:
        canvas.use(BOARD, range(_MONEY_ROW))
        canvas.use(FLOOR, range(_MONEY_ROW, _CAPTION_ROW))
        self._draw_set(canvas)
        for place, column in enumerate(self.stage.columns):
            self._draw_column(canvas, place, column)
        self._draw_podiums(canvas)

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

    def _draw_tile(self, canvas: Canvas, column: Column, place: int, down: int) -> None:
        number, row, left = column.numbers[down], 1 + TILE_HEIGHT * down, _left_of(place)
        canvas.target(Action(NUMBER, number), row, left, TILE_WIDTH, TILE_HEIGHT)
        colour = Colour.RED if column.hot else Colour.BLUE
        if number in self.picked:
            colour = Colour.GREEN
        elif self.advice and number in self.advice.numbers:
            colour = Colour.PURPLE
        if number not in self.stage.numbers:
            canvas.stamp(row, left, "empty slot", Colour.BLUE)
        elif number in self.turning:
            canvas.stamp(row, left, f"turning {self.turn}", colour)
        else:
            marks = {"picked": number in self.picked, "cursor": self.cursor == (place, down)}
            sides = " ".join(mark for mark, shown in marks.items() if shown) or "plain"
            canvas.stamp(row, left, f"left {sides}", colour)
            canvas.stamp(row, left + 1, f"numeral {number}", colour)
            canvas.stamp(row, left + TILE_WIDTH - 1, f"right {sides}", colour)

    def _draw_column(self, canvas: Canvas, place: int, column: Column) -> None:
        left = _left_of(place)
        if column.holder is None:
            for down in range(len(column.numbers)):
                self._draw_tile(canvas, column, place, down)
        else:
            for row in (1, 1 + TILE_HEIGHT):
                canvas.stamp(row, left, "empty slot", SEAT_COLOURS[column.holder])
            canvas.stamp(_MONEY_ROW - 3, left + 1, "money bag", Colour.YELLOW)
        if column.amount:
            amount = (shorten(dollars(column.amount), TILE_WIDTH), Colour.YELLOW)
            canvas.centre(_MONEY_ROW, amount, left=left, width=TILE_WIDTH)
        if column.holder is not None:
            tag = ("◄◄HELD", "HELD►►")[column.holder]
            canvas.write(_MONEY_ROW + 1, left, tag, SEAT_COLOURS[column.holder])
        elif column.hot:
            flame = ("♨", Colour.YELLOW)
            canvas.write_runs(_MONEY_ROW + 1, left, [flame, ("HOT!", Colour.WHITE), flame])

    def _draw_podiums(self, canvas: Canvas) -> None:
        alone = self.stage.bonus_money is not None
        for contestant in self.stage.contestants:
            if alone and contestant.games < max(each.games for each in self.stage.contestants):
                _draw_jackpot(canvas, PODIUM_COLUMNS[contestant.seat])
            else:
                podium(canvas, _PODIUM_ROW, contestant)

    def _draw_buttons(self, canvas: Canvas) -> None:
        """On a plate on the dice table."""
        if self.buttons:
            canvas.stamp(_PODIUM_ROW + 1, _TABLE_COLUMN + 2, "plate", Colour.GREEN)
        first = (vic.COLUMNS - _BUTTON_WIDTH * len(self.buttons)) // 2
        for place, name in enumerate(self.buttons):
            left, action = first + _BUTTON_WIDTH * place, Action(BUTTON, place)
            decor.button(canvas, _PODIUM_ROW + 2, left, name, action, place == self.button)
            canvas.target(action, _PODIUM_ROW + 1, left, _BUTTON_WIDTH, 3)

    def _draw_caption(self, canvas: Canvas) -> None:
        row, advice = _CAPTION_ROW + 1, self.advice
        message = self.detail if advice and self.detail else self.message
        if self.picked:
            canvas.target(CONFIRM, _PODIUM_ROW, _TABLE_COLUMN, vic.COLUMNS - 2 * _TABLE_COLUMN, 5)
            canvas.target(CONFIRM, _CAPTION_ROW, 0, vic.COLUMNS, 2, margin=3)
        decor.caption(canvas, message, range(_CAPTION_ROW, row + 1))
        if advice is None:
            canvas.centre(row, (self.detail or self.tip, Colour.YELLOW))
            return
        move, odds = f"Coach: {advice.move} ", f" {advice.chance:.0%} {advice.goal}"
        left = (vic.COLUMNS - len(move) - _GAUGE_CELLS - len(odds)) // 2
        canvas.write(row, left, move, Colour.LIGHT_GREEN)
        filled = round(8 * _GAUGE_CELLS * advice.chance)
        decor.bar(canvas, row, left + len(move), _GAUGE_CELLS, filled, Colour.LIGHT_GREEN)
        canvas.write(row, left + len(move) + _GAUGE_CELLS, odds, Colour.LIGHT_GREEN)


@still
def _under_the_dice(canvas: Canvas, screen: BoardScreen) -> None:
    screen.draw_studio(canvas)


def _left_of(place: int) -> int:
    return _LEFT + 1 + (TILE_WIDTH + 1) * place


def _draw_jackpot(canvas: Canvas, left: int) -> None:
    """Where the match's loser stood."""
    prize_sign(canvas, _PODIUM_ROW, left)
    left += 3
    for name in ("money bag", "tall coins"):
        left += canvas.stamp(_PODIUM_ROW - 3, left, name, Colour.YELLOW)

"""The close shot: both contestants above the question card."""

from dataclasses import dataclass

from c64.drawing.canvas import Canvas
from c64.drawing.letters import lacking
from c64.highrollers.card import Card, card_of, explanation_undrawn, undrawn, wrapped
from c64.highrollers.controls import BUZZ, CARD
from c64.highrollers.views import decor
from c64.highrollers.views.charsets import BOOTHS
from c64.highrollers.views.question_card import (
    PASSED_OVER,
    PLAIN,
    POINTED_AT,
    RIGHT,
    UNDER_PODIUMS,
    WRONG,
    Marking,
    draw_card,
    room_for,
)
from c64.highrollers.views.stage import PODIUM_COLUMNS, PODIUM_WIDTH, SEAT_COLOURS, Stage, booth
from c64.vic import registers as vic
from c64.vic.palette import Colour
from disk.quest import Question
from engine.prompts import Action

TIMER_CELLS = vic.COLUMNS
TIMER_STEPS = 8 * TIMER_CELLS

_PODIUM_ROW, _TIMER_ROW = 5, 10
_BOARD_LEFT, _BOARD_RIGHT = 12, 27
_MONEY_ROW, _TILE_WIDTH = 7, 4


@dataclass(frozen=True)
class QuestionScreen:
    stage: Stage
    message: str
    question: Question | None = None
    timer: int | None = None
    """What is left of `TIMER_STEPS`."""
    cursor: int | None = None
    revealed: bool = False
    """Whether the right answers are marked. Any other under the cursor is then marked wrong."""
    announcement: str = ""
    """Shown on the card while there is no question."""
    detail: str = ""
    """Who was wrong or late, in the timer's place. Or else the small print of `announcement`."""
    racing: bool = False
    """Whether the first buzz wins."""
    page: Card | None = None
    """Of the explanation, shown in the question's place."""

    @property
    def explanation(self) -> str:
        return self.question.explanation if self.question and self.revealed else ""

    @property
    def undrawn(self) -> bool:
        """Whether any of the words on show are beyond the C64."""
        if not self.question:
            return False
        explained = self.revealed and (
            lacking(self.explanation) or explanation_undrawn(self.question)
        )
        return bool(undrawn(self.question) or explained)

    def draw(self, canvas: Canvas) -> None:
        card = self.page or (self.question and card_of(self.question))
        room = room_for(card) if card else UNDER_PODIUMS
        timer_row, free_caption_row = room.start - 1, room.stop - 1
        canvas.target(CARD, room.start, 0, vic.COLUMNS, len(room) - 2)
        if room == UNDER_PODIUMS:
            self._draw_podiums(canvas)
        else:
            self._draw_strip(canvas)
        for seat, left in enumerate(PODIUM_COLUMNS):
            canvas.target(Action(BUZZ, seat), 0, left, PODIUM_WIDTH, timer_row)
        self._draw_timer(canvas, timer_row)
        bottom = room.start
        if card and self.question:
            bottom = draw_card(canvas, card, self._markings(self.question))
        else:
            decor.headline(canvas, self.announcement, top=room[1 if self.detail else 3])
            for row, line in enumerate(wrapped(self.detail, vic.COLUMNS - 2), room[6]):
                canvas.centre(row, (line, Colour.CYAN))
        if self.detail and card:
            decor.band(canvas, range(timer_row, room.start), Colour.RED, margin=1)
            canvas.centre(timer_row, (self.detail, Colour.WHITE))
        row = free_caption_row if bottom < free_caption_row else room.stop
        if bottom < row:
            decor.caption(canvas, self.message, range(row, row + 1))
        else:  # with no edge, which would cover the foot of the last answer
            decor.band(canvas, range(row, vic.ROWS), margin=0)
            canvas.centre(row, (self.message, Colour.WHITE))

    def _draw_podiums(self, canvas: Canvas) -> None:
        canvas.use(BOOTHS, range(_TIMER_ROW))
        for contestant in self.stage.contestants:
            booth(canvas, _PODIUM_ROW, contestant)
        self._draw_board(canvas)

    def _draw_board(self, canvas: Canvas) -> None:
        decor.lights(canvas, 0, _BOARD_LEFT, _TIMER_ROW - 1, _BOARD_RIGHT)
        canvas.centre(_TIMER_ROW - 1, (f" {self.stage.title} ", Colour.WHITE))
        for place, column in enumerate(self.stage.columns):
            left = _BOARD_LEFT + 1 + (_TILE_WIDTH + 1) * place
            for row, number in zip((1, 3, 5), column.numbers, strict=True):
                if number in self.stage.numbers:
                    colour = Colour.RED if column.hot else Colour.BLUE
                    canvas.stamp(row, left, f"small {number}", colour)
                else:
                    canvas.stamp(row, left, "small slot", Colour.BLUE)
            prize = str(column.amount), Colour.YELLOW
            canvas.centre(_MONEY_ROW, prize, left=left, width=_TILE_WIDTH)
            if column.holder is not None:
                arrows = "◄►"[column.holder] * _TILE_WIDTH
                canvas.write(_MONEY_ROW + 1, left, arrows, SEAT_COLOURS[column.holder])
            elif column.hot:
                canvas.write(_MONEY_ROW + 1, left, "HOT!", Colour.WHITE)

    def _draw_strip(self, canvas: Canvas) -> None:
        """In one row, what matters of the podiums: who is there, and whose lamp is lit."""
        canvas.centre(0, (self.stage.title, Colour.LIGHT_GREY))
        for each in self.stage.contestants:
            left = PODIUM_COLUMNS[each.seat]
            colour = Colour.YELLOW if each.lit else SEAT_COLOURS[each.seat]
            name = (each.sign, Colour.LIGHT_RED) if each.sign else (each.name, colour)
            canvas.centre(0, name, left=left, width=PODIUM_WIDTH)
            if each.lit:
                canvas.write(0, left, "►", Colour.WHITE)
                canvas.write(0, left + PODIUM_WIDTH - 1, "◄", Colour.WHITE)

    def _draw_timer(self, canvas: Canvas, row: int) -> None:
        if self.timer is not None:
            urgency = (Colour.LIGHT_RED, Colour.YELLOW, Colour.LIGHT_GREEN)
            colour = urgency[min(4 * self.timer // TIMER_STEPS, 2)]
            decor.bar(canvas, row, 0, TIMER_CELLS, self.timer, colour)

    def _markings(self, question: Question) -> list[Marking]:
        if self.page:
            return [RIGHT]
        pointed, other = (WRONG, PASSED_OVER) if self.revealed else (POINTED_AT, PLAIN)
        markings = [pointed if at == self.cursor else other for at in range(len(question.answers))]
        for place in question.right_places if self.revealed else ():
            markings[place] = RIGHT
        return markings

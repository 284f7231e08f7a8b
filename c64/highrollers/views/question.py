"""The close shot: both contestants above the question card."""

from dataclasses import dataclass

from c64.drawing.canvas import Canvas
from c64.highrollers.controls import ANSWER, BUZZ, CARD
from c64.highrollers.views import decor
from c64.highrollers.views.charsets import BOOTHS
from c64.highrollers.views.stage import PODIUM_COLUMNS, PODIUM_WIDTH, SEAT_COLOURS, Stage, booth
from c64.vic import registers as vic
from c64.vic.palette import Colour
from disk.quest import Question
from engine.prompts import Action

LETTERS = "ABCD"
TIMER_CELLS = vic.COLUMNS
TIMER_STEPS = 8 * TIMER_CELLS

_PODIUM_ROW, _TIMER_ROW, _ANSWER_ROW = 5, 10, 16
_CARD = range(11, 23)
_ROOMY_CARD = range(11, 21)
"""Leaves a row free on each side of the caption."""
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
    """Whether the right answer is marked. One under the cursor is then marked wrong."""
    announcement: str = ""
    """Shown on the card while there is no question."""
    detail: str = ""
    """Who was wrong or late. It takes the timer's place."""
    racing: bool = False
    """Whether the first buzz wins."""

    def draw(self, canvas: Canvas) -> None:
        canvas.use(BOOTHS, range(_TIMER_ROW))
        canvas.target(CARD, _CARD.start, 0, vic.COLUMNS, len(_ROOMY_CARD))
        for contestant in self.stage.contestants:
            booth(canvas, _PODIUM_ROW, contestant)
            left = PODIUM_COLUMNS[contestant.seat]
            canvas.target(Action(BUZZ, contestant.seat), 0, left, PODIUM_WIDTH, _TIMER_ROW)
        self._draw_board(canvas)
        self._draw_timer(canvas)
        bottom = _CARD.start
        if self.question:
            bottom = self._draw_card(canvas, self.question)
        else:
            decor.headline(canvas, self.announcement, top=_CARD[3])
        row = _CARD.stop if bottom > _ROOMY_CARD.stop else _CARD.stop - 1
        if self.detail:
            decor.band(canvas, range(_TIMER_ROW, _TIMER_ROW + 1), Colour.RED, margin=1)
            canvas.centre(_TIMER_ROW, (self.detail, Colour.WHITE))
        decor.caption(canvas, self.message, range(row, row + 1))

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

    def _draw_timer(self, canvas: Canvas) -> None:
        if self.timer is not None:
            urgency = (Colour.LIGHT_RED, Colour.YELLOW, Colour.LIGHT_GREEN)
            colour = urgency[min(4 * self.timer // TIMER_STEPS, 2)]
            decor.bar(canvas, _TIMER_ROW, 0, TIMER_CELLS, self.timer, colour)

    def _draw_card(self, canvas: Canvas, question: Question) -> int:
        """Returns the row below the last answer.

        Each answer has two rows: itself and a gap, or, where it needs all 40 columns, its letter
        and then itself. A long question gives up the space round it.
        """
        lines = question.text_lines
        indent = 2 if question.self_labelled else 4
        stacked = indent + max(map(len, question.answers)) > vic.COLUMNS
        answer_rows = 2 * len(question.answers) - (not stacked)
        card = _ROOMY_CARD if len(lines) + answer_rows < len(_ROOMY_CARD) else _CARD
        spare = len(card) - len(lines) - answer_rows
        first, margin = card.start + (spare > 1), 4 if spare > 1 else 1
        top = min(max(_ANSWER_ROW, first + len(lines) + 1), card.stop - answer_rows)
        if len(lines) == 1 and top == _ANSWER_ROW:
            first, margin = first + 1, margin + 7
        decor.band(canvas, range(first, first + len(lines)), margin=margin)
        for row, line in enumerate(lines, first):
            canvas.write(row, 0, line, Colour.WHITE)
        self._draw_answers(canvas, question, top, indent, stacked)
        return top + answer_rows

    def _draw_answers(
        self, canvas: Canvas, question: Question, top: int, indent: int, stacked: bool
    ) -> None:
        for place, answer in enumerate(question.answers):
            row = top + 2 * place
            canvas.target(
                Action(ANSWER, place), row, 0, vic.COLUMNS, 1 + stacked, 4 * (not stacked)
            )
            mark, colour = self._marking(question, place)
            letter = "" if question.self_labelled else LETTERS[place]
            if colour is not None:
                decor.band(canvas, range(row, row + 1 + stacked), colour, 0 if stacked else 3)
            elif not stacked:
                decor.plate(canvas, row)
            ink = Colour.LIGHT_GREY if self.revealed and colour is None else Colour.WHITE
            accent = Colour.WHITE if colour is Colour.GREEN else Colour.YELLOW
            if stacked:
                canvas.write(row, 0, "┄" * vic.COLUMNS, Colour.GREY)
                canvas.write(row, 0, f"{letter and letter + ':'}{mark:1} ", accent)
                canvas.write(row + 1, 0, answer, ink)
            else:
                canvas.write_runs(
                    row, 0, [(f"{mark:1}", Colour.WHITE), (letter and letter + ":", accent)]
                )
                canvas.write(row, indent, answer, ink)

    def _marking(self, question: Question, place: int) -> tuple[str, Colour | None]:
        if self.revealed and place == question.correct:
            return "✓", Colour.GREEN
        if place == self.cursor:
            return ("✗", Colour.RED) if self.revealed else ("►", Colour.PURPLE)
        return "", None

"""The question card, which lies under the podiums or, when it must, takes their room."""

from collections.abc import Sequence
from typing import NamedTuple

from c64.drawing.canvas import Canvas
from c64.highrollers.card import Card
from c64.highrollers.controls import ANSWER
from c64.highrollers.views import decor
from c64.vic import registers as vic
from c64.vic.palette import Colour
from engine.prompts import Action

UNDER_PODIUMS, FULL_HEIGHT = range(11, 23), range(2, 23)
_ANSWER_ROW = 16
_CAPTION_ROOM = 2
"""The rows that a card leaves if it can, so that the caption stands free."""


class Marking(NamedTuple):
    """How an answer stands."""

    sign: str = ""
    band: Colour | None = None
    ink: Colour = Colour.WHITE


PLAIN, PASSED_OVER = Marking(), Marking(ink=Colour.LIGHT_GREY)
POINTED_AT = Marking("►", Colour.PURPLE)
RIGHT, WRONG = Marking("✓", Colour.GREEN), Marking("✗", Colour.RED)


def room_for(card: Card) -> range:
    """A row parts the text from the answers, except where each has its letter on a rule above."""
    rows = card.rows + (len(card.answers) if _stacked(card) else 1)
    return UNDER_PODIUMS if rows <= len(UNDER_PODIUMS) else FULL_HEIGHT


def draw_card(canvas: Canvas, card: Card, markings: Sequence[Marking]) -> int:
    """Returns the row below the last answer."""
    room, stacked, lines = room_for(card), _stacked(card), len(card.text)
    gap = int(not stacked and card.rows + len(card.answers) < len(room))
    heights = [len(rows) + stacked + gap for rows in card.answers]
    answer_rows = sum(heights) - gap
    if lines + answer_rows < len(room) - _CAPTION_ROOM:
        room = room[:-_CAPTION_ROOM]
    elif gap:  # the last answer's plate reaches into the row below
        room = room[:-1]
    spare = len(room) - lines - answer_rows
    first, margin = room.start + (spare > 1), 4 if spare > 1 else 1
    if room.start == FULL_HEIGHT.start:
        first = room.start + spare // 2
        top = first + lines + 1
    else:
        top = min(max(_ANSWER_ROW, first + lines + 1), room.stop - answer_rows)
        if lines == 1 and top == _ANSWER_ROW:
            first, margin = first + 1, margin + 7
    decor.band(canvas, range(first, first + lines), margin=margin)
    for row, line in enumerate(card.text, first):
        canvas.write(row, 0, line, Colour.WHITE)
    for place, (height, marking) in enumerate(zip(heights, markings, strict=True)):
        _draw_answer(canvas, card, place, range(top, top + height - gap), marking, gap)
        top += height
    return top - gap


def _stacked(card: Card) -> bool:
    """A 1987 answer may need all 40 columns, and is never wrapped."""
    return card.margin + max(len(rows[0]) for rows in card.answers) > vic.COLUMNS


def _draw_answer(
    canvas: Canvas, card: Card, place: int, rows: range, marking: Marking, gap: int
) -> None:
    canvas.target(Action(ANSWER, place), rows.start, 0, vic.COLUMNS, len(rows), 4 * gap)
    stacked = _stacked(card)
    if marking.band is not None:
        decor.band(canvas, rows, marking.band, 3 * gap)
    elif gap or not (stacked or place % 2):
        decor.plate(canvas, rows, 3 * gap)
    label = f"{card.letters[place]}:" if card.letters else ""
    accent = Colour.WHITE if marking == RIGHT else Colour.YELLOW
    if stacked:
        canvas.write(rows.start, 0, "┄" * vic.COLUMNS, Colour.GREY)
        canvas.write(rows.start, 0, f"{label}{marking.sign:1} ", accent)
    else:
        canvas.write_runs(rows.start, 0, [(f"{marking.sign:1}", Colour.WHITE), (label, accent)])
    for row, line in zip(rows[stacked:], card.answers[place], strict=True):
        canvas.write(row, 0 if stacked else card.margin, line, marking.ink)

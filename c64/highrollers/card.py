"""What the question card can hold, and how a question's words fall into its rows."""

from __future__ import annotations

import textwrap
import unicodedata
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from c64.drawing.letters import in_cells, lacking, pattern
from engine.wording import one_line, series

if TYPE_CHECKING:  # the title needs no question reader
    from disk.quest import Question

COLUMNS, ROWS = 40, 20
LETTERS = "ABCDEF"

_MARGIN, _OWN_LABEL_MARGIN = len("►A: "), len("► ")
_MOST_GLYPHS = 160
"""Of a character set's 256. The rest are for the timer, the caption and the keys."""
_PAGE_ROWS = 15
_USUAL_LENGTH = 120
_CHARACTERS_A_SECOND = 12
_UNDRAWN = ("The C64 has no letters for these words.", "Read them beside the picture.")


class Card(NamedTuple):
    """A question's rows, and each answer's."""

    text: tuple[str, ...]
    answers: tuple[tuple[str, ...], ...]
    letters: str = LETTERS
    """Empty where the answers have labels of their own."""

    @property
    def margin(self) -> int:
        return _MARGIN if self.letters else _OWN_LABEL_MARGIN

    @property
    def rows(self) -> int:
        return len(self.text) + sum(map(len, self.answers))


def wrapped(text: str, width: int = COLUMNS) -> tuple[str, ...]:
    """The author's own line breaks are kept. No text still takes a row."""
    lines = in_cells(text).expandtabs(2).splitlines()
    return tuple(row for line in lines for row in textwrap.wrap(line, width)) or ("",)


@lru_cache(maxsize=8)
def _wrapped_card(text: str, answers: tuple[str, ...], letters: str) -> Card:
    width = COLUMNS - (_MARGIN if letters else _OWN_LABEL_MARGIN)
    return Card(wrapped(text), tuple(wrapped(each, width) for each in answers), letters)


def _as_written(question: Question) -> Card:
    letters = "" if question.self_labelled else LETTERS
    if question.is_record:
        return Card(question.text_lines, tuple((each,) for each in question.answers), letters)
    return _wrapped_card(question.text, question.answers, letters)


def card_of(question: Question) -> Card:
    """What the C64 shows. A text or an answer that it cannot make legible is left to the host."""
    card = _as_written(question)
    if not undrawn(question):
        return card
    crowded = _glyphs_in(_words(question)) > _MOST_GLYPHS
    hidden = [crowded or _illegible(each) for each in (question.text, *question.answers)]
    answers = zip(card.answers, hidden[1:], strict=True)
    return Card(
        _UNDRAWN[card.rows == ROWS :] if hidden[0] else card.text,
        tuple(("…",) if hide else rows for rows, hide in answers),
    )


def rows_needed(question: Question) -> int:
    return _as_written(question).rows


def fits(question: Question) -> bool:
    """Whether the card has rows enough for it."""
    words = _words(question)
    # Any two wrapped rows hold a full row's characters, so most questions need no wrapping here.
    most = 2 * len(words) // (COLUMNS - _MARGIN) + 1 + len(question.answers)
    return (most <= ROWS and words.isprintable()) or rows_needed(question) <= ROWS


def undrawn(question: Question) -> str:
    """The characters of its text and answers that the C64 cannot draw, or has no room for."""
    return (lacking if question.is_record else _beyond_a_set)(_words(question))


def explanation_undrawn(question: Question) -> bool:
    return _illegible(question.explanation)


def explanation_cards(question: Question) -> list[Card]:
    """A page of the explanation on each, over the right answer."""
    if not question.explanation.strip():
        return []
    rows = _UNDRAWN if explanation_undrawn(question) else wrapped(question.explanation)
    card = card_of(question)
    answer, letter = card.answers[question.correct], card.letters[question.correct :]
    if len(answer) > ROWS - _PAGE_ROWS:
        answer = (*answer[: ROWS - _PAGE_ROWS - 1], "…")
    firsts = range(0, len(rows), _PAGE_ROWS)
    return [Card(rows[first : first + _PAGE_ROWS], (answer,), letter) for first in firsts]


def in_words(question: Question) -> str:
    """Its text, without the spaces that lay out a 1987 record."""
    return one_line(question.text) if question.is_record else question.text


def right_letters(question: Question) -> str:
    right = sorted(set(question.right_places))
    return series((LETTERS[at] for at in right), "or")


def seconds_to_read(text: str) -> float:
    """At a slow reader's pace. A wide character, such as a Chinese one, counts twice."""
    wide = 0 if text.isascii() else sum(unicodedata.east_asian_width(c) == "W" for c in text)
    return (len(text) + wide) / _CHARACTERS_A_SECOND


def extra_seconds(question: Question) -> float:
    """What it takes to read beyond the usual. A 1987 record keeps the usual times."""
    if question.is_record:
        return 0
    return max(seconds_to_read(_words(question)) - _USUAL_LENGTH / _CHARACTERS_A_SECOND, 0)


def _words(question: Question) -> str:
    return " ".join((question.text, *question.answers))


def _glyphs_in(text: str) -> int:
    return sum(bool(pattern(char)) for char in set(in_cells(text)))


def _illegible(text: str) -> bool:
    """A few missing signs show as boxes, and leave the rest worth reading."""
    if not _beyond_a_set(text):
        return False
    cells = "".join(in_cells(text).split())
    missing = sum(not pattern(char) for char in cells)
    return 4 * missing > len(cells) or _glyphs_in(text) > _MOST_GLYPHS


def _beyond_a_set(text: str) -> str:
    if text.isascii():
        return lacking(text)
    return lacking(text) or "".join(dict.fromkeys(in_cells(text)))[_MOST_GLYPHS:]

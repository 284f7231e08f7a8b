"""What the question card can hold, and how a question's words fall into its rows."""

import textwrap

from c64.drawing.letters import in_cells, lacking
from disk.quest import Question

COLUMNS, ROWS = 40, 20
LETTERS = "ABCDEF"
_MARGIN = len("►A: ")


def wrapped(text: str, width: int = COLUMNS) -> list[str]:
    """The author's own line breaks are kept."""
    lines = in_cells(text).expandtabs(2).splitlines()
    return [row for line in lines for row in textwrap.wrap(line, width)]


def rows_needed(question: Question) -> int:
    if question.is_record:
        return -(-len(question.text) // COLUMNS) + len(question.answers)
    answers = (wrapped(each, COLUMNS - _MARGIN) for each in question.answers)
    return len(wrapped(question.text)) + sum(len(each) or 1 for each in answers)


def fits(question: Question) -> bool:
    """Whether the card has rows enough for it."""
    words = " ".join((question.text, *question.answers))
    # Any two wrapped rows hold a full row's characters, so most questions need no wrapping here.
    most = 2 * len(words) // (COLUMNS - _MARGIN) + 1 + len(question.answers)
    return (most <= ROWS and words.isprintable()) or rows_needed(question) <= ROWS


def undrawn(question: Question) -> str:
    """The characters of its text and answers that the C64 cannot draw, once each."""
    return lacking(" ".join((question.text, *question.answers)))

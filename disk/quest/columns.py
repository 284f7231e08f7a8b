"""Which column of a table holds what: by its header, or else by what its rows look like."""

import enum
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from disk.quest.cells import Row
from disk.quest.right_answer import FORMS, is_letter_or_number, readings


class Role(enum.Enum):
    """Each value matches the headings for that column, once reduced to letters and digits."""

    QUESTION = r"questions?(text|title)?|q|frage|pregunta|domanda|vraag"
    TEXT = r"text|prompt|clue|stem|statement"
    WRONG = (
        r"(wrong|incorrect|false|bad|other|falsche?)(answers?|options?|choices?|antwort)?[a-h1-8]?"
        r"|(distract[eo]r|decoy)s?[a-h1-8]?"
    )
    CORRECT = (
        r"(correct|right|richtige?)(ans|answers?|option|choice|response|one|antwort)?"
        r"(letter|number|no|num|index|text)?"
        r"|answer(letter|number|index|key)|key|solution|losung|correcta|bonnereponse"
    )
    ANSWER = r"answer|ans|antwort|reponse|respuesta"
    OPTION = (
        r"(answer|ans|option|opt|choice|alternative|response|antwort|reponse|respuesta|a)?[a-h1-8]"
        r"|(first|second|third|fourth)(answer|option|choice)|option|choice"
    )
    OPTIONS = r"answers|options|choices|alternatives"
    FILE = r"questfile"
    LAYOUT = r"layout"


_LONGEST_HEADING = 120


@dataclass(frozen=True)
class Columns:
    question: int
    answers: tuple[int, ...]
    correct: int | None
    """None where the first of `answers` is the right one."""
    hint: str | None = None
    file: int | None = None
    layout: int | None = None


def role(heading: str) -> Role | None:
    reduced = _reduced(heading)
    return next((each for each in Role if re.fullmatch(each.value, reduced)), None)


def form_hint(heading: str) -> str | None:
    """The form of right answer that a heading such as "Correct letter" promises."""
    return next((form for form in FORMS if _reduced(heading).endswith(form)), None)


def is_header(row: Row) -> bool:
    roles = [each for each in map(role, row.cells) if each]
    return len(roles) > 1 and bool({Role.QUESTION, Role.TEXT} & set(roles))


def from_header(header: Row, width: int) -> Columns | str:
    """The columns that a header names, or what it lacks. `width` is that of the widest row."""
    found: dict[Role | None, list[int]] = {each: [] for each in (None, *Role)}
    kind = None
    for at in range(max(width, len(header.cells))):
        # A merged heading such as "Wrong answers" goes on over the blank ones to its right.
        spans = kind in (Role.WRONG, Role.OPTIONS) and len(found[kind]) < 4
        if header.cell(at) or not spans:
            kind = role(header.cell(at))
        found[kind].append(at)

    options = found[Role.OPTION] or found[Role.OPTIONS]
    if len(found[Role.ANSWER]) > 1 and not options:
        options = found.pop(Role.ANSWER)
    correct = found[Role.CORRECT] + found.get(Role.ANSWER, [])
    if not correct:
        return 'no column gives the right answer; add one headed "correct"'
    if not options and not found[Role.WRONG]:
        return 'no columns hold the answers to choose from; head them "a", "b" and "c"'
    return Columns(
        question=(found[Role.QUESTION] or found[Role.TEXT])[0],
        answers=(correct[0], *found[Role.WRONG]) if found[Role.WRONG] else tuple(options),
        correct=None if found[Role.WRONG] else correct[0],
        hint=form_hint(header.cell(correct[0])),
        file=next(iter(found[Role.FILE]), None),
        layout=next(iter(found[Role.LAYOUT]), None),
    )


def guess(rows: Sequence[Row]) -> Columns | None:
    """The columns of a table with no header: those by which most rows name a right answer."""
    rows = [row for row in rows if row.filled > 2]
    if not rows:
        return None
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    question = max(range(min(width, 4)), key=lambda at: _question_likeness(rows, at))
    after = range(question + 1, min(width, question + 9))
    # A two-answer row may be the commonest, so a question's usual columns are always on offer.
    candidates = [Columns(question, tuple(range(question + 1, question + 4)), question + 4)]
    candidates += [Columns(question, tuple(range(question + 1, at)), at) for at in after[:1:-1]]
    wide = range(question + 1, max(after.stop, question + 4))
    candidates.append(Columns(question, tuple(range(question + 2, wide.stop + 1)), question + 1))
    candidates += [Columns(question, tuple(wide), at) for at in range(question)]

    def fits(columns: Columns) -> int:
        return sum(bool(readings(*pick_unheaded(row, columns))) for row in rows)

    best = max(candidates, key=fits)
    return best if fits(best) * 2 >= len(rows) else None


def pick_unheaded(row: Row, columns: Columns) -> tuple[str, tuple[str, ...]]:
    """A headerless row's right-answer cell and answers. A short row has that cell last."""
    assert columns.correct is not None
    last = len(row.cells) - 1
    if columns.answers[-1] == last == columns.correct - 1 and all(row.cells[columns.question :]):
        return row.cells[last], tuple(row.cell(at) for at in columns.answers[:-1])
    return row.cell(columns.correct), tuple(row.cell(at) for at in columns.answers)


def _question_likeness(rows: Sequence[Row], column: int) -> tuple[int, bool]:
    cells = [row.cell(column) for row in rows]
    wordy = sum(bool(c) and not (is_letter_or_number(c) or c.isdigit()) for c in cells)
    return sum(cell.endswith("?") for cell in cells), wordy * 2 > len(cells)


def _reduced(heading: str) -> str:
    """Without accents, punctuation or a remark as in "Answer 1 - max 75 characters"."""
    name = unicodedata.normalize("NFKD", heading[:_LONGEST_HEADING].lower())
    name = re.sub(r" - .{4,}|\((?:s|[^)]{3,})\)", "", name)
    return re.sub("[^a-z0-9]", "", name.replace("#", "number"))

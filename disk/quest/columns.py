"""Which column of a table holds what: by its header, or else by what its rows look like."""

import enum
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from disk.quest.cells import Row, split_list
from disk.quest.collector import MAX_ANSWERS
from disk.quest.right_answer import FORMS, is_letter_or_number, readings


class Role(enum.Enum):
    """Each value matches the headings for that column, once reduced to letters and digits."""

    QUESTION = r"questions?(text|title)?|q|frage|pregunta|domanda|vraag"
    TEXT = r"text|prompt|clue|stem|statement"
    WRONG = (
        r"(wrong|incorrect|falsche?)(answers?|options?|choices?|antwort)?[a-h1-8]?"
        r"|(false|bad|other)(answer|option|choice)s?[a-h1-8]?"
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
_HEADINGS_KEPT = 64  # JSON repeats its headings in every question
_ORDINALS = ("first", "second", "third", "fourth")


@dataclass(frozen=True)
class Columns:
    question: int
    answers: tuple[int, ...]
    correct: int | None
    """None where the first of `answers` is the right one."""
    hint: str | None = None
    file: int | None = None
    layout: int | None = None
    last_is_list: bool = False
    """Whether the last of `answers` holds several, as under the one heading "Wrong answers"."""


@lru_cache(_HEADINGS_KEPT)
def role(heading: str) -> Role | None:
    reduced = _reduced(heading)
    return next((each for each in Role if re.fullmatch(each.value, reduced)), None)


def form_hint(heading: str) -> str | None:
    """The form of right answer that a heading such as "Correct letter" promises."""
    return next((form for form in FORMS if _reduced(heading).endswith(form)), None)


def is_header(row: Row) -> bool:
    """Answers such as Q, A and Right look like headings, so a header needs more than those."""
    roles = [each for each in map(role, row.cells) if each]
    sentences = [cell for cell in row.cells if not role(cell) and len(cell.split(None, 2)) > 2]
    if any(cell.endswith("?") for cell in sentences):
        return False
    if Role.QUESTION in roles and any(_reduced(cell).startswith("question") for cell in row.cells):
        return len(roles) > 1
    return (Role.CORRECT in roles or Role.ANSWER in roles) and len(roles) > 2 and not sentences


def label_order(heading: str) -> int:
    """Where "Answer C" or "second option" belongs, wherever its column or field stands."""
    name = _reduced(heading)
    for place, ordinal in enumerate(_ORDINALS):
        if name.startswith(ordinal):
            return place
    return "abcdefgh12345678".find(name[-1:]) % 8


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

    for labelled in (Role.OPTION, Role.WRONG):
        found[labelled].sort(key=lambda at: label_order(header.cell(at)))
    options = found[Role.OPTION] or found[Role.OPTIONS]
    if len(found[Role.ANSWER]) > 1 and not options:
        options = found.pop(Role.ANSWER)
    correct = found[Role.CORRECT] + found.get(Role.ANSWER, [])
    wrong = found[Role.WRONG] if len(options) < 2 else []
    unknown = [at for at in found[None] if header.cell(at)]
    questions = found[Role.QUESTION] or found[Role.TEXT] or (unknown if len(unknown) == 1 else [])
    if not questions:
        return 'cannot tell which column holds the questions; head it "question"'
    if not correct:
        return 'no column gives the right answer; add one headed "correct"'
    if not options and not wrong:
        return 'no columns hold the answers to choose from; head them "a", "b" and "c"'
    choices = (wrong or options)[: MAX_ANSWERS + 1]
    return Columns(
        question=questions[0],
        answers=(correct[0], *choices) if wrong else tuple(choices),
        correct=None if wrong else correct[0],
        hint=form_hint(header.cell(correct[0])),
        file=next(iter(found[Role.FILE]), None),
        layout=next(iter(found[Role.LAYOUT]), None),
        last_is_list=len(choices) == 1 and _reduced(header.cell(choices[0])).endswith("s"),
    )


def guess(rows: Sequence[Row]) -> Columns | None:
    """The columns of a table with no header: those by which most rows name a right answer."""
    rows = [row for row in rows if row.filled > 2]
    if not rows:
        return None
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    question = max(range(width), key=lambda at: _question_likeness(rows, at))
    after = range(question + 1, min(width, question + 9))
    # A two-answer row may be the commonest, so a question's usual columns are always on offer.
    candidates = [Columns(question, tuple(range(question + 1, question + 4)), question + 4)]
    candidates += [Columns(question, tuple(range(question + 1, at)), at) for at in after[:1:-1]]
    wide = range(question + 1, max(after.stop, question + 4))
    candidates.append(Columns(question, tuple(range(question + 2, wide.stop + 1)), question + 1))
    candidates += [Columns(question, tuple(wide), at) for at in range(question)]

    def fits(columns: Columns) -> tuple[int, int]:
        # A column of numbers may be points or a difficulty; a column of letters hardly is.
        picked = [pick(row, columns) for row in rows]
        lettered = [
            "letter" in readings(cell, answers) and not any(map(_is_letter, answers))
            for cell, answers in picked
        ]
        return sum(bool(readings(*each)) for each in picked), sum(lettered)

    best = max(candidates, key=fits)
    return best if fits(best)[0] * 2 >= len(rows) else None


def pick(row: Row, columns: Columns) -> tuple[str, tuple[str, ...]]:
    """The cell that names a row's right answer, and its answers."""
    answers = tuple(row.cell(at) for at in columns.answers)
    if columns.last_is_list:
        return row.cell(columns.correct), (*answers[:-1], *split_list(answers[-1]))
    last = len(row.cells) - 1
    if columns.correct == last + 1 and columns.answers[-1] == last and all(answers):
        # Typed by hand, a two-answer row has no empty cell for the third; but 3,4,2 has no key.
        *fewer, cell = answers
        alike = any(each.isdigit() == cell.isdigit() for each in filter(_is_short, fewer))
        if len(fewer) > 1 and (cell in fewer or (readings(cell, fewer) and not alike)):
            return cell, tuple(fewer)
    return row.cell(columns.correct), answers


def _is_letter(answer: str) -> bool:
    return len(answer) == 1 and answer.isalpha()


def _is_short(answer: str) -> bool:
    return answer.isdigit() or is_letter_or_number(answer)


def _question_likeness(rows: Sequence[Row], column: int) -> tuple[int, bool]:
    cells = [row.cell(column) for row in rows]
    wordy = sum(bool(c) and not (is_letter_or_number(c) or c.isdigit()) for c in cells)
    return sum(cell.endswith("?") for cell in cells), wordy * 2 > len(cells)


@lru_cache(_HEADINGS_KEPT)
def _reduced(heading: str) -> str:
    """Without accents, punctuation or a remark as in "Answer 1 - max 75 characters"."""
    name = unicodedata.normalize("NFKD", heading[:_LONGEST_HEADING].lower())
    name = re.sub(r" - .{4,}|\((?:s|[^)]{3,})\)", "", name)
    return re.sub("[^a-z0-9]", "", name.replace("#", "number"))

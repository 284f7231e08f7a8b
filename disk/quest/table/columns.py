"""A table's header and its columns: as the user gave them, as judged, or else put to the user."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass

from disk.quest.choices import split_options
from disk.quest.notes import excerpt
from disk.quest.question import letter_of
from disk.quest.question_file import QuestionError, Sample
from disk.quest.table.evidence import are_flags, asks, names_of
from disk.quest.table.headings import heading, is_header
from disk.quest.table.judging import judge
from disk.quest.table.keys import (
    NAMED,
    Clues,
    Key,
    by_names,
    implied_answers,
    is_place,
    keys_in,
    readings,
)
from disk.quest.table.rows import MOST_COLUMNS, Items, Row, as_items, flagged, starred
from disk.quest.table.unheaded import Judgement, pick

SAMPLE_ROWS = 50
OWN_KEY = "correct letter"
OWN_FURTHER = ("quest file", "category", "difficulty", "explanation", "layout")
"""With "question" and a letter for each answer, these head the tables that we write."""

_FIELD_NAME = re.compile("[a-z]+[A-Z][a-z]+")  # as a program has them: correctAnswer
_ROWS_SHOWN = 5
_ROWS_TOLD = 3


@dataclass(frozen=True)
class Columns:
    header: Row | None
    sample: Sample
    question: int
    answers: tuple[int, ...]
    """With a column beyond the table in the place of any letter that the headings skip."""
    keys: tuple[int, ...]
    wrong: tuple[int, ...]
    further: tuple[int | None, ...]
    """One for each of `OWN_FURTHER`."""
    others: tuple[tuple[str, int], ...]
    """Every other column, after its heading."""
    names: dict[str, int]
    """The answers' places, by what a key may call their columns."""
    clues: Clues
    has_flags: bool
    """Whether there is a key for each answer, which says if it is right."""
    is_own: bool
    """Whether the table is laid out as we write them."""
    width: int
    trusts_names: bool = True

    @property
    def is_pair(self) -> bool:
        """Whether a row has only its question and the right answer."""
        return not (self.answers or self.wrong)

    def keys_of(self, row: Row) -> list[Key]:
        """What names each right answer of a row, and the answers that it chooses among."""
        cell = row.cell(self.keys[0]) if self.keys else ""
        answers: tuple[str, ...] = ()
        names = self.names
        right: Sequence[int] | None = None
        if len(self.answers) > 1:
            cell, answers = pick(
                row, self.answers, self.keys[0] if self.keys else None, not self.is_own
            )
            if not self.keys:
                answers, right = starred(answers)
        elif self.answers and (listed := as_items(row.cell(self.answers[0]))):
            answers, right = tuple(listed.items), listed.right
            names = {name: at for at, name in enumerate(listed.names)}
            if right and (meant := {*readings(cell, answers).values()}) and not meant & {*right}:
                right = None  # the flags say something else, such as what was last chosen
        elif len(parts := split_options(row.cell(self.question))) > 2:
            answers = tuple(part.split(None, 1)[-1] for part in parts[1:])
        if self.has_flags:
            right = flagged([row.cell(at) for at in self.keys], loosely=True) or []
        elif isinstance(cell, Items) and len(cell.items) == len(answers):
            right = flagged(cell.items)
        if right is None and names and self.trusts_names and cell not in answers:
            right = by_names(cell, names)
        if right:
            return [Key(cell, answers, {NAMED: at}) for at in right]
        return keys_in("" if self.has_flags else cell, answers, self.clues.form)


def understand(
    rows: Sequence[Row], name: str, given: Sequence[str] | None, header: Row | None = None
) -> Columns:
    """`rows` are the first few. Raises QuestionError, with a sample, rather than guess."""
    if not rows:
        raise QuestionError(f"{name}: the table is empty")
    header = header or known_header(rows)
    said = {at: role for at, role in enumerate(given or ()) if role != "skip"}
    header = header or _unknown_header(rows, said)
    below = [row for row in rows if not header or row.number > header.number]
    if not below:
        raise QuestionError(f"{name}: the table has a header but no questions")
    width = max(len(row.cells) for row in (header or below[0], *below))
    headings = (*header.cells, *[""] * width)[:width] if header else ()
    if own := _own_roles(headings):
        judged = Judgement(own)
    elif _is_example(headings, below):
        headings, judged = (), judge((), below)
    else:
        judged = Judgement(said) if said else judge(headings, below)
    roles, doubt = Judgement(said) if said else judged
    if any(at >= width for at, role in said.items() if role in ("question", "correct")):
        roles, doubt = judge(headings, below).roles, f"the table has only {width} columns"
    width = max(width, max(roles) + 1)
    sample = Sample(
        (*headings, *[""] * width)[:width],
        tuple(tuple(str(row.cell(at)) for at in range(width)) for row in below[:_ROWS_SHOWN]),
        tuple(roles.get(at, "skip") for at in range(width)),
    )
    if doubt:
        plain = f"{name}: {doubt}"
        raise QuestionError(f"{plain}; say what each column holds", _asking(plain, sample), sample)
    return _columns(header, below, sample, is_own=own == roles)


def known_header(rows: Sequence[Row]) -> Row | None:
    # Far down a list of opposites, "front" and "back" head nothing.
    tops = [row for row in rows if row.filled > 1][:2]
    return next((r for r in rows if (r.filled > 2 or r in tops) and is_header(r.cells)), None)


def _unknown_header(rows: Sequence[Row], said: dict[int, str]) -> Row | None:
    """A first row of a few words that does not ask, or name an answer, as those below it do."""
    full = [row for row in rows if row.filled > 1]
    widest = max((row.filled for row in full), default=0)
    first, *below = list(itertools.dropwhile(lambda row: row.filled * 2 < widest, full)) or rows[:1]
    if not below or any(map(asks, first.cells)):
        return None
    roles, doubt = Judgement(said) if said else judge((), below)
    question, answers, keys = (_having(roles, each) for each in ("question", "answer", "correct"))
    if len(first.cell(question[0]).split()) > 2 or not keys:
        return None
    if answers and not doubt:
        cell, offered = pick(first, answers, keys[0])
        is_key = is_place(cell) or implied_answers(cell) or readings(cell, offered)
        return None if is_key else first
    asking = sum(asks(row.cell(question[0])) for row in below) * 2 > len(below)
    cells = [row.cell(keys[0]) for row in below]
    heads_numbers = (
        len(cells) > 1 and all(map(str.isdigit, cells)) and not is_place(first.cell(keys[0]))
    )
    heads_numbers &= first.cell(keys[0]).replace(" ", "").isalpha()
    is_numbered = sum(len(names_of(cell)) == 1 and cell[-1] in "12" for cell in first.cells) > 1
    if asking or heads_numbers or is_numbered:
        return first
    return first if doubt and not judge(first.cells, below).doubt else None


def _is_example(headings: Sequence[str], rows: Sequence[Row]) -> bool:
    """A template's first row may look like a header, but it has a key of its own."""
    marks = [at for at, cell in enumerate(headings) if len(cell) < 3 and is_place(cell)]
    if len(marks) != 1 or not all(is_place(row.cell(marks[0])) for row in rows):
        return False
    roles, doubt = judge((), rows)
    return not doubt and roles.get(marks[0]) == "correct" and "answer" in roles.values()


def _own_roles(headings: Sequence[str]) -> dict[int, str]:
    """In a table that we wrote, no later column is an answer or a key, whatever its heading."""
    key = headings.index(OWN_KEY) if OWN_KEY in headings else 0
    labels = [heading(each).label for each in headings[1:key]]
    if key < 3 or headings[0] != "question" or labels != list(range(1, key)):
        return {}
    asides = {headings.index(each): each for each in OWN_FURTHER[1:-1] if each in headings}
    # One more answer may have been added at the right.
    added = [at for at, each in enumerate(headings) if each == letter_of(key - 1)][:1]
    return {
        0: "question",
        **dict.fromkeys([*range(1, key), *added], "answer"),
        key: "correct",
        **asides,
    }


def _having(roles: dict[int, str], role: str) -> list[int]:
    return sorted(at for at, each in roles.items() if each == role)


def _columns(header: Row | None, rows: Sequence[Row], sample: Sample, is_own: bool) -> Columns:
    headings, roles = sample.headings, dict(enumerate(sample.roles))
    for at, cell in enumerate(headings):
        if roles[at] == "skip" and heading(cell).kind in ("file", "layout"):
            roles[at] = heading(cell).kind
    answers, keys, wrong = (_having(roles, each) for each in ("answer", "correct", "wrong"))
    if wrong:
        keys, wrong, answers = (keys or answers), sorted(wrong + answers * bool(keys)), []
    labels = {heading(headings[at]).label: at for at in answers}
    if len(labels) == len(answers) > 1 and None not in labels:
        numbers = range(0 if 0 in labels else 1, max(each or 0 for each in labels) + 1)
        answers = [labels.get(number, MOST_COLUMNS) for number in numbers]
    has_flags = are_flags(rows, keys, answers)
    if answers and not has_flags:
        # Of two keys, the one that is no number is the plainer.
        keys.sort(key=lambda at: all(row[at].isdigit() for row in sample.rows))
    if len(answers) == 1 and not keys:
        # A lone answer is the right one, unless it is a list.
        cells = [row.cell(answers[0]) for row in rows]
        if not any(isinstance(each, Items) or as_items(each).right for each in cells):
            keys, answers = answers, []

    named = heading(headings[keys[0]] if keys else "")
    is_kahoot = "time limit" in " ".join(headings).lower() and named.says_answer
    form = named.form or ("index" if 0 in labels else "number" if is_kahoot else None)
    leads = any(headings) and bool(keys and answers) and keys[0] < min(answers)
    holds_answers = leads or len(answers) < 3 or named.says_answer or not named.kind
    further = [_having(roles, each.removeprefix("quest ")) for each in OWN_FURTHER]
    (question,) = _having(roles, "question")
    read = {question, *answers, *keys[: None if wrong or has_flags else 1], *wrong}
    read |= {each[0] for each in further if each}
    others: dict[str, int] = {}
    for at, cell in enumerate(headings):
        if at not in read and (cell or any(row[at] for row in sample.rows)):
            others[cell if cell and cell not in others else f"{cell or 'column'} {at + 1}"] = at
    return Columns(
        header,
        sample,
        question,
        tuple(answers),
        tuple(keys),
        tuple(wrong),
        tuple(each[0] if each else None for each in further),
        tuple(others.items()),
        {
            name: place
            for place, at in enumerate(answers if len(answers) > 1 and not is_own else ())
            for name in (names_of(headings[at]) if at < len(headings) else ())
        },
        Clues(form, any(_FIELD_NAME.fullmatch(headings[at]) for at in keys), leads, holds_answers),
        has_flags,
        is_own,
        max(len(header.cells) if header else 0, max(read - {MOST_COLUMNS}) + 1),
    )


def _asking(cause: str, sample: Sample) -> str:
    """A line for each column, as a wide table would not fit across a terminal."""
    lines = [f"{cause}. Its columns begin like this, and may be:"]
    for at, (role, title) in enumerate(zip(sample.roles, sample.headings, strict=True)):
        cells = (row[at] for row in sample.rows[:_ROWS_TOLD])
        shown = ", ".join(excerpt(cell, 24) for cell in cells)
        lines.append(f"  {role:<11} {excerpt(title, 24) + ': ' if title else ''}{shown}")
    roles = ",".join(sample.roles)
    if "correct" not in sample.roles:
        return "\n".join([*lines, 'Give the right answers in a column headed "correct"'])
    return "\n".join([*lines, f"If that is right, say --columns {roles}"])

"""Which column of a table holds what: by its header, or else by what its rows look like."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from disk.quest.cells import Row, split_list
from disk.quest.collector import MAX_ANSWERS, excerpt
from disk.quest.headings import (
    Role,
    form_hint,
    is_kahoots,
    is_plural,
    label_order,
    roles,
    says_answer,
)
from disk.quest.right_answer import Clues, could_be_an_answer, is_letter_or_number, readings

_MOST_MERGED = 4


@dataclass(frozen=True)
class Columns:
    question: int
    answers: tuple[int, ...]
    correct: int | None
    """None where the first of `answers` is the right one."""
    clues: Clues = field(default_factory=Clues)
    file: int | None = None
    layout: int | None = None
    last_is_list: bool = False
    """Whether the last of `answers` holds several, as under the one heading "Wrong answers"."""
    any_of_several: bool = False
    """Whether a row may name several right answers, of which any will do."""
    category: int | None = None
    difficulty: int | None = None
    second_key: int | None = None
    """Another column that names the right answer, and must agree."""

    @property
    def is_pair(self) -> bool:
        """Whether a row has only its question and the right answer."""
        return not self.answers


def from_header(header: Row, rows: Sequence[Row]) -> Columns | str:
    """The columns that a header names, or what it lacks. `rows` are the first few below it."""
    found = _by_role(header, max(len(row.cells) for row in (header, *rows)))
    options = found[Role.OPTION] or found[Role.OPTIONS]
    if len(found[Role.ANSWER]) > 1 and not options:
        options = found.pop(Role.ANSWER)
    correct = found[Role.CORRECT] + found.get(Role.ANSWER, [])
    unknown = [at for at in found[None] if header.cell(at)]
    questions = found[Role.QUESTION] + found[Role.TEXT] + (unknown if len(unknown) == 1 else [])
    if not questions:
        return 'cannot tell which column holds the questions; head it "question"'
    if not correct:
        return 'no column gives the right answer; add one headed "correct"'

    # "Key" may head the rows' numbers, and "Correct" a column left empty for ticks.
    correct = [at for at in correct if not _counts_rows(rows, at)] or correct
    if len(correct) > 1 and not options:
        one, other = (excerpt(header.cell(at)) for at in correct[:2])
        return (
            f'both {one} and {other} may give the right answer; head the one that does not "notes"'
        )
    correct.sort(key=lambda at: (_names_none(rows, at, options), _is_numbering(rows, at)))

    wrong = found[Role.WRONG] if len(options) < 2 else []
    labels = sorted({label_order(header.cell(at)) for at in found[Role.OPTION]})
    if options[:1] == [correct[0] + 1] and labels[:1] == [2]:
        # Under "Correct answer, Answer 2, Answer 3" the right one is the first.
        wrong = wrong or options
    elif not wrong and len(labels) > 1 and labels[-1] > len(labels) - (labels[0] == 0):
        # With one misspelt, a letter would point at its neighbour.
        return 'the headings of the answers skip one; head them "a", "b" and "c"'
    keys = [cell for row in rows if (cell := row.cell(correct[0]))]
    are_places = sum(map(is_letter_or_number, keys)) * 2 > len(keys)
    are_headings = len(unknown) > 1 and set(keys) <= {header.cell(at) for at in unknown}
    are_wide = sum(row.filled > 3 for row in rows) * 2 > len(keys)
    if not (options or wrong) and (are_places or are_headings) and are_wide:
        return 'no columns hold the answers to choose from; head them "a", "b" and "c"'
    choices = (wrong or options)[: MAX_ANSWERS + 1]
    heading = header.cell(correct[0])
    is_kahoot = is_kahoots(header.cells) and all(key[0] in "123456" for key in keys)
    hint = form_hint(heading) or ("index" if labels[:1] == [0] else "number" if is_kahoot else None)
    leads = all(correct[0] < at for at in choices)
    return Columns(
        # "Question" may head the questions' numbers.
        question=next((at for at in questions if not _is_numbering(rows, at)), questions[0]),
        answers=(correct[0], *choices) if wrong else tuple(choices),
        correct=None if wrong else correct[0],
        clues=Clues(hint, False, leads, leads or len(choices) < 3 or says_answer(heading)),
        any_of_several=is_kahoot,
        second_key=next(iter(correct[1:]), None),
        category=next(iter(found[Role.CATEGORY]), None),
        difficulty=next(iter(found[Role.DIFFICULTY]), None),
        file=next(iter(found[Role.FILE]), None),
        layout=next(iter(found[Role.LAYOUT]), None),
        last_is_list=len(choices) == 1 and is_plural(header.cell(choices[0])),
    )


def _by_role(header: Row, width: int) -> dict[Role | None, list[int]]:
    found: dict[Role | None, list[int]] = {each: [] for each in (None, *Role)}
    kinds, merged = roles(header.cells), None
    for at in range(width):
        if header.cell(at):
            kind = kinds[at]
            # A heading such as "Wrong answers" goes on over the blank ones to its right.
            spans = kind in (Role.WRONG, Role.OPTIONS) and is_plural(header.cell(at))
            merged = kind if spans else None
        else:
            kind = merged if len(found[merged]) < _MOST_MERGED else None
        found[kind].append(at)
    for labelled in (Role.OPTION, Role.WRONG):
        found[labelled].sort(key=lambda at: label_order(header.cell(at)))
    return found


def _counts_rows(rows: Sequence[Row], column: int) -> bool:
    cells = [cell.removesuffix(".0") for row in rows if (cell := row.cell(column))]
    return len(cells) != 1 and cells == [str(at + 1) for at in range(len(cells))]


def _ascends(rows: Sequence[Row], column: int) -> bool:
    """As the numbers of questions and of rounds do."""
    found = (re.fullmatch(r"\(?([0-9]{1,4})(?:[.,]0+)?[.)]?", row.cell(column)) for row in rows)
    numbers = [int(each[1]) for each in found if each]
    return len(numbers) > 1 and numbers == sorted(numbers)


def _names_none(rows: Sequence[Row], column: int, options: Sequence[int]) -> bool:
    naming = (readings(row.cell(column), [row.cell(at) for at in options]) for row in rows)
    return sum(map(bool, naming)) * 2 < len(rows)


def _is_numbering(rows: Sequence[Row], column: int) -> bool:
    return all(not row.cell(column).strip("0123456789.Q#") for row in rows)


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
    candidates += [
        Columns(question, tuple(wide), at) for at in range(question) if not _ascends(rows, at)
    ]

    picks = [[pick(row, columns) for row in rows] for columns in candidates]
    scores = [sum(_likelihood(*each) for each in picked) for picked in picks]
    best = scores.index(max(scores))
    meant = [_meanings(*each) for each in picks[best]]
    if sum(map(bool, meant)) * 2 < len(rows):
        return None
    columns = candidates[best]
    for rival, picked, score in zip(candidates, picks, scores, strict=True):
        others = zip(meant, (_meanings(*each) for each in picked), strict=True)
        is_close = score * 4 >= scores[best] * 3 and len(rival.answers) > 2
        if is_close and any(_conflict(*each) for each in others):
            return None
    return replace(columns, clues=Clues(holds_answers=True))


def _conflict(meant: set[str], other: set[str]) -> bool:
    """A cell with two meanings is left to its column."""
    return bool(meant and other - meant) and (len(meant) == 1 or meant.isdisjoint(other))


def _likelihood(cell: str, answers: Sequence[str]) -> int:
    """A column of numbers may be points or a difficulty; one of letters or of answers hardly is."""
    found = readings(cell, answers)
    if not found:
        return 0
    shorts = [_is_short(answer) for answer in answers if answer]
    if (any(shorts) and not all(shorts)) or len(set(filter(None, answers))) < len(shorts):
        # One of these "answers" is more likely a key itself.
        return 1 + ("text" in found and not _is_short(cell))
    return 3 if could_be_an_answer(cell, answers) or "number" in found else 5


def _meanings(cell: str, answers: Sequence[str]) -> set[str]:
    return {answers[at] for form, at in readings(cell, answers).items() if form != "index"}


def guess_pairs(rows: Sequence[Row]) -> Columns | None:
    """The columns of a table of questions and their answers alone, perhaps numbered."""
    rows = [row for row in rows if row.filled > 1]
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0] if rows else 0
    usual = [row for row in rows if len(row.cells) == width]
    used = [at for at in range(width) if any(row.cell(at) for row in usual)]
    if len(used) == 3 and _is_numbering(usual[1:], used[0]):
        del used[0]
    if len(used) != 2 or len(usual) < max(2, len(rows) * 0.6):
        return None
    question, answer = sorted(used, key=lambda at: -_question_likeness(usual, at)[0])
    return Columns(question, (), answer)


def pick(row: Row, columns: Columns) -> tuple[str, tuple[str, ...]]:
    """The cell that names a row's right answer, and its answers."""
    answers = tuple(row.cell(at) for at in columns.answers)
    if columns.last_is_list:
        return row.cell(columns.correct), (*answers[:-1], *split_list(answers[-1]))
    last = len(row.cells) - 1
    if columns.correct == last + 1 and columns.answers[-1:] == (last,) and all(answers):
        # Typed by hand, a two-answer row has no empty cell for the third; but 3,4,2 has no key.
        *fewer, cell = answers
        alike = could_be_an_answer(cell, fewer)
        if len(fewer) > 1 and (cell in fewer or (readings(cell, fewer) and not alike)):
            return cell, tuple(fewer)
    return row.cell(columns.correct), answers


def _is_short(answer: str) -> bool:
    return len(answer) == 1 or answer.isdigit() or is_letter_or_number(answer)


def _question_likeness(rows: Sequence[Row], column: int) -> tuple[int, bool]:
    cells = [row.cell(column) for row in rows]
    wordy = sum(bool(c) and not (is_letter_or_number(c) or c.isdigit()) for c in cells)
    return sum(cell.endswith("?") for cell in cells), wordy * 2 > len(cells)

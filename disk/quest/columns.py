"""Which column of a table holds what: by its header, or else by what its rows look like."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from disk.quest.cells import Row, split_list
from disk.quest.collector import MAX_ANSWERS
from disk.quest.headings import Role, form_hint, is_plural, label_order, roles
from disk.quest.right_answer import implied_answers, is_letter_or_number, readings

_MOST_MERGED = 4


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

    wrong = found[Role.WRONG] if len(options) < 2 else []
    labels = sorted({label_order(header.cell(at)) for at in found[Role.OPTION]})
    if options[:1] == [correct[0] + 1] and labels[:1] == [2]:
        # Under "Correct answer, Answer 2, Answer 3" the right one is the first.
        wrong = wrong or options
    elif not wrong and len(labels) > 1 and labels[-1] > len(labels) - (labels[0] == 0):
        # With one misspelt, a letter would point at its neighbour.
        return 'the headings of the answers skip one; head them "a", "b" and "c"'
    if not (options or wrong or any(implied_answers(row.cell(correct[0])) for row in rows)):
        return 'no columns hold the answers to choose from; head them "a", "b" and "c"'
    choices = (wrong or options)[: MAX_ANSWERS + 1]
    return Columns(
        # "Question" may head the questions' numbers.
        question=next((at for at in questions if not _is_numbering(rows, at)), questions[0]),
        answers=(correct[0], *choices) if wrong else tuple(choices),
        correct=None if wrong else correct[0],
        hint=form_hint(header.cell(correct[0])) or ("index" if labels[:1] == [0] else None),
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
    if columns.correct == last + 1 and columns.answers[-1:] == (last,) and all(answers):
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

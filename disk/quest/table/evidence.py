"""What the cells of a column show of it, in a table's first few rows."""

import re
from collections.abc import Callable, Sequence

from disk.quest.table.keys import (
    by_names,
    implied_answers,
    is_place,
    keys_in,
)
from disk.quest.table.rows import Items, Row, as_items, flagged, is_lettered, starred

_LONG_CLIMB, _LONG_RUN = 6, 16
NUMBERED = re.compile(r"(.*?)[\W_]*(?:\d\d?|(?<![^\W_])\w|(?<=[a-z])[A-H])\W*")


def holds_a_key(rows: Sequence[Row], column: int) -> bool:
    """Any sentence has commas, so such a list counts only if another cell is one of its items."""
    return any(
        set(as_items(row.cell(column)).items) & {*row.cells} - {row.cell(column)} for row in rows
    )


def names_an_answer(
    headings: Sequence[str], rows: Sequence[Row], key: int, options: Sequence[int]
) -> bool:
    """Whether the column `key` names one of `options` in most rows that have any."""
    votes = []
    for row in rows:
        answers: Sequence[str] = [row.cell(at) for at in options]
        names: Sequence[str] = [name for at in options for name in names_of(headings[at])]
        if len(options) == 1:
            answers, names = (cell := as_items(answers[0])).items, cell.names
        if any(answers):
            found = keys_in(row.cell(key), answers)[0].readings
            votes.append(bool(found) or bool(by_names(row.cell(key), dict.fromkeys(names, 0))))
    return sum(votes) * 2 > len(votes)


def names_of(cell: str) -> list[str]:
    """What a key may call the column under this heading, besides its letter or its number."""
    found = NUMBERED.fullmatch(cell)
    label = cell[found.end(1) :].strip(" _-.:()") if found else ""
    return [each.lower() for each in (cell, label) if each and not is_place(each)]


def mostly(rows: Sequence[Row], column: int, holds: Callable[[str], object]) -> bool:
    cells = [cell for row in rows if (cell := row.cell(column))]
    return sum(bool(holds(cell)) for cell in cells) * 2 > len(cells)


def repeats(rows: Sequence[Row], column: int) -> bool:
    """As categories and authors do, and answers do not, unless they are true and false."""
    cells = [row.cell(column) for row in rows]
    return len(set(cells)) * 2 <= len(cells) and not mostly(rows, column, implied_answers)


def is_several(cell: str) -> bool:
    return isinstance(cell, Items) and len(cell.items) > 1


def has_stars(rows: Sequence[Row], answers: Sequence[int]) -> bool:
    return sum(bool(starred([row.cell(at) for at in answers])[1]) for row in rows) * 2 > len(rows)


def has_flags_for(rows: Sequence[Row], key: int, answers: Sequence[int]) -> bool:
    """Whether the column is a list of truth values, one for each answer of a list."""
    return len(answers) == 1 and mostly(
        rows, key, lambda cell: is_several(cell) and flagged(as_items(cell).items)
    )


def filled_columns(rows: Sequence[Row]) -> list[int]:
    return sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})


def is_list(rows: Sequence[Row], column: int) -> bool:
    return mostly(
        rows, column, lambda cell: isinstance(cell, Items) or "|" in cell or is_lettered(cell)
    )


def is_flagged(rows: Sequence[Row], column: int) -> bool:
    return mostly(rows, column, lambda cell: as_items(cell).right)


def are_flags(rows: Sequence[Row], keys: Sequence[int], answers: Sequence[int]) -> bool:
    """Whether each answer has a column that says if it is right."""
    marks = (flagged([row.cell(at) for at in keys], loosely=True) for row in rows)
    return len(keys) == len(answers) > 1 and sum(map(bool, marks)) * 2 > len(rows)


def are_verdicts(rows: Sequence[Row], question: int, answer: int, key: int) -> bool:
    """Whether the column `key` says of the one answer in each row if it is right."""
    marks = [row.cell(key) for row in rows]
    if not 0 < len(flagged(marks, loosely=True) or ()) < len(rows):
        return False
    if mostly(rows, answer, lambda cell: len(as_items(cell).items) > 1):
        return False
    if len({row.cell(question) for row in rows} - {""}) * 3 < len(rows) * 2:
        return True  # a row for each answer
    is_answer = not (repeats(rows, answer) or mostly(rows, answer, implied_answers))
    return is_answer and all(map(implied_answers, marks))


def counts_rows(rows: Sequence[Row], column: int) -> bool:
    cells = [cell.removesuffix(".0") for row in rows if (cell := row.cell(column))]
    counts = ([str(at + first) for at in range(len(cells))] for first in range(len(cells) < 5, 2))
    return len(cells) != 1 and cells in counts


def ascends(rows: Sequence[Row], column: int) -> bool:
    """As the numbers of questions and of rounds do."""
    found = (re.fullmatch(r"\(?([0-9]{1,4})(?:[.,]0+)?[.)]?", row.cell(column)) for row in rows)
    numbers = [int(each[1]) for each in found if each]
    return len(numbers) > 1 and numbers == sorted(numbers)


def may_be_levels(rows: Sequence[Row], column: int, answers: Sequence[int]) -> bool:
    """Keys neither climb for long, nor for long leave out the last answer."""
    keys = [int(cell) for row in rows if (cell := row.cell(column)) in tuple("0123456789")]
    if len(set(keys)) < 2 or len(keys) * 2 < len(rows):
        return False
    offered = min(len(_offered(row, answers)) for row in rows if row.cell(column))
    climbs = len(keys) >= _LONG_CLIMB and keys == sorted(keys)
    return climbs or (len(keys) >= _LONG_RUN and max(keys) - min(keys) + 1 < offered)


def is_one_more(rows: Sequence[Row], column: int, answers: Sequence[int]) -> bool:
    """Whether a column beside the answers holds more of their kind, and so maybe the right one."""
    offered = [each for row in rows for each in _offered(row, answers)] or [""]
    usual = len("".join(offered)) / len(offered)
    size = sum(len(row.cell(column)) for row in rows) / len(rows)
    is_beside = column in (answers[0] - 1, answers[-1] + 1)
    is_word = not (is_numbering(rows, column) or mostly(rows, column, implied_answers))
    return is_beside and is_word and not repeats(rows, column) and usual / 2 < size < usual * 2


def _offered(row: Row, answers: Sequence[int]) -> list[str]:
    cells = [row.cell(at) for at in answers]
    return [*filter(None, as_items(cells[0]).items if len(cells) == 1 else cells)]


def is_numbering(rows: Sequence[Row], column: int) -> bool:
    return all(not row.cell(column).strip("0123456789.Q#") for row in rows)


def is_short(answer: str) -> bool:
    return len(answer) == 1 or answer.isdigit() or is_place(answer)


def asks(cell: str) -> bool:
    return cell.endswith(("?", "？", "؟"))


def question_among(rows: Sequence[Row], columns: Sequence[int]) -> int:
    """The column with most question marks, or else the first whose cells are words that differ."""

    def likeness(column: int) -> tuple[int, bool, bool]:
        cells = [row.cell(column) for row in rows]
        wordy = sum(bool(cell) and not is_short(cell) for cell in cells) * 2 > len(cells)
        return sum(map(asks, cells)), wordy, len(set(cells)) > len(cells) * 0.7

    return max(columns, key=likeness, default=0)

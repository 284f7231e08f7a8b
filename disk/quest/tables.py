"""Questions from CSV and TSV, as spreadsheets and people save them."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace

from disk.limits import MAX_QUESTIONS
from disk.quest.cells import DELIMITERS, Row, split_rows
from disk.quest.collector import Options, check_count, excerpt
from disk.quest.columns import Columns, from_header, guess, is_header, pick_unheaded
from disk.quest.entries import AS_TYPED, Entry, read_entries
from disk.quest.question_file import Problem, QuestionError, QuestionFile
from disk.quest.right_answer import is_letter_or_number, readings

_SAMPLE_ROWS = 50
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\n" ])"?[;,\t]*\n', re.IGNORECASE)
_TOO_WIDE = (
    "it has more cells than the other rows; put quotes round a cell that holds the separator"
)


def looks_like_table(start: str) -> bool:
    sample = _sample(start, _delimiter(start))
    return bool(_header(sample) or guess(sample))


def read_table(text: str, name: str, options: Options) -> list[QuestionFile]:
    if declared := _SEPARATOR_LINE.match(text):
        text = text[declared.end() :]
    delimiter = declared[1] if declared else _delimiter(text)
    rows = list(itertools.islice(split_rows(text, delimiter), MAX_QUESTIONS + _SAMPLE_ROWS + 1))
    sample = rows[:_SAMPLE_ROWS]
    header = _header(sample)
    columns = _columns(sample, header, name)

    entries: list[Entry] = []
    changes = []
    for row in rows:
        if header and (row.number < header.number or _is_comment(row)):
            aside = True
        elif header and row.cells == header.cells:
            continue
        else:
            entry = _headed(row, columns, header) if header else _unheaded(row, columns)
            aside = not header and (_is_comment(row) or (not entries and _is_title(row, entry)))
            if not aside:
                entries.append(entry)
        if aside:
            title = excerpt(" ".join(row.cells))
            changes.append(Problem(row.number, f"{title} was taken for a title or a remark"))
    check_count(max(len(entries), len(rows) - _SAMPLE_ROWS), name)
    if not entries:
        raise QuestionError(f"{name}: the table has a header but no questions under it")
    return read_entries(entries, name, "row", options, columns.hint, changes)


def _sample(text: str, delimiter: str) -> list[Row]:
    return list(itertools.islice(split_rows(text[: 1 << 16], delimiter), _SAMPLE_ROWS))


def _delimiter(text: str) -> str:
    def merit(delimiter: str) -> tuple[bool, bool, int]:
        rows = _sample(text, delimiter)
        return bool(_header(rows)), bool(guess(rows)), sum(row.filled > 2 for row in rows)

    return max(DELIMITERS, key=merit)


def _header(sample: Sequence[Row]) -> Row | None:
    return next(filter(is_header, sample), None)


def _columns(sample: Sequence[Row], header: Row | None, name: str) -> Columns:
    if not sample:
        raise QuestionError(f"{name}: the table is empty")
    if header:
        columns = from_header(header, max(len(row.cells) for row in sample))
        if isinstance(columns, str):
            raise QuestionError(f"{name}, row {header.number}: {columns}")
        return columns
    if guessed := guess(sample):
        return guessed
    raise QuestionError(
        f"{name}, row {sample[0].number}: cannot tell which column gives the right answer in "
        f"{excerpt(', '.join(sample[0].cells))}; add a header row such as "
        "question,a,b,c,correct or question,correct,wrong,wrong"
    )


def _headed(row: Row, columns: Columns, header: Row) -> Entry:
    entry = Entry(
        row.number,
        row.cell(columns.question),
        tuple(row.cell(at) for at in columns.answers),
        None if columns.correct is None else row.cell(columns.correct),
        row.cell(columns.file),
        row.cell(columns.layout).lower() == AS_TYPED,
    )
    if entry.correct is None and not entry.answers[0]:
        return replace(entry, flaw="no right answer is given")
    too_wide = len(row.cells) > max(len(header.cells), max(columns.answers) + 1)
    if too_wide and not readings(entry.correct or "", entry.answers):
        return replace(entry, flaw=_TOO_WIDE)
    if entry.correct == "" and is_letter_or_number(row.cells[-1]):
        # A two-answer row typed by hand, without the empty cell for the third answer.
        correct, answers = pick_unheaded(row, columns)
        if not any(map(is_letter_or_number, answers)) and not row.cells[-1][0].isdigit():
            return replace(entry, answers=answers, correct=correct)
    return entry


def _unheaded(row: Row, columns: Columns) -> Entry:
    correct, answers = pick_unheaded(row, columns)
    entry = Entry(row.number, row.cell(columns.question) or row.cells[0], answers, correct)
    too_wide = len(row.cells) > max(columns.correct or 0, *columns.answers) + 1
    return replace(entry, flaw=_TOO_WIDE) if too_wide and not readings(correct, answers) else entry


def _is_comment(row: Row) -> bool:
    return row.cells[0].startswith("#") and row.filled < 3


def _is_title(row: Row, entry: Entry) -> bool:
    """Whether a row above the first question is a title, or a header in words not known here."""
    if "?" in entry.text:
        return False
    cell = entry.correct or ""
    names_an_answer = is_letter_or_number(cell) or bool(readings(cell, entry.answers))
    return row.filled < 3 or (len(entry.text.split()) < 3 and not names_an_answer)

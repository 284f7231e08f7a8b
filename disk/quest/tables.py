"""Questions from CSV and TSV, as spreadsheets and people save them."""

import itertools
import re
from collections.abc import Sequence

from disk.quest.cells import DELIMITERS, Row, split_rows
from disk.quest.collector import Options, check_count, excerpt
from disk.quest.columns import Columns, from_header, guess, is_header, pick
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
    sample = list(itertools.islice(split_rows(text, delimiter), _SAMPLE_ROWS))
    header = _header(sample)
    columns = _columns(sample, header, name)
    width = max(
        len(header.cells) if header else 0, (columns.correct or 0) + 1, max(columns.answers) + 1
    )

    entries: list[Entry] = []
    changes = []
    for row in split_rows(text, delimiter, width + 1):
        if header and row.cells == header.cells:
            continue
        entry = _entry(row, columns, width)
        is_title = row.number < header.number if header else not entries and _is_title(row, entry)
        if is_title or _is_comment(row):
            title = excerpt(" ".join(row.cells))
            changes.append(Problem(row.number, f"{title} was taken for a title or a remark"))
        else:
            entries.append(entry)
        check_count(max(len(entries), len(changes)), name)
    if not entries:
        raise QuestionError(f"{name}: the table has a header but no questions")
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


def _entry(row: Row, columns: Columns, width: int) -> Entry:
    correct, answers = pick(row, columns)
    flaw = None
    if len(row.cells) > width and not readings(correct, answers):
        flaw = _TOO_WIDE
    elif columns.correct is None and not answers[0]:
        flaw = "no right answer is given"
    return Entry(
        row.number,
        row.cell(columns.question) or (" ".join(row.cells) if row.filled < 3 else ""),
        answers,
        None if columns.correct is None else correct,
        row.cell(columns.file),
        row.cell(columns.layout).lower() == AS_TYPED,
        flaw,
    )


def _is_comment(row: Row) -> bool:
    return row.cells[0].startswith("#") and row.filled < 3


def _is_title(row: Row, entry: Entry) -> bool:
    """Whether a row above the first question is a title, or a header in words not known here."""
    if "?" in entry.text:
        return False
    cell = entry.correct or ""
    names_an_answer = is_letter_or_number(cell) or bool(readings(cell, entry.answers))
    return row.filled < 3 or (len(entry.text.split()) < 3 and not names_an_answer)

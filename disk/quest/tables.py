"""Questions from CSV and TSV, as spreadsheets and people save them."""

import itertools
import re
from collections.abc import Sequence

from disk.quest.cells import DELIMITERS, Row, split_rows
from disk.quest.collector import Options, check_count, excerpt
from disk.quest.columns import Columns, from_header, guess, pick
from disk.quest.entries import AS_TYPED, Entry, read_entries, without_entities
from disk.quest.headings import is_header
from disk.quest.question import LETTERS
from disk.quest.question_file import Problem, QuestionError, QuestionFile
from disk.quest.right_answer import is_letter_or_number, readings

_SAMPLE_ROWS = 50
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\n" ])"?[;,\t]*\n', re.IGNORECASE)
_SECTION = re.compile(r"(?is)#.*|(?:round|section|part|unit|topic|category|runde|manche)\b[^?.]*")
_RULE = re.compile(r":?-{3,}:?")
_SPLIT = "it has more cells than it should; put quotes round a cell that holds the separator"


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
    last = max(columns.question, columns.correct or 0, *columns.answers)
    width = max(len(header.cells) if header else 0, last + 1)

    entries: list[Entry] = []
    changes = []
    for row in split_rows(text, delimiter, width + 1):
        if (header and row.cells == header.cells) or _is_unused(row, columns):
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
    return next((row for row in sample if is_header(row.cells)), None)


def _columns(sample: Sequence[Row], header: Row | None, name: str) -> Columns:
    if not sample:
        raise QuestionError(f"{name}: the table is empty")
    if header:
        columns = from_header(header, [row for row in sample if row.number > header.number])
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
    text = row.cell(columns.question) or (" ".join(row.cells) if row.filled < 3 else "")
    flaw = _SPLIT if _has_split_cell(row, columns, width) else None
    if columns.correct is None:
        # Right and wrong columns are how the Open Trivia Database's questions come as a table.
        text, answers = without_entities(text), tuple(map(without_entities, answers))
        flaw = flaw if answers[0] else "no right answer is given"
    return Entry(
        row.number,
        text,
        answers,
        None if columns.correct is None else correct,
        row.cell(columns.file),
        row.cell(columns.layout).lower() == AS_TYPED,
        flaw,
    )


def _has_split_cell(row: Row, columns: Columns, width: int) -> bool:
    """Whether an unquoted separator has moved the cells along. No one sign of that is proof."""
    correct, answers = pick(row, columns)
    too_wide = len(row.cells) > width
    rest = row.cell(columns.question + 1)
    goes_on = rest.endswith("?") and " " in rest and "?" not in row.cell(columns.question)
    if too_wide and columns.correct is not None and any(answers):
        found = readings(correct, answers)
        if not found or ("letter" not in found and row.cells[-1].lower() in tuple(LETTERS)):
            return True
    return too_wide + goes_on + row.runs_on > 1


def _is_unused(row: Row, columns: Columns) -> bool:
    """A template's row that has only its number and a time limit, or a rule under a header."""
    read = (row.cell(at) for at in (columns.question, columns.correct, *columns.answers))
    cells = [cell for cell in row.cells if cell]
    if len(cells) > 2 and all(map(_RULE.fullmatch, cells)):
        return True
    return not any(read) and all(cell.rstrip(".").isdigit() for cell in cells)


def _is_comment(row: Row) -> bool:
    first = next(filter(None, row.cells))
    return row.filled < (3 if first.startswith("#") else 2) and bool(_SECTION.fullmatch(first))


def _is_title(row: Row, entry: Entry) -> bool:
    """Whether a row above the first question is a title, or a header in words not known here."""
    if "?" in entry.text:
        return False
    cell = entry.correct or ""
    names_an_answer = is_letter_or_number(cell) or bool(readings(cell, entry.answers))
    return row.filled < 3 or (len(entry.text.split()) < 3 and not names_an_answer)

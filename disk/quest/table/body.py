"""Which of a table's rows are meant as questions, and which of those have slipped."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from disk.quest.notes import Level, Note, NoteKind
from disk.quest.question import LETTERS
from disk.quest.table.columns import Columns
from disk.quest.table.evidence import asks
from disk.quest.table.headings import heading, is_header
from disk.quest.table.keys import readings
from disk.quest.table.rows import Items, Row, flagged

TITLE = NoteKind("title", Level.REMARK, "{title:q} was taken for a title or a remark")
_HEADER = NoteKind("header", Level.REMARK, "{title:q} was taken for the header")
_SPLIT = NoteKind(
    "split-cell",
    Level.PROBLEM,
    "it has more cells than it should; put quotes round a cell that holds the separator",
)
_REHEADED = NoteKind(
    "reheaded",
    Level.PROBLEM,
    "row {row} heads the columns differently; give its rows a sheet or a file of their own",
)

_SECTION = re.compile(r"(?is)#.*|(?:round|section|part|unit|topic|category|runde|manche)\b[^?.]*")


@dataclass(slots=True)
class Line:
    row: Row
    file: str = ""
    section: str = ""
    """The last title such as "Round 2" above it."""
    flaw: Note | None = None


def body_of(rows: Sequence[Row], columns: Columns, remarks: list[Note]) -> Iterator[Line]:
    """What is passed over is told in `remarks`."""
    header = columns.header
    headings = {cell for cell in columns.sample.headings if len(cell) > 1}
    headings |= {each.casefold() for each in headings}
    if header and not (headings and is_header(header.cells)):
        remarks.append(_HEADER.at(header.number, title=", ".join(header.cells)))
    file = section = ""
    reheaded: Note | None = None
    has_begun = header is not None
    for row in rows:
        text, filled = row.cell(columns.question), row.filled
        is_above = header is not None and row.number < header.number
        may_head = text.casefold() in headings or not headings.isdisjoint(row.cells)
        if (
            header
            and not is_above
            and (row is header or (may_head and _heads(row, columns, headings)))
        ):
            same = list(map(heading, row.cells)) == list(map(heading, header.cells))
            reheaded = None if same else _REHEADED.at(row=row.number)
            continue
        if not text.strip("-:") and _is_unused(row, columns):
            continue
        is_comment = filled < 3 and not row.flaws and _is_comment(row)
        is_title = not has_begun and filled < (2 if columns.is_pair else 3) and "?" not in text
        if is_above or is_comment or is_title:
            title = " ".join(filter(None, row.cells))
            remarks.append(TITLE.at(row.number, title=title))
            section = title if is_comment and not title.startswith("#") else section
            continue
        has_begun = True
        # A row that was added to an export goes in the file of the one above.
        file = row.cell(columns.further[0]) or file
        is_split = (len(row.cells) > columns.width or row.runs_on) and _has_split_cell(row, columns)
        flaw = _SPLIT.at() if is_split else reheaded
        if row.flaws:
            played = (columns.question, *columns.keys, *columns.answers, *columns.wrong)
            flaw = next((note for at, note in row.flaws if at in played), flaw)
        yield Line(row, file, section, flaw)


def with_verdicts(lines: Sequence[Line], question: int, answer: int, key: int) -> Iterator[Line]:
    """A line for each question's rows. A lone answer is put to the player as true or false."""
    groups: list[list[Line]] = []
    for line in lines:
        if not groups or line.row.cell(question) not in ("", groups[-1][0].row.cell(question)):
            groups.append([])
        groups[-1].append(line)
    for group in groups:
        row = group[0].row
        answers = [each.row.cell(answer) for each in group]
        right = flagged([each.row.cell(key) for each in group], loosely=True)
        changed = {answer: Items(answers, right=right), key: ""}
        if len(group) == 1 and right is not None and row.cell(key):
            asked = f"{row.cell(question)} {answers[0]}".strip()
            changed = {question: asked, answer: "", key: str(bool(right))}
        width = max(len(row.cells), answer + 1, key + 1)
        cells = tuple(changed.get(at, row.cell(at)) for at in range(width))
        flaw = next((each.flaw for each in group if each.flaw), None)
        yield replace(group[0], row=row._replace(cells=cells), flaw=flaw)


def _heads(row: Row, columns: Columns, headings: set[str]) -> bool:
    """Whether a row repeats the header, or is the header of another table pasted below."""
    cells = [each for each in row.cells if each]
    known = sum(each in headings or bool(heading(each).kind) for each in cells)
    asked = row.cell(columns.question)
    is_question = asks(asked) and asked not in headings and heading(asked).kind != "correct"
    if is_question or known * 4 < max(len(cells), 2) * 3:
        return False
    found = columns.keys_of(row)[0].readings
    if columns.clues.form in found or (found and not heading(asked).kind):
        return False
    return is_header(cells) or headings.issuperset(each for each in cells if len(each) > 1)


def _is_unused(row: Row, columns: Columns) -> bool:
    """A template's row that has only its number and a time limit, or a rule under a header."""
    cells = [cell for cell in row.cells if cell]
    if len(cells) > 1 and all("---" in cell and not cell.strip("-:") for cell in cells):
        return True
    read = map(row.cell, (columns.question, *columns.keys, *columns.answers, *columns.wrong))
    return not any(read) and all(cell.rstrip(".").isdigit() for cell in cells)


def _has_split_cell(row: Row, columns: Columns) -> bool:
    """Whether an unquoted separator has moved the cells along. No one sign of that is proof."""
    row = row._replace(cells=row.cells[: columns.width + 1])
    too_wide = bool(row.cell(columns.width))
    rest = row.cell(columns.question + 1)
    goes_on = asks(rest.rstrip('"')) and " " in rest and "?" not in row.cell(columns.question)
    if too_wide and columns.is_pair:
        return True
    cell, answers, found = columns.keys_of(row)[0]
    if too_wide and any(answers) and "letter" not in found:
        # One cell further on there may be a key too, so the one in its place may be an answer.
        is_last = columns.keys[:1] == (columns.width - 1,)
        moved = is_last and readings(row.cells[-1], (*answers, cell))
        if not found or moved or row.cells[-1].lower() in tuple(LETTERS):
            return True
    return too_wide + goes_on + row.runs_on > 1


def _is_comment(row: Row) -> bool:
    first = next(filter(None, row.cells), "")
    is_remark = first.startswith("#") and not first[1:2].isdigit()
    return row.filled < 2 + is_remark and bool(_SECTION.fullmatch(first))

"""Questions from Excel's and LibreOffice's workbooks, a sheet at a time."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from zipfile import ZipFile

from disk.errors import LimitError
from disk.limits import MAX_BYTES, MAX_QUESTIONS
from disk.model import printable_name
from disk.quest.formats.delimited import guard, unguard
from disk.quest.formats.lists import split_lines
from disk.quest.formats.sheet_cells import Failed, Line, Package, Sheet
from disk.quest.formats.sheet_ods import ods_sheets
from disk.quest.formats.sheet_xlsx import xlsx_sheets
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.options import ReadOptions
from disk.quest.question_file import QuestionError, QuestionFile, check_count, unread
from disk.quest.table.reading import quiz_score, read_rows
from disk.quest.table.rows import MOST_COLUMNS, Row, trimmed
from disk.text import plain_lines

_NO_QUESTIONS = NoteKind("other-sheet", Level.REMARK, "the sheet {title} has no questions")
_HIDDEN_SHEET = NoteKind("hidden-sheet", Level.REMARK, "the hidden sheet {title} is left out")
_HIDDEN_ROWS = NoteKind(
    "hidden-rows", Level.REMARK, "hidden rows are left out: {count:,} on the sheet {title}"
)
_ERROR = NoteKind(
    "error-cell", Level.PROBLEM, "a cell shows {error:q}; mend its formula or type the value"
)

MAX_CELLS = 4_000_000
_NARROW, _WIDE = 22, 60


def read_workbook(data: bytes, name: str, options: ReadOptions) -> list[QuestionFile]:
    """A file for each sheet that has questions. The only such sheet takes the workbook's name."""
    try:
        sheets, remarks = _visible_rows(data, name, options)
    except (LimitError, ImportError, MemoryError):
        raise
    except Exception as error:  # zipfile, the XML parser and xlrd each have many
        if "encrypted" in str(error) or "EncryptedPackage".encode("utf-16-le") in data:
            raise QuestionError(
                f"{name}: the workbook has a password; save it without one"
            ) from None
        raise QuestionError(
            f"{name}: is a damaged workbook, or another kind of office document; "
            "save it as .xlsx, as CSV or as plain text"
        ) from None
    kinds = {title: quiz_score(rows) for title, rows in sheets.items()}
    # Beside a quiz, two columns with no question in them are scores or settings.
    least = max([1, *kinds.values()])
    wanted = [title for title, kind in kinds.items() if kind >= least] or list(sheets)[:1]
    if not wanted:
        state = "is empty but for what is hidden" if remarks else "is empty"
        raise QuestionError(f"{name}: the workbook {state}")
    files: list[QuestionFile] = []
    for title in wanted:
        try:
            found = read_rows(sheets[title], name if len(wanted) == 1 else title, options)
        except QuestionError as error:
            if len(wanted) == 1:
                raise
            found = [unread(title, error.plain.removeprefix(title).lstrip(",: "), error.sample)]
        files += found if len(wanted) == 1 else [replace(each, disk=name) for each in found]
        check_count(sum(len(each.questions) + len(each.problems) for each in files), name)
    remarks += [_NO_QUESTIONS.at(title=title) for title in sheets if title not in wanted]
    return [files[0].with_notes(*remarks), *files[1:]]


def workbook(table: Sequence[Sequence[str]], top: int = 1) -> bytes:
    """Every column is text, so that a spreadsheet leaves 1/2 and 007 alone, even when retyped.

    The `top` rows are headings. A column of long cells, such as the questions, is wide.
    """
    import xlsxwriter  # slow to load

    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Questions")
        style = {"num_format": "@", "text_wrap": True, "valign": "top"}
        plain, bold = book.add_format(style), book.add_format(style | {"bold": True})
        for column, held in enumerate([*zip(*table, strict=True), (), (), ()]):
            is_long = sum(map(len, held)) > _NARROW * len(held)
            sheet.set_column(column, column, _WIDE if is_long else _NARROW, plain)
        sheet.freeze_panes(top, 0)
        for row, cells in enumerate(table):
            for column, cell in enumerate(cells):
                if cell:
                    text = guard(cell) if _is_indented(cell) else cell
                    sheet.write_string(row, column, text, bold if row < top else plain)
    return stream.getvalue()


def _is_indented(cell: str) -> bool:
    """Reading drops a cell's stray spaces, so a record's own need a guard."""
    return cell.lstrip("'").startswith(" ")


def _unpacked(rows: list[Row]) -> list[Row]:
    """A list that was pasted down one column is read as the lines that it was."""
    if any(row.filled > 1 for row in rows):
        return rows
    lines = {row.number: row.cells[-1].replace("\n", " ") for row in rows}
    last = min(rows[-1].number, MAX_CELLS)
    return split_lines("\n".join(lines.get(at, "") for at in range(1, last + 1)))


def _visible_rows(
    data: bytes, name: str, options: ReadOptions
) -> tuple[dict[str, list[Row]], list[Note]]:
    """The rows that can be seen, by sheet, and a remark on what is hidden."""
    sheets: dict[str, list[Row]] = {}
    remarks, cells, characters = [], 0, 0
    for sheet in _sheets(data, name, options):
        title, rows, hidden = printable_name(sheet.title), [], 0
        if sheet.is_hidden:
            remarks.append(_HIDDEN_SHEET.at(title=title))
            continue
        for line in sheet.lines:
            row = _row(line) if line.cells else None
            cells += len(line.cells) and max(len(line.cells), len(row.cells) if row else 0)
            # Cells can share their text, so a small file can show gigabytes.
            characters += sum(map(len, line.cells.values()))
            if cells > MAX_CELLS or characters > MAX_BYTES:
                raise LimitError(
                    f"{name}: the sheets hold more than {MAX_CELLS:,} cells or 64 MB of text, "
                    "which is the limit; split it into smaller files"
                )
            if row and line.is_hidden:
                hidden += 1
            elif row:
                rows.append(row)
                check_count(len(rows) - MAX_QUESTIONS, name)
        remarks += [_HIDDEN_ROWS.at(count=hidden, title=title)] if hidden else []
        if rows:
            sheets[title] = _unpacked(rows)
    return sheets, remarks


def _sheets(data: bytes, name: str, options: ReadOptions) -> Iterator[Sheet]:
    if not data.startswith(b"PK"):
        from disk.quest.formats.sheet_xls import xls_sheets  # slow to load

        return xls_sheets(data)
    package = Package(ZipFile(io.BytesIO(data)), name, options.unpacked)
    if b"encryption-data" in package.read("META-INF/manifest.xml"):
        raise ValueError("encrypted")
    return ods_sheets(package) if package.find("content.xml") else xlsx_sheets(package)


def _row(line: Line) -> Row | None:
    texts = [""] * min(max(line.cells) + 1, MOST_COLUMNS)
    flaws = []
    for column, cell in line.cells.items():
        if 0 <= column < MOST_COLUMNS:
            text = (plain_lines(cell) if "\r" in cell else cell).strip()
            texts[column] = unguard(text) if text[:1] == "'" and _is_indented(text) else text
            if type(cell) is Failed:
                flaws.append((column, _ERROR.at(error=text)))
    return Row(line.number, kept, flaws=tuple(flaws)) if (kept := trimmed(texts)) else None

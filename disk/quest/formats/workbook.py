"""Questions from Excel's and LibreOffice's workbooks, a sheet at a time."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from disk.errors import LimitError
from disk.model import printable_name
from disk.quest.formats.delimited import guard, unguard
from disk.quest.formats.lists import split_lines
from disk.quest.formats.sheet_survey import Formats, survey
from disk.quest.formats.sheet_values import written
from disk.quest.notes import Level, NoteKind
from disk.quest.options import ReadOptions
from disk.quest.question_file import QuestionError, QuestionFile, check_count
from disk.quest.table.reading import likeness, read_rows
from disk.quest.table.rows import MOST_COLUMNS, Row, trimmed
from disk.quest.table.writing import as_cells

_UNREAD = NoteKind("unread-sheet", Level.PROBLEM, "{cause}", flags="{advice}")
_NO_QUESTIONS = NoteKind("other-sheet", Level.REMARK, "the sheet {title} has no questions")


def read_workbook(data: bytes, name: str, options: ReadOptions) -> list[QuestionFile]:
    """A file for each sheet that has questions. The only such sheet takes the workbook's name."""
    sheets = {title: _unpacked(rows) for title, rows in _sheets(data, name, options) if rows}
    kinds = {title: likeness(rows) for title, rows in sheets.items()}
    # Beside a quiz, two columns with no question in them are scores or settings.
    least = max([1, *kinds.values()])
    wanted = [title for title, kind in kinds.items() if kind >= least] or list(sheets)[:1]
    if not wanted:
        raise QuestionError(f"{name}: the workbook is empty")
    files: list[QuestionFile] = []
    for title in wanted:
        try:
            found = read_rows(sheets[title], name if len(wanted) == 1 else title, options)
        except QuestionError as error:
            if len(wanted) == 1:
                raise
            cause = error.plain.removeprefix(title).lstrip(",: ")
            advice = f"--columns {','.join(error.sample.roles)} may do" if error.sample else ""
            note = _UNREAD.at(cause=cause, advice=advice)
            found = [QuestionFile(title, (), (note,), sample=error.sample)]
        files += found if len(wanted) == 1 else [replace(each, disk=name) for each in found]
        check_count(sum(len(each.questions) + len(each.problems) for each in files), name)
    others = [title for title in sheets if title not in wanted]
    return [files[0].with_notes(*(_NO_QUESTIONS.at(title=each) for each in others)), *files[1:]]


def write_workbook(files: Sequence[QuestionFile]) -> bytes:
    """Every column is text, so that a spreadsheet leaves 1/2 and 007 alone, even when retyped."""
    import xlsxwriter  # slow to load

    table, stream = as_cells(files), io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Questions")
        style = {"num_format": "@", "text_wrap": True, "valign": "top"}
        plain, bold = book.add_format(style), book.add_format(style | {"bold": True})
        sheet.set_column(0, 0, 60, plain)
        sheet.set_column(1, len(table[0]) + 2, 22, plain)
        sheet.freeze_panes(1, 0)
        for row, cells in enumerate(table):
            for column, cell in enumerate(cells):
                if cell:
                    text = guard(cell) if _is_indented(cell) else cell
                    sheet.write_string(row, column, text, plain if row else bold)
    return stream.getvalue()


def _is_indented(cell: str) -> bool:
    """Reading drops a cell's stray spaces, so a record's own need a guard."""
    return cell.lstrip("'").startswith(" ")


def _unpacked(rows: list[Row]) -> list[Row]:
    """A list that was pasted down one column is read as the lines that it was."""
    if any(row.filled > 1 for row in rows):
        return rows
    lines = {row.number: row.cells[-1].replace("\n", " ") for row in rows}
    return split_lines("\n".join(lines.get(at, "") for at in range(1, rows[-1].number + 1)))


def _sheets(data: bytes, name: str, options: ReadOptions) -> Iterator[tuple[str, list[Row]]]:
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum  # slow to load

    try:
        formats = survey(data, name, options.unpacked)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in book.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet:
                cells = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                yield printable_name(sheet.name), list(_rows(cells, formats.get(sheet.name, {})))
    except PasswordError:
        raise QuestionError(f"{name}: the workbook has a password; save it without one") from None
    except (LimitError, KeyboardInterrupt, GeneratorExit):
        raise
    except BaseException:  # a panic in the library is no Exception
        raise QuestionError(
            f"{name}: is a damaged workbook, or another kind of office document; "
            "save it as .xlsx, as CSV or as plain text"
        ) from None


def _rows(cells: list[list[Any]], formats: Formats) -> Iterator[Row]:
    for number, values in enumerate(cells, 1):
        texts = [
            written(value, formats.get((number, column), "")) if value != "" else ""
            for column, value in enumerate(values[:MOST_COLUMNS], 1)
        ]
        if kept := trimmed([unguard(each) if _is_indented(each) else each for each in texts]):
            yield Row(number, kept)

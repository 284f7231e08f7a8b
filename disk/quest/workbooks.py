"""Questions from Excel's and LibreOffice's workbooks, a sheet at a time."""

import io
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from disk.errors import LimitError
from disk.model import printable_name
from disk.quest.cells import Row
from disk.quest.collector import ReadOptions, check_count
from disk.quest.lists import split_lines
from disk.quest.question_file import Problem, QuestionError, QuestionFile
from disk.quest.sheet_survey import Formats, survey
from disk.quest.sheet_values import written
from disk.quest.tables import Kind, kind_of, read_rows

_MOST_COLUMNS = 256


def read_workbook(data: bytes, name: str, options: ReadOptions) -> list[QuestionFile]:
    """A file for each sheet that has questions. The only such sheet takes the workbook's name."""
    sheets = {title: _unpacked(rows) for title, rows in _sheets(data, name, options) if rows}
    kinds = {title: kind_of(rows) for title, rows in sheets.items()}
    # Beside a quiz, two columns with no question in them are scores or settings.
    least = Kind.QUESTIONS if Kind.QUESTIONS in kinds.values() else Kind.PAIRS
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
            cause = str(error).removeprefix(title).lstrip(",: ")
            found = [QuestionFile(title, (), (Problem(None, cause),))]
        files += found if len(wanted) == 1 else [replace(each, disk=name) for each in found]
        check_count(sum(len(each.questions) + len(each.problems) for each in files), name)
    others = [title for title in sheets if title not in wanted]
    notes = [Problem(None, f"the sheet {title} has no questions") for title in others]
    return [replace(files[0], changes=(*notes, *files[0].changes)), *files[1:]]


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
            for column, value in enumerate(values[:_MOST_COLUMNS], 1)
        ]
        while texts and not texts[-1]:
            texts.pop()
        if texts:
            yield Row(number, tuple(texts))

"""Questions from Excel's and LibreOffice's workbooks, a sheet at a time."""

import datetime
import io
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Any

from disk.errors import LimitError
from disk.model import printable_name
from disk.quest.cells import Row
from disk.quest.collector import ReadOptions, check_count
from disk.quest.question_file import Problem, QuestionError, QuestionFile
from disk.quest.sheet_survey import Units, survey
from disk.quest.tables import Kind, kind_of, read_rows

_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_MOST_COLUMNS = 256


def read_workbook(data: bytes, name: str, options: ReadOptions) -> list[QuestionFile]:
    """A file for each sheet that has questions. The only such sheet takes the workbook's name."""
    sheets = {title: rows for title, rows in _sheets(data, name, options) if rows}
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


def _sheets(data: bytes, name: str, options: ReadOptions) -> Iterator[tuple[str, list[Row]]]:
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum  # slow to load

    try:
        units = survey(data, name, options.unpacked)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in book.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet:
                cells = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                yield printable_name(sheet.name), list(_rows(cells, units.get(sheet.name, {})))
    except PasswordError:
        raise QuestionError(f"{name}: the workbook has a password; save it without one") from None
    except (LimitError, KeyboardInterrupt, GeneratorExit):
        raise
    except BaseException:  # a panic in the library is no Exception
        raise QuestionError(
            f"{name}: is a damaged workbook, or another kind of office document; "
            "save it as .xlsx, as CSV or as plain text"
        ) from None


def _rows(cells: list[list[Any]], units: Units) -> Iterator[Row]:
    for number, values in enumerate(cells, 1):
        texts = [
            _written(value, units.get((number, column), "{}")) if value != "" else ""
            for column, value in enumerate(values[:_MOST_COLUMNS], 1)
        ]
        while texts and not texts[-1]:
            texts.pop()
        if texts:
            yield Row(number, tuple(texts))


def _written(value: object, unit: str) -> str:
    """A cell as a person would write it. `unit` is a form such as "{}%"."""
    match value:
        case bool() | str():
            return str(value).strip()
        case int() | float():
            number = Decimal(f"{value * (100 if '%' in unit else 1):.15g}")
            cents = unit != "{}" and "%" not in unit and number.as_tuple().exponent == -1
            return unit.format(f"{number:.2f}" if cents else f"{number:f}")
        case datetime.datetime() if value.time() != datetime.time():
            return f"{_written(value.date(), unit)} {_written(value.time(), unit)}"
        case datetime.date():
            return f"{value.day} {_MONTHS[value.month - 1]} {value.year}"
        case datetime.time():
            seconds = value.second + value.microsecond / 1e6
            return _clock(value.hour * 3600 + value.minute * 60 + seconds)
        case datetime.timedelta():
            return _clock(value.total_seconds())
    return ""


def _clock(total: float) -> str:
    minutes, seconds = divmod(round(total), 60)
    return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")

"""The cells of an .xls workbook, as Excel shows them."""

import io
import itertools
from collections.abc import Iterator
from typing import Any

import xlrd

from disk.quest.formats.markup import LOWERED, RAISED, joined
from disk.quest.formats.sheet_cells import Failed, Line, Sheet
from disk.quest.formats.sheet_values import BUILT_IN, formatted

_SHIFTS = {1: RAISED, 2: LOWERED}


def xls_sheets(data: bytes) -> Iterator[Sheet]:
    book = xlrd.open_workbook(
        file_contents=data,
        logfile=io.StringIO(),
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,
    )
    for at in range(book.nsheets):
        sheet = book.sheet_by_index(at)
        yield Sheet(sheet.name, bool(sheet.visibility), _lines(sheet))
        book.unload_sheet(at)


def _lines(sheet: Any) -> Iterator[Line]:
    for row in range(sheet.nrows):
        filled = (at for at, value in enumerate(sheet.row_values(row)) if value != "")
        is_hidden = row in sheet.rowinfo_map and sheet.rowinfo_map[row].hidden
        yield Line(row + 1, {at: _cell(sheet, row, at) for at in filled}, bool(is_hidden))


def _cell(sheet: Any, row: int, column: int) -> str:
    book, cell = sheet.book, sheet.cell(row, column)
    style = book.xf_list[cell.xf_index]
    match cell.ctype:
        case xlrd.XL_CELL_ERROR:
            return Failed(xlrd.error_text_from_code.get(cell.value, "#N/A"))
        case xlrd.XL_CELL_BOOLEAN:
            return str(bool(cell.value))
        case xlrd.XL_CELL_TEXT:
            if not (fonts := sheet.rich_text_runlist_map.get((row, column))):
                return str(cell.value)
            runs = itertools.pairwise([(0, style.font_index), *fonts, (None, 0)])
            return joined(
                (cell.value[start:end], _SHIFTS.get(book.font_list[font].escapement, ""))
                for (start, font), (end, _) in runs
            )
    own = book.format_map.get(style.format_key)
    code = BUILT_IN.get(style.format_key) or (own and own.format_str) or ""
    return formatted(cell.value, code, bool(book.datemode))

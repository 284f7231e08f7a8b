"""What python-calamine does not tell of a workbook: its size, and its numbers' formats.

The library fills a sheet's whole rectangle in memory, and gives 50% as 0.5 and $5 as 5.
"""

import contextlib
import html
import io
import re
from collections.abc import Iterator
from zipfile import ZipFile

from disk.errors import LimitError
from disk.limits import Allowance

MAX_CELLS = 4_000_000

Formats = dict[tuple[int, int], str]
"""Excel's code, such as "0%", for each row and column that has one, counted from 1."""
_Cells = Iterator[tuple[str, int, int, str]]

_BUILT_IN_FORMATS = {
    "2": "0.00", "3": "#,##0", "4": "#,##0.00", "5": "$0", "6": "$0", "7": "$0", "8": "$0",
    "9": "0%", "10": "0.00%", "12": "?/?", "13": "?/?", "16": "d-mmm", "17": "mmm-yy", "45": "m:s",
}  # fmt: skip
_CURRENCIES = {"USD": "$0", "GBP": "£0", "EUR": "€0"}
_TAG = re.compile(r"<(?:\w+:)?([\w-]+)([^<>]*)>")
_ATTRIBUTE = re.compile(r"""\s(?:[\w.-]+:)?([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_ADDRESS = re.compile(r"\$?([A-Z]+)\$?(\d+)")


def survey(data: bytes, name: str, allowance: Allowance) -> dict[str, Formats]:
    """Each sheet's formats. Raises LimitError for a workbook that is too large."""
    cells = _zipped_cells(data, name, allowance) if data.startswith(b"PK") else _xls_cells(data)
    formats: dict[str, Formats] = {}
    corners: dict[str, tuple[int, int]] = {}
    area = 0
    for sheet, row, column, code in cells:
        rows, columns = corners.get(sheet, (0, 0))
        if row > rows or column > columns:
            corners[sheet] = max(row, rows), max(column, columns)
            area += max(row, rows) * max(column, columns) - rows * columns
        if area > MAX_CELLS:
            raise LimitError(
                f"{name}: the sheets span more than {MAX_CELLS:,} cells, which is the limit; "
                f"clear what lies as far out as row {row:,}, column {column:,}"
            )
        if code:
            formats.setdefault(sheet, {})[row, column] = code
    return formats


def _zipped_cells(data: bytes, name: str, allowance: Allowance) -> _Cells:
    archive = ZipFile(io.BytesIO(data))
    allowance.spend(sum(info.file_size for info in archive.infolist()), name)
    # Reading each part also shows that its stated size is true.
    parts = {part: archive.read(part).decode(errors="replace") for part in archive.namelist()}
    return _ods_cells(parts["content.xml"]) if "content.xml" in parts else _xlsx_cells(parts)


def _xls_cells(data: bytes) -> _Cells:
    import xlrd  # slow to load

    # It is stricter than python-calamine, which has the last word on damage and passwords.
    with contextlib.suppress(Exception):
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
        for sheet in book.sheets():
            for row, cells in enumerate(sheet.get_rows(), 1):
                for column, cell in enumerate(cells, 1):
                    if cell.value != "":
                        code = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
                        yield sheet.name, row, column, code


def _tags(xml: str, *names: str) -> Iterator[tuple[str, dict[str, str], bool]]:
    """Each such element's name and attributes, and whether it has any content."""
    for tag in _TAG.finditer(xml):
        if tag[1] in names:
            attributes = {key: one or other for key, one, other in _ATTRIBUTE.findall(tag[2])}
            yield tag[1], attributes, not (tag[2].endswith("/") or xml.startswith("</", tag.end()))


def _xlsx_cells(parts: dict[str, str]) -> _Cells:
    styles = parts.get("xl/styles.xml", "")
    formats = _BUILT_IN_FORMATS | {
        each["numFmtId"]: html.unescape(each["formatCode"])
        for _, each, _ in _tags(styles, "numFmt")
    }
    cell_styles = _tags(styles.partition("cellXfs")[2], "xf")
    codes = {
        str(at): formats.get(each.get("numFmtId", ""), "")
        for at, (_, each, _) in enumerate(cell_styles)
    }
    links = _tags(parts.get("xl/_rels/workbook.xml.rels", ""), "Relationship")
    targets = {each["Id"]: each["Target"].lstrip("/").removeprefix("xl/") for _, each, _ in links}
    folded = {part.lower(): xml for part, xml in parts.items()}
    for _, sheet, _ in _tags(parts["xl/workbook.xml"], "sheet"):
        title, row, column = html.unescape(sheet["name"]), 0, 0
        xml = folded.get(f"xl/{targets.get(sheet['id'])}".lower(), "")
        for tag, each, filled in _tags(xml, "row", "c"):
            if tag == "row":
                row, column = int(each.get("r", row + 1)), 0
                continue
            column += 1
            if address := _ADDRESS.match(each.get("r", "").upper()):
                letters = enumerate(reversed(address[1]))
                row, column = int(address[2]), sum((ord(c) - 64) * 26**at for at, c in letters)
            if filled:
                yield title, row, column, codes.get(each.get("s", ""), "")


def _ods_cells(xml: str) -> _Cells:
    title, rows, column = "", range(1), 0
    for tag, each, filled in _tags(xml, "table", "table-row", "table-cell", "covered-table-cell"):
        if tag == "table":
            title, rows = html.unescape(each.get("name", "")), range(1)
        elif tag == "table-row":
            rows, column = range(rows.stop, rows.stop + int(each.get("number-rows-repeated", 1))), 0
        else:
            first, column = column + 1, column + int(each.get("number-columns-repeated", 1))
            kind = each.get("value-type")
            unit = "0%" if kind == "percentage" else _CURRENCIES.get(each.get("currency", ""), "")
            if filled or kind:
                yield title, rows.stop - 1, column, unit
            if unit:
                yield from ((title, r, c, unit) for r in rows for c in range(first, column + 1))

"""What python-calamine does not tell of a zipped workbook: its size, and its numbers' units.

The library fills a sheet's whole rectangle in memory, and gives 50% as 0.5 and $5 as 5.
"""

import html
import io
import re
from collections.abc import Iterator
from zipfile import ZipFile

from disk.errors import LimitError
from disk.limits import Allowance

MAX_CELLS = 4_000_000

Units = dict[tuple[int, int], str]
"""A form such as "{}%" for each row and column, counted from 1, that has one."""

_BUILT_IN_FORMATS = {"5": "$0", "6": "$0", "7": "$0", "8": "$0", "9": "0%", "10": "0%"}
_CURRENCIES = {"USD": "${}", "GBP": "£{}", "EUR": "€{}"}
_TAG = re.compile(r"<(?:\w+:)?([\w-]+)([^<>]*)>")
_ATTRIBUTE = re.compile(r"""\s(?:[\w.-]+:)?([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_ADDRESS = re.compile(r"\$?([A-Z]+)\$?(\d+)")


def survey(data: bytes, name: str, allowance: Allowance) -> dict[str, Units]:
    """Each sheet's units. Raises LimitError for a workbook that is too large."""
    if not data.startswith(b"PK"):
        return {}
    archive = ZipFile(io.BytesIO(data))
    allowance.spend(sum(info.file_size for info in archive.infolist()), name)
    # Reading each part also shows that its stated size is true.
    parts = {part: archive.read(part).decode(errors="replace") for part in archive.namelist()}
    cells = _ods_cells(parts["content.xml"]) if "content.xml" in parts else _xlsx_cells(parts)
    units: dict[str, Units] = {}
    corners: dict[str, tuple[int, int]] = {}
    area = 0
    for sheet, row, column, unit in cells:
        rows, columns = corners.get(sheet, (0, 0))
        if row > rows or column > columns:
            corners[sheet] = max(row, rows), max(column, columns)
            area += max(row, rows) * max(column, columns) - rows * columns
        if area > MAX_CELLS:
            raise LimitError(
                f"{name}: the sheets span more than {MAX_CELLS:,} cells, which is the limit; "
                f"clear what lies as far out as row {row:,}, column {column:,}"
            )
        if unit:
            units.setdefault(sheet, {})[row, column] = unit
    return units


def _tags(xml: str, *names: str) -> Iterator[tuple[str, dict[str, str], bool]]:
    """Each such element's name and attributes, and whether it has any content."""
    for tag in _TAG.finditer(xml):
        if tag[1] in names:
            attributes = {key: one or other for key, one, other in _ATTRIBUTE.findall(tag[2])}
            yield tag[1], attributes, not (tag[2].endswith("/") or xml.startswith("</", tag.end()))


def _xlsx_cells(parts: dict[str, str]) -> Iterator[tuple[str, int, int, str]]:
    styles = parts.get("xl/styles.xml", "")
    formats = _BUILT_IN_FORMATS | {
        each["numFmtId"]: html.unescape(each["formatCode"])
        for _, each, _ in _tags(styles, "numFmt")
    }
    cell_styles = _tags(styles.partition("cellXfs")[2], "xf")
    units = {
        str(at): _unit(formats.get(each.get("numFmtId", ""), ""))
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
                yield title, row, column, units.get(each.get("s", ""), "")


def _unit(code: str) -> str:
    code = re.sub(r"\[\$([^-\]]*)[^\]]*\]|\[[^\]]*\]|_.", r"\1", code.partition(";")[0])
    if "%" in re.sub(r'"[^"]*"|\\.', "", code):
        return "{}%"
    if sign := re.search("[$£€]", code):
        return f"{{}} {sign[0]}" if "0" in code[: sign.start()] else f"{sign[0]}{{}}"
    return ""


def _ods_cells(xml: str) -> Iterator[tuple[str, int, int, str]]:
    title, rows, column = "", range(1), 0
    for tag, each, filled in _tags(xml, "table", "table-row", "table-cell", "covered-table-cell"):
        if tag == "table":
            title, rows = html.unescape(each.get("name", "")), range(1)
        elif tag == "table-row":
            rows, column = range(rows.stop, rows.stop + int(each.get("number-rows-repeated", 1))), 0
        else:
            first, column = column + 1, column + int(each.get("number-columns-repeated", 1))
            kind = each.get("value-type")
            unit = "{}%" if kind == "percentage" else _CURRENCIES.get(each.get("currency", ""), "")
            if filled or kind:
                yield title, rows.stop - 1, column, unit
            if unit:
                yield from ((title, r, c, unit) for r in rows for c in range(first, column + 1))

"""The cells of an .ods workbook, which stores the text that each one shows."""

import datetime
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from disk.quest.formats.markup import LOWERED, RAISED, attributes, elements, joined, local
from disk.quest.formats.sheet_cells import Failed, Line, Package, Sheet
from disk.quest.formats.sheet_values import BUILT_IN, formatted
from disk.quest.question_file import check_count
from disk.quest.table.rows import MOST_COLUMNS

_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}
_MOST_SPACES = 100

_Repeated = tuple[range, list[tuple[range, str]], bool]


def ods_sheets(package: Package) -> Iterator[Sheet]:
    shifts: dict[str, str] = {}
    hidden: set[str] = set()
    rows: list[_Repeated] = []
    number = 1
    for each in elements(package.read("content.xml"), package.name, "style", "table-row", "table"):
        said = attributes(each)
        if local(each.tag) == "style":
            properties = {key: value for part in each for key, value in attributes(part).items()}
            shifts[said.get("name", "")] = _shift(properties.get("text-position", "0"))
            if properties.get("display") == "false":
                hidden.add(said.get("name", ""))
        elif local(each.tag) == "table-row":
            numbers = range(number, number + int(said.get("number-rows-repeated", 1)))
            number = numbers.stop
            if cells := list(_cells(each, shifts)):
                check_count(len(numbers), package.name)
                rows.append((numbers, cells, said.get("visibility", "visible") != "visible"))
        else:
            yield Sheet(said.get("name", ""), said.get("style-name") in hidden, _lines(rows))
            rows, number = [], 1


def _lines(rows: list[_Repeated]) -> Iterator[Line]:
    for numbers, cells, is_hidden in rows:
        by_column = {at: text for columns, text in cells for at in columns}
        yield from (Line(number, by_column, is_hidden) for number in numbers)


def _shift(position: str) -> str:
    """From a position such as "super 58%" or "-33% 58%"."""
    if position.startswith(("sub", "-")):
        return LOWERED
    return "" if position.startswith("0") else RAISED


def _cells(row: Element, shifts: dict[str, str]) -> Iterator[tuple[range, str]]:
    column = 0
    for cell in row:
        said = attributes(cell)
        first, column = column, column + max(1, int(said.get("number-columns-repeated", 1)))
        if first >= MOST_COLUMNS or local(cell.tag) != "table-cell":
            continue
        lines = [joined(_runs(each, "", shifts)) for each in cell if local(each.tag) == "p"]
        text = "\n".join(lines) if lines else _stored(said)
        if "boolean-value" in said:
            text = str(said["boolean-value"].lower() == "true")
        if said.get("value-type") == "error" or ("formula" in said and text[:1] == "#"):
            text = Failed(text)
        if text.strip():
            yield range(first, min(column, MOST_COLUMNS)), text


def _runs(element: Element, shift: str, shifts: dict[str, str]) -> Iterator[tuple[str, str]]:
    yield element.text or "", shift
    for inner in element:
        said = attributes(inner)
        if space := _SPACES.get(local(inner.tag)):
            yield space * min(int(said.get("c", 1)), _MOST_SPACES), shift
        elif local(inner.tag) != "annotation":
            yield from _runs(inner, shifts.get(said.get("style-name", ""), shift), shifts)
        yield inner.tail or "", shift


def _stored(said: dict[str, str]) -> str:
    """For a cell that a program wrote, with a value and no text."""
    if "value" in said:
        return formatted(float(said["value"]), "0.##%" * (said.get("value-type") == "percentage"))
    if "date-value" in said:
        day = datetime.date.fromisoformat(said["date-value"][:10])
        return formatted((day - datetime.date(1899, 12, 30)).days, BUILT_IN[14])
    if "time-value" in said:
        parts = said["time-value"].translate(str.maketrans("HMS", "   ", "PT")).split()
        days = sum(float(each) / per for each, per in zip(parts, (24, 1440, 86_400), strict=False))
        return formatted(days, "[h]:mm:ss").removesuffix(":00")
    return said.get("string-value") or (Failed(said["formula"]) if "formula" in said else "")

"""The cells of an .xlsx workbook, as Excel shows them."""

import datetime
import posixpath
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from xml.etree.ElementTree import Element

from disk.errors import LimitError
from disk.quest.formats.markup import LOWERED, RAISED, attributes, elements, joined, local
from disk.quest.formats.sheet_cells import Failed, Line, Package, Sheet
from disk.quest.formats.sheet_values import BUILT_IN, formatted

_SHIFTS = {"superscript": RAISED, "subscript": LOWERED}
_ROW = re.compile(rb"<(?:\w+:)?row[ >]")
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_TRUE = ("1", "true")
_PIECE = 1 << 18
_MOST_WITH_EMPTY_ROWS = 1 << 30


def xlsx_sheets(package: Package) -> Iterator[Sheet]:
    if sum(each.file_size for each in package.archive.infolist()) > _MOST_WITH_EMPTY_ROWS:
        raise LimitError(
            f"{package.name}: with its empty rows it unpacks to more than the limit of 1 GB; "
            "copy the questions to a new workbook"
        )
    book = _Book(package)
    done = set()
    for sheet in book.sheets:
        part = book.parts[sheet["id"]]
        if part not in done:
            done.add(part)
            yield Sheet(sheet["name"], sheet.get("state", "visible") != "visible", book.lines(part))


class _Book:
    def __init__(self, package: Package) -> None:
        self._package = package
        self.parts: dict[str, str] = {}
        kinds = {"sharedStrings": "xl/sharedStrings.xml", "styles": "xl/styles.xml"}
        for link in self._elements("xl/_rels/workbook.xml.rels", "Relationship"):
            part = posixpath.normpath(posixpath.join("/xl", link.attrib["Target"]))[1:]
            self.parts[link.attrib["Id"]] = kinds[link.get("Type", "").rpartition("/")[2]] = part
        listed = [attributes(e) for e in self._elements("xl/workbook.xml", "sheet", "workbookPr")]
        self.sheets = [each for each in listed if "name" in each]
        if not self.sheets:
            raise ValueError("no sheets")
        self._from_1904 = any(each.get("date1904") in _TRUE for each in listed)
        self._strings = [_text(each) for each in self._elements(kinds["sharedStrings"], "si")]
        codes, self._codes = dict(BUILT_IN), []
        for each in self._elements(kinds["styles"], "numFmts", "cellXfs"):
            ids = [int(style.get("numFmtId", 0)) for style in each]
            if local(each.tag) == "numFmts":
                codes |= zip(ids, (style.get("formatCode", "") for style in each), strict=True)
            else:
                self._codes = [codes.get(at, "") for at in ids]
        self._number = cache(self._formatted)

    def _elements(self, part: str, *wanted: str) -> Iterator[Element]:
        if xml := self._package.read(part):
            yield from elements(xml, self._package.name, *wanted)

    def lines(self, part: str) -> Iterator[Line]:
        number = 0
        for row in elements(b"".join(self._filled_pieces(part)), self._package.name, "row"):
            number, column, cells = int(row.get("r") or number + 1), -1, {}
            space = row.tag.removesuffix("row")
            for cell in row:
                address = cell.get("r")
                column = _column(address.rstrip("0123456789")) if address else column + 1
                if len(cell):
                    cells[column] = self._cell(cell, space)
            yield Line(number, cells, row.get("hidden") in _TRUE)

    def _filled_pieces(self, part: str) -> Iterator[bytes]:
        """The sheet without long runs of empty rows, as formatting whole columns leaves them."""
        package, held = self._package, bytearray()
        is_first = True
        with package.archive.open(package.find(part)) as stream:
            while piece := stream.read(_PIECE):
                row = _ROW.search(piece)
                held += piece[: row.start()] if row else piece
                if row:
                    if is_first or b"v>" in held or b"is>" in held or b"f>" in held:
                        package.allowance.spend(len(held), package.name)
                        yield bytes(held)
                    held, is_first = bytearray(piece[row.start() :]), False
                elif len(held) > package.allowance.left:
                    break
        package.allowance.spend(len(held), package.name)
        yield bytes(held)

    def _cell(self, cell: Element, space: str) -> str:
        kind, value = cell.get("t"), cell.findtext(f"{space}v")
        if kind == "s" and value:
            return self._strings[int(value)]
        if (inline := cell.find(f"{space}is")) is not None:
            return _text(inline)
        if not value:  # a formula that no spreadsheet has worked out yet has no value
            formula = cell.findtext(f"{space}f")
            return Failed(f"={formula}") if formula and kind != "str" else ""
        match kind:
            case "e":
                return Failed(value)
            case "b":
                return str(value in _TRUE)
            case "str" | "inlineStr":
                return _unescaped(value)
        return self._number(value, kind == "d", int(cell.get("s") or 0))

    def _formatted(self, value: str, is_date: bool, style: int) -> str:
        code = self._codes[style] if style < len(self._codes) else ""
        if not is_date:
            return formatted(float(value), code, self._from_1904)
        moment = datetime.datetime.fromisoformat(value if "-" in value else f"1899-12-30T{value}")
        since = moment.replace(tzinfo=None) - datetime.datetime(1899, 12, 30)
        return formatted(since / datetime.timedelta(1), code or BUILT_IN[14])


@lru_cache(1024)
def _column(letters: str) -> int:
    places = enumerate(reversed(letters.strip("$").upper()[:4]))
    return sum((ord(letter) - 64) * 26**at for at, letter in places) - 1


def _text(string: Element) -> str:
    if len(string) == 1 and string[0].tag.endswith("t"):
        return _unescaped(string[0].text or "")
    runs = []
    for run in string:
        if local(run.tag) == "t":
            runs.append((run.text or "", ""))
        elif local(run.tag) == "r":
            place = run.find("{*}rPr/{*}vertAlign")
            shift = "" if place is None else _SHIFTS.get(place.get("val", ""), "")
            runs.append((run.findtext("{*}t", ""), shift))
    return _unescaped(joined(runs))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text) if "_x" in text else text

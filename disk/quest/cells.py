"""Splitting CSV and TSV into cells, and keeping cells from turning into formulas.

The `csv` module is not used for reading: it drops the quotes from `"Jaws" is about what?` in the
unquoted TSV that Google Sheets writes, and lets one stray quote swallow the rows after it.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from disk.quest.collector import MAX_ANSWERS, MAX_RECORD

DELIMITERS = "\t;,|"
_MOST_COLUMNS = 256

# A spreadsheet computes a cell that starts with one of these, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_QUOTED_ITEM = re.compile(r"""'[^']*'|"[^"]*\"""")
_TEXT_FORMULA = re.compile(r'="([^"]*)"')


class Row(NamedTuple):
    number: int
    """Counted as a spreadsheet does: a line break within a cell starts no new row."""
    cells: tuple[str, ...]
    runs_on: bool = False
    """Whether a space follows some of its separators and not others, as a sentence's comma has."""

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    def cut(self, width: int) -> "Row":
        cells = self.cells[:width]
        while cells and not cells[-1]:
            cells = cells[:-1]
        return self._replace(cells=cells)

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def guard(cell: str) -> str:
    """`cell` as it must be written for a spreadsheet to keep it as it is."""
    return f"'{cell}" if _FORMULA.match(cell) or cell.lstrip("'").startswith(" ") else cell


def unguard(cell: str) -> str:
    if cell.startswith("'") and guard(cell[1:]) == cell:
        return cell[1:]
    found = _TEXT_FORMULA.fullmatch(cell)
    return found[1] if found else cell


def split_list(cell: str) -> list[str]:
    """The items of a cell such as `Leek | Kale` or `["Leek", "Kale"]`."""
    if cell.startswith(("['", '["')):
        return [item[1:-1] for item in _QUOTED_ITEM.findall(cell[:MAX_RECORD])]
    mark = next((mark for mark in ("\n", "|", ";") if mark in cell), ", ")
    return [item.strip() for item in cell.split(mark, MAX_ANSWERS)]


def split_rows(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that hold anything in their first 256 cells, without empty cells at their ends."""
    mark = re.escape(delimiter)
    blank_rows = re.compile(rf"[ \t\n{mark}]*\n")
    quoted_cell = rf' *+"(?:[^"]++|"")*+" *+(?={mark}|\n|\Z)'
    plain_cell = rf"[^{mark}\n]*+"
    cell = re.compile(f"({quoted_cell})|{plain_cell}")
    rest_of_row = re.compile(
        rf"(?:(?>{quoted_cell}|{plain_cell}){mark})*+(?:{quoted_cell}|{plain_cell})\n?"
    )
    at, number = 0, 1
    while at < len(text):
        if blank := blank_rows.match(text, at):
            number += text.count("\n", at, blank.end())
            at = blank.end()
        cells: list[str] = []
        spaced = set()
        while len(cells) < _MOST_COLUMNS and (found := cell.match(text, at)):
            content = found[1].strip()[1:-1].replace('""', '"') if found[1] else found[0]
            if cells and content:
                spaced.add(found[0].startswith(" "))
            cells.append(unguard(content.strip()))
            at = found.end()
            if not text.startswith(delimiter, at):
                break
            at += 1
        at = rest.end() if (rest := rest_of_row.match(text, at)) else len(text)
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(number, tuple(cells), len(spaced) > 1)
        number += 1

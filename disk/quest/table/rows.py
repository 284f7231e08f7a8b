"""A table's rows, as every format hands them over."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Self

from disk.quest.choices import split_options
from disk.quest.notes import Note
from disk.quest.question import MAX_LENGTH, label_of

MOST_COLUMNS = 256

_LITERAL = re.compile(r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|([-\w.]+)""")
_MARKED = re.compile(r"(?i)(?:(right|correct)|wrong|incorrect) ?: *")
_ONE_NUMBER = re.compile(r"[^,]*\d(?:(?:,\d{3})+|,\d+)[^,]*")
_STAR = re.compile(r"^(?:\*\*?|\[[xX]\])(?=.)|(?<=[^*])\*\*?$")
_SIGN = re.compile(r"^(?:(\+|1 )|-|0 ) ?(?=[^-+\d\s.])")
_FLAGS = {"true": True, "false": False, "": False}
_MORE_FLAGS = _FLAGS | {"1": True, "0": False, "yes": True, "no": False, "x": True}


class Row(NamedTuple):
    number: int
    """Counted as a spreadsheet does: a line break within a cell starts no new row."""
    cells: tuple[str, ...]
    runs_on: bool = False
    """Whether a space follows some of its separators and not others, as a sentence's comma has."""
    flaws: tuple[tuple[int, Note], ...] = ()
    """The columns whose cells cannot be played, and why."""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Items(str):
    """A cell that holds a list."""

    items: Sequence[str]
    names: Sequence[str]
    """What a key may call each item, in small letters."""
    right: Sequence[int] | None
    """The places of those that are flagged as right, if the items have flags."""
    further: Sequence[tuple[str, str]] = ()
    """Whatever else is said of the items, each after its heading."""

    def __new__(
        cls, items: Sequence[str], names: Sequence[str] = (), right: Sequence[int] | None = None
    ) -> Self:
        cell = super().__new__(cls, " | ".join(items) if any(items) else "")
        cell.items, cell.names, cell.right = items, names, right
        return cell


def as_items(cell: str) -> Items:
    """A cell such as `Leek | Kale`, `["Leek", "Kale"]` or `Wrong:Leek, Right:Plum`."""
    if isinstance(cell, Items):
        return cell
    if len(cell) > MAX_LENGTH:
        return Items([cell])
    if cell.startswith(("['", '["', "{'", '{"')):
        return _literal(cell)
    if _MARKED.match(cell):
        _, *parts = _MARKED.split(cell)
        right = [at for at, mark in enumerate(parts[::2]) if mark]
        return Items([each.rstrip(",;| \n") for each in parts[1::2]], right=right)
    if is_lettered(cell):
        return Items([each.rstrip(",;| \n") for each in split_options(cell)])
    bar = "|" if "|" in cell.replace("||", "") else "||"
    mark = next((mark for mark in ("\n", bar, ";", ", ") if mark in cell), "")
    mark = mark or ("|" if _ONE_NUMBER.fullmatch(cell) else ",")
    return Items([item.strip() for item in cell.split(mark)])


def is_lettered(cell: str) -> bool:
    """As `A) Leek B) Plum C) Kale` is."""
    return bool(label_of(cell)) and len(split_options(cell)) > 1


def _literal(cell: str) -> Items:
    """A list, or answers by their names, as Python, numpy or JSON writes it."""
    found = ("".join(each) for each in _LITERAL.findall(cell))
    items = [each.replace("\\'", "'").replace('\\"', '"') for each in found]
    if cell[0] == "[":
        return Items(items)
    return Items(items[1::2], [each.lower() for each in items[:-1:2]])


def flagged(cells: Sequence[str], loosely: bool = False) -> list[int] | None:
    """The places that are true, if every cell is a truth value. `loosely`, 1 and x are too."""
    found = [(_MORE_FLAGS if loosely else _FLAGS).get(cell.lower()) for cell in cells]
    return None if None in found else [at for at, each in enumerate(found) if each]


def starred(answers: Sequence[str]) -> tuple[tuple[str, ...], list[int]]:
    """The answers without marks such as `*Plum` or `[x] Plum`, and the places of those marked."""
    # A list's dashes may be gone already, but "1 metre" has a mark only if every answer has one.
    signs = [_SIGN.match(each) for each in answers if each]
    is_signed = all(signs) or any(each.startswith("+ ") for each in answers)
    # "0 legs" beside "1 leg", or "+x" beside "-x", are answers as they stand.
    is_signed &= sum(each.startswith("0 ") for each in answers) != 1
    is_signed &= len({_SIGN.sub("", each) for each in answers}) == len({*answers})
    if is_signed and 0 < sum(bool(each and each[1]) for each in signs) < len(signs):
        answers = [_SIGN.sub(lambda sign: "*" * bool(sign[1]), each) for each in answers]
    right = [at for at, each in enumerate(answers) if _STAR.search(each[:MAX_LENGTH])]
    if len(right) == sum(map(bool, answers)):
        return tuple(answers), []
    bare = [_STAR.sub("", each[:MAX_LENGTH]).removeprefix("[ ]").strip() for each in answers]
    if len(right) == 1 and bare[right[0]] in bare[: right[0]]:
        bare[right[0]], right = "", [bare.index(bare[right[0]])]  # it is said again, as a key
    return tuple(bare), right


def trimmed(cells: list[str]) -> tuple[str, ...]:
    while cells and not cells[-1]:
        cells.pop()
    return tuple(cells)

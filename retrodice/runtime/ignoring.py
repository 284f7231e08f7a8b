"""The parts of a screen that are not to count: regions of cells, and text that fits a pattern."""

import re
from collections.abc import Iterable, Iterator, Sequence
from numbers import Integral
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.errors import InputError
from engine.machine import COLUMNS, ROWS

Cells = NDArray[np.bool_]
"""One for each of the 25x40 cells."""
Ignore = Iterable[str | re.Pattern[str] | Sequence[int]]
"""As a caller gives it."""

_PHRASE = re.compile(r"\S+(?: \S+)*")


class Region(NamedTuple):
    row: int
    column: int
    width: int
    height: int

    @property
    def area(self) -> tuple[slice, slice]:
        return slice(self.row, self.row + self.height), slice(self.column, self.column + self.width)


Ignored = re.Pattern[str] | Region


def parts_of(ignore: Ignore) -> list[Ignored]:
    if isinstance(ignore, str | re.Pattern) or _is_region(ignore):
        return [part_of(ignore)]
    if not isinstance(ignore, Iterable):
        raise InputError(f"ignore must be a list of patterns and regions, not {ignore!r:.40}.")
    return [part_of(each) for each in ignore]


def part_of(given: object) -> Ignored:
    if isinstance(given, str | re.Pattern):
        return pattern_of(given)
    if isinstance(given, Sequence) and _is_region(given):
        region = Region(*given)
        if 0 <= region.row < ROWS and 0 <= region.column < COLUMNS and min(region[2:]) > 0:
            return region
    raise InputError(
        f"{given!r:.40} cannot be ignored. Give a pattern, or a region's row (0 to 24), "
        "column (0 to 39), width and height."
    )


def pattern_of(given: str | re.Pattern[str]) -> re.Pattern[str]:
    try:
        pattern = re.compile(given)
        pattern.search("")
    except (re.error, TypeError, OverflowError, RecursionError) as error:
        raise InputError(f"{given!r:.40} is not a regular expression for text: {error}.") from None
    return pattern


def _is_region(given: object) -> bool:
    is_four = isinstance(given, Sequence) and len(given) == len(Region._fields)
    return is_four and all(isinstance(each, Integral) for each in given)  # type: ignore[attr-defined]


def matches(pattern: re.Pattern[str], rows: Sequence[str]) -> Iterator[Region]:
    """Row by row, each with and without the spaces at its end."""
    for number, row in enumerate(rows):
        for found in (*pattern.finditer(row), *pattern.finditer(row.rstrip())):
            if found[0]:
                yield Region(number, found.start(), len(found[0]), 1)


def covered(regions: Iterable[Region]) -> Cells:
    cells = np.zeros((ROWS, COLUMNS), np.bool_)
    for region in regions:
        cells[region.area] = True
    return cells


def ignored_text(
    parts: Sequence[Ignored], one: Sequence[str], other: Sequence[str]
) -> list[Region]:
    """A match is ignored where the other screen has a match too, or nothing, as in a blink.

    So a clock may run, but may not turn into an error message.
    """
    patterns = [part for part in parts if isinstance(part, re.Pattern)]
    found = [[each for p in patterns for each in matches(p, rows)] for rows in (one, other)]
    return [
        Region(row, column, 1, 1)
        for own, theirs, rows in zip(found, map(covered, found[::-1]), (other, one), strict=True)
        for row, column in np.argwhere(covered(own)).tolist()
        if theirs[row, column] or rows[row][column].isspace()
    ]


def with_surroundings(regions: Iterable[Region], *screens: Sequence[str]) -> Iterator[Region]:
    """An Amiga's letters are not in cells: they lie somewhere about the phrase that has them."""
    for row, column, width, _ in regions:
        for rows in screens:
            for left, right in (phrase.span() for phrase in _PHRASE.finditer(rows[row])):
                if left < column + width and column < right:
                    top, left = max(row - 1, 0), max(left - 1, 0)
                    yield Region(top, left, right + 1 - left, row + 2 - top)

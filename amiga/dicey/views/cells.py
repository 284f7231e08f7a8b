"""A page as 40x25 characters with their colours, for terminals, scripts and tests."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from amiga.chips.denise import to_rgb
from amiga.dicey.art.pens import Pen
from amiga.dicey.views.page import CELL, Caption, Page
from amiga.drawing.items import Fill
from engine.machine import COLUMNS, ROWS

FOCUS_MARK = ">"


class _Patch(NamedTuple):
    """Cells with the same text in each row. With no ink, they keep theirs."""

    rows: slice
    columns: slice
    text: str
    ink: int | None
    paper: int


def text_of(page: Page) -> str:
    characters = [[" "] * COLUMNS for _ in range(ROWS)]
    for rows, columns, text, _, _ in _patches(page):
        for row in characters[rows]:
            row[columns] = text
    return "\n".join(map("".join, characters))


def colours_of(page: Page) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    inks = np.full((ROWS, COLUMNS), Pen.WHITE, np.uint16)
    papers = np.full((ROWS, COLUMNS), Pen.FELT_DIM, np.uint16)
    for rows, columns, _, ink, paper in _patches(page):
        papers[rows, columns] = paper
        if ink is not None:
            inks[rows, columns] = ink
    return to_rgb(inks), to_rgb(papers)


def _patches(page: Page) -> Iterator[_Patch]:
    yield from map(_patch, page.cells)
    if page.touch.focus in page.markers:
        _, column, row = page.markers[page.touch.focus]
        yield _patch(Caption(column, row, FOCUS_MARK, Pen.BLACK, Pen.YELLOW))


@lru_cache(maxsize=1024)
def _patch(item: Caption | Fill) -> _Patch:
    """A fill blanks every cell whose middle lies in its box."""
    if isinstance(item, Fill):
        box, half = item.box, CELL // 2 - 1
        left, top = (max((edge + half) // CELL, 0) for edge in (box.x, box.y))
        right, bottom = min((box.right + half) // CELL, COLUMNS), (box.bottom + half) // CELL
        return _Patch(slice(top, bottom), slice(left, right), " " * (right - left), None, item.pen)
    text, row = item.text[:COLUMNS], min(max(item.row, 0), ROWS - 1)
    left = min(max(item.column, 0), COLUMNS - len(text))
    return _Patch(slice(row, row + 1), slice(left, left + len(text)), text, item.ink, item.paper)

"""A page as 40x25 characters with their colours, for terminals, scripts and tests."""

import numpy as np
from numpy.typing import NDArray

from amiga.chips.denise import to_rgb
from amiga.dicey.art.pens import Pen
from amiga.dicey.views.page import CELL, Caption, Page
from amiga.drawing.items import Fill

COLUMNS, ROWS = 40, 25
FOCUS_MARK = ">"


class Cells:
    def __init__(self, page: Page) -> None:
        self._characters = [[" "] * COLUMNS for _ in range(ROWS)]
        self._ink = np.full((ROWS, COLUMNS), Pen.WHITE, np.uint16)
        self._paper = np.full((ROWS, COLUMNS), Pen.FELT_DIM, np.uint16)
        for each in page.cells:
            if isinstance(each, Fill):
                self._wash(each)
            else:
                self._print(each)
        if page.touch.focus in page.markers:
            _, column, row = page.markers[page.touch.focus]
            self._print(Caption(column, row, FOCUS_MARK, Pen.BLACK, Pen.YELLOW))

    def text(self) -> str:
        return "\n".join("".join(row) for row in self._characters)

    def colours(self) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        return to_rgb(self._ink), to_rgb(self._paper)

    def _wash(self, fill: Fill) -> None:
        """Blank every cell whose middle lies in the box."""
        box, half = fill.box, CELL // 2 - 1
        left, top = (max((edge + half) // CELL, 0) for edge in (box.x, box.y))
        right, bottom = min((box.right + half) // CELL, COLUMNS), (box.bottom + half) // CELL
        for row in self._characters[top:bottom]:
            row[left:right] = " " * (right - left)
        self._paper[top:bottom, left:right] = fill.pen

    def _print(self, caption: Caption) -> None:
        text, row = caption.text[:COLUMNS], min(max(caption.row, 0), ROWS - 1)
        left = min(max(caption.column, 0), COLUMNS - len(text))
        span = slice(left, left + len(text))
        self._characters[row][span] = text
        self._ink[row, span], self._paper[row, span] = caption.ink, caption.paper

"""The VIC-II's way down the frame: bad lines, the row counter and the vertical border.

All of it follows from what $D011 holds on each line. A frame is taken to follow one like itself,
which decides whether the top border is open. See `vic` for the sources.
"""

import functools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from c64.vic import registers as vic
from c64.vic.bands import Span

FIRST_BAD_LINE = 0x30
LAST_BAD_LINE = 0xF7
IDLE = -1


class Fetch(NamedTuple):
    """A bad line, on which the chip reads a row of screen codes and colours."""

    line: int
    row: int


class Beam(NamedTuple):
    """The arrays have one entry for each raster line."""

    fetches: tuple[Fetch, ...]
    fetch: NDArray[np.intp]  # which of `fetches` is on show, or IDLE
    fetch_before: NDArray[np.intp]  # the same for the last line that was not border
    row: NDArray[np.intp]
    glyph_row: NDArray[np.intp]
    border: NDArray[np.bool_]
    open_lines: range  # from the first line that is not border to the last


def follow(spans: Sequence[Span]) -> Beam:
    steering = vic.SCROLL | vic.ROWS_25 | vic.DISPLAY_ON
    return _follow(
        b"".join(
            bytes([span.registers[vic.CONTROL_1] & steering]) * (span.stop - span.first)
            for span in spans
        )
    )


@functools.lru_cache(maxsize=32)
def _follow(controls: bytes) -> Beam:
    fetches: list[Fetch] = []
    lines = []
    enabled = controls[FIRST_BAD_LINE] & vic.DISPLAY_ON
    showing, row, glyph_row = IDLE, 0, 0
    for line, control in enumerate(controls):
        if enabled and FIRST_BAD_LINE <= line <= LAST_BAD_LINE and line & 7 == control & vic.SCROLL:
            showing, glyph_row = len(fetches), 0
            fetches.append(Fetch(line, row))
        lines.append((showing, row, glyph_row))
        if showing != IDLE:
            if glyph_row == 7:
                showing, row = IDLE, row + 1
            else:
                glyph_row += 1
    fetch, rows, glyph_rows = np.array(lines, np.intp).T.copy()

    border = np.array(_border(controls, closed=_border(controls, closed=True)[-1]))
    shown = np.flatnonzero(~border)
    fetch_before = np.full_like(fetch, IDLE)
    fetch_before[shown] = np.roll(fetch[shown], 1)
    open_lines = range(shown[0], shown[-1] + 1) if len(shown) else range(0)
    return Beam(tuple(fetches), fetch, fetch_before, rows, glyph_rows, border, open_lines)


def window_edges(control: int) -> tuple[int, int]:
    """The lines on which the vertical border opens and closes."""
    return (51, 251) if control & vic.ROWS_25 else (55, 247)


def _border(controls: Iterable[int], closed: bool) -> list[bool]:
    """The vertical border flip-flop, which changes only on the very line that it waits for."""
    states = []
    for line, control in enumerate(controls):
        top, bottom = window_edges(control)
        if line == bottom:
            closed = True
        elif line == top and control & vic.DISPLAY_ON:
            closed = False
        states.append(closed)
    return states

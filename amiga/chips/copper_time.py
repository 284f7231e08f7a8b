"""The copper's time: a list that changes each colour after its last use and before its next.

A line lasts 227 colour clocks of two pixels each. The copper reads one word on every other clock,
so a MOVE takes eight pixels, but a fifth and a sixth bitplane each take one of its four turns in
every sixteen pixels. Facts are from the Amiga Hardware Reference Manual, chapters 2 and 6; where
a MOVE shows, and how long a WAIT takes, were measured on FS-UAE.
"""

import bisect
import heapq
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from amiga.chips.copper import COLOR00, COMPARE_ALL, NEVER
from amiga.errors import AmigaError

LINE_CLOCKS = 227
LINE_PIXELS = 2 * LINE_CLOCKS

_LINES = 313
_LAST_TURN = 0xE1  # it stands for both $E0 and $E2
_FIRST_WAIT, _LAST_WAIT = 0x06, 0xDE  # the places on a line that a WAIT is sure to see
_WRAP = 256 * LINE_CLOCKS  # a WAIT holds only eight bits of the line
_NO_OP = 0x1FE
_TURN_OF_PLANE = {5: 6, 6: 2}  # in each fetch of eight clocks
_WAIT_TURNS = 4  # at the least; the last is for waking, from two clocks before the place named
_SLACK = 2  # pixels kept between a move and its register's uses, as NTSC lines vary by as much
_BORDER = (0x5C, 0x1D4)


class Window(NamedTuple):
    """Where a picture lies: its first line and pixel, as the beam counts them, and its size."""

    top: int
    left: int
    width: int
    height: int

    @property
    def fetches(self) -> range:
        """The clocks at which the bitplanes' next sixteen pixels are fetched."""
        first = (self.left - 17) // 2
        return range(first, first + self.width // 2, 8)


class Move(NamedTuple):
    """A colour that must show by the pixel `due`, and not before `free`, both within the frame."""

    free: int
    due: int
    row: int
    register: int
    colour: int


class NoTime(AmigaError):
    """The copper cannot make its moves for a row of the picture."""

    def __init__(self, row: int, moves: int) -> None:
        super().__init__(row, moves)
        self.row, self.moves = row, moves


def colour_list(
    indices: NDArray[np.uint8], colours: NDArray[np.uint16], window: Window, planes: int, ham: bool
) -> list[int]:
    """The words that give each row its `colours`, where `indices` names each pixel's register.

    The most urgent move goes first. It shows at the clock that reads its second word.
    """
    turns = _turns(window, planes)
    pinning = ham and window.left + window.width < LINE_PIXELS
    moves = sorted(_moves(indices, colours, window, pinning))
    pinned = [move.due for move in moves if pinning and move.free and not move.register]
    words: list[int] = []
    ready: list[tuple[int, Move]] = []
    turn, waiting = bisect.bisect(turns, 4 * LINE_CLOCKS), moves[::-1]
    while waiting or ready:
        shows = 2 * turns[turn + 1]
        while waiting and waiting[-1].free <= shows:
            heapq.heappush(ready, (waiting[-1].due, waiting.pop()))
        # A pinned move has one turn, so nothing may come too close before it for a WAIT.
        soonest = turn + 1 if ready else bisect.bisect_left(turns, waiting[-1].free / 2)
        pin = bisect.bisect_left(pinned, shows)
        if pin < len(pinned) and shows < pinned[pin] < 2 * turns[soonest + _WAIT_TURNS + 2]:
            turn = _idle(words, turns, turn, pinned[pin])
            continue
        if not ready:
            turn = _idle(words, turns, turn, waiting[-1].free)
            continue
        due, move = heapq.heappop(ready)
        if shows > due:
            raise NoTime(move.row, sum(each.row == move.row for each in moves))
        words += COLOR00 + 2 * move.register, move.colour
        turn += 2
    return [*words, NEVER, COMPARE_ALL]


def _turns(window: Window, planes: int) -> list[int]:
    """Every clock of a frame at which the copper may read."""
    free = np.zeros((_LINES, LINE_CLOCKS), bool)
    free[:, : _LAST_TURN - 1 : 2] = free[:, _LAST_TURN] = True
    for plane, clock in _TURN_OF_PLANE.items():
        if planes >= plane:
            free[window.top : window.top + window.height, np.add(window.fetches, clock)] = False
    turns: list[int] = np.flatnonzero(free).tolist()
    return turns


def _moves(
    indices: NDArray[np.uint8], colours: NDArray[np.uint16], window: Window, pinning: bool
) -> list[Move]:
    """A register matters only where a pixel uses it.

    Register 0 also fills the border. A HAM row starts from it, and emulators take it for that as
    the line begins, so `pinning` changes it on the last turn of the line above.
    """
    end = window.left + window.width
    background = (2 * _LAST_TURN - LINE_PIXELS + _SLACK, end - _SLACK) if pinning else _BORDER
    moves = []
    for register in range(colours.shape[1]):
        used = indices == register
        first = window.left + used.argmax(axis=1)
        after = window.left + used.shape[1] - used[:, ::-1].argmax(axis=1)
        if not register:
            used[:], (first[:], after[:]) = True, background
        free, held = 0, None
        for row in np.flatnonzero(used.any(axis=1)).tolist():
            start, colour = (window.top + row) * LINE_PIXELS, int(colours[row, register])
            if colour != held:
                moves.append(Move(free, start + int(first[row]) - _SLACK, row, register, colour))
            free, held = start + int(after[row]) + _SLACK, colour
    return moves


def _idle(words: list[int], turns: list[int], turn: int, until: int) -> int:
    """Pass time towards a MOVE that shows at the pixel `until`. Returns the next free turn."""
    clock = turns[bisect.bisect_left(turns, until / 2) - 2] + 2
    line, place = divmod(min(clock, _WRAP) if turns[turn] < _WRAP else clock, LINE_CLOCKS)
    if place < _FIRST_WAIT:
        line, place = line - 1, _LAST_WAIT
    place = min(place, _LAST_WAIT)
    woken = bisect.bisect_left(turns, line * LINE_CLOCKS + place - 2) + 1
    if woken < turn + _WAIT_TURNS:
        words += _NO_OP, 0
        return turn + 2
    words += (line & 0xFF) << 8 | place | 1, COMPARE_ALL
    return woken

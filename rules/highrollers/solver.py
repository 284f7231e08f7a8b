"""Exact values of High Rollers and its bonus round.

A throw is worth the average over the 36 rolls of the best numbers to take. A bad roll leads to the
same board with a marker fewer; a bad double changes nothing and is left out of the average.

Each board is solved from the smaller boards within it, for a window of marker counts at once.
Row 0 of a window is its top count, and each row after it has one marker fewer. Nobody throws at
the empty board or the lone 1, so those have no entry. A window ends at 0, or where the run of bad
rolls needed to get lower has a chance under 1e-16.
"""

import math
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from rules.highrollers.board import NUMBER_RANGE, ONLY_THE_ONE, Numbers, choices
from rules.highrollers.moves import ALL_THROWS, SEATS

Values = NDArray[np.float64]
Solved = dict[Numbers, Values]

MOST_EARNED = len(NUMBER_RANGE)
"""A marker is only gained by taking a number, so a top this far above a position is enough."""

_NEGLIGIBLE = 1e-16
_DOUBLES = Counter(throw.total for throw in ALL_THROWS if throw.double)
_OTHERS = Counter(throw.total for throw in ALL_THROWS if not throw.double)
_THROWS = _DOUBLES + _OTHERS


def boards_within(numbers: Numbers) -> list[Numbers]:
    """Those that can be thrown at, smallest first."""
    parts = (combinations(sorted(numbers), size) for size in range(1, len(numbers) + 1))
    return [board for part in parts for board in map(frozenset, part) if board != ONLY_THE_ONE]


def solve_game(numbers: Numbers, tops: tuple[int, int], control: float) -> tuple[Solved, Solved]:
    """Each seat's chance to win if that seat throws now, by its own row and then the other's.

    `control` is seat 0's chance to get control from a question.
    """
    controls = (control, 1 - control)
    throwing: tuple[Solved, Solved] = ({}, {})
    asked: tuple[Solved, Solved] = ({}, {})

    def after_taking(seat: int, shape: tuple[int, int], left: Numbers) -> Values:
        if left <= ONLY_THE_ONE:
            return np.full(shape, controls[seat] if left else 1.0)
        return asked[seat][left][: shape[0], : shape[1]]

    for board in boards_within(numbers):
        for seat in SEATS:
            shape = (_rows(board, tops[seat]), _rows(board, tops[1 - seat]))
            throwing[seat][board] = _before_throw(board, partial(after_taking, seat, shape), 0)
        asked[0][board] = before_question(throwing[0][board], 1 - throwing[1][board].T, control)
        asked[1][board] = 1 - asked[0][board].T
    return throwing


def before_question(rolling: Values, passing: Values, control: float) -> Values:
    """With control a player picks the better of the two. Without, they are given the worse."""
    return control * np.maximum(rolling, passing) + (1 - control) * np.minimum(rolling, passing)


def solve_bonus(numbers: Numbers, top: int, prize: Callable[[Numbers], float]) -> Solved:
    """The best average `prize` before a throw. It is paid on the numbers left at the end."""
    solved: Solved = {}

    def after_taking(rows: int, left: Numbers) -> Values:
        return np.full(rows, float(prize(left))) if left <= ONLY_THE_ONE else solved[left][:rows]

    for board in boards_within(numbers):
        solved[board] = _before_throw(board, partial(after_taking, _rows(board, top)), prize(board))
    return solved


def _before_throw(board: Numbers, after_taking: Callable[[Numbers], Values], bust: float) -> Values:
    best = {
        total: np.maximum.reduce([after_taking(board - way) for way in ways])
        for total in _THROWS
        if (ways := choices(board, total))
    }
    values: Values = np.zeros_like(next(iter(best.values())))
    for total, value in best.items():
        values += _THROWS[total] * value
        if _DOUBLES[total]:  # that one throw earns a marker, so it ends a row higher
            values[1:] += value[:-1] - value[1:]
    good, bad = _good_and_bad(board)
    values /= good + bad
    for row in reversed(range(len(values))):
        values[row] += bad / (good + bad) * (values[row + 1] if row + 1 < len(values) else bust)
    return values


def _good_and_bad(board: Numbers) -> tuple[int, int]:
    """How many throws take numbers, and how many cost a marker. A bad double does neither."""
    good = {total for total in _THROWS if choices(board, total)}
    bad = sum(count for total, count in _OTHERS.items() if total not in good)
    return sum(_THROWS[total] for total in good), bad


def _rows(board: Numbers, top: int) -> int:
    """The window ends at no markers, or where getting so low is too unlikely for a float."""
    good, bad = _good_and_bad(board)
    longest_run = math.ceil(math.log(_NEGLIGIBLE, bad / (good + bad))) if bad else 0
    return 1 + min(top, MOST_EARNED + longest_run)

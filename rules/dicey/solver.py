"""The whole solitaire game, solved backwards from the full card. docs/odds.md has the method.

Between turns, all that matters is a state: which boxes are filled, whether the Dicey box holds
50, and the upper total up to 63. The table gives each state's expected points still to come.
"""

from collections.abc import Callable, Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from rules.dice import FACES
from rules.dicey import hands
from rules.dicey.hands import Values
from rules.dicey.scoring import (
    CATEGORIES,
    DICE_COUNT,
    EXTRA_DICEY_BONUS,
    FIXED_POINTS,
    LOWER,
    UPPER,
    UPPER_BONUS,
    UPPER_TARGET,
    Category,
    Joker,
    score,
)

States = NDArray[np.intp]
Table = NDArray[np.float32]

# A state is an index into the table: from the top, a bit for each box, one for the 50, and six
# for the upper total.
_UPPER_TOTAL = 0b111111
_HOLDS_50 = 1 << 6
_FIRST_BOX = 7
_FILLED = {box: 1 << place for place, box in enumerate(CATEGORIES, _FIRST_BOX)}
STATE_COUNT = 1 << (_FIRST_BOX + len(CATEGORIES))

_BATCH = 512
"""States solved together: enough to hide numpy's overhead, few enough to stay in the cache."""


def state_of(filled: Iterable[Category], upper: int, holds_50: bool) -> int:
    return sum(_FILLED[box] for box in filled) + holds_50 * _HOLDS_50 + min(upper, UPPER_TARGET)


@cache
def upper_totals(filled: tuple[Category, ...]) -> frozenset[int]:
    """Every sum that these upper boxes can hold."""
    if not filled:
        return frozenset({0})
    face = UPPER.index(filled[-1]) + 1
    counts = range(DICE_COUNT + 1)
    return frozenset(rest + face * count for rest in upper_totals(filled[:-1]) for count in counts)


def solve(joker: Joker, progress: Callable[[float], object]) -> Table:
    table = np.zeros(STATE_COUNT, np.float32)
    by_card = table.reshape(-1, _UPPER_TOTAL + 1)
    states = _states_that_differ()
    boxes_filled = np.bitwise_count(states >> _FIRST_BOX)
    done = 0
    for count in reversed(range(len(CATEGORIES))):
        level = states[boxes_filled == count]
        values = []
        for start in range(0, len(level), _BATCH):
            batch = level[start : start + _BATCH]
            values.append(turn_values(table, batch, joker))
            done += len(batch)
            progress(done / len(states))
        solved = np.concatenate(values)
        # A bonus out of reach leaves the same game to play as a bonus already won.
        settled = level & _UPPER_TOTAL == UPPER_TARGET
        by_card[level[settled] // (_UPPER_TOTAL + 1)] = solved[settled, None]
        table[level] = solved
    return table


def _states_that_differ() -> States:
    """Unfinished states that can occur with the bonus still in play, and those with it won."""
    uppers = []
    for pattern in range(1 << len(UPPER)):
        filled = tuple(box for place, box in enumerate(UPPER) if pattern >> place & 1)
        to_come = max(upper_totals(tuple(box for box in UPPER if box not in filled)))
        in_play = [n for n in upper_totals(filled) if UPPER_TARGET - to_come <= n < UPPER_TARGET]
        uppers += [state_of(filled, total, False) for total in [*in_play, UPPER_TARGET]]
    lowers = np.arange(1 << len(LOWER)) * _FILLED[LOWER[0]]
    lowers = np.append(lowers, lowers[lowers & _FILLED[Category.DICEY] != 0] + _HOLDS_50)
    states: States = np.add.outer(lowers, uppers).ravel()
    return states[np.bitwise_count(states >> _FIRST_BOX) < len(CATEGORIES)]


def turn_values(table: Table, states: States, joker: Joker) -> Values:
    """What each state is worth, given the table for cards with one more box filled."""
    values = _last_roll(table, states, joker)
    for _ in range(2):
        hands.average_over_throws(values)
        hands.keep_the_best(values)
    hands.average_over_throws(values)
    return values[hands.ROW[()]].copy()


def keep_values(table: Table, states: States, joker: Joker) -> tuple[Values, Values]:
    """What keeping each hand is worth with one roll left, and with two."""
    one_left = _last_roll(table, states, joker).astype(np.float64)
    hands.average_over_throws(one_left)
    two_left = one_left.copy()
    hands.keep_the_best(two_left)
    hands.average_over_throws(two_left)
    return one_left, two_left


class _Group:
    """Boxes that between them tell few rolls apart, so that each kind is valued only once."""

    def __init__(self, boxes: tuple[Category, ...]) -> None:
        offers = [[_POINTS[box].index(score(box, roll)) for box in boxes] for roll in hands.ROLLS]
        kinds, self._kind_of_roll = np.unique(offers, axis=0, return_inverse=True)
        self._offers = list(zip(boxes, kinds.T.copy(), strict=True))

    def best(self, worth: dict[Category, Values]) -> Values:
        best, *others = (worth[box].take(offer, axis=0) for box, offer in self._offers)
        for other in others:
            np.maximum(best, other, out=best)
        return best.take(self._kind_of_roll.ravel(), axis=0)


_POINTS = {box: sorted({score(box, roll) for roll in hands.ROLLS}) for box in CATEGORIES}
_POINT_COLUMNS = {box: np.array(points)[:, None] for box, points in _POINTS.items()}
_GROUPS = (_Group(UPPER[:3]), _Group(UPPER[3:]), _Group(LOWER))
_DICEY_ROWS = [hands.ROW[(face,) * DICE_COUNT] for face in FACES]
_JOKER_OFFERS = {
    box: [_POINTS[box].index(FIXED_POINTS.get(box, DICE_COUNT * face)) for face in FACES]
    for box in LOWER
}


def _last_roll(table: Table, states: States, joker: Joker) -> Values:
    """A row for every hand, where those of whole rolls hold the value of their best box."""
    worth = {box: _worth_of_writing(table, states, box) for box in CATEGORIES}
    values = np.empty((len(hands.HANDS), len(states)), np.float32)
    low, high, lower = (group.best(worth) for group in _GROUPS)
    np.maximum(np.maximum(low, high, out=low), lower, out=values[hands.ROLL_ROWS])
    values[_DICEY_ROWS] = _second_diceys(values[_DICEY_ROWS], worth, states, joker)
    return values


def _worth_of_writing(table: Table, states: States, box: Category) -> Values:
    """For each score that `box` can take, that score and all to come. Minus infinity if filled."""
    points = _POINT_COLUMNS[box]
    after = states | _FILLED[box]
    gain = points.astype(np.float32)
    if box in UPPER:
        short = UPPER_TARGET - (states & _UPPER_TOTAL)
        later = table.take(after + np.minimum(points, short))
        later += (points >= short) * ((short > 0) * np.float32(UPPER_BONUS))
    elif box is Category.DICEY:
        later = table.take(after | (points > 0) * _HOLDS_50)
    else:
        later = table.take(after)
    worth: Values = later + np.where(after == states, np.float32(-np.inf), np.float32(0)) + gain
    return worth


def _second_diceys(
    plain: Values, worth: dict[Category, Values], states: States, joker: Joker
) -> Values:
    """`scoring.allowed_boxes` and the extra 100, for five of each face in every state."""
    own_box = np.array([worth[box][-1] for box in UPPER])
    as_joker = np.max([worth[box].take(rows, axis=0) for box, rows in _JOKER_OFFERS.items()], 0)
    if joker is Joker.FORCED:
        elsewhere = np.where(as_joker > -np.inf, as_joker, plain)
        best = np.where(own_box > -np.inf, own_box, elsewhere)
    else:
        best = np.where(own_box > -np.inf, plain, np.maximum(plain, as_joker))
    best += (states & _HOLDS_50 != 0) * np.float32(EXTRA_DICEY_BONUS)
    return np.where(states & _FILLED[Category.DICEY], best, plain)

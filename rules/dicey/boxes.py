"""The end of a turn for many states at once: what each roll is worth in its best box."""

from collections.abc import Mapping, Sequence

import numpy as np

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
from rules.dicey.states import FILLED, HOLDS_50, UPPER_TOTAL, States, Table

Worth = dict[Category, Values]
"""For each box, a row for each score that it can take: that score and all the points to come."""

_SCORES = {box: sorted({score(box, roll) for roll in hands.ROLLS}) for box in CATEGORIES}
_FIVE_ALIKE = [(face,) * DICE_COUNT for face in FACES]
_FIVE_ALIKE_ROWS = [hands.ROW[roll] for roll in _FIVE_ALIKE]
_JOKER_ROWS = {
    box: [_SCORES[box].index(FIXED_POINTS.get(box, sum(roll))) for roll in _FIVE_ALIKE]
    for box in LOWER
}


def worth_of_writing(table: Table, states: States) -> Worth:
    """A filled box is worth minus infinity."""
    short = UPPER_TARGET - (states & UPPER_TOTAL)
    worth: Worth = {}
    for box in CATEGORIES:
        points = np.array(_SCORES[box])[:, None]
        after = states | FILLED[box]
        if box in UPPER:
            later = table.take(after + np.minimum(points, short))
            later += (points >= short) * np.where(short > 0, float(UPPER_BONUS), 0)
        elif box is Category.DICEY:
            later = table.take(after | (points > 0) * HOLDS_50)
        else:
            later = table.take(after)
        worth[box] = later + np.where(after == states, -np.inf, 0) + points.astype(float)
    return worth


class _Group:
    """Boxes that between them tell few rolls apart, so that each kind is valued only once."""

    def __init__(self, boxes: tuple[Category, ...]) -> None:
        rows = [[_SCORES[box].index(score(box, roll)) for box in boxes] for roll in hands.ROLLS]
        kinds, kind_of_roll = np.unique(rows, axis=0, return_inverse=True)
        self._kind_of_roll = kind_of_roll.ravel()
        self._rows = dict(zip(boxes, kinds.T.copy(), strict=True))

    def best(self, worth: Worth) -> Values:
        by_roll: Values = _best(worth, self._rows).take(self._kind_of_roll, axis=0)
        return by_roll


_GROUPS = (_Group(UPPER[:3]), _Group(UPPER[3:]), _Group(LOWER))


def last_roll(worth: Worth, states: States, joker: Joker) -> Values:
    """A row for every hand, of which only those of whole rolls are filled in."""
    low, high, lower = (group.best(worth) for group in _GROUPS)
    values = np.empty((len(hands.HANDS), low.shape[1]), low.dtype)
    np.maximum(np.maximum(low, high, out=low), lower, out=values[hands.ROLL_ROWS])
    values[_FIVE_ALIKE_ROWS] = _five_alike(values[_FIVE_ALIKE_ROWS], worth, states, joker)
    return values


def _five_alike(plain: Values, worth: Worth, states: States, joker: Joker) -> Values:
    """A row for each face, by `scoring.allowed_boxes` and with the extra 100."""
    as_joker = _best(worth, _JOKER_ROWS)
    own_box = np.array([worth[box][-1] for box in UPPER])
    if joker is Joker.FORCED:
        best = np.where(own_box > -np.inf, own_box, np.where(as_joker > -np.inf, as_joker, plain))
    else:
        best = np.where(own_box > -np.inf, plain, np.maximum(plain, as_joker))
    best += (states & HOLDS_50 != 0) * EXTRA_DICEY_BONUS
    return np.where(states & FILLED[Category.DICEY], best, plain)


def _best(worth: Worth, rows: Mapping[Category, Sequence[int]]) -> Values:
    offers = (worth[box].take(scores, axis=0) for box, scores in rows.items())
    best: Values = next(offers)
    for offer in offers:
        np.maximum(best, offer, out=best)
    return best

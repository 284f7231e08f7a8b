"""Dice without their order, and the two steps that lead from one roll's values to the last's.

A hand is 0 to 5 faces, lowest first: there are 462, of which 252 are whole rolls. Arrays here
have a row for each hand and a column for each position being solved. Hands that differ by one
die are linked, and both steps follow those 1,260 links where a matrix would have 116,424 cells.
"""

from itertools import accumulate, combinations_with_replacement, pairwise

import numpy as np
from numpy.typing import NDArray

from rules.dice import FACES
from rules.dicey.scoring import DICE_COUNT, Dice

Values = NDArray[np.floating]

_SIZES = range(DICE_COUNT + 1)
# Hands with the most different faces come first, so those with an nth smaller hand are a prefix.
_BY_SIZE = [
    sorted(combinations_with_replacement(FACES, size), key=lambda hand: -len(set(hand)))
    for size in _SIZES
]
_ROWS = [slice(*ends) for ends in pairwise(accumulate(map(len, _BY_SIZE), initial=0))]

HANDS: tuple[Dice, ...] = tuple(hand for hands in _BY_SIZE for hand in hands)
ROW = {hand: row for row, hand in enumerate(HANDS)}
ROLLS = HANDS[_ROWS[-1]]
ROLL_ROWS = _ROWS[-1]


def _larger(hands: list[Dice]) -> list[NDArray[np.intp]]:
    return [np.array([ROW[tuple(sorted((*hand, face)))] for hand in hands]) for face in FACES]


def _smaller(hands: list[Dice]) -> list[NDArray[np.intp]]:
    parts = [sorted({ROW[hand[:at] + hand[at + 1 :]] for at in range(len(hand))}) for hand in hands]
    return [np.array([each[n] for each in parts if n < len(each)]) for n in range(len(parts[0]))]


_LARGER = [(_ROWS[size], _larger(_BY_SIZE[size])) for size in reversed(_SIZES[:-1])]
_SMALLER = [(_ROWS[size], _smaller(_BY_SIZE[size])) for size in _SIZES[1:]]


def average_over_throws(values: Values) -> None:
    """From the rolls' rows, fill in what each smaller hand is worth if the rest are thrown."""
    for rows, (first, *others) in _LARGER:
        total = values.take(first, axis=0)
        for larger in others:
            total += values.take(larger, axis=0)
        # A float32 sixth is a little too large, and over a game the excess would show.
        np.divide(total, len(FACES), out=values[rows])


def keep_the_best(values: Values) -> None:
    """Raise each hand's value to that of the best hand within it."""
    for rows, links in _SMALLER:
        for smaller in links:
            best = values[rows][: len(smaller)]
            np.maximum(best, values.take(smaller, axis=0), out=best)

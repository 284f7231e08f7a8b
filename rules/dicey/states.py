"""All that matters between turns: which boxes are filled, whether the Dicey box holds 50, and
the upper total up to 63. The solver's table gives each such state's points still to come.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from rules.dicey.scoring import CATEGORIES, LOWER, UPPER, UPPER_TARGET, Category, upper_totals

States = NDArray[np.intp]
Table = NDArray[np.float64]

# A state is an index into the table: from the top, a bit for each box, one for the 50, and six
# for the upper total.
UPPER_TOTAL = 0b111111
HOLDS_50 = 1 << 6
_FIRST_BOX = 7
FILLED = {box: 1 << place for place, box in enumerate(CATEGORIES, _FIRST_BOX)}
STATE_COUNT = 1 << (_FIRST_BOX + len(CATEGORIES))


def state_of(filled: Iterable[Category], upper: int, holds_50: bool) -> int:
    return sum(FILLED[box] for box in filled) + holds_50 * HOLDS_50 + min(upper, UPPER_TARGET)


def boxes_filled(states: States) -> NDArray[np.uint8]:
    counts: NDArray[np.uint8] = np.bitwise_count(states >> _FIRST_BOX)
    return counts


def states_that_differ() -> States:
    """Unfinished states that can occur with the bonus still in play, and those with it won."""
    uppers = []
    for pattern in range(1 << len(UPPER)):
        filled = tuple(box for place, box in enumerate(UPPER) if pattern >> place & 1)
        to_come = max(upper_totals(tuple(box for box in UPPER if box not in filled)))
        in_play = [n for n in upper_totals(filled) if UPPER_TARGET - to_come <= n < UPPER_TARGET]
        uppers += [state_of(filled, total, False) for total in [*in_play, UPPER_TARGET]]
    lowers = np.arange(1 << len(LOWER)) * FILLED[LOWER[0]]
    lowers = np.append(lowers, lowers[lowers & FILLED[Category.DICEY] != 0] + HOLDS_50)
    states: States = np.add.outer(lowers, uppers).ravel()
    return states.compress(boxes_filled(states) < len(CATEGORIES))

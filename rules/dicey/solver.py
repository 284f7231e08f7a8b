"""The whole solitaire game, solved backwards from the full card.

A card that can no longer earn the upper bonus plays like one that already has, which leaves
359,614 states, solved hundreds at a time. A turn values each roll in its best box, then twice
averages over the dice thrown and picks the best dice to keep. Turns are worked in float32, as
differences from a float64 base.
"""

from collections.abc import Callable

import numpy as np

from rules.dicey import boxes, hands
from rules.dicey.hands import Values
from rules.dicey.scoring import CATEGORIES, UPPER_TARGET, Joker
from rules.dicey.states import (
    STATE_COUNT,
    UPPER_TOTAL,
    States,
    Table,
    boxes_filled,
    states_that_differ,
)

_BATCH = 768
"""States solved together: enough to hide numpy's overhead, few enough to stay in the cache."""


def solve(joker: Joker, progress: Callable[[float], object]) -> Table:
    table = np.zeros(STATE_COUNT)
    by_card = table.reshape(-1, UPPER_TOTAL + 1)
    states = states_that_differ()
    done = 0
    for count in reversed(range(len(CATEGORIES))):
        level = states[boxes_filled(states) == count]
        values = []
        for start in range(0, len(level), _BATCH):
            batch = level[start : start + _BATCH]
            values.append(turn_values(table, batch, joker))
            done += len(batch)
            progress(done / len(states))
        solved = np.concatenate(values)
        # A bonus out of reach leaves the same game to play as a bonus already won.
        settled = level & UPPER_TOTAL == UPPER_TARGET
        by_card[level[settled] // (UPPER_TOTAL + 1)] = solved[settled, None]
        table[level] = solved
    return table


def turn_values(table: Table, states: States, joker: Joker) -> Values:
    """What each state is worth, given the table for cards with one more box filled."""
    worth = boxes.worth_of_writing(table, states)
    # The turn is solved in float32, which is twice as fast. Taking off first what even the
    # poorest roll is worth leaves small values, and those stay good to a millionth of a point.
    floor = np.max([by_score[0] for by_score in worth.values()], axis=0)
    above = {box: (by_score - floor).astype(np.float32) for box, by_score in worth.items()}
    values = boxes.last_roll(above, states, joker)
    for _ in range(2):
        hands.average_over_throws(values)
        hands.keep_the_best(values)
    hands.average_over_throws(values)
    total: Values = floor + values[hands.ROW[()]]
    return total


def keep_values(table: Table, states: States, joker: Joker) -> tuple[Values, Values]:
    """What keeping each hand is worth with one roll left, and with two."""
    one_left = boxes.last_roll(boxes.worth_of_writing(table, states), states, joker)
    hands.average_over_throws(one_left)
    two_left = one_left.copy()
    hands.keep_the_best(two_left)
    hands.average_over_throws(two_left)
    return one_left, two_left

"""A position set up from its description, and not reached by play."""

from collections.abc import Collection, Sequence

from rules.dicey.card import Card
from rules.dicey.game import ROLLS, Game
from rules.dicey.moves import Throw
from rules.dicey.scoring import (
    CATEGORIES,
    FIXED_POINTS,
    UPPER,
    UPPER_TARGET,
    Category,
    Joker,
    upper_totals,
)
from rules.errors import RulesError


def card_with(filled: Collection[Category], upper: int = 0, holds_50: bool = False) -> Card:
    """A card whose filled upper boxes sum to `upper`, where 63 may stand for 63 or more."""
    if holds_50 and Category.DICEY not in filled:
        raise RulesError("the Dicey box cannot hold 50 while it is open: list it as filled")
    boxes = tuple(box for box in UPPER if box in filled)
    points = dict.fromkeys(filled, 0) | dict(zip(boxes, _upper_points(boxes, upper), strict=True))
    if holds_50:
        points[Category.DICEY] = FIXED_POINTS[Category.DICEY]
    return Card(tuple(map(points.get, CATEGORIES)))


def _upper_points(boxes: tuple[Category, ...], upper: int) -> tuple[int, ...]:
    ways = upper_totals(boxes)
    most = max(ways)
    if upper in ways:
        return ways[upper]
    if upper == UPPER_TARGET <= most:
        return ways[most]
    if not boxes:
        raise RulesError(f"with no upper box filled the upper total is 0, not {upper}")
    names = " and ".join(boxes)
    if not 0 <= upper <= most:
        raise RulesError(f"the upper total of {names} is from 0 to {most}, not {upper}")
    below, above = max(n for n in ways if n < upper), min(n for n in ways if n > upper)
    raise RulesError(
        f"{names} cannot make an upper total of {upper}: the nearest are {below} and {above}"
    )


def after_rolling(card: Card, joker: Joker, dice: Sequence[int], rolls_left: int) -> Game:
    if not card.open:
        raise RulesError("every box is filled, so the game is over and no dice are rolled")
    if rolls_left not in range(ROLLS):
        raise RulesError(f"after a roll, 0, 1 or 2 rolls are left, not {rolls_left}")
    return Game((card,), joker, rolls_left=rolls_left + 1).play(Throw(tuple(dice)))

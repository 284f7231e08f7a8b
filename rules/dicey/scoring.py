"""The thirteen boxes, and what five dice are worth in each."""

from collections import Counter
from collections.abc import Collection, Sequence
from enum import StrEnum
from functools import cache

Dice = tuple[int, ...]

DICE_COUNT = 5
UPPER_TARGET = 63
UPPER_BONUS = 35
EXTRA_DICEY_BONUS = 100


class Category(StrEnum):
    ACES = "aces"
    TWOS = "twos"
    THREES = "threes"
    FOURS = "fours"
    FIVES = "fives"
    SIXES = "sixes"
    THREE_OF_A_KIND = "three-of-a-kind"
    FOUR_OF_A_KIND = "four-of-a-kind"
    FULL_HOUSE = "full-house"
    SMALL_STRAIGHT = "small-straight"
    LARGE_STRAIGHT = "large-straight"
    DICEY = "dicey"
    CHANCE = "chance"


class Joker(StrEnum):
    """Where five alike may go once the Dicey box is filled."""

    FREE = "free"
    FORCED = "forced"


CATEGORIES = tuple(Category)
UPPER = CATEGORIES[:6]
LOWER = CATEGORIES[6:]

FIXED_POINTS = {
    Category.FULL_HOUSE: 25,
    Category.SMALL_STRAIGHT: 30,
    Category.LARGE_STRAIGHT: 40,
    Category.DICEY: 50,
}


def is_dicey(dice: Sequence[int]) -> bool:
    return len(dice) == DICE_COUNT and len(set(dice)) == 1


def score(category: Category, dice: Sequence[int]) -> int:
    """The points for `dice` when they are no joker."""
    return _scores(tuple(sorted(dice)))[category]


@cache
def _scores(dice: Dice) -> dict[Category, int]:
    counts = sorted(Counter(dice).values(), reverse=True)
    fits = {
        Category.THREE_OF_A_KIND: counts[0] >= 3,
        Category.FOUR_OF_A_KIND: counts[0] >= 4,
        Category.FULL_HOUSE: counts == [3, 2],
        Category.SMALL_STRAIGHT: _has_run(dice, 4),
        Category.LARGE_STRAIGHT: _has_run(dice, 5),
        Category.DICEY: is_dicey(dice),
        Category.CHANCE: True,
    }
    upper = {box: face * dice.count(face) for face, box in enumerate(UPPER, 1)}
    return upper | {box: FIXED_POINTS.get(box, sum(dice)) if fits[box] else 0 for box in LOWER}


def _has_run(dice: Dice, length: int) -> bool:
    return any(set(range(low, low + length)) <= set(dice) for low in dice)


@cache
def upper_totals(filled: tuple[Category, ...]) -> dict[int, tuple[int, ...]]:
    """Every sum that these upper boxes can hold, with one way to hold it."""
    if not filled:
        return {0: ()}
    face = UPPER.index(filled[-1]) + 1
    return {
        total + points: (*way, points)
        for total, way in upper_totals(filled[:-1]).items()
        for points in range(0, face * DICE_COUNT + 1, face)
    }


def allowed_boxes(
    dice: Sequence[int], open_boxes: Collection[Category], joker: Joker
) -> dict[Category, int]:
    """Where `dice` may be written and for how much, without bonuses."""
    scores = _scores(tuple(sorted(dice)))
    plain = {box: scores[box] for box in open_boxes}
    if Category.DICEY in plain or not is_dicey(dice):
        return plain
    own_box = UPPER[dice[0] - 1]
    if own_box in plain:
        return {own_box: plain[own_box]} if joker is Joker.FORCED else plain
    lower = {box: FIXED_POINTS.get(box, sum(dice)) for box in plain if box in LOWER}
    return lower if lower and joker is Joker.FORCED else plain | lower

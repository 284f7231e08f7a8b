"""One player's scorecard."""

from dataclasses import dataclass

from rules.dicey.scoring import (
    CATEGORIES,
    EXTRA_DICEY_BONUS,
    UPPER,
    UPPER_BONUS,
    UPPER_TARGET,
    Category,
)

_PLACES = {category: place for place, category in enumerate(CATEGORIES)}


@dataclass(frozen=True, slots=True)
class Card:
    points: tuple[int | None, ...] = (None,) * len(CATEGORIES)
    """In the order of `Category`. None is an open box."""
    extra_diceys: int = 0
    """How many Diceys earned the 100."""

    def __getitem__(self, category: Category) -> int | None:
        return self.points[_PLACES[category]]

    @property
    def open(self) -> tuple[Category, ...]:
        return tuple([box for box, place in _PLACES.items() if self.points[place] is None])

    @property
    def upper(self) -> int:
        return sum(filter(None, self.points[: len(UPPER)]))

    @property
    def upper_bonus(self) -> int:
        return UPPER_BONUS if self.upper >= UPPER_TARGET else 0

    @property
    def lower(self) -> int:
        return sum(filter(None, self.points[len(UPPER) :]))

    @property
    def extra_bonus(self) -> int:
        return EXTRA_DICEY_BONUS * self.extra_diceys

    @property
    def total(self) -> int:
        return self.upper + self.upper_bonus + self.lower + self.extra_bonus

    def with_box(self, category: Category, points: int | None, extra_diceys: int = 0) -> "Card":
        place = _PLACES[category]
        boxes = (*self.points[:place], points, *self.points[place + 1 :])
        return Card(boxes, self.extra_diceys + extra_diceys)

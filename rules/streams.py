"""Random streams that give the same values in every release of Python.

Python promises only that a given seeder and `Random.random` keep their results. `randrange`,
`choice` and `shuffle` have changed before, so everything here is built on those two alone.
"""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Stream:
    """The values for one purpose, such as `Stream(7, "dice")`. No stream disturbs another."""

    def __init__(self, seed: int, *purpose: str | int) -> None:
        self._source = random.Random(0)
        self._source.seed("/".join(map(str, (seed, *purpose))), version=2)

    def random(self) -> float:
        """From 0 up to, but not including, 1."""
        return self._source.random()

    def below(self, limit: int) -> int:
        return int(self._source.random() * limit)

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._source.random()

    def die(self) -> int:
        return 1 + self.below(6)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result

"""The nine numbers: how they are laid out, and which of them a roll can take."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

from rules.dice import whole_numbers
from rules.errors import MalformedMoveError
from rules.streams import Stream

Numbers = frozenset[int]

NUMBER_RANGE = range(1, 10)
ALL_NUMBERS: Numbers = frozenset(NUMBER_RANGE)
ONLY_THE_ONE: Numbers = frozenset({1})
TOTALS = range(2, 13)
MOST_TAKEN = 4

AMOUNTS = (range(300, 2001, 100), range(2100, 3501, 100), range(3600, 5001, 100))
"""What a column may be worth in each game of a match."""

_LARGEST_AMOUNT = 1_000_000


@cache
def choices(numbers: Numbers, total: int) -> tuple[Numbers, ...]:
    """Every way to take `total` from `numbers`, fewest and highest numbers first."""
    return tuple(way for way in _ways_to_make(total) if way <= numbers)


@cache
def _ways_to_make(total: int) -> tuple[Numbers, ...]:
    return tuple(
        frozenset(way)
        for count in range(1, MOST_TAKEN + 1)
        for way in combinations(reversed(NUMBER_RANGE), count)
        if sum(way) == total
    )


def is_hot(column: tuple[int, ...]) -> bool:
    """Whether one roll can clear the column."""
    return sum(column) <= TOTALS[-1]


@dataclass(frozen=True, slots=True)
class Board:
    """A game's layout: three columns, each from top to bottom, and the dollars under them."""

    columns: tuple[tuple[int, ...], ...]
    amounts: tuple[int, ...]

    def __post_init__(self) -> None:
        columns = tuple(whole_numbers(each, NUMBER_RANGE, "a number") for each in self.columns)
        if [len(each) for each in columns] != [3, 3, 3] or set().union(*columns) != ALL_NUMBERS:
            raise MalformedMoveError("a board has the numbers 1 to 9 in three columns of three")
        amounts = whole_numbers(self.amounts, range(1, _LARGEST_AMOUNT + 1), "an amount")
        if len(amounts) != len(columns):
            raise MalformedMoveError("a board has one amount under each column")
        object.__setattr__(self, "columns", columns)
        object.__setattr__(self, "amounts", amounts)

    @property
    def hot(self) -> tuple[bool, ...]:
        return tuple(is_hot(column) for column in self.columns)

    @classmethod
    def shuffled(cls, game_number: int, stream: Stream) -> "Board":
        """A board for game 1, 2 or 3 with at least one hot column, which pays least."""
        columns: list[tuple[int, ...]] = []
        while not any(map(is_hot, columns)):
            numbers = stream.shuffled(NUMBER_RANGE)
            columns = [tuple(numbers[top : top + 3]) for top in (0, 3, 6)]
        amounts = sorted(stream.shuffled(AMOUNTS[game_number - 1])[:3])
        easiest_first = sorted(columns, key=sum)
        return cls(tuple(columns), tuple(amounts[easiest_first.index(each)] for each in columns))

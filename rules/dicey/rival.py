"""The rival: a computer that plays for the same average as the people at its table."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from rules.dicey.moves import Decision
from rules.records import Fields
from rules.streams import Stream

if TYPE_CHECKING:
    from rules.dicey.advice import Option

_AVERAGES = (45, 70, 92, 123, 151, 173, 202, 220, 238, 251, 255)
_SLACKS = (60, 20, 15, 11, 8, 6, 4, 3, 2, 1, 0)
"""The measured average of a player who picks any move within so many points of the best."""
_GAMES_IN_MIND = 8
_MOST_POINTS = 1575


class Form(NamedTuple):
    """What the rival knows of one person."""

    average: int = 200
    """Of their scores, in which recent games weigh more."""
    games: int = 0

    @classmethod
    def from_record(cls, record: object) -> "Form":
        fields = Fields(record)
        average, games = (min(max(fields.get(name, int), 0), _MOST_POINTS) for name in cls._fields)
        return cls(average, games)

    @classmethod
    def level_with(cls, average: int, games: int) -> "Form":
        """From games that it did not see."""
        return cls(average, min(games, _GAMES_IN_MIND))

    def after_game(self, total: int) -> "Form":
        games = min(self.games + 1, _GAMES_IN_MIND)
        return Form(self.average + round((total - self.average) / (games + 1)), games)


def aim_among(people: Sequence[Form]) -> int:
    return sum(each.average for each in people) // len(people) if people else Form().average


def rival_move(aim: int, options: Sequence["Option"], stream: Stream) -> Decision:
    """`options` come best first."""
    import numpy as np  # as `advice` has, by the time that there are options

    least = options[0].expected - float(np.interp(aim, _AVERAGES, _SLACKS))
    return stream.choice([each for each in options if each.expected >= least]).move

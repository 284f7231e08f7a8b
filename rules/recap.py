"""A review in three lines: who was lucky, who played well, and the costliest choice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.players import Player
from rules.review import Cause, Part, Unit

_TIE = 1e-6


class Performance(NamedTuple):
    """How one player fared."""

    seat: int
    name: str
    luck: float
    """What the dice gave, or below 0 took, against an average run."""
    cost: float
    """What the player's mistakes gave away."""
    decisions: int
    mistakes: int


class Mistake(NamedTuple):
    seat: int
    name: str
    when: str
    dice: tuple[int, ...]
    played: str
    best: str
    cost: float


@dataclass(frozen=True)
class Recap:
    unit: Unit
    players: tuple[Performance, ...]
    costliest: Mistake | None
    """A person's, unless only computers erred."""

    @classmethod
    def of(
        cls,
        players: Sequence[Player],
        unit: Unit,
        parts: Sequence[Part],
        when: Callable[[int, int], str],
    ) -> "Recap":
        """`when` words a place in the game from the number of the part and of the turn."""
        mistakes = [
            Mistake(
                choice.seat,
                choice.player,
                when(number, step.turn),
                choice.dice,
                choice.played.replace("-", " "),
                choice.best.replace("-", " "),
                choice.cost,
            )
            for number, part in enumerate(parts, 1)
            for step in part.steps
            if (choice := step.choice) and choice.cost
        ]
        costliest = max(
            mistakes, key=lambda each: (not players[each.seat].is_computer, each.cost), default=None
        )
        performances = (
            _performance(seat, player.name, parts) for seat, player in enumerate(players)
        )
        return cls(unit, tuple(performances), costliest)

    @property
    def luckiest(self) -> Performance | None:
        """None on a tie, or with nobody to compare."""
        return _leader(self.players, lambda each: each.luck)

    @property
    def best_played(self) -> Performance | None:
        """Who gave least away, of those who had something to decide."""
        return _leader([each for each in self.players if each.decisions], lambda each: -each.cost)


def _performance(seat: int, name: str, parts: Sequence[Part]) -> Performance:
    own = sum(part.shares()[Cause.DICE] for part in parts if part.seat == seat)
    against = sum(part.shares()[Cause.DICE] for part in parts if part.opponent_seat == seat)
    costs = [choice.cost for part in parts for choice in part.choices if choice.seat == seat]
    return Performance(seat, name, own - against, sum(costs), len(costs), sum(map(bool, costs)))


def _leader(
    players: Sequence[Performance], merit: Callable[[Performance], float]
) -> Performance | None:
    ranked = sorted(players, key=merit, reverse=True)
    return ranked[0] if len(ranked) > 1 and merit(ranked[0]) - merit(ranked[1]) > _TIE else None

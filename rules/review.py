"""A review: parts that each lead, step by step, from a fair start to a result."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from numpy.typing import NDArray

from rules.players import Player
from rules.results import Result

Position = Mapping[str, int | Sequence[int]]
Tables = Callable[[str], NDArray[Any]]
"""Gives a solver's table by its name."""

_NO_COST = 1e-7
"""Choices whose values differ by less than this share are equally good, rounding apart."""


class Unit(StrEnum):
    CHANCE = "chance"
    DOLLARS = "dollars"
    POINTS = "points"

    def amount(self, value: float) -> str:
        if self is Unit.CHANCE:
            return f"{value:.2%}"
        return f"${value:,.2f}" if self is Unit.DOLLARS else f"{value:.2f}"

    def short(self, value: float) -> str:
        """To a whole number, for a scale."""
        if self is Unit.CHANCE:
            return f"{value:.0%}"
        return f"${value:,.0f}" if self is Unit.DOLLARS else f"{value:.0f}"

    def cost(self, value: float) -> str:
        """Never a plain zero for a real cost."""
        least = 0.0001 if self is Unit.CHANCE else 0.01
        return f"<{self.amount(least)}" if 0 < value < least else self.amount(value)

    def change(self, value: float) -> str:
        size = self.amount(abs(value))
        return size if size == self.amount(0) else f"{'-' if value < 0 else '+'}{size}"


class Cause(StrEnum):
    """Why a part's value moved. The values are the keys in JSON."""

    DICE = "luck"
    QUESTIONS = "questions"
    OWN_PLAY = "skill"
    OTHERS_PLAY = "opponent"


@dataclass(frozen=True)
class Choice:
    seat: int
    player: str
    position: Position
    played: str
    best: str
    cost: float
    """To the player who chose."""

    @classmethod
    def among(
        cls, values: Mapping[str, float], played: str, seat: int, player: str, position: Position
    ) -> "Choice":
        """`values` has every option, best first."""
        best = next(iter(values))
        cost = values[best] - values[played]
        if cost <= _NO_COST * max(values[best], 1):
            return cls(seat, player, position, played, played, 0.0)
        return cls(seat, player, position, played, best, cost)

    @property
    def dice(self) -> tuple[int, ...]:
        dice = self.position["dice"]
        return tuple(dice) if isinstance(dice, Sequence) else ()


@dataclass(frozen=True)
class Step:
    turn: int
    cause: Cause
    value: float
    """The part's value after this step, given the best play from then on."""
    choice: Choice | None = None

    @property
    def is_chance(self) -> bool:
        return self.cause in (Cause.DICE, Cause.QUESTIONS)


@dataclass(frozen=True)
class Part:
    """A game of High Rollers, its bonus round, or one card of Dicey!"""

    title: str
    seat: int
    player: str
    """Whose chance, dollars or points are followed."""
    unit: Unit
    turn_name: str
    causes: Sequence[Cause]
    start: float
    steps: Sequence[Step]
    finished: bool
    opponent_seat: int | None = None
    opponent: str = ""

    @property
    def result(self) -> float:
        return self.steps[-1].value if self.steps else self.start

    @property
    def measure(self) -> str:
        noun = {Unit.CHANCE: "chance to win", Unit.DOLLARS: "payout", Unit.POINTS: "final score"}
        return f"{self.player}'s {'' if self.unit is Unit.CHANCE else 'expected '}{noun[self.unit]}"

    @property
    def choices(self) -> list[Choice]:
        return [step.choice for step in self.steps if step.choice]

    def changes(self) -> list[tuple[Step, float]]:
        before = [self.start, *(step.value for step in self.steps)]
        return [(step, step.value - value) for step, value in zip(self.steps, before, strict=False)]

    def shares(self) -> dict[Cause, float]:
        """How far each cause moved the value. With the start, they add up to the result."""
        shares = dict.fromkeys(self.causes, 0.0)
        for step, change in self.changes():
            shares[step.cause] += change
        return shares

    def name_of(self, cause: Cause) -> str:
        return {
            Cause.DICE: "Luck of the dice",
            Cause.QUESTIONS: "Questions",
            Cause.OWN_PLAY: f"{self.player}'s decisions",
            Cause.OTHERS_PLAY: f"{self.opponent}'s decisions",
        }[cause]

    def as_json(self) -> dict[str, Any]:
        shares = self.shares()
        decisions = [
            {"turn": step.turn, "player": choice.player, **choice.position}
            | {"played": choice.played, "best": choice.best, "cost": choice.cost}
            for step in self.steps
            if (choice := step.choice)
        ]
        return {
            "title": self.title,
            "player": self.player,
            "unit": self.unit,
            "finished": self.finished,
            "start": self.start,
            **{cause.value: shares.get(cause, 0.0) for cause in Cause},
            "result": self.result,
            "decisions": decisions,
        }


@dataclass(frozen=True)
class Review:
    """A saved game. Its parts are worked out when first asked for, as they need the solver."""

    id: str
    game: str
    title: str
    players: Sequence[Player]
    finished: bool
    coached: bool
    scores: Sequence[int]
    begun: bool
    """Whether anyone has answered or thrown yet."""
    work_out: Callable[[], Sequence[Part]]
    results: Sequence[Result] = ()
    """The people's, for their records."""

    @cached_property
    def parts(self) -> Sequence[Part]:
        return self.work_out()

    @property
    def subtitle(self) -> str:
        names = ", ".join(
            f"{player.name} ({player.level} computer)" if player.level else player.name
            for player in self.players
        )
        return names + ". Coached" * self.coached + ". Not finished" * (not self.finished)

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "game": self.game,
            "players": [{"name": each.name, "level": each.level} for each in self.players],
            "finished": self.finished,
            "coached": self.coached,
            "parts": [part.as_json() for part in self.parts],
        }

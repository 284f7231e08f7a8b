"""A review: parts that each lead, step by step, from a fair start to a result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from retrodice.review.wording import Unit
from rules.players import Player

Position = Mapping[str, int | Sequence[int]]

_NO_COST = 1e-7
"""Choices whose values differ by less than this share are equally good, rounding apart."""


class Cause(StrEnum):
    """Why a part's value moved. The values are the keys in JSON."""

    DICE = "luck"
    QUESTIONS = "questions"
    OWN_PLAY = "skill"
    OTHERS_PLAY = "opponent"


@dataclass(frozen=True)
class Choice:
    player: str
    position: Position
    played: str
    best: str
    cost: float
    """To the player who chose."""

    @classmethod
    def among(
        cls,
        values: Mapping[str, float],
        played: str,
        player: str,
        position: Position,
    ) -> "Choice":
        """`values` has every option, best first."""
        best = next(iter(values))
        cost = values[best] - values[played]
        if cost <= _NO_COST * max(values[best], 1):
            return cls(player, position, played, played, 0.0)
        return cls(player, position, played, best, cost)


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
    player: str
    """Whose chance, dollars or points are followed."""
    unit: Unit
    turn_name: str
    causes: Sequence[Cause]
    start: float
    steps: Sequence[Step]
    finished: bool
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
    id: str
    game: str
    title: str
    players: Sequence[Player]
    finished: bool
    coached: bool
    parts: Sequence[Part]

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

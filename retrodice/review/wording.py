"""Moves and values in words, the same in `odds`, in `review` and on its chart."""

from enum import StrEnum

from rules import dicey, highrollers
from rules.dice import spaced
from rules.dicey.scoring import EXTRA_DICEY_BONUS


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


def highrollers_move(move: highrollers.Decision) -> str:
    if isinstance(move, highrollers.Take):
        return f"take {spaced(move.numbers)}"
    return "roll" if isinstance(move, highrollers.Roll) else "pass"


def dicey_move(move: dicey.Decision, game: dicey.Game) -> str:
    if isinstance(move, dicey.Write):
        extra = f"+{EXTRA_DICEY_BONUS}" if game.earns_extra else ""
        return f"{move.category} ({game.boxes()[move.category]}{extra})"
    return f"keep {spaced(move.faces(game.dice)) or 'none'}"


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"

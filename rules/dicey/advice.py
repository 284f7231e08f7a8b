"""Every choice in a position of Dicey!, with what it is worth under the best play after it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from rules.dicey import hands, solver, states
from rules.dicey.card import Card
from rules.dicey.game import ALL_KEEPS, Game
from rules.dicey.moves import Decision, Write
from rules.dicey.scoring import CATEGORIES, Category, Joker


@dataclass(frozen=True, slots=True)
class Option:
    move: Decision
    expected: float
    """The points still to come, bonuses included."""


def state_of(card: Card) -> int:
    filled = (box for box, held in zip(CATEGORIES, card.points, strict=True) if held is not None)
    return states.state_of(filled, card.upper, bool(card[Category.DICEY]))


class Adviser:
    """Plays for the highest average score, whatever the other cards hold."""

    def __init__(self, table: states.Table, joker: Joker) -> None:
        self._table = table
        self._joker = Joker(joker)
        self._keep_values = lru_cache(maxsize=8)(self._solve_turn)

    def expected(self, card: Card) -> float:
        """The points still to come before a turn's first roll."""
        return float(self._table[state_of(card)])

    def options(self, game: Game) -> list[Option]:
        """Best first. Keeps of the same faces count once, and a box wins a tie with a keep."""
        options = [self._writing(game, box) for box in game.boxes()]
        if options and game.rolls_left:
            values = self._keep_values(state_of(game.card))[game.rolls_left - 1]
            keeps = {keep.faces(game.dice): keep for keep in ALL_KEEPS}
            options += [Option(keep, values[hands.ROW[faces]]) for faces, keep in keeps.items()]
        return sorted(options, key=lambda option: -option.expected)

    def _writing(self, game: Game, box: Category) -> Option:
        move = Write(box)
        card = game.play(move).card
        return Option(move, card.total - game.card.total + self.expected(card))

    def _solve_turn(self, state: int) -> list[list[float]]:
        by_rolls_left = solver.keep_values(self._table, np.array([state]), self._joker)
        return [values[:, 0].tolist() for values in by_rolls_left]

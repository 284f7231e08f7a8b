"""Every choice in a position of High Rollers, with its odds under the best play after it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from rules.errors import RulesError
from rules.highrollers import solver
from rules.highrollers.board import ALL_NUMBERS, Numbers
from rules.highrollers.bonus import Bonus, payout
from rules.highrollers.game import Game
from rules.highrollers.match import Match
from rules.highrollers.moves import Decision, Phase
from rules.highrollers.solver import MOST_EARNED, Solved, Values

EVEN_CONTROL = 0.5
_TIE_DIGITS = 12


@dataclass(frozen=True, slots=True)
class Option:
    move: Decision
    chance: float
    """To win the game, or to clear the bonus board."""
    money: float | None = None
    """The bonus round's average payout."""


@dataclass(frozen=True, slots=True)
class GameOdds:
    """The odds of one position and of all that can follow it."""

    throwing: tuple[Mapping[Numbers, Values], Mapping[Numbers, Values]]
    tops: tuple[int, int]
    control: float

    @classmethod
    def solve(cls, numbers: Numbers, markers: tuple[int, int], control: float) -> "GameOdds":
        if not 0 <= control <= 1:
            raise RulesError(f"control is a chance from 0 to 1, such as 0.6, not {control:g}")
        tops = (markers[0] + MOST_EARNED, markers[1] + MOST_EARNED)
        return cls(solver.solve_game(numbers, tops, control), tops, control)

    @classmethod
    def from_table(cls, table: Values) -> "GameOdds":
        throwing = _by_board(table)
        return cls((throwing, throwing), (MOST_EARNED, MOST_EARNED), EVEN_CONTROL)

    def chance(self, game: Game, seat: int) -> float:
        """That `seat` wins `game`."""
        if game.outcome:
            return float(game.outcome.winner == seat)
        if game.phase is Phase.THROW:
            return self._if_thrown_by(game.player, game, seat)
        if game.phase is Phase.QUESTION:
            control = 1 - self.control if seat else self.control
            if game.last_question:
                return control
            worse, better = sorted(self._if_thrown_by(each, game, seat) for each in (0, 1))
            return control * better + (1 - control) * worse
        best = self.options(game)[0].chance
        return best if seat == game.player else 1 - best

    def options(self, position: Game | Match) -> list[Option]:
        """Best first. Of equal chances, the one that holds more money leads."""
        game = position.game if isinstance(position, Match) else position
        if game is None:
            return []
        ranked = []
        for move in game.legal_moves():
            if isinstance(move, Decision):
                after = game.play(move)
                chance = self.chance(after, game.player)
                rank = (-round(chance, _TIE_DIGITS), -after.held(game.player))
                ranked.append((rank, Option(move, chance)))
        return [option for _, option in sorted(ranked, key=lambda pair: pair[0])]

    def _if_thrown_by(self, thrower: int, game: Game, seat: int) -> float:
        own, other = (self.tops[each] - game.markers[each] for each in (thrower, 1 - thrower))
        chance = _as_chance(self.throwing[thrower][game.numbers][own, other])
        return chance if seat == thrower else 1 - chance


@dataclass(frozen=True, slots=True)
class BonusOdds:
    """Playing to clear and playing for money are solved apart, as they sometimes differ."""

    clearing: Mapping[Numbers, Values]
    paying: Mapping[Numbers, Values]
    top: int

    @classmethod
    def solve(cls, numbers: Numbers, markers: int) -> "BonusOdds":
        top = markers + MOST_EARNED
        clearing, paying = (solver.solve_bonus(numbers, top, prize) for prize in _PRIZES)
        return cls(clearing, paying, top)

    @classmethod
    def from_table(cls, table: Values) -> "BonusOdds":
        return cls(_by_board(table[0]), _by_board(table[1]), MOST_EARNED)

    def chance(self, bonus: Bonus) -> float:
        """The best reachable chance to clear the board."""
        if bonus.phase is Phase.THROW:
            return _as_chance(self.clearing[bonus.numbers][self.top - bonus.markers])
        return max((each.chance for each in self.options(bonus)), default=_cleared(bonus.numbers))

    def money(self, bonus: Bonus) -> float:
        """The best reachable average payout, counting numbers already taken."""
        if bonus.phase is Phase.THROW:
            return float(self.paying[bonus.numbers][self.top - bonus.markers])
        return max((each.money or 0 for each in self.options(bonus)), default=float(bonus.money))

    def options(self, position: Bonus | Match) -> list[Option]:
        """Most money first."""
        bonus = position.bonus if isinstance(position, Match) else position
        if bonus is None:
            return []
        options = []
        for move in bonus.legal_moves():
            if isinstance(move, Decision):
                after = bonus.play(move)
                options.append(Option(move, self.chance(after), self.money(after)))
        return sorted(options, key=lambda option: -(option.money or 0))


Adviser = GameOdds | BonusOdds


def adviser_for(name: str, table: Values) -> Adviser:
    """From the table that `Session.table_name` asks for."""
    return BonusOdds.from_table(table) if name == "bonus" else GameOdds.from_table(table)


def game_table() -> Values:
    """With even control the two seats are alike, so one serves for both."""
    return _stacked(GameOdds.solve(ALL_NUMBERS, (0, 0), EVEN_CONTROL).throwing[0])


def bonus_table() -> Values:
    odds = BonusOdds.solve(ALL_NUMBERS, 0)
    return np.array([_stacked(odds.clearing), _stacked(odds.paying)])


def _cleared(numbers: Numbers) -> float:
    return float(not numbers)


_PRIZES = (_cleared, payout)


def _as_chance(value: float) -> float:
    """Rounding can leave a certainty a hair outside 0 to 1."""
    return min(max(float(value), 0.0), 1.0)


def _stacked(solved: Mapping[Numbers, Values]) -> Values:
    return np.array([solved[board] for board in solver.boards_within(ALL_NUMBERS)])


def _by_board(table: Values) -> Solved:
    return dict(zip(solver.boards_within(ALL_NUMBERS), table, strict=True))

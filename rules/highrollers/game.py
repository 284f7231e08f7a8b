"""One game of a match: two players and one board."""

from dataclasses import dataclass, replace

from rules.highrollers.board import ALL_NUMBERS, ONLY_THE_ONE, Board, Numbers, choices
from rules.highrollers.moves import (
    ALL_THROWS,
    SEATS,
    Answer,
    Move,
    Pass,
    Phase,
    Roll,
    Take,
    Throw,
    out_of_turn,
)
from rules.highrollers.rolling import Reason, Verdict, judge, left_after

CONSOLATION = 100


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int
    reason: Reason
    money: int
    consolation: bool
    """Whether the winner held no column."""


@dataclass(frozen=True, slots=True)
class Game:
    board: Board
    numbers: Numbers = ALL_NUMBERS
    holders: tuple[int | None, ...] = (None, None, None)
    """Who took the last number of each column."""
    markers: tuple[int, int] = (0, 0)
    phase: Phase = Phase.QUESTION
    player: int = 0
    """Who has control or the dice. During a question, who last had them."""
    dice: tuple[int, ...] = ()
    verdict: Verdict | None = None
    """Of the last throw."""
    outcome: Outcome | None = None

    @property
    def last_question(self) -> bool:
        return self.numbers == ONLY_THE_ONE

    def held(self, player: int) -> int:
        """The dollars that `player` keeps by winning."""
        columns = zip(self.holders, self.board.amounts, strict=True)
        return sum(amount for holder, amount in columns if holder == player)

    def choices(self) -> tuple[Numbers, ...]:
        return choices(self.numbers, sum(self.dice)) if self.phase is Phase.TAKE else ()

    def legal_moves(self) -> tuple[Move, ...]:
        """Any question may be asked; those listed here have an empty key."""
        match self.phase:
            case Phase.QUESTION:
                answers = (Answer("", seat, right) for seat in SEATS for right in (True, False))
                return (*answers, Answer("", None))
            case Phase.CONTROL:
                return Roll(), Pass()
            case Phase.THROW:
                return ALL_THROWS
        return tuple(map(Take, self.choices()))

    def play(self, move: Move) -> "Game":
        match self.phase, move:
            case Phase.QUESTION, Answer() as answer:
                return self._answer(answer)
            case Phase.CONTROL, Roll():
                return replace(self, phase=Phase.THROW)
            case Phase.CONTROL, Pass():
                return replace(self, phase=Phase.THROW, player=1 - self.player)
            case Phase.THROW, Throw() as throw:
                return self._throw(throw)
            case Phase.TAKE, Take() as take:
                game = self._leave(left_after(take, self.numbers, sum(self.dice)))
                return game if game.numbers else game._won_by(self.player, Reason.CLEARED)
        raise out_of_turn(move, self.phase)

    def _answer(self, answer: Answer) -> "Game":
        if answer.player is None:
            return self
        winner = answer.player if answer.right else 1 - answer.player
        game = replace(self, phase=Phase.CONTROL, player=winner)
        if self.last_question:
            return game._leave(frozenset())._won_by(winner, Reason.LAST_QUESTION)
        return game

    def _throw(self, throw: Throw) -> "Game":
        verdict, left = judge(throw, self.numbers, self.markers[self.player])
        game = replace(
            self,
            markers=(self.markers[0], left) if self.player else (left, self.markers[1]),
            phase=Phase.TAKE if verdict is Verdict.GOOD else Phase.THROW,
            dice=throw.dice,
            verdict=verdict,
        )
        return game._won_by(1 - self.player, Reason.BAD_ROLL) if verdict is Verdict.BUST else game

    def _leave(self, numbers: Numbers) -> "Game":
        holders = tuple(
            self.player if holder is None and numbers.isdisjoint(column) else holder
            for holder, column in zip(self.holders, self.board.columns, strict=True)
        )
        return replace(self, numbers=numbers, holders=holders, phase=Phase.QUESTION)

    def _won_by(self, winner: int, reason: Reason) -> "Game":
        held = self.held(winner)
        outcome = Outcome(winner, reason, held or CONSOLATION, consolation=not held)
        return replace(self, phase=Phase.OVER, outcome=outcome)

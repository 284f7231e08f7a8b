"""A match: games until somebody has won two, then that player's bonus round."""

from dataclasses import dataclass, replace

from rules.highrollers.board import ALL_NUMBERS, Numbers
from rules.highrollers.bonus import Bonus
from rules.highrollers.game import Game, Outcome
from rules.highrollers.moves import SEATS, Deal, Move, Phase, StartBonus, out_of_turn
from rules.highrollers.rolling import Verdict

GAMES_TO_WIN = 2


@dataclass(frozen=True, slots=True)
class Match:
    game: Game | None = None
    """The game in play, or the last one until the next is dealt."""
    outcomes: tuple[Outcome, ...] = ()
    bonus: Bonus | None = None

    @property
    def games_won(self) -> tuple[int, ...]:
        return tuple(sum(each.winner == seat for each in self.outcomes) for seat in SEATS)

    @property
    def winnings(self) -> tuple[int, ...]:
        """Each player's dollars from games won, without the bonus round."""
        return tuple(
            sum(each.money for each in self.outcomes if each.winner == seat) for seat in SEATS
        )

    @property
    def game_number(self) -> int:
        """Of `game`, from 1."""
        return len(self.outcomes) + (self.game is None or self.game.outcome is None)

    @property
    def champion(self) -> int | None:
        won = self.games_won
        return won.index(GAMES_TO_WIN) if GAMES_TO_WIN in won else None

    @property
    def phase(self) -> Phase:
        if self.bonus:
            return self.bonus.phase
        if self.game and not self.game.outcome:
            return self.game.phase
        return Phase.DEAL if self.champion is None else Phase.BONUS

    @property
    def player(self) -> int:
        """Who has control or the dice; once the match is won, the champion."""
        if (champion := self.champion) is not None:
            return champion
        return self.game.player if self.game else 0

    @property
    def numbers(self) -> Numbers:
        return self._round.numbers if self._round else ALL_NUMBERS

    @property
    def dice(self) -> tuple[int, ...]:
        return self._round.dice if self._round else ()

    @property
    def verdict(self) -> Verdict | None:
        return self._round.verdict if self._round else None

    @property
    def _round(self) -> Game | Bonus | None:
        return self.bonus or self.game

    def total(self, player: int) -> int:
        """Dollars won in this match, with the bonus round's once it is over."""
        if self.bonus and self.bonus.outcome and player == self.champion:
            return self.winnings[player] + self.bonus.money
        return self.winnings[player]

    def banked(self, player: int) -> int:
        """`total`, with the columns held in a game that is called off."""
        unfinished = self.game if self.game and not self.game.outcome else None
        return self.total(player) + (unfinished.held(player) if unfinished else 0)

    def choices(self) -> tuple[Numbers, ...]:
        return self._round.choices() if self._round else ()

    def legal_moves(self) -> tuple[Move, ...]:
        """Empty before a deal, when any board is legal."""
        if self.phase is Phase.BONUS:
            return (StartBonus(),)
        return self._round.legal_moves() if self._round else ()

    def play(self, move: Move) -> "Match":
        phase = self.phase
        if phase is Phase.DEAL and isinstance(move, Deal):
            return replace(self, game=Game(move.board))
        if phase is Phase.BONUS and isinstance(move, StartBonus):
            return replace(self, bonus=Bonus())
        if self.bonus:
            return replace(self, bonus=self.bonus.play(move))
        if self.game and not self.game.outcome:
            game = self.game.play(move)
            return Match(game, (*self.outcomes, game.outcome) if game.outcome else self.outcomes)
        raise out_of_turn(move, phase)

"""A game in play: its state, its dice and the log from which it is saved."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Self

from rules.dicey.computer import novice_move
from rules.dicey.game import Game
from rules.dicey.moves import KEEP_NONE, Decision, Done, Keep, Move, Throw
from rules.dicey.notation import read_move, write_move
from rules.dicey.rival import Form, rival_move
from rules.dicey.scoring import DICE_COUNT, Dice, Joker
from rules.dicey.sharing import SharedCards
from rules.errors import IllegalMoveError
from rules.players import Level, Player
from rules.records import Fields, Header, Record, reading
from rules.sessions import BaseSession
from rules.streams import Stream

if TYPE_CHECKING:
    from rules.dicey.advice import Adviser

GAME = "dicey"


class Session(BaseSession[Move]):
    _game = GAME
    _read_move, _write_move = staticmethod(read_move), staticmethod(write_move)

    def __init__(
        self,
        id: str,
        players: Sequence[Player],
        seed: int,
        joker: Joker = Joker.FREE,
        number: int = 0,
    ) -> None:
        super().__init__(id, players, seed, number)
        self.game = Game.new(len(players), joker)
        self.aim = Form().average
        """The average that a rival plays for."""
        self.shared: SharedCards | None = None
        """At a party of more than four."""
        self._next_dice = self._draw_dice()

    @classmethod
    def _begun(cls, header: Header, fields: Fields) -> Self:
        joker = fields.member("joker", Joker)
        with reading('"players"'):
            session = cls(header.id, header.players, header.seed, joker, header.number)
        session.aim = min(max(fields.optional("aim", int) or session.aim, 1), 1000)
        if entries := fields.optional("shared", list):
            with reading('"shared"'):
                session.shared = SharedCards.from_record(len(header.players), entries)
        return session

    def _own_fields(self) -> Record:
        has_rival = any(each.level is Level.RIVAL for each in self.players)
        aim = {"aim": self.aim} if has_rival else {}
        shared = {"shared": self.shared.record()} if self.shared else {}
        return {"joker": str(self.game.joker), **aim, **shared}

    @property
    def finished(self) -> bool:
        return self.game.over

    @property
    def table_name(self) -> str:
        """The solver's table that advice on this game needs."""
        return f"dicey-{self.game.joker}"

    def play(self, move: Move | Keep) -> None:
        if isinstance(move, Keep):
            move = self._throw_for(move)
        self.game = self.game.play(move)
        self.moves.append(move)
        if isinstance(move, Throw):
            used = move.keep.count(False)
            self._next_dice = self._next_dice[used:] + self._draw_dice(used)
        elif isinstance(move, Done) and self.daily:
            # Each turn has its own dice, so that what one player kept changes no later turn.
            self._dice = Stream(self.seed, "daily dice", self.game.round, self.game.player)
            self._next_dice = self._draw_dice()

    def roll(self, keep: Sequence[bool] = KEEP_NONE) -> Dice:
        self.play(Keep(tuple(keep)))
        return self.game.dice

    def history(self) -> Iterator[tuple[Game, Move, Game]]:
        """Each move with the position before and after it."""
        before = Game.new(len(self.players), self.game.joker)
        for move in self.moves:
            after = before.play(move)
            yield before, move, after
            before = after

    def computer_move(self, adviser: "Adviser | None") -> Decision:
        """What the computer would do with the dice on the table. A novice needs no `adviser`."""
        if not self.game.boxes():
            raise IllegalMoveError("there is nothing to decide now")
        level = self.players[self.game.player].level
        if level is Level.NOVICE:
            return novice_move(self.game, self._computer_stream())
        if adviser is None:
            raise TypeError("only a novice plays without an adviser")
        options = adviser.options(self.game)
        if level is Level.RIVAL:
            return rival_move(self.aim, options, self._computer_stream())
        return options[0].move

    def _throw_for(self, choice: Keep) -> Throw:
        fresh = iter(self._next_dice)
        places = zip(self.game.dice or self._next_dice, choice.keep, strict=True)
        return Throw(tuple(die if kept else next(fresh) for die, kept in places), choice.keep)

    def _draw_dice(self, count: int = DICE_COUNT) -> Dice:
        return tuple(self._dice.die() for _ in range(count))

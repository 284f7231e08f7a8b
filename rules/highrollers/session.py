"""A match in play: its state, its dice and the log from which it is saved."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rules.errors import IllegalMoveError, RulesError
from rules.highrollers import computer
from rules.highrollers.board import Board
from rules.highrollers.match import Match
from rules.highrollers.moves import SEATS, Answer, Deal, Decision, Move, Phase, Throw
from rules.highrollers.notation import read_move, write_move
from rules.players import Level, Player
from rules.records import Fields, Header, Record, reading
from rules.streams import Stream

if TYPE_CHECKING:
    from rules.highrollers.advice import Adviser

GAME = "highrollers"
_MOST_CARRIED = 10**12


class Session:
    """Matches with one `seed` get different boards and dice by their `number`.

    `carried` is what each player won earlier in a champion's run, and `run` is the id of that
    run's first match.
    """

    def __init__(
        self,
        id: str,
        players: Sequence[Player],
        seed: int,
        number: int = 0,
        *,
        carried: Sequence[int] = (0, 0),
        run: str | None = None,
    ) -> None:
        if len(players) != len(SEATS):
            raise RulesError(f"High Rollers is for two players, not {len(players)}")
        if len(carried) != len(SEATS) or not all(0 <= each < _MOST_CARRIED for each in carried):
            raise RulesError("the winnings carried must be one sum of dollars for each player")
        self.id = id
        self.players = tuple(players)
        self.seed = seed
        self.number = number
        self.carried = tuple(carried)
        self.run = id if run is None else run
        self.coached = False
        self.match = Match()
        self.moves: list[Move] = []
        self._dice = Stream(seed, "dice", number)
        self._next_throw = self._draw_throw()

    @classmethod
    def from_record(cls, record: object) -> "Session":
        """Replay a saved game. Its dice go on from where they stopped."""
        header = Header.read(record, GAME)
        fields = Fields(record)
        carried, run = fields.each("carried", int), fields.get("run", str)
        with reading("the players"):
            session = cls(
                header.id, header.players, header.seed, header.number, carried=carried, run=run
            )
        session.coached = header.coached
        for count, entry in enumerate(fields.get("moves", list), 1):
            with reading(f"move {count}"):
                session.play(read_move(entry))
        return session

    def record(self) -> Record:
        header = Header(self.id, self.players, self.seed, self.number, self.coached)
        return header.write(GAME, finished=self.finished) | {
            "run": self.run,
            "carried": list(self.carried),
            "moves": [write_move(move) for move in self.moves],
        }

    @property
    def finished(self) -> bool:
        return self.match.phase is Phase.OVER

    @property
    def questions(self) -> list[str]:
        return [move.question for move in self.moves if isinstance(move, Answer)]

    @property
    def table_name(self) -> str:
        """The solver's table that advice on this position needs."""
        return "highrollers" if self.match.champion is None else "bonus"

    def total(self, player: int) -> int:
        """Dollars won over the whole run."""
        return self.carried[player] + self.match.total(player)

    def play(self, move: Move) -> None:
        self.match = self.match.play(move)
        self.moves.append(move)
        if isinstance(move, Throw):
            self._next_throw = self._draw_throw()

    def deal(self) -> Board:
        if self.match.phase is not Phase.DEAL:
            raise IllegalMoveError(f"what comes next is {self.match.phase}")
        game_number = len(self.match.outcomes) + 1
        board = Board.shuffled(game_number, Stream(self.seed, "board", self.number, game_number))
        self.play(Deal(board))
        return board

    def throw(self) -> Throw:
        throw = self._next_throw
        self.play(throw)
        return throw

    def history(self) -> Iterator[tuple[Match, Move, Match]]:
        """Each move with the position before and after it."""
        before = Match()
        for move in self.moves:
            after = before.play(move)
            yield before, move, after
            before = after

    def next_match(self, id: str, players: Sequence[Player] | None = None) -> "Session":
        """The champion keeps their seat and winnings. The challenger starts from nothing."""
        if not self.finished:
            raise IllegalMoveError(f"what comes next is {self.match.phase}")
        carried = [self.total(seat) if seat == self.match.champion else 0 for seat in SEATS]
        # A challenger who wins starts a run of their own.
        run = self.run if self.carried[self.match.player] else self.id
        session = Session(
            id, players or self.players, self.seed, self.number + 1, carried=carried, run=run
        )
        session.coached = self.coached
        return session

    def computer_reply(
        self, characters: int, answers: int, correct: int, seat: int
    ) -> computer.Reply:
        return computer.reply(self._level(seat), characters, answers, correct, self._whims(seat))

    def computer_move(self, adviser: "Adviser") -> Decision:
        """What the computer would play now. Asking changes nothing."""
        seat = self.match.player
        if self.match.phase not in (Phase.CONTROL, Phase.TAKE):
            raise IllegalMoveError(f"what comes next is {self.match.phase}")
        if self._level(seat) is Level.NOVICE:
            return computer.novice_move(self.match, self._whims(seat))
        return adviser.options(self.match)[0].move

    def _level(self, seat: int) -> Level:
        return self.players[seat].level or Level.EXPERT

    def _whims(self, seat: int) -> Stream:
        # One stream to a position, so that a resumed match plays on as it would have.
        return Stream(self.seed, "computer", self.number, seat, len(self.moves))

    def _draw_throw(self) -> Throw:
        return Throw((self._dice.die(), self._dice.die()))

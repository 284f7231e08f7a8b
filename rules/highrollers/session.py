"""A match in play: its state, its dice and the log from which it is saved.

docs/formats.md has the saved game's format, but for these optional parts:

- `asking`: the open question's `text`, `answers`, `correct`, `buzzed` (a seat), `member`, and the
  seconds `waited` since the buzz. Unless it is a 1987 record, the game's `version` is 2 and it has
  `wraps` (true), `also_correct`, `borrowed`, `explanation`, and `disputed`: null, or the borrowed
  answer that was given and may yet be counted as right.
- `evening`, as it stood before this match: `mode`, `people` and `teams` with their results,
  `podiums` and `queue`. These two and `member` are places in `people`. A party fills in `asked`
  (keys), `seconds` and each team's `next_up`. Mode `everyone` makes `version` 2.
- `said`: guests' answers to `asking`, as `seat`, `answer` and milliseconds `after`.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Self

from rules.dice import whole_numbers
from rules.errors import IllegalMoveError, RulesError
from rules.highrollers import computer
from rules.highrollers.board import Board
from rules.highrollers.evening import Evening
from rules.highrollers.match import Match
from rules.highrollers.moves import SEATS, Answer, Deal, Decision, Move, Pass, Phase, Take, Throw
from rules.highrollers.notation import read_move, write_move
from rules.highrollers.poll import Said, read_said, write_said
from rules.highrollers.questions import Asking
from rules.highrollers.rival import Form
from rules.players import Level, Player
from rules.records import Fields, Header, Record, reading
from rules.sessions import BaseSession
from rules.streams import Stream

if TYPE_CHECKING:
    from rules.highrollers.advice import Adviser

GAME = "highrollers"
_MOST_CARRIED = 10**12


@dataclass(frozen=True, slots=True)
class Run:
    """What a champion brings from earlier matches."""

    id: str
    """Of the run's first match."""
    player: int
    winnings: int
    coached: bool

    def __post_init__(self) -> None:
        whole_numbers([self.player], SEATS, "a seat")
        whole_numbers([self.winnings], range(_MOST_CARRIED + 1), "a sum of winnings")


class Session(BaseSession[Move]):
    _game = GAME
    _read_move, _write_move = staticmethod(read_move), staticmethod(write_move)

    def __init__(
        self,
        id: str,
        players: Sequence[Player],
        seed: int,
        number: int = 0,
        earlier: Run | None = None,
    ) -> None:
        if len(players) != len(SEATS):
            raise RulesError(f"High Rollers is for two players, not {len(players)}")
        super().__init__(id, players, seed, number)
        self.earlier = earlier
        self.match = Match()
        self.asking: Asking | None = None
        self.said: dict[int, Said] = {}
        """The guests' answers to `asking`, by seat."""
        self.evening: Evening | None = None
        self.rival = self.rival_at_start = Form()
        """The first follows from the second and the moves."""
        self.turns = [0, 0]
        """How often each player has taken numbers or passed."""
        self._next_throw = self._draw_throw()

    @classmethod
    def from_record(cls, record: object) -> Self:
        """Replay a saved game. Its dice go on from where they stopped."""
        session, fields = super().from_record(record), Fields(record)
        if (asking := fields.optional("asking", dict)) is not None:
            with reading('"asking"'):
                session.asking = Asking.from_record(asking)
        if session.asking and session.evening:
            seats, answers = len(session.evening.people), len(session.asking.answers)
            with reading('"said"'):
                session.said = read_said(fields.optional("said", list) or (), seats, answers)
        return session

    @classmethod
    def _begun(cls, header: Header, fields: Fields) -> Self:
        with reading('"run"'):
            earlier = _read_run(fields.optional("run", dict))
        with reading('"players"'):
            session = cls(header.id, header.players, header.seed, header.number, earlier)
        if (form := fields.optional("rival", dict)) is not None:
            with reading('"rival"'):
                session.rival = session.rival_at_start = Form.from_record(form)
        if (evening := fields.optional("evening", dict)) is not None:
            with reading('"evening"'):
                session.evening = Evening.from_record(evening)
        return session

    def _own_fields(self) -> Record:
        parts = {"asking": self.asking, "evening": self.evening}
        present = {name: part.record() for name, part in parts.items() if part}
        said = {"said": write_said(self.said)} if self.asking and self.said else {}
        newer = (self.asking and self.asking.wraps) or (self.evening and self.evening.polled)
        newer = newer or (self.evening and Level.RIVAL in (x.level for x in self.evening.people))
        run = self.earlier and asdict(self.earlier)
        rival = {} if self.rival_seat is None else {"rival": self.rival_at_start._asdict()}
        return {"version": 2 if newer or rival else 1, "run": run, **present, **said, **rival}

    @property
    def rival_seat(self) -> int | None:
        """The side that has a rival, which in a team keeps the two teams level."""

        def levels(side: int) -> list[Level | None]:
            if not (evening := self.evening):
                return [self.players[side].level]
            return [evening.people[seat].level for seat in evening.side(side)]

        return next((side for side in SEATS if Level.RIVAL in levels(side)), None)

    @property
    def rivals_opponent(self) -> str | None:
        """The name of whoever plays against a rival."""
        return None if (seat := self.rival_seat) is None else self.players[1 - seat].name

    @property
    def finished(self) -> bool:
        return self.match.phase is Phase.OVER

    @property
    def questions(self) -> list[str]:
        return [move.question for move in self.moves if isinstance(move, Answer)]

    @property
    def question_id(self) -> str:
        """Of the question that is up, or comes next."""
        return f"{self.id}-{len(self.questions) + 1}"

    @property
    def table_name(self) -> str:
        """The solver's table that advice on this position needs."""
        return "highrollers" if self.match.champion is None else "bonus"

    def run_of(self, player: int) -> Run:
        """The player's run so far, this match included. A challenger's starts here."""
        won = self.match.total(player)
        if (run := self.earlier) and run.player == player:
            return Run(run.id, player, run.winnings + won, run.coached or self.coached)
        return Run(self.id, player, won, self.coached)

    def total(self, player: int) -> int:
        return self.run_of(player).winnings

    def score(self, player: int) -> Record:
        """The player's high-score entry, whose id stays the same through a run."""
        run, name = self.run_of(player), self.players[player].name
        entry_id = f"{run.id}-{player}"
        return {"id": entry_id, "name": name, "points": run.winnings, "coached": run.coached}

    def play(self, move: Move) -> None:
        before, self.match = self.match, self.match.play(move)
        if (seat := self.rival_seat) is not None:
            if isinstance(move, Answer):
                self.rival = self.rival.after_question(move, seat)
            for outcome in self.match.outcomes[len(before.outcomes) :]:
                self.rival = self.rival.after_game(outcome.winner == seat)
        self.moves.append(move)
        self.asking, self.said = None, {}
        self.turns[before.player] += isinstance(move, Take | Pass)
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

    def next_match(self, id: str, players: Sequence[Player] | None = None) -> "Session":
        """The champion keeps their seat and winnings. The challenger starts from nothing."""
        if not self.finished:
            raise IllegalMoveError(f"what comes next is {self.match.phase}")
        run = self.run_of(self.match.player)
        return Session(id, players or self.players, self.seed, self.number + 1, run)

    def computer_reply(
        self,
        characters: int,
        answers: int,
        correct: int,
        seat: int,
        level: Level | None = None,
        extra: float = 0,
    ) -> computer.Reply:
        level, stream = level or self._level(seat), self._computer_stream(seat)
        if level is Level.RIVAL:
            return self.rival.reply(characters, answers, correct, stream)
        return computer.reply(level, characters, answers, correct, stream, extra)

    def computer_move(self, adviser: "Adviser | None", level: Level | None = None) -> Decision:
        """The computer's move, at `level` or the seat's. A novice needs no `adviser`."""
        seat = self.match.player
        if self.match.phase not in (Phase.CONTROL, Phase.TAKE):
            raise IllegalMoveError(f"what comes next is {self.match.phase}")
        if (level := level or self._level(seat)) is Level.NOVICE:
            return computer.novice_move(self.match, self._computer_stream(seat))
        if adviser is None:
            raise TypeError("only a novice plays without an adviser")
        options = adviser.options(self.match)
        if level is Level.RIVAL and not self.match.bonus:
            return self.rival.move(options, self._computer_stream(seat))
        return options[0].move

    def _position(self) -> int:
        """On one day the computer knows the same answers, whoever it meets."""
        asked = self.daily and self.match.phase is Phase.QUESTION
        return -len(self.questions) if asked else len(self.moves)

    def _level(self, seat: int) -> Level:
        return self.players[seat].level or Level.EXPERT

    def _draw_throw(self) -> Throw:
        return Throw((self._dice.die(), self._dice.die()))


def _read_run(entry: object) -> Run | None:
    if entry is None:
        return None
    fields = Fields(entry)
    return Run(
        fields.get("id", str),
        fields.get("player", int),
        fields.get("winnings", int),
        fields.get("coached", bool),
    )

"""What High Rollers' scenes share: the match in play, who sits where, the questions and sound."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from c64 import sid
from c64.highrollers.controls import View
from c64.highrollers.library import Library
from c64.highrollers.views.stage import Stage
from engine import scene
from engine.context import Advisers, Context
from engine.events import Ended, Progress, Score
from engine.input import KEYBOARD
from rules.highrollers import Move, Session
from rules.highrollers.advice import Adviser, adviser_for
from rules.players import Level, Player

T = TypeVar("T")

Scene = scene.Scene[View, T]


class Member(NamedTuple):
    """Someone at a podium."""

    seat: int
    name: str
    level: Level | None


class RollersContext(Context):
    """A match has two sides, left and right. A seat is a person's place among all who play."""

    def __init__(self, library: Library, **shared: Any) -> None:
        super().__init__(**shared)
        self.library = library
        self.sound = sid.Player()
        self.advisers = Advisers(adviser_for)
        self.newest_score: str | None = None
        self.out_of_questions = False
        saved = self.saved_game(Session.from_record, "match")
        self.session = saved if saved and _can_go_on(saved) else None
        self.resumable = self.session is not None
        """Whether the host should offer `session` at the next start."""

    @property
    def gamepad(self) -> bool:
        return self.last_device != KEYBOARD

    @property
    def asked(self) -> list[str]:
        """The questions of the match in play."""
        return self.session.questions if self.session and not self.session.finished else []

    def turn(self, session: Session, side: int) -> Member:
        player = session.players[side]
        return Member(side, self.stage(session).name(side), player.level)

    def stage(self, session: Session) -> Stage:
        return Stage.of(session)

    def adviser(self, session: Session) -> Adviser | None:
        return self.advisers.ask_for(session.table_name)

    def begin(self, players: Sequence[Player], after: Session | None = None) -> Session:
        """A new match, to which the champion of `after` brings their winnings."""
        taken = {score.id.rpartition("-")[0] for score in self.scores}
        if self.session:
            taken.add(self.session.id)
            if self.session.finished:
                self.retire(self.session)
        match_id = self.next_id("match", taken)
        if after:
            self.session = after.next_match(match_id, players)
        else:
            self.session = Session(match_id, players, self.seed, self.games_begun)
        self.games_begun += 1
        self.resumable = True
        return self.session

    def play(self, session: Session, move: Move) -> None:
        session.play(move)
        self.save(session)

    def save(self, session: Session) -> None:
        """Tell the host of the last move, and of any money that a person has won by it."""
        if self.demo:
            return
        match = session.match
        if match.outcomes and (session.finished or (match.game and match.game.outcome)):
            winner = match.outcomes[-1].winner
            if not session.players[winner].is_computer:
                score = Score(**session.score(winner))
                self.newest_score = score.id
                self.enter_score(score)
        if _can_go_on(session):
            self.keep(Progress(session.record()))
        else:
            self.retire(session)

    def retire(self, session: Session) -> None:
        """Close a finished match for good."""
        if self.resumable:
            self.keep(Ended(session.record()))
        self.resumable = False


def _can_go_on(session: Session) -> bool:
    """A person's run outlasts its match, until they choose to stop."""
    return not (session.finished and session.players[session.match.player].is_computer)

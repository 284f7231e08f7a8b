"""What the scenes share: settings, sound, questions, scores and the line to the host."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import TYPE_CHECKING, Any

from c64 import sid
from c64.highrollers.keys import Key
from c64.highrollers.library import Library
from engine.events import Ended, Event, Notice, Progress, Score
from rules.highrollers import Move, Session
from rules.players import Player

if TYPE_CHECKING:
    from rules.highrollers.advice import Adviser

Record = dict[str, Any]


class Studio:
    def __init__(
        self,
        library: Library,
        *,
        seed: int,
        demo: bool,
        coach: bool,
        settings: Mapping[str, Any],
        scores: Sequence[Mapping[str, Any]],
        sitting: str,
    ) -> None:
        self.library = library
        self.seed = seed
        self.demo = demo
        self.coach = coach
        self.flashing: bool = settings.get("flashing", True)
        self.answer_time: str = "normal" if demo else settings.get("answer_time", "normal")
        self.head_start: float = 0 if demo else settings.get("head_start", 0)
        self.head_start_seat: int = settings.get("head_start_player", 1) - 1
        self.scores = sorted(map(dict, scores), key=_best_first)
        self.newest_score: str | None = None
        self.sound = sid.Player()
        self.events: list[Event] = []
        self.session: Session | None = None
        self.resumable = False
        """Whether the host should offer `session` at the next start."""
        self.out_of_questions = False
        self.gamepad = False
        """Whether the last key came from a gamepad."""
        self.pads_in_use: set[int] = set()
        self.advisers: dict[str, Adviser] = {}
        self.wanted_table: str | None = None
        self._sitting = sitting
        self._matches = 0

    @property
    def asked(self) -> list[str]:
        """The questions of the match in play."""
        return self.session.questions if self.session and not self.session.finished else []

    def notice(self, text: str) -> None:
        self.events.append(Notice(text))

    def keep(self, event: Event) -> None:
        """Have the host store something. A demo leaves nothing behind."""
        if not self.demo:
            self.events.append(event)

    def begin(self, players: Sequence[Player], after: Session | None = None) -> Session:
        """A new match, to which the champion of `after` brings their winnings."""
        if self.session and self.session.finished:
            self.retire(self.session)
        taken = {str(score["id"]).rpartition("-")[0] for score in self.scores}
        taken.add(self.session.id if self.session else "")
        ids = (f"{self._sitting or 'match'}-{number}" for number in count(self._matches + 1))
        match_id = next(each for each in ids if each not in taken)
        if after:
            self.session = after.next_match(match_id, players)
        else:
            self.session = Session(match_id, players, self.seed, self._matches)
        self._matches += 1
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
                self._enter_score(session.score(winner))
        if _can_go_on(session):
            self.keep(Progress(session.record()))
        else:
            self.retire(session)

    def offer(self, session: Session) -> None:
        """Take up a saved match, if anything is left to play or to decide."""
        if _can_go_on(session):
            self.session, self.resumable = session, True

    def retire(self, session: Session) -> None:
        """Close a finished match for good."""
        if self.resumable:
            self.keep(Ended(session.record()))
        self.resumable = False

    def supply_table(self, name: str, table: Any) -> None:
        from rules.highrollers.advice import adviser_for  # The solver is not needed at the start.

        self.advisers[name] = adviser_for(name, table)
        if self.wanted_table == name:
            self.wanted_table = None

    def adviser(self, session: Session) -> "Adviser | None":
        """None until the host has supplied the table that this asks for."""
        if session.table_name not in self.advisers:
            self.wanted_table = session.table_name
        return self.advisers.get(session.table_name)

    def may_act(self, session: Session, seat: int, key: Key) -> bool:
        """Where two people have a pad each, neither can move for the other."""
        rival = 1 - seat
        own_pads = self.pads_in_use >= {seat, rival} and not session.players[rival].is_computer
        return not (own_pads and key.pad == rival)

    def _enter_score(self, score: Record) -> None:
        self.newest_score = score["id"]
        if score not in self.scores:
            others = [each for each in self.scores if each["id"] != score["id"]]
            self.scores = sorted([*others, score], key=_best_first)
            self.keep(Score(**score))


def _can_go_on(session: Session) -> bool:
    """A person's run outlasts its match, until they choose to stop."""
    return not (session.finished and session.players[session.match.player].is_computer)


def _best_first(score: Record) -> int:
    return -int(score["points"])

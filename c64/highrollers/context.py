"""What High Rollers' scenes share: the match in play, who sits where, the questions and sound."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from numpy.typing import NDArray

from c64 import sid
from c64.highrollers.controls import View
from c64.highrollers.library import Library, question_of
from c64.highrollers.regulars import Regulars
from c64.highrollers.sides import Member, evening_of, members, players_of, side_names
from c64.highrollers.views.stage import Stage
from c64.highrollers.views.wording import LETTERING
from engine import scene
from engine.career import Career
from engine.context import Advisers, Context
from engine.events import Ended, Interim, Progress, Score, unanswered
from engine.input import KEYBOARD, pad_number
from engine.seating import match_guests
from engine.settings import IN_PLAIN_MODE, LIVE, SETTINGS
from rules.highrollers import Answer, Move, Pass, Session, Take
from rules.highrollers.evening import Evening, Mode, Person
from rules.highrollers.moves import SEATS
from rules.highrollers.plan import Plan
from rules.highrollers.rival import Form
from rules.players import Level, Player

if TYPE_CHECKING:
    from rules.highrollers.advice import Adviser

T = TypeVar("T")

Scene = scene.Scene[View, T]
FRAME_RATE = 50


class RollersContext(Context):
    """A match has two sides, left and right. A seat is a person's place among all who play."""

    def __init__(
        self,
        library: Library,
        straight_in: bool,
        in_browser: bool,
        plan: Plan,
        drawn_only: bool,
        daily: str,
        **shared: Any,
    ) -> None:
        super().__init__(**shared)
        self.library = library
        self.straight_in = straight_in
        """Whether the questions were handed over, so that nobody is asked to pick a file."""
        self.in_browser = in_browser
        self.drawn_only = drawn_only
        self.daily = daily
        """The date, if this run plays that day's match."""
        self.plan = plan
        self.called_off = False
        """Whether the host has finished the evening before its time."""
        self.sound = sid.Player()
        self.advisers = Advisers(_adviser)
        self.newest_score: str | None = None
        self.regulars = Regulars(self)
        self.out_of_questions = False
        self.in_play = False
        """Whether a match is on the screen, and not a menu."""
        self.coach_warned = False
        self._always_coach = self.coach
        self._seated: Session | None = None
        saved = self.saved_game(Session.from_record, "match")
        saved = saved if saved and saved.daily == daily else None
        self.session = saved if saved and (daily or _can_go_on(saved)) else None
        self.resumable = self.session is not None and not (daily and self.session.finished)
        """Whether the host should offer `session` at the next start."""
        self.frames_played = FRAME_RATE * (saved.evening.seconds if saved and saved.evening else 0)
        """Of the evening."""

    @property
    def gamepad(self) -> bool:
        return self.last_device != KEYBOARD

    @property
    def asked(self) -> list[str]:
        """The questions of the match in play, or at a party those of the evening."""
        if not (session := self.session):
            return []
        earlier = session.evening and session.evening.asked
        asked = list(earlier or ([] if session.finished else session.questions))
        return asked + ([question_of(session.asking).key] if session.asking else [])

    @property
    def people(self) -> list[Person]:
        """The guests."""
        return [
            Person(name, Level(level) if level else None, face, team, playing)
            for name, _, level, face, team, playing, _ in self.guests
        ]

    @property
    def present(self) -> set[int]:
        """The seats of the people who are playing and not away."""
        able = (guest.playing and not (guest.level or guest.away) for guest in self.guests)
        return {seat for seat, is_able in enumerate(able) if is_able}

    def setting(self, name: str) -> Any:
        """A demo keeps to the usual clocks, and a daily match has no head start."""
        if self.plain and name in IN_PLAIN_MODE:
            return IN_PLAIN_MODE[name]
        usual = self.demo and name not in ("flashing", "pace")
        usual |= bool(self.daily) and name == "head_start"
        return SETTINGS[name].default if usual else super().setting(name)

    @property
    def waits_for_readers(self) -> bool:
        """With unlimited time, a right answer that is news stays until a key, unless at Quick."""
        unhurried = self.setting("answer_time") == "unlimited" and self.haste == 1
        return unhurried and bool(self.settings.get(LIVE)) and not (self.plain or self.guests)

    def members(self, session: Session, side: int) -> list[Member]:
        if session.evening:
            return members(session.evening, side)
        return [self.pair(session.players)[side]]

    def pair(self, players: Sequence[Player]) -> list[Member]:
        """The two sides of a lone match."""
        names = LETTERING.names(player.name for player in players)
        return [
            Member.of(seat, name, players[seat].level, self.regulars.face_of(name.whole, seat))
            for seat, name in enumerate(names)
        ]

    def turn(self, session: Session, side: int) -> Member:
        """Who handles a side's dice. A team's members take turns."""
        team = self.members(session, side)
        if not self.rotates(session):
            return team[session.turns[side] % len(team)]
        away = {seat for seat, guest in enumerate(self.guests) if guest.away}
        seat = evening_of(session).roller(side, away)
        return next(each for each in team if each.seat == seat)

    def rotates(self, session: Session) -> bool:
        """Whether the teams are a party's, whose turns go round all evening."""
        return bool(self.guests and session.evening and session.evening.in_teams)

    def polled(self, session: Session) -> bool:
        """Without their phones, the teams of Everyone answers play on with buzzers."""
        return bool(self.guests and session.evening and session.evening.polled)

    def take_the_dice(self, session: Session, side: int) -> Member:
        """They keep them, even if one who was passed over comes back."""
        member = self.turn(session, side)
        session.evening = evening_of(session).with_next_up(side, member.seat or 0)
        return member

    def hand_on_the_dice(self, session: Session, side: int) -> None:
        if self.rotates(session):
            seat = self.turn(session, side).seat or 0
            session.evening = evening_of(session).with_next_up(side, seat + 1)

    def time_is_up(self, session: Session) -> bool:
        """Whether a party's evening has had its last question."""
        if not (self.guests and (evening := session.evening)) or session.asking:
            return False
        unasked = self.library.unasked(evening.asked)
        return self.called_off or self.plan.is_over(evening, unasked, session.finished)

    def stage(self, session: Session) -> Stage:
        return Stage.of(
            session, side_names(session), [self.turn(session, side).face for side in SEATS]
        )

    def acting_device(self, device: str) -> str:
        """In teams at one machine, odd gamepads act for the left and even ones for the right."""
        evening, number = self._seated and self._seated.evening, pad_number(device)
        in_teams = evening and evening.in_teams and not self.guests
        return f"pad{2 - number % 2}" if in_teams and number else device

    def sit_down(self, session: Session) -> None:
        """Give a match's people their devices. Guests take over one that was begun without them."""
        self._seated = session
        if self.guests and not session.evening:
            podiums = tuple(map(match_guests(session.players, self.guests).get, SEATS))
            evening = Evening(Mode.WINNER_STAYS_ON, podiums=podiums)
            session.evening = evening.with_people(self.people).filled()
        if self.guests:
            self.reseat()
        elif evening_in_play := session.evening:
            sides = {seat: side for side in SEATS for seat in evening_in_play.side(side)}
            pads = {seat: f"pad{side + 1}" for seat, side in sides.items()}
            self.seats.assign(map(pads.get, range(len(evening_in_play.people))))
        else:
            self.seats.assign_pads(not player.is_computer for player in session.players)

    def reseat(self) -> None:
        """Bring the evening in play up to date with the guests."""
        if (session := self._seated) and session.evening and self.guests:
            before, session.evening = session.evening, session.evening.with_people(self.people)
            if not session.moves:
                session.evening = session.evening.filled()
            if not session.finished:
                session.players = players_of(session.evening)
            if self.resumable and session.evening != before:
                self._keep_progress(session)

    def adviser(self, session: Session) -> "Adviser | None":
        return self.advisers.ask_for(session.table_name)

    def begin(
        self,
        players: Sequence[Player],
        after: Session | None = None,
        evening: Evening | None = None,
    ) -> Session:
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
        self.session.evening = evening
        if (person := self.session.rivals_opponent) and (
            form := self.form_of(person, Form.from_record)
        ):
            self.session.rival = self.session.rival_at_start = form
        elif person:
            self.look_up(person)
        self.games_begun += 1
        # Nobody's score is marked for a coach that somebody else called.
        self.coach = self.coach if after and not evening else self._always_coach
        self.resumable = True
        return self.session

    def size_up(self, career: Career) -> None:
        if (
            (session := self.session)
            and session.rivals_opponent == career.name
            and not session.questions
        ):
            lead = career.won - career.lost
            form = Form.level_with(career.right, career.answered, career.buzz_seconds, lead)
            session.rival = session.rival_at_start = form
            self.save(session)

    def begin_evening(self, mode: Mode, people: Sequence[Person]) -> Session:
        evening = Evening(mode).with_people(people).filled()
        session = self.begin(players_of(evening), evening=evening)
        self.frames_played, self.called_off = 0, False
        if self.guests and self.library.loaded is not None:
            self.library.load(self.library.loaded)
        self.save(session)
        return session

    def play(self, session: Session, move: Move) -> None:
        if isinstance(move, Take | Pass):
            self.hand_on_the_dice(session, session.match.player)
        elif isinstance(move, Answer) and (evening := session.evening):
            asked, seconds = (*evening.asked, move.question), self.frames_played // FRAME_RATE
            if self.guests or evening.asked:
                session.evening = replace(evening, asked=asked, seconds=seconds)
        session.play(move)
        self.save(session)

    def save(self, session: Session) -> None:
        """Tell the host of the last move, and of any money that a person has won by it."""
        if self.demo:
            return
        if person := session.rivals_opponent:
            self.keep_form(person, session.rival._asdict())
        match = session.match
        if match.outcomes and (session.finished or (match.game and match.game.outcome)):
            winner = match.outcomes[-1].winner
            if not session.players[winner].is_computer:
                score = Score(**session.score(winner))
                self.newest_score = score.id
                self.enter_score(score)
        if _can_go_on(session):
            self._keep_progress(session)
        else:
            self.retire(session)

    def _keep_progress(self, session: Session) -> None:
        """The guests' answers are kept by the party alone, so that its host can delete them."""
        self.keep(Progress(unanswered(record := session.record())))
        if session.said:
            self.keep(Interim(record))

    def retire(self, session: Session) -> None:
        """Close a match for good."""
        if self.resumable:
            self.keep(Ended(session.record()))
        self.resumable = False


def _adviser(name: str, table: NDArray[Any]) -> "Adviser":
    from rules.highrollers.advice import adviser_for  # the solver is slow to import

    return adviser_for(name, table)


def _can_go_on(session: Session) -> bool:
    """An evening, or a person's run, outlasts its match until they choose to stop."""
    won_by_computer = session.finished and session.players[session.match.player].is_computer
    return session.evening is not None or not (
        won_by_computer or (session.finished and session.daily)
    )

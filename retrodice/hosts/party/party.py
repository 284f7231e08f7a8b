"""The party itself: who is here, what is being played, and one step of its time."""

import dataclasses
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from engine.errors import InputError
from engine.events import Answered, Ended, Event, Interim, Progress, Tell, unanswered
from engine.input import RESUME, Guest
from engine.machine import SAMPLE_RATE, Machine
from engine.prompts import Panel
from retrodice.errors import REPORTED, describe
from retrodice.hosts.party.addresses import Addresses
from retrodice.hosts.party.answers import Answers
from retrodice.hosts.party.attendance import Attendance
from retrodice.hosts.party.buzzer import Clock
from retrodice.hosts.party.choices import Choices, Questions, party_games
from retrodice.hosts.party.door import Door
from retrodice.hosts.party.game import PartyGame
from retrodice.hosts.party.link import Goodbye, Link
from retrodice.hosts.party.memory import Evening, Memory, Saved
from retrodice.hosts.party.recording import Recordings
from retrodice.hosts.party.roster import Member, Roster
from retrodice.hosts.titles import title_screen
from retrodice.hosts.web.feed import Feed, Message

T = TypeVar("T")


@dataclass(frozen=True)
class PartyOptions:
    seed: int | None = None
    record: Path | None = None
    replace: bool = False
    port: int | None = None


class Party:
    def __init__(
        self, choices: Choices, options: PartyOptions, addresses: Addresses, faces: int, tell: Tell
    ) -> None:
        self.choices = choices
        self.addresses = addresses
        self._options = options
        self._tell = tell
        self.memory = Memory(choices.named, options.port, tell)
        self.answers = Answers(self.memory.folder / "answers.jsonl", self.tell)
        self.recordings = Recordings(options.record, options.replace, self.tell)
        saved = self.memory.load()
        choices.restore(saved.picks, tell)
        addresses.port = saved.port
        self.door = Door(saved.invitation, saved.secret, saved.door_closed)
        self.roster = Roster(faces, saved.members)
        self.evening = saved.evening
        """What is being played, or was when the lobby opened or the last run ended."""
        self.game: PartyGame | None = None
        self.in_lobby = True
        self.paused = False
        self.over = False
        self.screens: list[Link] = []
        self.phones: dict[Member, Link] = {}
        self.awaited: list[Member] = []
        self.opened = time.monotonic()
        self.at_the_keys_until = 0.0
        """The host may play for a guest who is away, and the game then runs for a while."""
        self._feed = Feed()
        self._titles: dict[str, Machine] = {}
        self._games_begun = 0
        self._notices: deque[str] = deque()
        self._reader = ThreadPoolExecutor(1)
        """Files are read on this thread, so that no page waits for them."""
        self._reading: tuple[Future[Any], Callable[[Any], None]] | None = None
        self.after_reading: Callable[[], None] | None = None
        self._attendance = Attendance()
        self.changes = 0
        """Counts what happens to the guests and the lobby, so that nothing is redone for none."""
        self._seated_at = self._saved_at = -1

    def tell(self, line: str) -> None:
        """From any thread."""
        self._tell(line)
        self._notices.append(line)

    def changed(self) -> None:
        self.changes += 1

    def save(self) -> None:
        self._saved_at = self.changes
        door = self.door
        saved = Saved(
            port=self.addresses.port,
            port_was_given=bool(self._options.port),
            invitation=door.invitation,
            secret=door.secret,
            door_closed=door.closed,
            members=self.roster.seats,
            evening=self.evening,
            picks=self.choices.picks(),
        )
        self.memory.save(saved)
        self.answers.save()

    def close(self) -> None:
        self._reader.shutdown(cancel_futures=True)
        self.close_game()
        self.recordings.close()
        self.memory.close()

    def arrive(self, member: Member, link: Link) -> None:
        if earlier := self.phones.get(member):
            earlier.close(Goodbye.ELSEWHERE)
        self.phones[member] = link
        member.expected = True
        self.changed()

    def see_off(self, member: Member, gone: bool = True) -> None:
        """Revoke a guest's token. Unless they are `gone`, a new phone may take their seat."""
        member.token, member.gone = "", gone
        if link := self.phones.pop(member, None):
            link.close(Goodbye.UNKNOWN)
        if not self.evening:
            self.roster.close_up()
        self.even_out_teams()
        self.changed()

    def even_out_teams(self) -> None:
        """Nobody is moved once a game has begun."""
        if self.in_lobby and not self.unfinished:
            self.roster.even_out()

    def change_name(self, member: Member, name: str) -> None:
        self.roster.change_name(member, name)
        if self.evening:
            self.answers.note_name(self.evening.begun, member)

    @property
    def has_results(self) -> bool:
        return self.answers.any or bool(self.on_show and self.on_show.panel.asking)

    def delete_answers(self) -> None:
        """Those to an open question too, which Resume then asks again."""
        self.answers.delete()
        if self.evening and (record := self.evening.record) and record != unanswered(record):
            self.close_game()
            self.evening.record = unanswered(record)

    def join(self, name: str, face: object) -> Member:
        """Guests of an earlier run give way, unless their evening may still be resumed."""
        if self.door.closed and not self.roster.kept_for(name):
            raise InputError("The door is closed. Ask the host to open it.")
        absent, resumable = self.roster.in_the_way_of(name), self.evening and not self.game
        if absent and (not resumable or (absent.lapsed and not self.roster.kept_for(name))):
            self.see_off(absent)
        self.changed()
        self._attendance.expect(member := self.roster.join(name, face), time.monotonic())
        return member

    def is_here(self, member: Member) -> bool:
        return member in self._attendance.present and member in self.phones

    def is_away(self, member: Member) -> bool:
        return member.has_phone and not (member.level or member.gone or self.is_here(member))

    @property
    def unfinished(self) -> Evening | None:
        return None if self.evening and self.evening.ended else self.evening

    @property
    def is_reading(self) -> bool:
        return self._reading is not None

    def _read(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        if not self._reading:
            self._reading = self._reader.submit(work), then

    def use_built_in_questions(self) -> None:
        self._read(partial(Questions.read, {}), self.choices.use)

    def start(self) -> None:
        choices = self.choices
        if obstacle := choices.obstacle(self.roster):
            raise InputError(obstacle)
        self._open(Evening(choices.spec.name, choices.mode, choices.flags))

    def resume(self) -> None:
        """With the questions that the lobby shows now."""
        if not (evening := self.unfinished):
            return
        if obstacle := self.choices.lack_of_questions(evening.game):
            raise InputError(obstacle)
        self.choices.pick_game(evening.game)
        self.choices.pick_mode(evening.mode)
        recipe = self.choices.recipe(evening.game, evening.options)
        if self.game and self.game.recipe == recipe:
            self.in_lobby = self.paused = False
        else:
            self._open(dataclasses.replace(evening, options=evening.options | self.choices.flags))

    def _open(self, evening: Evening) -> None:
        """If it cannot be opened, whatever was being played is still there."""
        recipe, seed = self.choices.recipe(evening.game, evening.options), self._options.seed
        seed = None if seed is None else seed + self._games_begun
        shown = set(self.choices.questions.remarks)

        def tell_news(line: str) -> None:
            if line not in shown:
                self.tell(line)

        opening = partial(PartyGame, recipe, seed, evening.record, self._feed, tell_news)
        self._read(opening, partial(self._begin, evening))

    def _begin(self, evening: Evening, game: PartyGame) -> None:
        self.close_game()
        earlier, self.evening, self.game = self.evening, evening, game
        game.runner.listeners.append(partial(self._follow, evening))
        self.recordings.begin(game.runner, not self._games_begun)
        self._games_begun += 1
        self.in_lobby = self.paused = False
        if evening.record:
            for member in self.roster:
                member.expected = True
        else:
            for member in self.roster:
                member.gone = member.lapsed
            self.roster.close_up()
            self.roster.even_out()
        game.begin(
            self._guests(),
            RESUME if evening.record else evening.mode,
            evening.mode in party_games()[evening.game].team_modes,
            earlier.record if earlier and earlier.game == evening.game else None,
        )

    def _follow(self, evening: Evening, events: Sequence[Event]) -> None:
        had_ended = evening.ended
        for event in events:
            if isinstance(event, Progress | Ended):
                evening.ended = isinstance(event, Ended)
                evening.record, self._saved_at = None if evening.ended else event.record, -1
            elif isinstance(event, Interim):
                evening.record = event.record
                self.memory.add_to_journal(event.record)
                if event.news:
                    self.answers.note(evening.begun, event.news, self.roster.seats)
            elif isinstance(event, Answered):
                self.answers.note(evening.begun, event, self.roster.seats)
        if had_ended != evening.ended:
            evening.begun = time.time() if had_ended else evening.begun
            self.changed()

    def close_game(self) -> None:
        self.recordings.end()
        if self.game:
            self.game.close()
        self.game, self.in_lobby = None, True

    @property
    def on_show(self) -> PartyGame | None:
        return None if self.in_lobby else self.game

    @property
    def waiting(self) -> bool:
        return bool(self.awaited) and time.monotonic() > self.at_the_keys_until

    @property
    def running(self) -> bool:
        return bool(self.on_show and self.screens and not self.paused and not self.waiting)

    @property
    def frame_rate(self) -> float:
        return self._machine().frame_rate

    def step(self) -> None:
        """Let a frame pass if the game can run, and send the picture to those who watch."""
        sound: list[Message] | None = None
        self.awaited = []
        self.catch_up()
        if game := self.on_show:
            if self._seated_at != self.changes:
                self._seated_at = self.changes
                game.seat(self._guests())
            seats = self.roster.seats
            self.awaited = [seats[n] for n in game.awaited(lambda seat: self.is_away(seats[seat]))]
            # Given a frame, the game may pass over whoever has just gone.
            if self.running or (game.reseated and self.screens and not self.paused):
                sound = game.advance(self._clocks)
            if game.runner.machine.finished:
                self.close_game()
                game = None
                self.evening = self.evening if self.evening and self.evening.record else None
                self.changed()
        if self._saved_at != self.changes:
            self.save()
        if sound is None:  # or each held buzz would use up some of what a speaker has in hand
            sound = self._feed.sound(np.zeros((round(SAMPLE_RATE / self.frame_rate), 2), np.int16))
        panel, said = (game.panel, game.said) if game else (Panel(), ())
        news = self._feed.changes(self._machine(), panel, said) + sound
        race = game.open_race() if game else None
        if self.game:
            self.game.count_time(self.running)
        for link in (*self.screens, *self.phones.values()):
            link.show_feed(self._feed, news)
            if race and link.watching:
                link.send("race", number=race.number)
                if link not in self.screens:
                    race.watches_own_screen(link.clock)

    def catch_up(self) -> None:
        """With what has been read, what there is to say, and who is awake."""
        if self._reading and self._reading[0].done():
            (work, then), self._reading = self._reading, None
            try:
                waiting, self.after_reading = self.after_reading, None
                then(work.result())
                if waiting:
                    waiting()
            except REPORTED as error:
                self.tell(describe(error))
            self.changed()
        while self._notices and self.screens:
            notice = self._notices.popleft()
            for screen in self.screens:
                screen.send("notice", text=notice)
        if self._attendance.take(self.phones, time.monotonic()):
            for member in self._attendance.present:
                member.level = None
            self.changed()

    def _guests(self) -> tuple[Guest, ...]:
        return tuple(
            member.as_guest(self.is_away(member) and member not in self._attendance.expected)
            for member in self.roster.seats
        )

    def _clocks(self) -> dict[int, Clock]:
        seats = enumerate(self.roster.seats)
        return {seat: self.phones[each].clock for seat, each in seats if each in self.phones}

    def _machine(self) -> Machine:
        if game := self.on_show:
            return game.runner.machine
        if (spec := self.choices.spec).name not in self._titles:
            self._titles[spec.name] = title_screen(spec)
        return self._titles[spec.name]

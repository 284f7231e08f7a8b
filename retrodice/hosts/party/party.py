"""The party itself: who is here, what is being played, and one step of its time."""

import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engine.errors import InputError
from engine.events import Tell
from engine.input import RESUME
from engine.machine import SAMPLE_RATE, Machine
from engine.prompts import Panel
from retrodice.errors import REPORTED, describe
from retrodice.files import claim_unused
from retrodice.games import Recipe
from retrodice.hosts.party.addresses import Addresses
from retrodice.hosts.party.buzzer import Clock
from retrodice.hosts.party.choices import Choices, party_games
from retrodice.hosts.party.door import Door
from retrodice.hosts.party.game import PartyGame
from retrodice.hosts.party.link import Goodbye, Link
from retrodice.hosts.party.memory import Evening, Memory, Saved
from retrodice.hosts.party.roster import Member, Roster
from retrodice.hosts.titles import title_screen
from retrodice.hosts.web.feed import Feed, Message
from retrodice.runtime.scripts.recorder import Recorder
from retrodice.storage.autosave import Autosave


@dataclass(frozen=True)
class PartyOptions:
    seed: int | None = None
    record: Path | None = None
    replace: bool = False


def _if_unfinished(evening: Evening | None, tell: Tell) -> Evening | None:
    known = evening and evening.game in party_games()
    return evening if evening and known and Autosave(evening.game, tell).load().resume else None


class Party:
    def __init__(
        self, choices: Choices, options: PartyOptions, addresses: Addresses, faces: int, tell: Tell
    ) -> None:
        self.choices = choices
        self.addresses = addresses
        self._options = options
        self._tell = tell
        self.memory = Memory(tell)
        saved = self.memory.load()
        addresses.port = saved.port
        self.door = Door(saved.invitation, saved.secret)
        self.roster = Roster(faces, saved.members)
        self.evening = _if_unfinished(saved.evening, tell)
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
        self._recorder: Recorder | None = None
        self._games_begun = 0

    def tell(self, line: str) -> None:
        self._tell(line)
        for screen in self.screens:
            screen.send("notice", text=line)

    def save(self) -> None:
        secrets = self.door.invitation, self.door.secret
        self.memory.save(Saved(self.addresses.port, *secrets, self.roster.seats, self.evening))

    def arrive(self, member: Member, link: Link) -> None:
        if earlier := self.phones.get(member):
            earlier.close(Goodbye.ELSEWHERE)
        self.phones[member] = link
        member.expected = True

    def see_off(self, member: Member, gone: bool = True) -> None:
        """Revoke a guest's token. Unless they are `gone`, a new phone may take their seat."""
        member.token, member.gone = "", gone
        if link := self.phones.pop(member, None):
            link.close(Goodbye.UNKNOWN)
        if not self.evening:
            self.roster.close_up()

    def join(self, name: str, face: object) -> Member:
        """Guests of an earlier run give way, unless their evening may still be resumed."""
        if (self.game or not self.evening) and (absent := self.roster.in_the_way_of(name)):
            self.see_off(absent)
        return self.roster.join(name, face)

    def is_here(self, member: Member) -> bool:
        return member in self.phones and not self.phones[member].asleep

    def is_away(self, member: Member) -> bool:
        return member.has_phone and not (member.level or member.gone or self.is_here(member))

    def start(self) -> None:
        if obstacle := self.choices.obstacle(self.roster):
            raise InputError(obstacle)
        recipe, mode = self.choices.recipe(), self.choices.mode
        game = self._open(recipe)
        self.roster.close_up()
        self.evening = Evening(recipe.spec.name, mode, recipe.given())
        game.begin(self.roster.guests(), mode, self.choices.in_teams)

    def resume(self) -> None:
        if self.evening and not self.game:
            recipe = Recipe.of(self.evening.game, **self.evening.options)
            game = self._open(recipe)
            for member in self.roster:
                member.expected = True
            game.begin(self.roster.guests(), RESUME, self.evening.mode in recipe.spec.team_modes)
        self.in_lobby, self.paused = not self.game, False

    def _open(self, recipe: Recipe) -> PartyGame:
        self.close_game()
        seed, path = self._options.seed, self._options.record
        seed = None if seed is None else seed + self._games_begun
        self.game = game = PartyGame(recipe, seed, self._feed, self.tell)
        if path:
            path = claim_unused(path) if self._games_begun else path
            self._recorder = Recorder(path, game.runner.recipe, self._options.replace)
            game.runner.recorder = self._recorder
        self._games_begun += 1
        self.in_lobby = self.paused = False
        return game

    def save_recording(self) -> None:
        try:
            if self._recorder:
                self._recorder.save()
        except REPORTED as error:
            self.tell(describe(error))

    def close_game(self) -> None:
        self.save_recording()
        if self.game:
            self.game.close()
        self.game, self._recorder, self.in_lobby = None, None, True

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
        for member in filter(self.is_here, self.phones):
            member.level = None
        if game := self.on_show:
            game.seat(self.roster.guests())
            seats = self.roster.seats
            self.awaited = [seats[n] for n in game.awaited(lambda seat: self.is_away(seats[seat]))]
            if self.running:
                sound = game.advance(self._clocks)
            if game.runner.machine.finished:
                self.close_game()
                game, self.evening = None, _if_unfinished(self.evening, self._tell)
        if sound is None:  # or each held buzz would use up some of what a speaker has in hand
            sound = self._feed.sound(np.zeros((round(SAMPLE_RATE / self.frame_rate), 2), np.int16))
        news = self._feed.changes(self._machine(), game.panel if game else Panel()) + sound
        race = game.open_race() if game else None
        for link in (*self.screens, *self.phones.values()):
            link.show_feed(self._feed, news)
            if race and link.watching:
                link.send("race", number=race.number)
                if link not in self.screens:
                    race.watches_own_screen(link.clock)

    def _clocks(self) -> dict[int, Clock]:
        return {self.roster.seats.index(each): link.clock for each, link in self.phones.items()}

    def _machine(self) -> Machine:
        if game := self.on_show:
            return game.runner.machine
        if (spec := self.choices.spec).name not in self._titles:
            self._titles[spec.name] = title_screen(spec)
        return self._titles[spec.name]

"""One game of a party: its runner, its autosave, and whose input it takes when."""

import time
from collections.abc import Callable, Mapping
from itertools import count

from engine.events import Record, Tell
from engine.input import Act, Begin, Button, Guest, Input, Key, Seating
from engine.prompts import FALSE_START, Action, Kind, Panel, Prompt
from retrodice.games import Recipe, settings_for
from retrodice.hosts.audio.synthesis import Synthesiser
from retrodice.hosts.opening import open_game
from retrodice.hosts.party.buzzer import LONGEST_HOLD, Clock, Race
from retrodice.hosts.solving import BackgroundTables
from retrodice.hosts.web.feed import Feed, Message
from retrodice.runtime.runner import volume_to
from retrodice.storage.autosave import Autosave

_race_numbers = count(1)


class PartyGame:
    def __init__(
        self, recipe: Recipe, seed: int | None, resume: Record | None, feed: Feed, tell: Tell
    ) -> None:
        """Slow, as it reads the questions, and safe on a thread."""
        self.recipe = recipe
        """As the lobby chose it."""
        self.settings = settings_for(recipe.spec, tell)
        self._autosave = Autosave(recipe.spec.name, tell)
        self.tables = BackgroundTables()
        self.runner = open_game(
            recipe,
            seed,
            self.settings,
            self._autosave,
            tell,
            self.tables.fetch,
            tell_skipped=False,  # the lobby has shown them
            resume=resume,
            in_browser=True,
        )
        self.runner.listeners.append(volume_to(self._set_volume))
        self._feed = feed
        self._synthesiser = Synthesiser()
        self._guests: tuple[Guest, ...] = ()
        self.in_teams = False
        self.panel = Panel()
        self.said: tuple[str, ...] = ()
        self.race: Race | None = None
        """Open while a buzz counts."""
        self.showing: Race | None = None
        """The latest question's, from whose appearance its answers are timed."""
        self.reseated = False
        """Whether the game has yet to see the latest seating."""
        self._asking = ""
        self._halted = self._counted = 0.0
        self._quiet_frame = 0
        self._still_until = 0.0

    def begin(
        self, guests: tuple[Guest, ...], mode: str, in_teams: bool, after: Record | None
    ) -> None:
        """`after` is the party's game of this kind that it goes on from, or passes over."""
        self.in_teams, self._feed.volume = in_teams, self.settings.volume
        self._autosave.take_up(after)
        self.seat(guests)
        self.runner.give(Begin(mode))

    def seat(self, guests: tuple[Guest, ...]) -> None:
        if guests != self._guests:
            self._guests, self.reseated = guests, True
            self.runner.give(Seating(guests))

    def close(self) -> None:
        self._autosave.close()

    def awaited(self, is_away: Callable[[int], bool]) -> list[int]:
        """The absent seats without which play cannot fairly go on."""
        sides: dict[int | None, list[int]] = {None: list(self.panel.waiting_for)}
        for seat in self._buzzing_seats():
            sides.setdefault(self._guests[seat].team if self.in_teams else seat, []).append(seat)
        return sorted({seat for side in sides.values() if all(map(is_away, side)) for seat in side})

    def act(self, seat: int, action: Action, clock: Clock, page_time: float) -> None:
        """A phone's tap. Only what that phone is shown counts."""
        offered = (each for each in self.panel.for_seat(seat) if each.action == action)
        prompt = next((each for each in offered if each.kind is not Kind.UNSEEN), None)
        if prompt is None or not prompt.enabled:
            return
        arrived, after = time.perf_counter(), None
        pressed = clock.pressed(page_time, arrived)
        if self.showing and prompt.kind in (Kind.ANSWER, Kind.BUZZER):
            after = max(round((pressed - self.showing.shown_to(clock) - self._halted) * 1000), 0)
        act = Act(seat, action, self._guests[seat].device, after)
        if not self.race or prompt.kind is not Kind.BUZZER or prompt.chosen:
            self.runner.give(act)
        elif self.race.too_soon(clock, pressed):
            self.runner.give(act._replace(action=FALSE_START))
        else:
            self.race.enter(clock, pressed, arrived, act)

    @property
    def hosts_prompts(self) -> list[Prompt]:
        return [each for each in self.panel.prompts if each.kind is Kind.HOST and each.enabled]

    def count_time(self, running: bool) -> None:
        """A pause is no part of an answer's time."""
        before, self._counted = self._counted, time.perf_counter()
        if not running and before:
            self._halted += self._counted - before

    def give(self, given: Input, clock: Clock) -> None:
        """Input at a screen page. Any press may be a buzz, so it takes its place in a race."""
        is_press = isinstance(given, Key | Button) and given.down
        if self.race and (is_press or self.race.held):
            arrived = time.perf_counter()
            self.race.enter(clock, arrived - clock.allowance, arrived, given)
        else:
            self.runner.give(given)

    def advance(self, clocks: Callable[[], Mapping[int, Clock]]) -> list[Message] | None:
        """Let a frame pass and give its sound, or None while time stands still."""
        if (self.race and self._stands_still(self.race, clocks())) or not self.runner.advance():
            return None
        machine = self.runner.machine
        self.panel, self.reseated = machine.panel(), False
        self.said = machine.speech().lines
        if self.race and not self.panel.racing:
            for given in self.race.held:
                self.runner.give(given)
            self.race = None
        return self._feed.sound(self._synthesiser.samples(machine.audio()))

    def _stands_still(self, race: Race, clocks: Mapping[int, Clock]) -> bool:
        """While a buzz is held; and once a question, to make computers as slow as the phones."""
        now, buzzing = time.perf_counter(), set(self._buzzing_seats())
        rivals = [clock for seat, clock in clocks.items() if seat in buzzing]
        if self.runner.frames == self._quiet_frame and any(each.level for each in self._guests):
            self._quiet_frame, self._still_until = 0, now + min(race.lag(rivals), LONGEST_HOLD)
        for given in (settled := race.settle(now, rivals)):
            self.runner.give(given)
        return not settled and (bool(race.held) or now < self._still_until)

    def open_race(self) -> Race | None:
        """A new race, if the picture about to be sent is the first to show a question."""
        before, self._asking = self._asking, self.panel.asking
        buzzers_open = self.panel.racing and not self.race
        if not buzzers_open and self._asking in ("", before):
            return None
        self.showing, self._halted = Race(next(_race_numbers), time.perf_counter()), 0.0
        if buzzers_open:
            self.race = self.showing
            self._quiet_frame = self.runner.frames + self.runner.machine.lull
        return self.showing

    def _buzzing_seats(self) -> list[int]:
        buzzers = (each.seat for each in self.panel.prompts if each.kind is Kind.BUZZER)
        return [seat for seat in buzzers if seat is not None]

    def _set_volume(self, percent: float) -> None:
        self._feed.volume = percent

"""A fair buzzer: presses are ordered by when they were made, not by when they arrive.

Times are seconds on the server's clock, unless they are called a page's.
"""

import statistics
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.input import Input

MOST_DELAY = 0.2
LONGEST_HOLD = 0.275  # with the frame in which it ends, under 300 ms
_PINGS_KEPT = 20


class _Ping(NamedTuple):
    one_way: float
    ahead: float
    """How far the page's clock is ahead of ours."""


class Clock:
    """A page's clock, set against the server's by pings."""

    def __init__(self) -> None:
        self._pings: deque[_Ping] = deque(maxlen=_PINGS_KEPT)
        self.delay = 0.0
        """One way, at the ninth decile, so that it covers jitter but not one stall."""

    def note(self, sent: float, page_time: float, answered: float) -> None:
        self._pings.append(_Ping((answered - sent) / 2, page_time - (sent + answered) / 2))
        delays = sorted(ping.one_way for ping in self._pings)
        self.delay = delays[(len(delays) - 1) * 9 // 10]

    @property
    def allowance(self) -> float:
        """The most that this page's word about a time can gain it."""
        return min(self.delay, MOST_DELAY)

    @property
    def least_delay(self) -> float:
        return min(min(self._pings).one_way, MOST_DELAY) if self._pings else 0.0

    def believed(self, page_time: float, earliest: float, latest: float) -> float:
        """`page_time` on our clock, as far as it can be true."""
        if not self._pings:
            return latest
        # The quickest pings had least room for one way to be slower than the other.
        ahead = statistics.median(ping.ahead for ping in sorted(self._pings)[:5])
        return max(earliest, min(page_time - ahead, latest))

    def pressed(self, page_time: float, arrived: float) -> float:
        return self.believed(page_time, arrived - self.allowance, arrived)


class _Press(NamedTuple):
    clock: Clock
    pressed: float
    arrived: float
    given: Input


@dataclass
class Race:
    """One question's buzzes. Each page is known by its clock."""

    number: int
    opened: float
    _on_big_screen: float | None = None
    _on_own_screen: dict[Clock, float | None] = field(default_factory=dict)
    _presses: list[_Press] = field(default_factory=list)

    def watches_own_screen(self, clock: Clock) -> None:
        self._on_own_screen[clock] = None

    def shown_on_big_screen(self, clock: Clock, page_time: float, arrived: float) -> None:
        if self._on_big_screen is None:
            latest = min(arrived, self.opened + MOST_DELAY)
            self._on_big_screen = clock.believed(page_time, self.opened, latest)

    def shown_on_own_screen(self, clock: Clock, page_time: float, arrived: float) -> None:
        if self._on_own_screen.get(clock, 0) is None:
            self._on_own_screen[clock] = clock.believed(page_time, self.opened, arrived)

    def shown_to(self, clock: Clock) -> float:
        """When the question appeared on the display that this page's player watches."""
        in_the_room = self._on_big_screen or self.opened
        if clock not in self._on_own_screen:
            return in_the_room
        latest = in_the_room + clock.allowance
        return min(self._on_own_screen[clock] or latest, latest)

    def too_soon(self, clock: Clock, pressed: float) -> bool:
        """Whether the question cannot yet have been on this player's display."""
        return pressed < self.opened + clock.least_delay * (clock in self._on_own_screen)

    def lag(self, rivals: Iterable[Clock]) -> float:
        """How long after the opening the slowest rival's instant press would arrive."""
        arrivals = (self.shown_to(each) + each.allowance for each in rivals)
        return max(arrivals, default=self.opened) - self.opened

    @property
    def held(self) -> list[Input]:
        return [press.given for press in self._presses]

    def enter(self, clock: Clock, pressed: float, arrived: float, given: Input) -> None:
        # A key's release must not overtake its press when the page's delay changes.
        earlier = (press.pressed for press in self._presses if press.clock is clock)
        self._presses.append(_Press(clock, max(pressed, self.opened, *earlier), arrived, given))

    def settle(self, now: float, rivals: Iterable[Clock]) -> list[Input]:
        """The presses, quickest first, that no rival's quicker one can still overtake."""
        presses, settled = self._presses, []
        presses.sort(key=self._reaction)
        lag = self.lag(set(rivals) - {press.clock for press in presses})
        while presses and (
            now >= self.opened + self._reaction(presses[0]) + lag
            or any(now >= press.arrived + LONGEST_HOLD for press in presses)
        ):
            settled.append(presses.pop(0).given)
        return settled

    def _reaction(self, press: _Press) -> float:
        return press.pressed - self.shown_to(press.clock)

"""A fair buzzer: presses are ordered by when they were made, not by when they arrive.

Times are seconds on the server's clock, unless they are called a page's.
"""

import statistics
from collections import deque
from collections.abc import Callable, Iterable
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
    given: Input


@dataclass
class Race:
    """One question's buzzes. Each page is known by its clock."""

    number: int
    opened: float
    _on_big_screen: float | None = None
    _on_own_screen: dict[Clock, float | None] = field(default_factory=dict)
    _presses: list[_Press] = field(default_factory=list)
    _first_arrival: float = 0.0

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

    @property
    def holding(self) -> bool:
        return bool(self._presses)

    def enter(self, clock: Clock, pressed: float, arrived: float, given: Input) -> None:
        if not self._presses:
            self._first_arrival = arrived
        self._presses.append(_Press(clock, max(pressed, self.opened), given))

    def settle(self, now: float, rivals: Callable[[], Iterable[Clock]]) -> list[Input]:
        """The presses, quickest first, once no rival's quicker one can still be on its way."""
        if not self._presses:
            return []
        presses = sorted(self._presses, key=self._reaction)
        best, heard = self._reaction(presses[0]), {press.clock for press in presses}
        due = [
            self.shown_to(each) + best + each.allowance for each in rivals() if each not in heard
        ]
        if now < min(max(due, default=now), self._first_arrival + LONGEST_HOLD):
            return []
        self._presses.clear()
        return [press.given for press in presses]

    def _reaction(self, press: _Press) -> float:
        return press.pressed - self.shown_to(press.clock)

"""A CIA's time-of-day clock: tenths, seconds, minutes and hours in BCD, driven by the mains."""

from c64.snapshot.state import CiaState
from c64.vic.registers import Standard

_TENTHS, _SECONDS, _MINUTES, _HOURS = range(4)
_MASKS = (0x0F, 0x7F, 0x7F, 0x9F)
_LAST = (0x09, 0x59, 0x59)
_PM = 0x80


def _next_bcd(value: int) -> int:
    return value + (7 if value & 0x0F == 9 else 1)


class TimeOfDay:
    def __init__(self, standard: Standard) -> None:
        self._period = round(standard.clock / round(standard.frame_rate))
        self.next_pulse = self._period
        self._time = [0, 0, 0, 1]
        self._alarm = [0, 0, 0, 0]
        self._latched: list[int] | None = None
        self._running = False
        self._pulses = 0

    def restore(self, time: bytes, state: CiaState, now: int) -> None:
        self._time, self._alarm, self._running = list(time), list(state.alarm), state.time_runs
        self._latched = list(state.latched_time) if state.latched_time else None
        self.next_pulse = now + self._period

    def read(self, part: int) -> int:
        """Reading the hours holds what is read still until the tenths are read."""
        shown = self._latched or self._time
        if part == _HOURS:
            self._latched = shown.copy()
        elif part == _TENTHS:
            self._latched = None
        return shown[part]

    def write(self, part: int, value: int, to_alarm: bool) -> None:
        """Setting the hours stops the clock until the tenths are set."""
        value &= _MASKS[part]
        if to_alarm:
            self._alarm[part] = value
            return
        if part == _HOURS:
            self._running, self._pulses = False, 0
            if value & ~_PM == 0x12:
                value ^= _PM  # as the chip does
        elif part == _TENTHS:
            self._running = True
        self._time[part] = value

    def advance(self, now: int, pulses_per_tenth: int) -> bool:
        """Catch up with cycle `now`, and say whether the alarm's time came."""
        if now < self.next_pulse:
            return False
        pulses = (now - self.next_pulse) // self._period + 1
        self.next_pulse += pulses * self._period
        if not self._running:
            return False
        tenths, self._pulses = divmod(self._pulses + pulses, pulses_per_tenth)
        rang = False
        for _ in range(tenths):
            self._count_tenth()
            rang |= self._time == self._alarm
        return rang

    def _count_tenth(self) -> None:
        time = self._time
        for part, last in enumerate(_LAST):
            if time[part] != last:
                time[part] = _next_bcd(time[part]) & _MASKS[part]
                return
            time[part] = 0
        hour, half = time[_HOURS] & ~_PM, time[_HOURS] & _PM
        if hour == 0x11:
            half ^= _PM
        time[_HOURS] = half | (1 if hour == 0x12 else _next_bcd(hour) & 0x1F)

"""The 6526 CIA: two ports, two timers, a time-of-day clock and their interrupts.

Timers are not stepped. They are brought up to date when a register is touched, or at the cycle
when an enabled interrupt is due. Their delays are those of the later chip, as measured on VICE: a
write to a control register, an underflow on its way to timer B, and a count on its way to being
read each take a cycle.

Not modelled: the serial shift register, timer output on port B, and the CNT and FLAG pins.
"""

import copy
from collections.abc import Callable

from c64.computer.clock import NEVER
from c64.computer.time_of_day import TimeOfDay
from c64.snapshot.state import CiaState
from c64.vic.registers import Standard

PORT_A, PORT_B, DIRECTION_A, DIRECTION_B, TIMER_A_LOW = range(5)
TENTHS, SERIAL_DATA, INTERRUPTS, CONTROL_A, CONTROL_B = 8, 12, 13, 14, 15

_START, _ONE_SHOT, _FORCE_LOAD, _COUNTS_PIN, _COUNTS_TIMER_A = 0x01, 0x08, 0x10, 0x20, 0x40
_FIFTY_HERTZ = _SETS_ALARM = 0x80
_TIMER_A_DONE, _TIMER_B_DONE, _ALARM, _ANY = 0x01, 0x02, 0x04, 0x80

Wiring = Callable[[int, int, int], tuple[int, int]]
"""Takes what the chip puts on ports A and B, and the cycle; gives the levels on their pins."""


class _Timer:
    def __init__(self) -> None:
        self.counter = self.latch = self.shown = 0xFFFF
        self.control = 0

    def count(self, pulses: int) -> int:
        """Count down, and return how often the timer ran out."""
        self.shown = self.counter
        if not self.control & _START:
            return 0
        if pulses <= self.counter:
            self.counter -= pulses
            return 0
        if self.control & _ONE_SHOT:
            self.control &= ~_START
            self.counter = self.shown = self.latch
            return 1
        rounds, into_round = divmod(pulses - self.counter - 1, self.latch + 1)
        self.counter = self.shown = self.latch - into_round
        return rounds + 1

    def pulses_until(self, underflows: int) -> int:
        if not self.control & _START or (self.control & _ONE_SHOT and underflows > 1):
            return NEVER
        return self.counter + 1 + (underflows - 1) * (self.latch + 1)

    def set_latch(self, high: bool, value: int) -> None:
        self.latch = value << 8 | self.latch & 0xFF if high else self.latch & 0xFF00 | value
        if high and not self.control & _START:
            self.counter = self.latch

    def set_control(self, value: int, other_inputs: int) -> None:
        self.control = value & ~_FORCE_LOAD
        if value & _FORCE_LOAD:
            # The load takes the place of the next cycle's count.
            counts_cycles = value & (_START | other_inputs) == _START
            self.counter = self.latch + counts_cycles


class Cia:
    def __init__(self, standard: Standard, wiring: Wiring) -> None:
        self.interrupting = False
        self.next_event = NEVER
        self._wiring = wiring
        self._registers = bytearray(16)
        self._timers = _Timer(), _Timer()
        self._clock = TimeOfDay(standard)
        self._flags = self._mask = 0
        self._carry = 0  # an underflow of timer A that has not reached timer B yet
        self._now = 0

    def restore(self, state: CiaState, now: int) -> None:
        registers = self._registers = bytearray(state.registers)
        for n, timer in enumerate(self._timers):
            low, high = registers[TIMER_A_LOW + 2 * n : TIMER_A_LOW + 2 * n + 2]
            timer.counter = timer.shown = high << 8 | low
            timer.latch, timer.control = state.latches[n], registers[CONTROL_A + n] & ~_FORCE_LOAD
        self._clock.restore(state.registers[TENTHS:SERIAL_DATA], state, now)
        self._flags, self._mask = state.flags & 0x1F, registers[INTERRUPTS] & 0x1F
        self.interrupting, self._now = bool(state.flags & _ANY), now
        self._plan()

    def output(self, port: int) -> int:
        """What the chip puts on a port. Inputs float high."""
        return self._registers[port] | self._registers[port + DIRECTION_A] ^ 0xFF

    @property
    def steady_period(self) -> int:
        """Cycles between interrupts if timer A makes them and nothing else goes on, or 0."""
        a, b = self._timers
        steady = a.control & (_START | _ONE_SHOT | _COUNTS_PIN) == _START and not b.control & _START
        return (
            a.latch + 1 if steady and self._mask == _TIMER_A_DONE and not self.interrupting else 0
        )

    def pass_interrupt(self) -> None:
        """With a steady period: go on to the next interrupt, and have it read."""
        a, self._now = self._timers[0], self.next_event
        a.counter = a.shown = a.latch
        self._flags, self._carry = 0, 1
        self.next_event += a.latch + 1

    def set_port(self, port: int, value: int) -> bool:
        """Return whether that changes it."""
        old, self._registers[port] = self._registers[port], value
        return old != value

    def peek(self, register: int, now: int) -> int:
        """Read a copy of the chip, as reading clears its interrupts and latches its clock."""
        return copy.deepcopy(self, {id(self._wiring): self._wiring}).read(register, now)

    def read(self, register: int, now: int) -> int:
        if register <= PORT_B:
            return self._wiring(self.output(PORT_A), self.output(PORT_B), now)[register]
        if register <= DIRECTION_B or register == SERIAL_DATA:
            return self._registers[register]
        self.advance(now)
        if register < TENTHS:
            timer, high = divmod(register - TIMER_A_LOW, 2)
            return self._timers[timer].shown >> 8 * high & 0xFF
        if register < SERIAL_DATA:
            return self._clock.read(register - TENTHS)
        if register >= CONTROL_A:
            return self._timers[register - CONTROL_A].control
        value = self._flags | _ANY * self.interrupting
        self._flags, self.interrupting = 0, False
        self._plan()
        return value

    def write(self, register: int, value: int, now: int) -> None:
        if register <= DIRECTION_B or register == SERIAL_DATA:
            self._registers[register] = value
            return
        self.advance(now)
        if register < TENTHS:
            timer, high = divmod(register - TIMER_A_LOW, 2)
            self._timers[timer].set_latch(bool(high), value)
        elif register < SERIAL_DATA:
            self._clock.write(register - TENTHS, value, bool(self._timers[1].control & _SETS_ALARM))
        elif register == INTERRUPTS:
            self._mask = (self._mask | value if value & _ANY else self._mask & ~value) & 0x1F
        else:
            self.advance(now + 1)
            other_inputs = _COUNTS_PIN | (_COUNTS_TIMER_A if register == CONTROL_B else 0)
            self._timers[register - CONTROL_A].set_control(value, other_inputs)
        self._plan()

    def advance(self, now: int) -> None:
        if now <= self._now:
            return
        # The last cycle goes by itself, as what is shown and carried depends on it alone.
        if now - self._now > 1:
            self._count(now - self._now - 1)
        self._count(1)
        if self._clock.advance(now, 5 if self._timers[0].control & _FIFTY_HERTZ else 6):
            self._flags |= _ALARM
        self._now = now
        self._plan()

    def _count(self, cycles: int) -> None:
        a, b = self._timers
        runs = 0 if a.control & _COUNTS_PIN else cycles
        underflows = a.count(runs - 1) if runs > 1 else 0
        pulses, self._carry = self._carry + underflows, a.count(min(runs, 1))
        if underflows or self._carry:
            self._flags |= _TIMER_A_DONE
        if not b.control & _COUNTS_TIMER_A:
            pulses = 0 if b.control & _COUNTS_PIN else cycles
        if b.count(pulses):
            self._flags |= _TIMER_B_DONE

    def _plan(self) -> None:
        """Find the cycle of the next interrupt."""
        self.next_event = NEVER
        if self._flags & self._mask:
            self.interrupting = True
        if self.interrupting:
            return
        a, b = self._timers
        waits = [NEVER]
        a_counts = not a.control & _COUNTS_PIN
        if self._mask & _TIMER_A_DONE and a_counts:
            waits.append(a.pulses_until(1))
        if self._mask & _TIMER_B_DONE:
            if not b.control & (_COUNTS_TIMER_A | _COUNTS_PIN):
                waits.append(b.pulses_until(1))
            elif b.control & _COUNTS_TIMER_A and a_counts:
                underflows = b.pulses_until(1) - self._carry
                waits.append(1 + (a.pulses_until(underflows) if underflows else 0))
        if self._mask & _ALARM:
            waits.append(self._clock.next_pulse - self._now)
        self.next_event = min(NEVER, self._now + min(waits))

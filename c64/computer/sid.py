"""The SID as a program sees it. The host makes the sound, from the writes that are kept here.

Modelled for reading: oscillator 3's four waveforms, envelope 3, and paddles that are not plugged
in. Noise comes from the machine's seed. Not modelled: ring modulation and sync in oscillator 3,
and the envelope's delay bug.
"""

import bisect
import random

import numpy as np
from numpy.typing import NDArray

from c64.sid import CYCLES_PER_STEP, GATE, NOISE, PULSE, SAWTOOTH, TEST, TRIANGLE

_FREQUENCY_3, _PULSE_WIDTH_3, _CONTROL_3, _ATTACK_DECAY_3, _SUSTAIN_RELEASE_3 = 14, 16, 18, 19, 20
_PADDLE_X, _PADDLE_Y, _OSCILLATOR_3, _ENVELOPE_3 = range(25, 29)

# A falling envelope slows down as it nears silence: (above this level, so many times slower).
_SLOWING = ((93, 1), (54, 2), (26, 4), (14, 8), (6, 16), (0, 30))
_NO_WRITES = np.zeros((0, 3), np.int32)


class Sid:
    def __init__(self, seed: int) -> None:
        self._registers = bytearray(_PADDLE_X)
        self._writes: list[tuple[int, int, int]] = []
        self._last_written = 0
        self._random = random.Random(f"sid noise {seed}")
        self._now = self._phase = 0
        self._noise, self._noise_step = 0, -1
        self._level = self._spare_cycles = 0
        self._attacking = False

    def write(self, register: int, value: int, now: int) -> None:
        self._last_written = value
        if register >= _PADDLE_X:
            return
        if _FREQUENCY_3 <= register <= _SUSTAIN_RELEASE_3:
            self._advance(now)
        if register == _CONTROL_3 and (value ^ self._registers[register]) & GATE:
            self._attacking = bool(value & GATE)
        self._registers[register] = value
        self._writes.append((now, register, value))

    def read(self, register: int, now: int) -> int:
        if register in (_PADDLE_X, _PADDLE_Y):
            return 0xFF
        if register not in (_OSCILLATOR_3, _ENVELOPE_3):
            return self._last_written
        self._advance(now)
        return self._level if register == _ENVELOPE_3 else self._waveform()

    def take_writes(self, start: int, end: int) -> NDArray[np.int32]:
        """The writes before cycle `end`, as rows of (cycles after `start`, register, value)."""
        if not self._writes:
            return _NO_WRITES
        count = bisect.bisect_left(self._writes, (end,))
        rows = np.array(self._writes[:count], np.int64).reshape(-1, 3)
        del self._writes[:count]
        rows[:, 0] -= start
        return rows.astype(np.int32)

    def _word(self, register: int) -> int:
        return self._registers[register] | self._registers[register + 1] << 8

    def _advance(self, now: int) -> None:
        cycles, self._now = now - self._now, now
        if self._registers[_CONTROL_3] & TEST:
            self._phase = 0
        else:
            self._phase += cycles * self._word(_FREQUENCY_3)
        self._spare_cycles += cycles
        while (step := self._envelope_step()) and self._spare_cycles >= step:
            self._spare_cycles -= step
            self._level = min(self._level + (1 if self._attacking else -1), 0xFF)
            self._attacking &= self._level < 0xFF
        if not step:
            self._spare_cycles = 0

    def _envelope_step(self) -> int:
        """Cycles until the level next changes, or 0 if it is at rest."""
        attack, decay = divmod(self._registers[_ATTACK_DECAY_3], 16)
        sustain, release = divmod(self._registers[_SUSTAIN_RELEASE_3], 16)
        if self._attacking:
            return CYCLES_PER_STEP[attack]
        rate, rest = (decay, sustain * 17) if self._registers[_CONTROL_3] & GATE else (release, 0)
        if self._level in (rest, 0):
            return 0
        return CYCLES_PER_STEP[rate] * next(by for above, by in _SLOWING if self._level > above)

    def _waveform(self) -> int:
        control, phase = self._registers[_CONTROL_3], self._phase & 0xFFFFFF
        value = 0xFF if control & (TRIANGLE | SAWTOOTH | PULSE | NOISE) else 0
        if control & TRIANGLE:
            value &= (~phase if phase & 0x800000 else phase) >> 15
        if control & SAWTOOTH:
            value &= phase >> 16
        if control & PULSE and not control & TEST:
            value *= phase >> 12 >= self._word(_PULSE_WIDTH_3) & 0xFFF
        if control & NOISE:
            if self._noise_step != self._phase >> 20:
                self._noise, self._noise_step = int(self._random.random() * 256), self._phase >> 20
            value &= self._noise
        return value

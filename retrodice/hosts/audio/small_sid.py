"""A SID in numpy, for where reSIDfp cannot be had. The facts are the MOS 6581 data sheet's.

Modelled: three voices with their waveforms and envelopes, the test bit, and the volume. Waveforms
that are chosen together are ANDed. Not modelled: the filter (voices pass it untouched), ring
modulation, sync, samples played through the volume, and the envelope's counter bugs.
"""

import random
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from c64 import sid
from engine.machine import SAMPLE_RATE

Wave = NDArray[np.float64]

_PEAK = 4630  # of one voice, as loud as reSIDfp's
_VOICE_3_OFF = 0x80
_NO_SAMPLES = np.zeros(0, np.int16)
_SHORTEST_RUN = 500  # cycles; writes closer than this take effect together, to save time

# A falling envelope slows as it nears silence. These are its corners.
_FALL_LEVELS = (255, 93, 54, 26, 14, 6, 0)
_FALL_STEPS = (0, 162, 240, 352, 448, 576, 756)


@lru_cache(maxsize=256)
def _shape(waveform: int, pulse_width: int) -> tuple[Wave, Wave]:
    """One period about zero, and the area under it up to each step."""
    saw = np.arange(0x1000)
    steps = np.full(0x1000, 0xFFF)
    if waveform & sid.TRIANGLE:
        steps &= np.minimum(saw, 0xFFF - saw) * 2
    if waveform & sid.SAWTOOTH:
        steps &= saw
    if waveform & sid.PULSE:
        steps *= saw >= pulse_width
    if waveform == sid.NOISE:
        steps = np.frombuffer(random.Random(0).randbytes(1 << 17), "<u2") >> 4
    elif waveform & sid.NOISE:
        steps *= 0  # mixed with anything, noise locks up
    heights = (steps - steps.mean()) / 0x800
    return heights, np.cumsum(heights) - heights


class _Voice:
    def __init__(self) -> None:
        self.registers = bytearray(sid.VOICE_SIZE)
        self._phase = 0x1000 / 3  # as the chip powers up
        self._level = 0.0
        self._attacking = False

    def write(self, register: int, value: int) -> None:
        if register == sid.CONTROL and (value ^ self.registers[register]) & sid.GATE:
            self._attacking = bool(value & sid.GATE)
        self.registers[register] = value

    def run(self, cycles: Wave) -> Wave | float:
        """A sample between each two of `cycles`, which count from now."""
        if not (self._level or self._attacking):
            return 0.0
        return self._envelope(cycles[1:]) * self._oscillator(cycles)

    def _oscillator(self, cycles: Wave) -> Wave | float:
        low, high, width_low, width_high, control = self.registers[: sid.CONTROL + 1]
        if control & sid.TEST:
            self._phase = 0.0
        if control & sid.TEST or not (low or high):
            return 0.0
        width = (width_high & 0x0F) << 8 | width_low if control & sid.PULSE else 0
        heights, areas = _shape(control & 0xF0, width)
        speed = (high << 8 | low) / (1 << (20 if control & sid.NOISE else 12))
        phases = self._phase + cycles * speed
        self._phase = phases[-1] % len(heights)
        # The mean over a sample's time, since a point sample of an edge aliases audibly.
        steps = phases.astype(np.intp)
        phases -= steps
        steps &= len(heights) - 1
        area = areas.take(steps) + heights.take(steps) * phases
        means: Wave = (area[1:] - area[:-1]) / (cycles[1] * speed)
        return means

    def _envelope(self, cycles: Wave) -> Wave:
        attack, decay = divmod(self.registers[sid.ATTACK_DECAY], 16)
        sustain, release = divmod(self.registers[sid.SUSTAIN_RELEASE], 16)
        start, peak_at, rising = self._level, 0.0, None
        if self._attacking:
            rising = start + cycles / sid.CYCLES_PER_STEP[attack]
            start, peak_at = 255, (255 - start) * sid.CYCLES_PER_STEP[attack]
            self._attacking = cycles[-1] < peak_at
        gated = self.registers[sid.CONTROL] & sid.GATE
        fallen = np.interp(start, _FALL_LEVELS[::-1], _FALL_STEPS[::-1])
        steps = fallen + (cycles - peak_at) / sid.CYCLES_PER_STEP[decay if gated else release]
        levels: Wave = np.interp(steps, _FALL_STEPS, _FALL_LEVELS)
        if gated and start >= sustain * 17:
            levels = np.maximum(levels, sustain * 17)
        if rising is not None:
            levels = np.minimum(levels, rising)
        self._level = levels[-1]
        return levels


class SmallSid:
    def __init__(self, clock: int) -> None:
        self._cycles_a_sample = clock / SAMPLE_RATE
        self._voices = [_Voice() for _ in range(sid.VOICES)]
        self._mode_volume = 0
        self._owed = 0.0
        self._recent = np.zeros(2)

    def write(self, register: int, value: int) -> None:
        voice, offset = divmod(register, sid.VOICE_SIZE)
        if voice < sid.VOICES:
            self._voices[voice].write(offset, value)
        elif register == sid.MODE_VOLUME:
            self._mode_volume = value

    def clock(self, cycles: int) -> NDArray[np.int16]:
        self._owed += cycles
        if self._owed < _SHORTEST_RUN:
            return _NO_SAMPLES
        count, self._owed = divmod(self._owed, self._cycles_a_sample)
        times = np.arange(count + 1) * self._cycles_a_sample
        waves = [voice.run(times) for voice in self._voices]
        mixed = sum(waves[: 2 if self._mode_volume & _VOICE_3_OFF else 3], np.zeros(int(count)))
        gain = _PEAK / 255 * (self._mode_volume & 0x0F) / 15
        joined = np.concatenate([self._recent, np.multiply(mixed, gain)])
        self._recent = joined[-len(self._recent) :]
        # Softened, as reSIDfp's treble is duller than bare waveforms'.
        return ((joined[:-2] + joined[2:]) / 4 + joined[1:-1] / 2).astype(np.int16)

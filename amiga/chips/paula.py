"""Paula's sound: four channels that play signed 8-bit samples from chip memory.

A channel holds each sample for its period, in ticks of a 3.58 MHz clock, at a volume of 0 to 64.
Channels 0 and 3 are on the left, 1 and 2 on the right. A sound plays through once, and then its
repeat part plays until it is stopped.

Not modelled: one channel modulating another, interrupts and the analogue filters. Changes take
effect between frames. Facts are from the Amiga Hardware Reference Manual, chapter 5.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from amiga.chips.denise import FRAME_RATE
from amiga.chips.memory import ChipMemory
from amiga.formats.svx import Sound

CLOCK = 3_579_545
MIN_PERIOD, MAX_PERIOD = 124, 0xFFFF
MAX_VOLUME = 64
MAX_LENGTH = 2 * 0x10000
SIDE_OF_CHANNEL = (0, 1, 1, 0)

OUTPUT_RATE = 48_000
FRAME_SAMPLES = OUTPUT_RATE // FRAME_RATE

# The output is the mean of this many points, as steps that fall between samples would whistle.
_OVERSAMPLING = 4
_FRAME_POINTS = FRAME_SAMPLES * _OVERSAMPLING
_POINTS = np.arange(_FRAME_POINTS, dtype=np.int64).reshape(-1, _OVERSAMPLING).T.copy()
_FRACTION_BITS = 32


def period_for(rate: float) -> int:
    """The period that plays nearest to `rate` samples a second."""
    return min(max(round(CLOCK / rate), MIN_PERIOD), MAX_PERIOD)


@dataclass(frozen=True)
class Sample:
    """A sound in chip memory. Lengths are in bytes, and the repeat part is the end of it."""

    address: int
    length: int
    repeat_length: int
    period: int
    volume: float


class _Voice(NamedTuple):
    sample: Sample
    looping: bool
    volume: int
    step: int
    position: int


class Paula:
    def __init__(self, memory: ChipMemory) -> None:
        self._memory = memory
        self._voices: dict[int, _Voice] = {}
        self._heard: dict[int, _Voice] = {}

    def load(self, sound: Sound) -> Sample:
        """Copy a sound to chip memory: one octave, mono, and within what DMA can play."""
        sound = sound.octave(0)
        thinning = math.ceil(sound.rate * MIN_PERIOD / CLOCK)
        kept = sound.samples[: MAX_LENGTH * thinning]
        group = thinning * sound.channels
        levels = kept.ravel()[: kept.size // group * group].reshape(-1, group).mean(axis=1)
        length = len(levels)
        address = self._memory.allocate(length)
        self._memory.bytes[address : address + length] = levels.astype(np.int8).view(np.uint8)
        repeat = 0 if sound.repeat_from is None else max(length - sound.repeat_from // thinning, 0)
        return Sample(address, length, repeat, period_for(sound.rate / thinning), sound.volume)

    def play(
        self,
        channel: int,
        sample: Sample,
        volume: int = MAX_VOLUME,
        period: int | None = None,
        loop: bool = True,
    ) -> None:
        """Start `sample` at the next tick, in place of whatever the channel was playing."""
        ticks = max(sample.period if period is None else period, MIN_PERIOD)
        step = (CLOCK << _FRACTION_BITS) // (ticks * OUTPUT_RATE * _OVERSAMPLING)
        level = min(max(round(volume * sample.volume), 0), MAX_VOLUME)
        self._voices[channel] = _Voice(sample, loop and sample.repeat_length > 0, level, step, 0)

    def play_centred(
        self,
        sample: Sample,
        pair: int = 0,
        volume: int = MAX_VOLUME,
        period: int | None = None,
        loop: bool = True,
    ) -> None:
        """Play on both sides: channels 0 and 1, or for `pair` 1, channels 2 and 3."""
        for channel in (2 * pair, 2 * pair + 1):
            self.play(channel, sample, volume, period, loop)

    def stop(self, channel: int) -> None:
        self._voices.pop(channel, None)

    def playing(self, channel: int) -> bool:
        return channel in self._voices

    def tick(self) -> None:
        self._heard, self._voices = self._voices, {}
        for channel, voice in self._heard.items():
            position = voice.position + voice.step * _FRAME_POINTS
            beyond = position - (voice.sample.length << _FRACTION_BITS)
            if beyond >= 0:
                if not voice.looping:
                    continue
                repeat = voice.sample.repeat_length << _FRACTION_BITS
                position -= (beyond // repeat + 1) * repeat
            self._voices[channel] = voice._replace(position=position)

    def sound(self) -> NDArray[np.int16]:
        """The frame that the last tick played, as (800, 2) samples at 48 kHz."""
        if not self._heard:
            return np.zeros((FRAME_SAMPLES, 2), np.int16)
        mixed = np.zeros((FRAME_SAMPLES, 2), np.int32)
        levels = {voice: self._levels(voice) * voice.volume for voice in set(self._heard.values())}
        for channel, voice in self._heard.items():
            mixed[:, SIDE_OF_CHANNEL[channel]] += levels[voice]
        # Two channels at full volume just fill 16 bits.
        return (mixed * 2 // _OVERSAMPLING).astype(np.int16)

    def _levels(self, voice: _Voice) -> NDArray[np.int32]:
        sample = voice.sample
        points = (voice.position + voice.step * _POINTS) >> _FRACTION_BITS
        offsets = points.astype(np.intp)
        if voice.looping:
            beyond = offsets >= sample.length
            laps = (offsets[beyond] - sample.length) // sample.repeat_length + 1
            offsets[beyond] -= laps * sample.repeat_length
        levels = self._memory.bytes[sample.address :].view(np.int8).take(offsets, mode="clip")
        if offsets[-1, -1] >= sample.length:
            levels[offsets >= sample.length] = 0
        summed: NDArray[np.int32] = levels.sum(axis=0, dtype=np.int32)
        return summed

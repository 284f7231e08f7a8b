"""A machine's sound as samples. No device is needed, so a server or a browser can use this."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from c64.sid import MODE_VOLUME
from c64.vic.registers import NTSC, PAL
from engine.machine import SAMPLE_RATE, Audio, Samples, SidWrites
from retrodice.hosts.audio.small_sid import SmallSid

_FRAME_CYCLES = {each.clock: each.lines * each.cycles_per_line for each in (PAL, NTSC)}


class Chip(Protocol):
    def write(self, register: int, value: int) -> None: ...

    def clock(self, cycles: int) -> list[int] | NDArray[np.int16]:
        """Let time pass, and give its samples."""


def best_chip(clock: int) -> Chip:
    """reSIDfp's 6581, unless pyresidfp is not installed or lacks a DLL."""
    try:
        from pyresidfp._pyresidfp import SID, ChipModel, SamplingMethod
    except ImportError:
        return SmallSid(clock)
    # The wrapper class counts in timedeltas, which cannot hold a cycle exactly.
    chip: Chip = SID(ChipModel.MOS6581, SamplingMethod.RESAMPLE, clock, SAMPLE_RATE)
    return chip


class Synthesiser:
    """Give it every frame's sound in turn: a SID goes on playing what it was last told."""

    def __init__(self) -> None:
        self._chip: Chip | None = None
        self._skipped: dict[int, int] = {}

    def skip(self, audio: Audio) -> None:
        """Pass over a frame at almost no cost. The next that is played has its registers."""
        if isinstance(audio, SidWrites):
            self._skipped |= {register: value for _, register, value in audio.rows.tolist()}

    def samples(self, audio: Audio) -> NDArray[np.int16]:
        """One frame, as (samples, 2) at `SAMPLE_RATE`."""
        if isinstance(audio, Samples):
            return audio.stereo
        if self._skipped:
            earlier = [(0, *write) for write in self._skipped.items()]
            audio, self._skipped = audio._replace(rows=np.vstack([earlier, audio.rows])), {}
        chip = self._chip = self._chip or _switched_on(audio)
        runs = []
        now = 0
        for cycle, register, value in audio.rows.tolist():
            if cycle > now:
                runs.append(chip.clock(cycle - now))
                now = cycle
            chip.write(register, value)
        runs.append(chip.clock(max(_FRAME_CYCLES[audio.clock] - now, 0)))
        samples = np.concatenate([np.asarray(run, np.int16) for run in runs])
        return np.column_stack([samples, samples])


def _switched_on(first: SidWrites) -> Chip:
    """Switching on is a step in the chip's output: let its filter drain that unheard."""
    chip = best_chip(first.clock)
    for _, register, value in first.rows.tolist():
        if register == MODE_VOLUME:
            chip.write(register, value)
    chip.clock(first.clock * 3 // 4)
    return chip

"""Sound out: SID writes or Paula's samples, to whatever device there is. None means silence."""

import importlib.util
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from retrodice.machine import SAMPLE_RATE, Machine

if TYPE_CHECKING:
    from retrodice.hosts.sound_card import SoundCard

_VOLUME_REGISTER = 24
_CUSHION = SAMPLE_RATE // 20
_MOST_LAG = SAMPLE_RATE // 6
_DRIFT = 0.005  # the most that sound is stretched to follow the card: a twelfth of a semitone
_FADE = SAMPLE_RATE // 200


class Sid:
    """reSIDfp's 6581, fed a frame of register writes at a time."""

    def __init__(self, clock: int, frame_rate: float) -> None:
        from pyresidfp._pyresidfp import SID, ChipModel, SamplingMethod

        # The wrapper class counts in timedeltas, which cannot hold a cycle exactly.
        self._chip = SID(ChipModel.MOS6581, SamplingMethod.RESAMPLE, clock, SAMPLE_RATE)
        self._frame_cycles = round(clock / frame_rate)
        self._settling_cycles = clock * 3 // 4

    def settle(self, first_writes: NDArray[Any]) -> None:
        """Switching on is a step in the chip's output: let its filter drain that unheard."""
        for _, register, value in first_writes.tolist():
            if register == _VOLUME_REGISTER:
                self._chip.write(register, value)
        self._chip.clock(self._settling_cycles)

    def synthesise(self, writes: NDArray[Any]) -> NDArray[np.int16]:
        samples: list[int] = []
        now = 0
        for cycle, register, value in writes.tolist():
            if cycle > now:
                samples += self._chip.clock(cycle - now)
                now = cycle
            self._chip.write(register, value)
        if now < self._frame_cycles:
            samples += self._chip.clock(self._frame_cycles - now)
        return np.repeat(np.array(samples, np.int16), 2).reshape(-1, 2)


class Stream:
    """Between the game's clock and the sound card's, which never quite agree.

    Every break is faded out and in, as a cut through a wave is a click.
    """

    def __init__(self, card: "SoundCard") -> None:
        self._card = card
        self._last: NDArray[Any] | None = None  # the latest sample, unless there is a break

    def put(self, samples: NDArray[Any]) -> None:
        waiting = self._card.waiting
        if waiting > (_CUSHION if self._last is None else _MOST_LAG):
            self.rest()
            return
        if self._last is None or not waiting:
            # One gap now, where a queue kept nearly dry would crackle.
            silence = np.zeros((_CUSHION - waiting, 2))
            rise = np.minimum(np.arange(len(samples)) / _FADE, 1)[:, None]
            samples = np.concatenate([silence, samples * rise])
        elif not _CUSHION // 2 <= waiting <= _CUSHION * 2:
            samples = _stretched(samples, 1 + _DRIFT if waiting < _CUSHION else 1 - _DRIFT)
        self._last = samples[-1]
        self._card.put(samples.astype(np.int16))

    def rest(self) -> None:
        if self._last is not None and self._card.waiting:
            self._card.put((np.linspace(1, 0, _FADE)[:, None] * self._last).astype(np.int16))
        self._last = None

    def close(self) -> None:
        self._card.close()


def _stretched(samples: NDArray[Any], factor: float) -> NDArray[Any]:
    old = np.arange(len(samples))
    new = np.linspace(0, old[-1], round(len(samples) * factor))
    return np.column_stack([np.interp(new, old, channel) for channel in samples.T])


class Speaker:
    """Opens on the first sound, which is after the first frame: reSIDfp is slow to set up."""

    def __init__(self, volume: float) -> None:
        self._gain = (volume / 100) ** 2  # nearer to how loudness is heard
        self._wanted = volume > 0
        self._stream: Stream | None = None
        self._sid: Sid | None = None

    def play(self, machine: Machine) -> None:
        """Queue the sound of the frame that has just passed."""
        if self._wanted:
            self._wanted = False
            self._open(machine)
        if self._stream:
            samples = self._sid.synthesise(machine.sound()) if self._sid else machine.sound()
            self._stream.put(samples * self._gain)

    def rest(self) -> None:
        """No frame has passed."""
        if self._stream:
            self._stream.rest()

    def close(self) -> None:
        if self._stream:
            self._stream.close()
            self._stream = None

    def _open(self, machine: Machine) -> None:
        from retrodice.hosts.sound_card import SoundCard

        if machine.sid_clock and not importlib.util.find_spec("pyresidfp"):
            return  # a bundle may leave out the GPL part
        if card := SoundCard.open():
            self._stream = Stream(card)
            if machine.sid_clock:
                self._sid = Sid(machine.sid_clock, machine.frame_rate)
                self._sid.settle(machine.sound())

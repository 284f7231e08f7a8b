"""A machine's sound on this computer's loudspeaker."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.events import Tell
from engine.machine import SAMPLE_RATE, Audio
from retrodice.console import warn
from retrodice.hosts.audio.sound_card import NoSound, SoundCard
from retrodice.hosts.audio.synthesis import Synthesiser

_CUSHION = SAMPLE_RATE // 20
_MOST_LAG = SAMPLE_RATE // 6
_DRIFT = 0.005  # the most that sound is stretched to follow the card: a twelfth of a semitone
_FADE = SAMPLE_RATE // 200


class Stream:
    """Between the game's clock and the sound card's, which never quite agree.

    Every break is faded out and in, as a cut through a wave is a click.
    """

    def __init__(self, card: SoundCard) -> None:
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
    """Opens on the first sound, which is after the first frame: reSIDfp is slow to set up.

    If it cannot, `tell` is given one line that says why, and play goes on in silence.
    """

    def __init__(self, volume: float, tell: Tell = warn) -> None:
        self._tell = tell
        self._synthesiser = Synthesiser()
        self._stream: Stream | None = None
        self._tried = False
        self.set_volume(volume)

    def set_volume(self, percent: float) -> None:
        self._gain = (percent / 100) ** 2  # nearer to how loudness is heard

    def play(self, audio: Audio) -> None:
        """Queue the sound of the frame that has just passed."""
        if self._gain and not self._tried:
            self._tried = True
            try:
                self._stream = Stream(SoundCard())
            except NoSound as error:
                self._tell(f"No sound: {error}")
        if self._stream and len(samples := self._synthesiser.samples(audio)):
            self._stream.put(samples * self._gain)

    def rest(self) -> None:
        """No frame has passed. Without this a pause starts with a click."""
        if self._stream:
            self._stream.rest()

    def close(self) -> None:
        if self._stream:
            self._stream.close()
            self._stream = None

"""The SID's registers, and a small player that turns notes into writes to them.

The chip itself is the host's to synthesise. The register map and the pitch formula are those of
the MOS 6581 data sheet.

Played: the four waveforms, envelopes, pulse-width sweeps, slides, arpeggios and drums, once a
frame as a raster interrupt would. Not played: the filter, ring modulation, sync and samples.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from c64.vic.registers import PAL

CLOCK = PAL.clock
VOICES = 3

# Registers, as offsets from $D400. Each voice has the first seven.
FREQUENCY_LOW = 0
FREQUENCY_HIGH = 1
PULSE_WIDTH_LOW = 2
PULSE_WIDTH_HIGH = 3
CONTROL = 4
ATTACK_DECAY = 5
SUSTAIN_RELEASE = 6
VOICE_SIZE = 7
MODE_VOLUME = 24

# Bits of CONTROL.
GATE = 0x01
TEST = 0x08
TRIANGLE = 0x10
SAWTOOTH = 0x20
PULSE = 0x40
NOISE = 0x80

CYCLES_PER_STEP = (
    *(9, 32, 63, 95, 149, 220, 267, 313),
    *(392, 977, 1954, 3126, 3907, 11720, 19532, 31251),
)
"""Of an envelope's 255 steps, at each of its rates."""

_FULL_VOLUME = 0x0F
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_A4 = 57
_RESTART_FRAMES = 2

Write = tuple[int, int]
"""A register and its new value."""


class Patch(NamedTuple):
    waveform: int
    attack_decay: int
    sustain_release: int
    pulse_width: int = 0x800
    sweep: int = 0
    """Added to the pulse width each frame."""
    slide: float = 0
    """Semitones added each frame."""


class Part(NamedTuple):
    """What one voice plays.

    `notes` has words such as `C#5`, `C4+4+7` (an arpeggio of those intervals), `-` (a rest) or
    `x` (the drum), each one step long unless followed by `:STEPS`. Bar lines are passed over.
    """

    voice: int
    patch: Patch
    notes: str


class Tune(NamedTuple):
    step: int
    """In frames."""
    parts: tuple[Part, ...]


class _Track(NamedTuple):
    voice: int
    writes: Mapping[int, list[Write]]
    """By frame. The first note comes after its hard restart."""
    restarts: frozenset[int]
    length: int


_DRUM = Patch(NOISE, 0x06, 0x00, slide=-1.5)
_DRUM_PITCH = "A6"


def frequency(semitone: float) -> int:
    """The register value for a pitch counted in semitones from C0."""
    hertz: float = 440 * 2 ** ((semitone - _A4) / 12)
    return min(round(hertz * 2**24 / CLOCK), 0xFFFF)


class Player:
    """Plays one piece of music, from which sound effects borrow the voices that they need."""

    def __init__(self) -> None:
        self._frame = 0
        self._music: dict[int, tuple[_Track, int]] = {}
        self._effects: dict[int, tuple[_Track, int]] = {}
        self._lent: set[int] = set()
        self._pending: list[Write] = [(MODE_VOLUME, _FULL_VOLUME)]

    def play_music(self, tune: Tune) -> None:
        self.stop()
        self._music = {track.voice: (track, self._frame) for track in _tracks(tune)}

    def play(self, effect: Tune) -> None:
        tracks = _tracks(effect)
        start = max(self._restart_began(track.voice) for track in tracks)
        self._effects |= {track.voice: (track, start) for track in tracks}

    def stop(self) -> None:
        for voice in self._music | self._effects:
            self._pending += _silence(voice)
        self._music, self._effects = {}, {}

    def tick(self) -> list[Write]:
        """This frame's writes, in order."""
        writes, self._pending = self._pending, []
        for voice, (track, start) in (self._music | self._effects).items():
            frame, is_effect = self._frame - start, voice in self._effects
            if is_effect:
                self._lent.add(voice)
            elif frame in track.restarts:  # the music comes back with a whole note
                self._lent.discard(voice)
            if is_effect or voice not in self._lent:
                writes += track.writes.get(frame, ())
            if frame >= track.length:
                (self._effects if is_effect else self._music).pop(voice)
        self._frame += 1
        return writes

    def _restart_began(self, voice: int) -> int:
        """A restart under way is kept, or a key that repeats would never get to its note."""
        _, start = self._effects.get(voice, (None, self._frame))
        return start if self._frame - start <= _RESTART_FRAMES else self._frame


@cache
def _tracks(tune: Tune) -> tuple[_Track, ...]:
    return tuple(_track(part, tune.step) for part in tune.parts)


def _track(part: Part, step: int) -> _Track:
    writes: dict[int, list[Write]] = {0: _silence(part.voice)}
    restarts = set()
    frame = _RESTART_FRAMES
    for word in part.notes.replace("|", " ").split():
        note, _, steps = word.partition(":")
        length = step * int(steps or 1)
        if note != "-":
            restarts.add(frame - _RESTART_FRAMES)
            writes.setdefault(frame - _RESTART_FRAMES, []).extend(_silence(part.voice))
            patch, pitch = (_DRUM, _DRUM_PITCH) if note == "x" else (part.patch, note)
            for offset, register, value in _note(patch, pitch, length):
                write = part.voice * VOICE_SIZE + register, value
                writes.setdefault(frame + offset, []).append(write)
            writes[frame].append((MODE_VOLUME, _FULL_VOLUME))
        frame += length
    return _Track(part.voice, writes, frozenset(restarts), frame)


def _note(patch: Patch, pitch: str, length: int) -> Iterator[tuple[int, int, int]]:
    """Frame, register of the voice and value."""
    name, *intervals = pitch.split("+")
    root = 12 * int(name[-1]) + _SEMITONES[name[0]] + ("#" in name)
    chord = [root, *(root + int(interval) for interval in intervals)]
    gated = max(length - _RESTART_FRAMES, 1)
    for frame in range(gated):
        if frame == 0 or patch.slide or intervals:
            high, low = divmod(frequency(chord[frame % len(chord)] + patch.slide * frame), 256)
            yield frame, FREQUENCY_LOW, low
            yield frame, FREQUENCY_HIGH, high
        if frame == 0 or patch.sweep:
            high, low = divmod(min(patch.pulse_width + patch.sweep * frame, 0xE00), 256)
            yield frame, PULSE_WIDTH_LOW, low
            yield frame, PULSE_WIDTH_HIGH, high
    # The gate comes first: a slower rate, even for a cycle, can let the envelope's counter run
    # past the attack's period, and it then takes 33 ms to come round.
    yield 0, CONTROL, patch.waveform | GATE
    yield 0, ATTACK_DECAY, patch.attack_decay
    yield 0, SUSTAIN_RELEASE, patch.sustain_release
    yield gated, CONTROL, patch.waveform


def _silence(voice: int) -> list[Write]:
    """A hard restart: with its rates at zero the envelope is ready for the next attack."""
    base = voice * VOICE_SIZE
    return [(base + ATTACK_DECAY, 0), (base + SUSTAIN_RELEASE, 0), (base + CONTROL, 0)]

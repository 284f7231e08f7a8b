"""Sound out: SID writes or Paula's samples, to whatever device there is. None means silence."""

import contextlib
import importlib.util
import os
import sys
import threading
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from retrodice.machine import SAMPLE_RATE, Machine

_BYTES_A_SECOND = SAMPLE_RATE * 4  # 16 bits, stereo
_CUSHION = _BYTES_A_SECOND // 20
_MOST_LAG = _BYTES_A_SECOND // 6


class Sid:
    """reSIDfp's 6581, fed a frame of register writes at a time."""

    def __init__(self, clock: int, frame_rate: float) -> None:
        from pyresidfp._pyresidfp import SID, ChipModel, SamplingMethod

        # The wrapper class counts in timedeltas, which cannot hold a cycle exactly.
        self._chip = SID(ChipModel.MOS6581, SamplingMethod.RESAMPLE, clock, SAMPLE_RATE)
        self._frame_cycles = round(clock / frame_rate)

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


class SampleQueue:
    """Between the game's clock and the sound card's, which never quite agree."""

    def __init__(self) -> None:
        self._waiting = bytearray()
        self._flowing = False
        self._lock = threading.Lock()

    def put(self, samples: bytes) -> None:
        with self._lock:
            self._waiting += samples
            if len(self._waiting) > _MOST_LAG:
                del self._waiting[:-_CUSHION]

    def take(self, size: int) -> bytes:
        """Once dry it stays silent until refilled: one gap, where a trickle would crackle."""
        with self._lock:
            self._flowing = len(self._waiting) >= (size if self._flowing else _CUSHION)
            if not self._flowing:
                return bytes(size)
            taken = bytes(self._waiting[:size])
            del self._waiting[:size]
        return taken.ljust(size, b"\0")


class Speaker:
    """Opens on the first sound, which is after the first frame: reSIDfp is slow to set up."""

    def __init__(self, volume: float) -> None:
        self._gain = (volume / 100) ** 2  # nearer to how loudness is heard
        self._wanted = volume > 0
        self._device: Any = None
        self._sid: Sid | None = None
        self._queue = SampleQueue()

    def play(self, machine: Machine) -> None:
        if self._wanted:
            self._wanted = False
            self._open(machine)
        if self._device is not None:
            samples = self._sid.synthesise(machine.sound()) if self._sid else machine.sound()
            self._queue.put((samples * self._gain).astype(np.int16).tobytes())

    def close(self) -> None:
        if self._device is not None:
            self._device.close()
            self._device = None

    def _open(self, machine: Machine) -> None:
        from retrodice.hosts.sdl import pygame

        from pygame._sdl2 import audio, sdl2  # isort: skip

        try:
            with _standard_error_muted():
                sdl2.init_subsystem(sdl2.INIT_AUDIO)
                self._device = audio.AudioDevice(
                    devicename=None,
                    iscapture=False,
                    frequency=SAMPLE_RATE,
                    audioformat=audio.AUDIO_S16,
                    numchannels=2,
                    chunksize=512,
                    allowed_changes=0,
                    callback=self._fill,
                )
        except (pygame.error, sdl2.error):
            return
        if machine.sid_clock:
            if not importlib.util.find_spec("pyresidfp"):  # a bundle may leave out the GPL part
                self.close()
                return
            self._sid = Sid(machine.sid_clock, machine.frame_rate)
        self._device.pause(0)

    def _fill(self, device: object, buffer: memoryview) -> None:
        buffer[:] = self._queue.take(len(buffer))


@contextlib.contextmanager
def _standard_error_muted() -> Iterator[None]:
    """ALSA prints a page of complaints on a computer with no sound card."""
    if sys.platform != "linux":
        yield
        return
    saved, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(nowhere, 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
        os.close(nowhere)

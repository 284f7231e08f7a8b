"""SDL's queue of samples, reached in the library that pygame has loaded.

pygame offers only callbacks. A Python one crackles whenever a frame is being computed, and can
deadlock with closing the device, each side holding the lock that the other needs.
"""

import contextlib
import ctypes
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engine.machine import SAMPLE_RATE
from retrodice.hosts.sdl import pygame

_INIT_AUDIO = 0x10
_SIGNED_16 = 0x8010 if sys.byteorder == "little" else 0x9010
_BYTES_A_SAMPLE = 4  # 16 bits, stereo
_CHUNK = SAMPLE_RATE // 100


class _AudioSpec(ctypes.Structure):
    _fields_ = (
        ("freq", ctypes.c_int),
        ("format", ctypes.c_uint16),
        ("channels", ctypes.c_uint8),
        ("silence", ctypes.c_uint8),
        ("samples", ctypes.c_uint16),
        ("padding", ctypes.c_uint16),
        ("size", ctypes.c_uint32),
        ("callback", ctypes.c_void_p),
        ("userdata", ctypes.c_void_p),
    )


def sdl_library() -> ctypes.CDLL:
    if sys.platform == "win32":
        return ctypes.CDLL(str(Path(pygame.__file__).with_name("SDL2.dll")))
    return ctypes.CDLL(pygame.base.__file__)  # symbols are also sought in what it links to


class NoSound(Exception):
    pass


class SoundCard:
    def __init__(self) -> None:
        wanted = _AudioSpec(freq=SAMPLE_RATE, format=_SIGNED_16, channels=2, samples=_CHUNK)
        try:
            sdl = self._sdl = sdl_library()
            with _standard_error_muted():
                failed = sdl.SDL_InitSubSystem(_INIT_AUDIO)
                self._device = (
                    0 if failed else sdl.SDL_OpenAudioDevice(None, 0, ctypes.byref(wanted), None, 0)
                )
        except (OSError, AttributeError):
            raise NoSound("this build of pygame does not give access to SDL 2.") from None
        if not self._device:
            raise NoSound(f"no device could be opened ({pygame.get_error()}).")
        sdl.SDL_PauseAudioDevice(self._device, 0)

    @property
    def waiting(self) -> int:
        """How many samples are still to be played."""
        return int(self._sdl.SDL_GetQueuedAudioSize(self._device)) // _BYTES_A_SAMPLE

    def put(self, samples: NDArray[np.int16]) -> None:
        self._sdl.SDL_QueueAudio(self._device, samples.tobytes(), samples.nbytes)

    def close(self) -> None:
        self._sdl.SDL_CloseAudioDevice(self._device)
        self._sdl.SDL_QuitSubSystem(_INIT_AUDIO)


@contextlib.contextmanager
def _standard_error_muted() -> Iterator[None]:
    """ALSA prints a page of complaints on a computer with no sound card."""
    if sys.platform != "linux" or sys.stderr is None:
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

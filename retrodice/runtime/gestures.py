"""What a player does, as input spread over frames.

A gesture is a generator, so a test can rush through the same one that a window plays at the
machine's speed.
"""

import operator
from collections.abc import Generator

from engine.errors import InputError
from engine.input import Button, Input, Key, Move
from engine.keys import key_named, position_named, us_position
from engine.machine import Frame, Machine
from retrodice.errors import ScreenError

PATIENCE = 30_000
"""Frames to wait for a text: ten minutes of a C64's time, which sees a demo out."""

Gesture = Generator[Input | None, None, None]
"""None stands for a frame passing."""


def key_change(spelling: str, position: str | None, down: bool) -> Key:
    key = key_named(spelling)
    return Key.at(key, position_named(position) if position else us_position(key), down)


def press(key: str, position: str | None = None) -> Gesture:
    yield key_change(key, position, down=True)
    yield None
    yield key_change(key, position, down=False)
    yield None


def type_text(text: str) -> Gesture:
    if not isinstance(text, str):
        raise InputError(f"What is typed must be a string, not {text!r:.40}.")
    for character in text.replace("\r\n", "\n"):
        yield from press(character)


def move(x: int, y: int) -> Move:
    return Move(_whole("x", x), _whole("y", y))


def frame_count(frames: int) -> int:
    if _whole("frames", frames) < 0:
        raise InputError(f"frames must be 0 or more, not {frames}.")
    return int(frames)


def _whole(name: str, value: int) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise InputError(f"{name} must be a whole number, not {value!r:.40}.") from None


def click(x: int, y: int) -> Gesture:
    yield move(x, y)
    yield Button(down=True)
    yield None
    yield Button(down=False)
    yield None


def wait(frames: int) -> Gesture:
    for _ in range(frames):
        yield None


def wait_for(machine: Machine, text: str, frames: int = PATIENCE) -> Gesture:
    if not isinstance(text, str):
        raise InputError(f"What is waited for must be a string, not {text!r:.40}.")
    waited, frames = 0, frame_count(frames)
    searched: Frame | None = None
    while (frame := machine.frame()) is searched or not shows(frame, text):
        if waited >= frames or machine.finished:
            when = "before the end" if machine.finished else f"in {frames} frames"
            raise ScreenError(f"{text!r} did not appear {when}. The screen:\n{frame.text()}")
        waited, searched = waited + 1, frame
        yield None


def shows(frame: Frame, text: str) -> bool:
    """Whether `text` is on the screen, in any letter case and with gaps of any width."""
    screen = frame.text()
    unwrapped = screen.replace("\n", "")
    return _plain(text) in _plain(screen) or _plain(text) in _plain(unwrapped)


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())

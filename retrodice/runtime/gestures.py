"""What a player does, as input spread over frames.

A gesture is a generator, so a test can rush through the same one that a window plays at the
machine's speed.
"""

import operator
from collections.abc import Generator

from engine.errors import InputError
from engine.input import Button, Input, Key, Move
from engine.keys import key_named, position_named, us_position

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

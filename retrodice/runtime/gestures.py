"""What a player can do to a machine, and the gestures made of it.

A gesture is a generator of actions, so a test can rush through the same one that a window
plays at the machine's speed.
"""

import operator
from collections.abc import Callable, Generator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from engine.keys import key_named, position_named, us_position
from retrodice.errors import REPORTED, InputError, ScreenError

if TYPE_CHECKING:
    from retrodice.machine import Machine

PATIENCE = 30_000
"""Frames to wait for a text: ten minutes of a C64's time, which sees a demo out."""


class Key(NamedTuple):
    key: str
    position: str
    down: bool


class Move(NamedTuple):
    x: int
    y: int


class Button(NamedTuple):
    down: bool


class Insert(NamedTuple):
    path: Path


Input = Key | Move | Button | Insert
Gesture = Generator[Input | None, None, None]
"""None stands for a frame passing."""


def give(machine: "Machine", action: Input) -> None:
    match action:
        case Key(key, position, down):
            (machine.key_down if down else machine.key_up)(key, position)
        case Move(x, y):
            machine.move_pointer(x, y)
        case Button(down):
            machine.set_button(down)
        case Insert(path):
            machine.insert(path)


def give_until_frame(gesture: Gesture, take: Callable[[Input], None]) -> bool:
    """Pass actions on until the gesture wants a frame (True) or is over (False)."""
    for action in gesture:
        if action is None:
            return True
        try:
            take(action)
        except REPORTED as error:
            gesture.throw(error)  # so that a script can add its line number
    return False


def key_change(spelling: str, position: str | None, down: bool) -> Key:
    key = key_named(spelling)
    return Key(key, position_named(position) if position else us_position(key), down)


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


def wait_for(machine: "Machine", text: str, frames: int = PATIENCE) -> Gesture:
    if not isinstance(text, str):
        raise InputError(f"What is waited for must be a string, not {text!r:.40}.")
    waited, frames = 0, frame_count(frames)
    while not shows(machine, text):
        if waited >= frames or machine.finished:
            when = "before the end" if machine.finished else f"in {frames} frames"
            raise ScreenError(f"{text!r} did not appear {when}. The screen:\n{machine.text()}")
        waited += 1
        yield None


def shows(machine: "Machine", text: str) -> bool:
    """Whether `text` is on the screen, in any letter case and with gaps of any width."""
    screen = machine.text()
    unwrapped = screen.replace("\n", "")
    return _plain(text) in _plain(screen) or _plain(text) in _plain(unwrapped)


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())

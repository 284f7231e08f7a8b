"""What can be given to a machine. Every input from a player knows its device.

A device is the keyboard (with the mouse or a touch screen), a gamepad ("pad1", "pad2", ...) or,
under any other name, a remote device such as a phone.
"""

import re
from pathlib import Path
from typing import NamedTuple

from engine.errors import InputError
from engine.keys import commands
from engine.prompts import Action

KEYBOARD = "keyboard"
LEVELS = ("novice", "expert", "rival")

_PAD = re.compile(r"pad([1-9]\d*)")


def pad_number(device: str) -> int | None:
    found = _PAD.fullmatch(device)
    return int(found[1]) if found else None


def is_remote(device: str) -> bool:
    return device != KEYBOARD and pad_number(device) is None


class Key(NamedTuple):
    key: str
    """One printable character as typed, or one of `keys.KEY_NAMES`."""
    position: str
    """What a US keyboard has there, unshifted, or one of `keys.PAD_KEYS`."""
    down: bool
    device: str = KEYBOARD

    @classmethod
    def at(cls, key: str, place: str, down: bool) -> "Key":
        """From a place as scripts and settings spell it: "z", or "pad2-fire"."""
        device, _, control = place.partition("-")
        return cls(key, control, down, device) if pad_number(device) else cls(key, place, down)

    @property
    def place(self) -> str:
        return self.position if self.device == KEYBOARD else f"{self.device}-{self.position}"

    @property
    def is_modifier(self) -> bool:
        return self.key in ("shift", "ctrl", "alt")

    @property
    def character(self) -> str:
        """What it types, if anything."""
        return " " if self.key == "space" else self.key if len(self.key) == 1 else ""

    @property
    def names(self) -> list[str]:
        """All that a prompt may call it, the most telling first. A place comes after an @."""
        places = [f"@{self.place}", f"@{self.position}"]
        meanings = commands("space" if self.key == " " else self.key, self.position)
        return places if self.is_modifier else [*places, *meanings, "any"]


class Move(NamedTuple):
    x: int
    y: int


class Button(NamedTuple):
    down: bool


class Insert(NamedTuple):
    path: Path


class Unplugged(NamedTuple):
    """A gamepad has gone, so that another may stand in for it."""

    device: str


class Act(NamedTuple):
    """A seat's action. Scenes are sent these, and a device with no keys gives them directly."""

    seat: int | None
    action: Action
    device: str = KEYBOARD
    after: int | None = None
    """For an answer: milliseconds from when its giver saw the question, if the host timed it."""


class Guest(NamedTuple):
    """Someone at a party. Their seat is their place in the `Seating`."""

    name: str
    device: str = KEYBOARD
    level: str | None = None
    """One of `LEVELS` while the computer plays this seat."""
    face: int = 0
    team: int = 0
    playing: bool = True
    """False for someone who only looks on, or has left."""
    away: bool = False
    """Whether their phone is out of touch, so that others should not wait for them."""

    @classmethod
    def from_record(cls, record: object) -> "Guest":
        """From what `_asdict` gave, after it has been through a file."""
        kinds = {
            "name": str,
            "device": str,
            "face": int,
            "team": int,
            "playing": bool,
            "away": bool,
        }
        if isinstance(record, dict) and "name" in record and record.keys() <= set(cls._fields):
            guest = cls(**record)
            typed = all(type(getattr(guest, name)) is kind for name, kind in kinds.items())
            if typed and guest.level in (None, *LEVELS) and guest.team in (0, 1):
                return guest
        raise InputError(f"{record!r:.60} is no guest. A guest has {', '.join(cls._fields)}.")


class Seating(NamedTuple):
    """Who is at the party now. During a game the list only grows, so that seats stay put."""

    guests: tuple[Guest, ...]


class Begin(NamedTuple):
    """Go straight to play with the guests: `mode` is one of the game's own, or `RESUME`."""

    mode: str


RESUME = "resume"

Input = Key | Move | Button | Insert | Unplugged | Act | Seating | Begin

_REPEATING = frozenset(["left", "right", "up", "down", "backspace", "delete", "pageup", "pagedown"])


class HeldKeys:
    """The keys that are down, and the mouse's button."""

    def __init__(self) -> None:
        self._held: dict[object, Key | Button] = {}

    def note(self, change: Key | Button) -> bool:
        """Whether it was down already."""
        # A Shift key that is bound to Z's position is still another key than Z.
        switch = (change.place, change.is_modifier) if isinstance(change, Key) else None
        was_down = self._held.pop(switch, None) is not None
        if change.down:
            self._held[switch] = change
        return was_down

    def acts(self, change: Key) -> bool:
        """Whether a game should act on it. Nothing that chooses or buzzes repeats."""
        repeated = self.note(change)
        return change.down and (not repeated or change.key in _REPEATING)

    def passes(self, change: Key | Button) -> bool:
        """Whether a host should hand it on: a release counts only if its press did."""
        return self.note(change) or change.down

    def releases(self) -> list[Key | Button]:
        """What would let them all go."""
        return [change._replace(down=False) for change in self._held.values()]

"""The names of keys, and of the places where they lie."""

import difflib
import string

from retrodice.errors import InputError

KEY_NAMES = (
    *("return", "space", "escape", "backspace", "delete", "tab"),
    *("up", "down", "left", "right", "home", "end", "pageup", "pagedown", "insert"),
    *("shift", "ctrl", "alt"),
    *(f"f{number}" for number in range(1, 9)),
)

_OTHER_SPELLINGS = {
    " ": "space",
    "\n": "return",
    "\r": "return",
    "\t": "tab",
    "enter": "return",
    "esc": "escape",
    "del": "delete",
}

_UNSHIFTED = dict(zip('~!@#$%^&*()_+{}|:"<>?', "`1234567890-=[]\\;',./", strict=True))

MODIFIERS = {side + name: name for name in ("shift", "ctrl", "alt") for side in "lr"}

PAD_KEYS = {
    **{direction: direction for direction in ("up", "down", "left", "right")},
    "fire": "return",
    "back": "escape",
    "second": "space",
}
"""Each gamepad control, and the key that it presses."""

POSITIONS = frozenset(
    [
        *string.ascii_lowercase,
        *_UNSHIFTED.values(),
        *(name for name in KEY_NAMES if name not in MODIFIERS.values()),
        *MODIFIERS,
        *(f"f{number}" for number in range(9, 13)),
        *(f"kp{key}" for key in [*string.digits, *"/*-+.", "enter"]),
        *(f"pad{number}-{control}" for number in range(1, 5) for control in PAD_KEYS),
    ]
)


def key_named(spelling: str) -> str:
    """The key that a person means by "Enter", " " or "a"."""
    key = spelling.lower() if len(spelling) > 1 else spelling
    key = _OTHER_SPELLINGS.get(key, key)
    if key in KEY_NAMES or (len(key) == 1 and key.isprintable()):
        return key
    close = difflib.get_close_matches(key, KEY_NAMES, n=1)
    way_out = f"Did you mean {close[0]}?" if close else f"The names are {', '.join(KEY_NAMES)}."
    raise InputError(f"{spelling[:40]!r} is neither one character nor a key's name. {way_out}")


def us_position(key: str) -> str:
    """Where a US keyboard has `key`."""
    return _UNSHIFTED.get(key, key.lower())

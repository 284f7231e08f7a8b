"""The names of keys, and of the places where they lie."""

import re
import string

from engine.errors import InputError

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
    "spacebar": "space",
    "control": "ctrl",
}

_UNSHIFTED = dict(zip('~!@#$%^&*()_+{}|:"<>?', "`1234567890-=[]\\;',./", strict=True))

_RUSSIAN = dict(
    zip("йцукенгшщзхъфывапролджэячсмитьбю", "qwertyuiop[]asdfghjkl;'zxcvbnm,.", strict=True)
)
_GREEK = dict(zip("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm", strict=True))
_PLACES = _UNSHIFTED | _RUSSIAN | _GREEK | {"←": "`"}

MODIFIERS = {side + name: name for name in ("shift", "ctrl", "alt") for side in "lr"}

PAD_KEYS = {
    **{direction: direction for direction in ("up", "down", "left", "right")},
    "fire": "return",
    "back": "escape",
    "second": "space",
}
"""Each gamepad control, and the key that it presses."""

ELSEWHERE = "other"
"""The position of any key that a US keyboard lacks."""

_POSITIONS = frozenset(
    [
        ELSEWHERE,
        "pause",
        *string.ascii_lowercase,
        *_UNSHIFTED.values(),
        *(name for name in KEY_NAMES if name not in MODIFIERS.values()),
        *MODIFIERS,
        *(f"f{number}" for number in range(9, 13)),
        *(f"kp{key}" for key in [*string.digits, *"/*-+.", "enter"]),
        *(f"pad1-{control}" for control in PAD_KEYS),
    ]
)


DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def key_named(spelling: str) -> str:
    """The key that a person means by "Enter", " " or "a"."""
    if not isinstance(spelling, str):
        raise InputError(f'A key is a string, such as "1" or "return", not {spelling!r:.40}.')
    key = spelling.lower() if len(spelling) > 1 else spelling
    key = _OTHER_SPELLINGS.get(key, key)
    if key in KEY_NAMES or (len(key) == 1 and key.isprintable()):
        return key
    import difflib

    close = difflib.get_close_matches(key, KEY_NAMES, n=1)
    way_out = f"Did you mean {close[0]}?" if close else f"The names are {', '.join(KEY_NAMES)}."
    raise InputError(f"{spelling[:40]!r} is neither one character nor a key's name. {way_out}")


def position_named(spelling: str) -> str:
    """The physical key that a person means by "Z", ">" or "Enter"."""
    name = us_position(str(spelling))
    name = _OTHER_SPELLINGS.get(name, name)
    name = f"l{name}" if name in MODIFIERS.values() else name
    if re.sub(r"^pad[1-9]\d?-", "pad1-", name) not in _POSITIONS:
        raise InputError(
            f"{spelling!r:.40} is no key of a US keyboard. "
            'Write positions like "q", ";", "lshift", "kp0", "f5" or "pad1-fire".'
        )
    return name


def us_position(key: str) -> str:
    """Where a US keyboard has `key`, or the key that types it in Russian, in Greek or on a C64."""
    return _PLACES.get(key.lower(), key.lower())


def commands(key: str, position: str) -> list[str]:
    """What a key may stand for. An AZERTY keyboard's digits count without Shift too."""
    name = in_latin(key.lower(), position)
    unshifted = position.isdigit() and len(name) == 1 and not name.isdigit()
    return [name, position] if unshifted else [name]


def in_latin(key: str, position: str) -> str:
    """What a key means as a command: in another alphabet, what a US keyboard has in its place."""
    other_alphabet = "\u0370" <= key < "\u1e00" or key >= "\u3000"
    return position if other_alphabet and len(position) == 1 else key

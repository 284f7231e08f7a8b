"""Which of the C64's keys a host's key stands for. Keys go by character, not by position."""

from typing import NamedTuple

# A row for each line of port A, a column for each line of port B.
_MATRIX = """
    DEL  RETURN  RIGHT  F7    F1      F3  F5  DOWN
    3    w       a      4     z       s   e   SHIFT
    5    r       d      6     c       f   t   x
    7    y       g      8     b       h   u   v
    9    i       j      0     m       k   o   n
    +    p       l      -     .       :   @   ,
    £    *       ;      HOME  RSHIFT  =   ↑   /
    1    ←       CTRL   2     SPACE   C=  q   STOP
"""
_NUMBERS = {name: number for number, name in enumerate(_MATRIX.split())}

SHIFT, COMMODORE = _NUMBERS["SHIFT"], _NUMBERS["C="]
MODIFIERS = {SHIFT, COMMODORE, _NUMBERS["CTRL"]}


class Stroke(NamedTuple):
    key: int
    """Eight times the line of port A, plus the line of port B."""
    shifted: bool | None
    """None where the host's own shift key decides."""
    capital: bool = False
    commodore: bool = False


def _strokes() -> dict[str, Stroke]:
    plain = {name: name for name in _NUMBERS if len(name) == 1}
    plain |= {"\\": "£", "^": "↑", "`": "←"}
    shifted = dict(zip("!\"#$%&'()[]<>?π|", "123456789:;,./↑-", strict=True))
    shifted |= {"left": "RIGHT", "up": "DOWN", "insert": "DEL", "end": "HOME"}
    shifted |= {"f2": "F1", "f4": "F3", "f6": "F5", "f8": "F7"}
    named = ("return", "space", "right", "down", "home", "shift", "ctrl", "f1", "f3", "f5", "f7")
    either = {name: name.upper() for name in named}
    either |= {" ": "SPACE", "backspace": "DEL", "delete": "DEL", "escape": "STOP"}
    either |= {"tab": "CTRL", "alt": "C="}

    strokes = {
        key: Stroke(_NUMBERS[name], shift)
        for keys, shift in ((plain, False), (shifted, True), (either, None))
        for key, name in keys.items()
    }
    for letter in filter(str.isalpha, plain):
        strokes[letter.upper()] = Stroke(_NUMBERS[letter], True, capital=True)
    strokes["_"] = Stroke(_NUMBERS["@"], False, commodore=True)  # a low line, as cc65 has it
    return strokes


STROKES = _strokes()

RESTORE_KEY = "pageup"
SWAP_PORTS_KEY = "pagedown"
ALT_GR = "ralt"
"""Many layouts need it to type @ or [, so it is not the Commodore key."""

_UP, _DOWN, _LEFT, _RIGHT, _FIRE = (1 << bit for bit in range(5))
_PAD = {"up": _UP, "down": _DOWN, "left": _LEFT, "right": _RIGHT, "fire": _FIRE}
_KEYPAD = {
    "7": _UP | _LEFT,
    "8": _UP,
    "9": _UP | _RIGHT,
    "4": _LEFT,
    "5": _FIRE,
    "6": _RIGHT,
    "1": _DOWN | _LEFT,
    "2": _DOWN,
    "3": _DOWN | _RIGHT,
    "0": _FIRE,
}

JOYSTICKS = {
    f"{prefix}{name}": (stick, switches)
    for prefix, stick, controls in (("kp", 0, _KEYPAD), ("pad1-", 0, _PAD), ("pad2-", 1, _PAD))
    for name, switches in controls.items()
}
"""By a key's position: which stick, and the switches that it closes. Stick 0 is in port 2."""

HELP = (
    ("Esc", "RUN/STOP"),
    ("Page Up", "RESTORE"),
    ("Tab, Ctrl", "CTRL"),
    ("Left Alt", "Commodore key"),
    ("Home, End", "HOME, CLR"),
    ("Ins, Del", "INST, DEL"),
    ("\\ ^ `", "Pound, up and left arrow"),
    ("Keypad 1-9", "Joystick"),
    ("Keypad 0, 5", "Fire"),
    ("Page Down", "Swap joystick ports"),
)

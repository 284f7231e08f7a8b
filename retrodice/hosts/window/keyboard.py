"""SDL's key events as a key (what was typed) and a position (where it lies)."""

import string

from engine.input import Key
from engine.keys import ELSEWHERE, KEY_NAMES, MODIFIERS
from retrodice.hosts.sdl import pygame
from retrodice.storage.bindings import HOST_KEYS

_NO_CHARACTER = 1 << 30
_ACCENTS = "^´`¨~¸"

# SDL's scancodes are the USB keyboard's usage numbers, and come in runs.
_RUNS = {
    4: [*string.ascii_lowercase, *"1234567890", "return", "escape", "backspace", "tab", "space"],
    45: [*"-=[]\\\\;'`,./"],
    58: [f"f{number}" for number in range(1, 13)],
    73: ["insert", "home", "pageup", "delete", "end", "pagedown", "right", "left", "down", "up"],
    84: [f"kp{key}" for key in [*"/*-+", "enter", *"1234567890."]],
    224: ["lctrl", "lshift", "lalt"],
    228: ["rctrl", "rshift", "ralt"],
}
_POSITIONS = {
    first + step: name for first, names in _RUNS.items() for step, name in enumerate(names)
}
_NAMED_BY_CODE = {
    pygame.K_ESCAPE: "escape",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_RETURN: "return",
    pygame.K_KP_ENTER: "return",
}


class Keyboard:
    def __init__(self) -> None:
        self._held: dict[int, Key] = {}

    def press(self, event: pygame.event.Event) -> Key | None:
        position = _POSITIONS.get(event.scancode, ELSEWHERE)
        key = _key(event, position)
        if key is None:
            return None
        # A repeat is the same key again, even if Shift has changed meanwhile.
        return self._held.setdefault(event.scancode, Key(key, position, down=True))

    def release(self, event: pygame.event.Event) -> Key | None:
        held = self._held.pop(event.scancode, None)
        return held._replace(down=False) if held else None


def _key(event: pygame.event.Event, position: str) -> str | None:
    if position == "return" and event.mod & pygame.KMOD_ALT:
        return HOST_KEYS["full_screen"]
    if event.key in _NAMED_BY_CODE:
        return _NAMED_BY_CODE[event.key]
    if position in KEY_NAMES or position in HOST_KEYS.values():
        return position
    if position in MODIFIERS:
        return MODIFIERS[position]
    if _is_dead(event) and position != "`":  # there the games go by the place alone
        return "shift"  # it only changes the next letter, and must type nothing into a name
    # With Ctrl held nothing is typed, so fall back on the key's cap.
    cap = chr(event.key) if 0 < event.key < 0x10000 else ""
    for character in (event.unicode, cap, position.removeprefix("kp")):
        if len(character) == 1 and character.isprintable() and character != " ":
            return str(character)
    return None


def _is_dead(event: pygame.event.Event) -> bool:
    return not event.unicode and event.key in (_NO_CHARACTER, *map(ord, _ACCENTS))

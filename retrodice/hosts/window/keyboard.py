"""SDL's key events as a key (what was typed) and a position (where it lies)."""

import string

from retrodice.actions import Key
from retrodice.hosts.sdl import pygame
from retrodice.keys import KEY_NAMES, MODIFIERS

_HOST_KEYS = ("f9", "f10", "f11", "f12")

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
        position = _POSITIONS.get(event.scancode, "other")
        key = _key(event, position)
        if key is None or (event.scancode in self._held and key in _HOST_KEYS):
            return None
        # A repeat is the same key again, even if Shift has changed meanwhile.
        return self._held.setdefault(event.scancode, Key(key, position, down=True))

    def release(self, event: pygame.event.Event) -> Key | None:
        held = self._held.pop(event.scancode, None)
        return held._replace(down=False) if held else None


def _key(event: pygame.event.Event, position: str) -> str | None:
    if event.key in _NAMED_BY_CODE:
        return (
            "f11"
            if position == "return" and event.mod & pygame.KMOD_ALT
            else _NAMED_BY_CODE[event.key]
        )
    if position in KEY_NAMES or position in _HOST_KEYS:
        return position
    if position in MODIFIERS:
        return MODIFIERS[position]
    # With Ctrl held or on a dead key nothing is typed, so fall back on the key's cap.
    cap = chr(event.key) if 0 < event.key < 0x10000 else ""
    for character in (event.unicode, cap, position.removeprefix("kp")):
        if len(character) == 1 and character.isprintable() and character != " ":
            return str(character)
    return None

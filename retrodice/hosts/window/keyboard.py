"""SDL's key events as a key (what was typed) and a position (where it lies)."""

import string
from collections.abc import Iterator

from engine.input import Key
from engine.keys import ELSEWHERE, KEY_NAMES, MODIFIERS, us_position
from retrodice.hosts.sdl import pygame
from retrodice.storage.bindings import HOST_KEYS

# SDL's scancodes are the USB keyboard's usage numbers, and come in runs.
_RUNS = {
    4: [*string.ascii_lowercase, *"1234567890", "return", "escape", "backspace", "tab", "space"],
    45: [*"-=[]\\\\;'`,./"],
    58: [f"f{number}" for number in range(1, 13)],
    72: ["pause"],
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
    """While text is wanted, characters come from TEXTINPUT alone: a key event's own `unicode` is
    filled in even for a dead key or Cmd-C. Otherwise text input is off, or an input method would
    swallow the buzzers, and a key is what its cap says.
    """

    def __init__(self) -> None:
        self._held: dict[int, Key] = {}
        self._typing = self._chords = False
        self._awaiting_text: pygame.event.Event | None = None

    def want_text(self, wanted: bool, chords: bool = False) -> None:
        if wanted != self._typing:
            (pygame.key.start_text_input if wanted else pygame.key.stop_text_input)()
        self._typing, self._chords = wanted, chords

    def translate(self, event: pygame.event.Event) -> Iterator[Key]:
        """Give every event in turn, and call `settle` after the last."""
        if event.type == pygame.TEXTINPUT and self._typing:
            yield from self._type(event.text)
        elif event.type != pygame.TEXTEDITING:
            yield from self.settle()
        if event.type == pygame.KEYUP and (held := self._held.pop(event.scancode, None)):
            yield held._replace(down=False)
        elif event.type == pygame.KEYDOWN:
            # A repeat is the same key again, even if Shift has changed meanwhile.
            if event.scancode in self._held:
                yield self._held[event.scancode]
            elif (name := _name(event)) and name != "space":
                yield self._press(event, name)
            elif self._typing:
                self._awaiting_text = event
            elif key := name or _cap(event):
                yield self._press(event, key)

    def settle(self) -> Iterator[Key]:
        """No text came for the last key. Most such keys then do nothing."""
        event, self._awaiting_text = self._awaiting_text, None
        if event:
            position = _position(event)
            by_place = position in ("`", "space") or position.startswith("kp")
            chord = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_LALT) and self._chords
            if (by_place or chord) and (key := _name(event) or _cap(event)):
                yield self._press(event, key)

    def _type(self, text: str) -> Iterator[Key]:
        for character in filter(str.isprintable, text):
            key = "space" if character == " " else character
            event, self._awaiting_text = self._awaiting_text, None
            if event:
                yield self._press(event, key)
            elif all(key.lower() != held.key.lower() for held in self._held.values()):
                # From an input method, and not the system's repeat of a key that is down.
                yield from (Key(key, us_position(key), down) for down in (True, False))

    def _press(self, event: pygame.event.Event, key: str) -> Key:
        return self._held.setdefault(event.scancode, Key(key, _position(event), down=True))


def _position(event: pygame.event.Event) -> str:
    return str(_POSITIONS.get(event.scancode, ELSEWHERE))


def _name(event: pygame.event.Event) -> str | None:
    position = _position(event)
    if position == "return" and event.mod & pygame.KMOD_ALT:
        return HOST_KEYS["full_screen"]
    if position == HOST_KEYS["screenshot"] and event.mod & pygame.KMOD_SHIFT:
        return HOST_KEYS["film"]
    if event.key in _NAMED_BY_CODE:
        return _NAMED_BY_CODE[event.key]
    if position in KEY_NAMES or position in HOST_KEYS.values():
        return position
    return MODIFIERS.get(position)


def _cap(event: pygame.event.Event) -> str | None:
    """What is written on the key. Those with Cmd or the Windows key are the system's."""
    cap = chr(event.key) if 32 < event.key < 0x10000 else _position(event).removeprefix("kp")
    if event.mod & pygame.KMOD_GUI or len(cap) > 1 or not cap.isprintable():
        return None
    capital = event.mod & (pygame.KMOD_SHIFT | pygame.KMOD_CAPS) and len(cap.upper()) == 1
    return cap.upper() if capital else cap

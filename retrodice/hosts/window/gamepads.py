"""Gamepads as keys. Each has a number of its own, so that two can be buzzers."""

import contextlib
import itertools
from collections.abc import Sequence
from typing import Any

from engine.input import Key, Unplugged
from engine.keys import PAD_KEYS
from retrodice.hosts.sdl import pygame

from pygame._sdl2 import controller  # isort: skip

_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "fire",
    pygame.CONTROLLER_BUTTON_START: "back",
    pygame.CONTROLLER_BUTTON_BACK: "back",
    pygame.CONTROLLER_BUTTON_B: "second",
    pygame.CONTROLLER_BUTTON_X: "second",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "fire",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "fire",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
}
# For a joystick that SDL has no layout for, such as an arcade stick or a quiz buzzer.
_PLAIN_BUTTONS = {0: "fire", 1: "second", 2: "back"}
_AXES = {0: ("left", "right"), 1: ("up", "down")}
_PUSHED, _LET_GO = 0.6, 0.4  # apart, so that a stick held near the line does not chatter
_AXIS_RANGE = 32767
_DIRECTIONS = ("up", "down", "left", "right")
_FIRST_REPEAT, _NEXT_REPEAT = 0.4, 0.1  # seconds


class Gamepads:
    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}
        self._devices: dict[int, Any] = {}
        self._with_layout: set[int] = set()
        self._held: set[tuple[int, str, str]] = set()
        self._repeating: dict[int, tuple[Key, float | None]] = {}

    def start(self) -> None:
        with contextlib.suppress(pygame.error):
            pygame.joystick.init()
            controller.init()
            # SDL announces a pad only once, which may have been to an earlier window.
            for index in range(pygame.joystick.get_count()):
                self._plug_in(index)

    def stop(self) -> None:
        self._devices.clear()
        controller.quit()

    def repeats(self, now: float) -> list[Key]:
        """Each pad's held direction, again as on a keyboard: names are spelled with it."""
        again = []
        for pad, (key, due) in self._repeating.items():
            if due is None:
                self._repeating[pad] = key, now + _FIRST_REPEAT
            elif now >= due:
                self._repeating[pad] = key, now + _NEXT_REPEAT
                again.append(key)
        return again

    def translate(self, event: pygame.event.Event) -> Sequence[Key | Unplugged]:
        if event.type == pygame.JOYDEVICEADDED:
            self._plug_in(event.device_index)
        if not hasattr(event, "instance_id"):
            return []
        pad, plain = event.instance_id, event.instance_id not in self._with_layout
        match event.type:
            case pygame.JOYDEVICEREMOVED:
                return self._unplug(pad)
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP:
                down = event.type == pygame.CONTROLLERBUTTONDOWN
                return self._set(pad, "button", _BUTTONS.get(event.button), down)
            case pygame.CONTROLLERAXISMOTION:
                return self._lean(pad, "stick", event.axis, event.value / _AXIS_RANGE)
            case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP if plain:
                down = event.type == pygame.JOYBUTTONDOWN
                return self._set(pad, "button", _PLAIN_BUTTONS.get(event.button), down)
            case pygame.JOYAXISMOTION if plain:
                return self._lean(pad, "stick", event.axis, event.value)
            case pygame.JOYHATMOTION if plain:
                across, upward = event.value
                return self._lean(pad, "hat", 0, across) + self._lean(pad, "hat", 1, -upward)
        return []

    def _plug_in(self, index: int) -> None:
        try:
            joystick = pygame.joystick.Joystick(index)
            pad = joystick.get_instance_id()
            if pad in self._devices:
                return
            self._devices[pad] = [joystick]
            if controller.is_controller(index):
                self._devices[pad].append(controller.Controller(index))
                self._with_layout.add(pad)
        except pygame.error:
            return
        self._number(pad)

    def _unplug(self, pad: int) -> Sequence[Key | Unplugged]:
        held = sorted(entry for entry in self._held if entry[0] == pad)
        released = [key for entry in held for key in self._set(*entry, down=False)]
        self._devices.pop(pad, None)
        number = self._numbers.pop(pad, None)
        return [*released, Unplugged(f"pad{number}")] if number else []

    def _number(self, pad: int) -> int:
        free = next(number for number in itertools.count(1) if number not in self._numbers.values())
        return self._numbers.setdefault(pad, free)

    def _lean(self, pad: int, part: str, axis: int, value: float) -> list[Key]:
        changes = []
        for control, amount in zip(_AXES.get(axis, ()), (-value, value), strict=False):
            threshold = _LET_GO if (pad, part, control) in self._held else _PUSHED
            changes += self._set(pad, part, control, amount > threshold)
        return changes

    def _set(self, pad: int, part: str, control: str | None, down: bool) -> list[Key]:
        if control is None or ((pad, part, control) in self._held) == down:
            return []
        self._held ^= {(pad, part, control)}
        press = Key(PAD_KEYS[control], control, True, f"pad{self._number(pad)}")
        if down and control in _DIRECTIONS:
            self._repeating[pad] = press, None
        elif down or press in self._repeating.get(pad, ()):
            self._repeating.pop(pad, None)
        return [press._replace(down=down)]

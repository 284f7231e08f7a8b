"""Rebinding: what a physical key does, where the settings say so."""

from typing import Any

from engine.errors import InputError
from engine.input import Key
from engine.keys import KEY_NAMES, key_named, position_named, us_position

HOST_KEYS = {
    "key_list": "f9",
    "pixel_shape": "f10",
    "full_screen": "f11",
    "screenshot": "f12",
    "film": "shift-f12",
    "pause": "pause",
}
BUZZERS = {"buzzer1": "z", "buzzer2": "/"}
_MEANINGS = {
    "buzzer1": "Player 1 buzzes too",
    "buzzer2": "Player 2 buzzes too",
    **{action: f"As {key.upper()}" for action, key in HOST_KEYS.items()},
}


class Bindings:
    def __init__(self) -> None:
        self._actions: dict[str, str] = {}
        self._typed: set[str] = set()

    def bind(self, action: str, keys: Any) -> None:
        if action not in HOST_KEYS and action not in BUZZERS:
            try:
                action = key_named(action)
            except InputError:
                actions = ", ".join([*BUZZERS, *HOST_KEYS, *KEY_NAMES])
                raise InputError(
                    f"{action!r} under [keys] is neither one character nor one of {actions}."
                ) from None
        listed = keys if isinstance(keys, list) else [keys]
        try:
            self._actions |= {position_named(key): action for key in listed}
        except InputError as error:
            raise InputError(f"{action} under [keys]: {error}") from None

    def apply(self, change: Key, typing: bool = False) -> Key:
        """While `typing` a name, a letter is itself. It comes up as it went down."""
        action = self._actions.get(change.place)
        if action is None:
            return change
        if action in BUZZERS:
            # The character stays, so that a buzzer key still types in a name.
            return Key(change.key, BUZZERS[action], change.down)
        if change.down and typing and len(change.key) == 1 and change.key.isalpha():
            self._typed.add(change.place)
        if change.place in self._typed:
            if not change.down:
                self._typed.remove(change.place)
            return change
        key = HOST_KEYS.get(action, action)
        return Key(key, us_position(key), change.down)

    def listing(self) -> list[tuple[str, str]]:
        """A row of (keys, meaning) for each action that has been given keys."""
        return [
            (
                " ".join(key for key, bound in self._actions.items() if bound == action),
                _MEANINGS.get(action, f"As {action.capitalize()}"),
            )
            for action in dict.fromkeys(self._actions.values())
        ]

"""A page's messages as the engine's inputs. Nothing in them is trusted."""

from collections.abc import Callable

from engine.errors import InputError
from engine.input import Act, Button, Key, Move, Unplugged
from engine.keys import key_named, position_named
from engine.names import as_typed
from engine.prompts import TEXT, Action

_HOST_KEYS = ("f9", "f10", "f11", "f12")
_LONGEST_WORD = 64
_NUMBERS = range(4096)


def read_input(
    message: object, bind: Callable[[Key], Key] | None = None
) -> Key | Move | Button | Act | Unplugged:
    """What a screen page sent, once decoded from JSON. `bind` applies the user's key bindings."""
    match message:
        case {"type": "key", "key": str(key), "place": str(place), "down": bool(down)}:
            key = key if key in _HOST_KEYS else key_named(key)
            change = Key.at(key, position_named(place), down)
            return bind(change) if bind else change
        case {"type": "move", "x": x, "y": y} if _is_number(x) and _is_number(y):
            return Move(x, y)
        case {"type": "button", "down": bool(down)}:
            return Button(down)
        case {"type": "unplug", "pad": pad} if _is_number(pad) and pad > 0:
            return Unplugged(f"pad{pad}")
        case {"type": "act", "seat": seat} if seat is None or _is_number(seat):
            return Act(seat, read_action(message))
    raise InputError("The page sent something that is no key, mouse movement or action.")


def read_action(message: object) -> Action:
    """The action alone, for a device whose seat is not its own to say."""
    match message:
        case {"name": name, "value": str(text)} if name == TEXT:
            return Action(TEXT, as_typed(text[:_LONGEST_WORD]))
        case {"name": name, "value": value} if _is_word(name):
            if _is_number(value) or _is_word(value):
                return Action(name, value)
    raise InputError("The page sent an action that lacks a proper name or value.")


def _is_number(value: object) -> bool:
    return type(value) is int and abs(value) in _NUMBERS


def _is_word(value: object) -> bool:
    return isinstance(value, str) and len(value) <= _LONGEST_WORD and value.isprintable()

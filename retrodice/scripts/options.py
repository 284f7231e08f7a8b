"""The parts of a recipe that a script's header gives as `option NAME JSON`."""

from collections.abc import Callable
from typing import Any

from retrodice.errors import InputError
from retrodice.settings import check_game_setting


def _is_a(kind: type) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, kind)


def _list_of(fits: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, list) and all(map(fits, value))


def _is_score(value: Any) -> bool:
    fields = {"id": str, "name": str, "points": int, "coached": bool}
    return isinstance(value, dict) and all(
        isinstance(value.get(name), kind) for name, kind in fields.items()
    )


OPTIONS: dict[str, Callable[[Any], bool]] = {
    "demo": _is_a(bool),
    "coach": _is_a(bool),
    "lenient": _is_a(bool),
    "encoding": _is_a(str),
    "joker": lambda value: value in ("free", "forced"),
    "name": _is_a(str),
    "ntsc": _is_a(bool),
    "sitting": _is_a(str),
    "settings": _is_a(dict),
    "scores": _list_of(_is_score),
    "resume": _is_a(dict),
    "seen": _list_of(_is_a(str)),
}


def check_option(name: str, value: Any) -> None:
    if name not in OPTIONS:
        raise InputError(f"there is no option {name[:40]!r}. The options are {', '.join(OPTIONS)}.")
    if not OPTIONS[name](value):
        raise InputError(f"option {name} cannot have this value. See docs/scripts.md.")
    if name == "settings":
        for setting in value.items():
            check_game_setting(*setting)

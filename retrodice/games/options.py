"""What may be handed to a machine by `launch`, or by a script's `option NAME JSON`."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any

from retrodice.errors import InputError
from retrodice.games.recipe import Recipe
from retrodice.storage.settings import SWITCH, Rule, check_game_setting


def _is_a(*kinds: type) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, kinds)


def _list_of(fits: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: (
        isinstance(value, Sequence) and not isinstance(value, str | bytes) and all(map(fits, value))
    )


def _is_score(value: Any) -> bool:
    fields = {"id": str, "name": str, "points": int, "coached": bool}
    return isinstance(value, Mapping) and all(
        isinstance(value.get(name), kind) for name, kind in fields.items()
    )


_TEXT: Rule = _is_a(str), "a string"
_FILE: Rule = _is_a(str, os.PathLike), "a path"

RECORDED: dict[str, Rule] = {
    "demo": SWITCH,
    "coach": SWITCH,
    "lenient": SWITCH,
    "encoding": _TEXT,
    "joker": ((lambda value: value in ("free", "forced")), '"free" or "forced"'),
    "name": _TEXT,
    "ntsc": SWITCH,
    "sitting": _TEXT,
    "settings": (_is_a(Mapping), "a mapping of settings to values"),
    "scores": (_list_of(_is_score), 'a list of {"id", "name", "points", "coached"}'),
    "resume": (_is_a(Mapping), "a saved game, which is a mapping"),
    "seen": (_list_of(_is_a(str)), "a list of strings"),
}
_RULES: dict[str, Rule] = RECORDED | {
    "seed": (_is_a(Integral), "a whole number"),
    "disks": (_list_of(_FILE[0]), "a list of paths"),
    "arts": _FILE,
    "program": _FILE,
    "roms": _FILE,
    "write": SWITCH,
}

_OF_BOTH_GAMES = ("seed", "demo", "coach", "settings", "scores", "resume")
_TAKEN_BY = {
    "highrollers": (*_OF_BOTH_GAMES, "disks", "lenient", "encoding", "roms", "seen"),
    "dicey": (*_OF_BOTH_GAMES, "arts", "joker"),
    "run": ("seed", "program", "name", "roms", "ntsc", "write"),
}


def check_option(name: str, value: Any) -> None:
    fits, kind = _RULES[name]
    if not fits(value):
        raise InputError(f"{name} must be {kind}, not {value!r:.60}.")
    if name == "settings":
        for setting in value.items():
            check_game_setting(*setting)


def recipe_from(game: str, options: Mapping[str, Any]) -> Recipe:
    """The recipe for `launch`'s keywords. One that the game would ignore is a mistake."""
    if not isinstance(game, str) or game not in _TAKEN_BY:
        raise InputError(f"There is no game {game!r}. Choose from {', '.join(_TAKEN_BY)}.")
    given = {name: value for name, value in options.items() if not _is_unset(name, value)}
    if isinstance(disks := given.get("disks"), str | os.PathLike):
        given["disks"] = [disks]
    elif isinstance(disks, Iterable) and not isinstance(disks, bytes):
        given["disks"] = list(disks)
    for name, value in given.items():
        if name not in _TAKEN_BY[game]:
            raise InputError(f"{game!r} takes no {name}=. It takes {', '.join(_TAKEN_BY[game])}.")
        check_option(name, value)
    given.pop("write", None)  # the host's business, and no part of a recipe
    given |= {name: Path(given[name]) for name in ("arts", "program", "roms") if name in given}
    given |= {"seed": int(given.get("seed", 0)), "disks": tuple(map(Path, given.get("disks", ())))}
    return Recipe(game, **given)


def _is_unset(name: str, value: Any) -> bool:
    if isinstance(value, list | tuple | dict):
        return not value
    return value is None or value is False or (name == "joker" and value == "free")

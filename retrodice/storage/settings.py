"""The player's settings file. A bad entry is reported and the rest still count."""

import contextlib
import filecmp
import tomllib
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.events import Tell
from retrodice.atomic import write_file
from retrodice.errors import REPORTED, describe
from retrodice.files import read_text
from retrodice.storage.bindings import BUZZERS, Bindings
from retrodice.storage.folders import settings_path

VERSION = 1
_TEMPLATE = Path(__file__).with_name("settings.toml")

Rule = tuple[Callable[[Any], bool], str]


def one_of(*choices: str) -> Rule:
    return (lambda value: value in choices), " or ".join(f'"{choice}"' for choice in choices)


def _from_0_to(most: int) -> Rule:
    return (lambda value: type(value) in (int, float) and 0 <= value <= most), f"0 to {most}"


SWITCH: Rule = (lambda value: isinstance(value, bool)), "true or false"

_FOR_GAMES: dict[str, Rule] = {
    "volume": _from_0_to(100),
    "flashing": SWITCH,
    "answer_time": one_of("normal", "long", "unlimited"),
    "head_start": _from_0_to(10),
    "head_start_player": ((lambda value: type(value) is int and value in (1, 2)), "1 or 2"),
}
_FOR_HOSTS: dict[str, Rule] = {
    "full_screen": SWITCH,
    "true_shape": SWITCH,
    "pause_without_focus": SWITCH,
    "terminal_glyphs": one_of("auto", "all", "common", "ascii"),
}


def check_game_setting(name: str, value: Any) -> None:
    _check(_FOR_GAMES, name, value)


def _check(rules: dict[str, Rule], name: str, value: Any) -> None:
    if name not in rules:
        raise InputError(f"there is no setting {name!r}. The settings are {', '.join(rules)}.")
    fits, choices = rules[name]
    if not fits(value):
        raise InputError(f"{name} must be {choices}, not {value!r}.")


@dataclass
class Settings:
    volume: float = 80
    full_screen: bool = False
    true_shape: bool = False
    pause_without_focus: bool = True
    terminal_glyphs: str = "auto"
    for_games: dict[str, Any] = field(default_factory=dict)
    bindings: Bindings = field(default_factory=Bindings)


def load_settings(
    games: Collection[str], game: str | None, tell: Tell, buzzers: bool = False
) -> Settings:
    """Read the file, or leave a commented one to edit if there is none."""
    path = settings_path()
    settings = Settings()
    try:
        entries = _entries(path)
    except (ValueError, RecursionError) as error:
        tell(f"{path}: {error}. Until that is mended, the default settings are used.")
        return settings
    except REPORTED as error:
        tell(f"{describe(error)}. The default settings are used.")
        return settings

    def attempt(take: Callable[..., None], *arguments: Any) -> None:
        try:
            take(*arguments)
        except InputError as error:
            tell(f"{path}: {error} It is ignored.")

    for action, keys in _bindings_for(games, game, entries).items():
        if buzzers or action not in BUZZERS:
            attempt(settings.bindings.bind, action, keys)
    for name, value in entries.items():
        if name != "keys" or not isinstance(value, dict):
            attempt(_set, settings, name, value)
    return settings


def _entries(path: Path) -> dict[str, Any]:
    if not path.exists():
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_file(path, _TEMPLATE.read_bytes())
        return {}
    # The template sets nothing, and the decoder takes a tenth of a second to load.
    untouched = filecmp.cmp(path, _TEMPLATE, shallow=False)
    return {} if untouched else tomllib.loads(read_text(path))


def _bindings_for(
    games: Collection[str], game: str | None, entries: dict[str, Any]
) -> dict[str, Any]:
    """`[keys]`, overruled by the game's own `[keys.GAME]`."""
    keys = entries.get("keys")
    if not isinstance(keys, dict):
        return {}
    tables = {name for name in games if isinstance(keys.get(name), dict)}
    shared = {name: value for name, value in keys.items() if name not in tables}
    return shared | (keys[game] if game in tables else {})


def _set(settings: Settings, name: str, value: Any) -> None:
    if name == "version":
        if value != VERSION:
            raise InputError(f"this retrodice knows only version {VERSION} of the settings.")
        return
    _check(_FOR_GAMES | _FOR_HOSTS, name, value)
    if name in _FOR_GAMES:
        settings.for_games[name] = value
    if hasattr(settings, name):
        setattr(settings, name, value)

"""The player's settings file. A bad entry is reported and the rest still count."""

import contextlib
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.events import Tell
from engine.settings import LIVE, PLAIN, SETTINGS, Setting
from retrodice.atomic import write_file
from retrodice.errors import REPORTED, describe
from retrodice.export.look import MAX_SCALE, PALETTES, Look, load_palette
from retrodice.files import read_text
from retrodice.storage.bindings import BUZZERS, Bindings
from retrodice.storage.folders import settings_path

VERSION = 1
_LONGEST_TEMPLATE = 20_000
_TEMPLATE = Path(__file__).with_name("settings.toml")
_LOOK = ("scale", "palette", "scan_lines", "crt")


def _for_hosts(default: Any, *others: Any) -> Any:
    setting = Setting(default, (default, *others)) if others else Setting(default)
    return field(default=default, metadata={Setting: setting})


@dataclass
class Settings:
    full_screen: bool = _for_hosts(False)
    true_shape: bool = _for_hosts(False)
    scale: int = _for_hosts(*range(MAX_SCALE + 1))
    palette: str = _for_hosts(*PALETTES, "FILE.vpl")
    scan_lines: bool = _for_hosts(False)
    crt: bool = _for_hosts(False)
    pause_without_focus: bool = _for_hosts(True)
    terminal_glyphs: str = _for_hosts("auto", "all", "common", "ascii")
    colours: bytes | None = None
    """Those of `palette`, if one was set."""
    for_games: dict[str, Any] = field(default_factory=dict)
    bindings: Bindings = field(default_factory=Bindings)

    @property
    def look(self) -> Look:
        """`true_shape` is left to the window, where a key changes it."""
        return Look(self.scale or None, None, self.colours, self.scan_lines, self.crt)

    @property
    def volume(self) -> float:
        return float(self.for_games.get("volume", SETTINGS["volume"].default))


EVERY_SETTING = SETTINGS | {
    each.name: each.metadata[Setting] for each in fields(Settings) if each.metadata
}


def check_game_setting(name: str, value: Any) -> None:
    if name not in (PLAIN, LIVE):
        _check(SETTINGS, name, value)


def _check(known: dict[str, Setting], name: str, value: Any) -> None:
    if name not in known:
        raise InputError(f"there is no setting {name!r}. The settings are {', '.join(known)}.")
    if not known[name].fits(value):
        raise InputError(f"{name} must be {known[name].choices}, not {value!r}.")


def load_settings(
    games: Collection[str],
    game: str | None,
    tell: Tell,
    buzzers: bool = False,
    only: Collection[str] = (),
) -> Settings:
    """Read the file, or leave a commented one to edit if there is none."""
    path = settings_path()
    settings = Settings()
    try:
        entries = {name: each for name, each in _entries(path).items() if name in only or not only}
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


def kept_look(tell: Tell) -> Look:
    """For commands that use no other setting, and leave no file to edit."""
    return load_settings((), None, tell, only=_LOOK).look if settings_path().exists() else Look()


def _entries(path: Path) -> dict[str, Any]:
    if not path.exists():
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_file(path, _TEMPLATE.read_bytes())
        return {}
    # No release's template sets anything, and the decoder takes a tenth of a second to load.
    is_small = path.is_file() and path.stat().st_size < _LONGEST_TEMPLATE
    if is_small and _uncommented(path) == _uncommented(_TEMPLATE):
        return {}
    import tomllib  # slow to load

    return tomllib.loads(read_text(path))


def _uncommented(path: Path) -> list[bytes]:
    return [line for line in path.read_bytes().splitlines() if line[:1] not in b"#"]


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
    if not (name == "palette" and isinstance(value, str) and value.lower().endswith(".vpl")):
        _check(EVERY_SETTING, name, value)
    if name == "palette":
        try:
            settings.colours = load_palette(value, settings_path().parent)
        except REPORTED as error:
            raise InputError(f"{describe(error)}.") from error
    if name in SETTINGS:
        settings.for_games[name] = value
    else:
        setattr(settings, name, value)

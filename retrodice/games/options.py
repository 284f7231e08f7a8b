"""How an option is declared: once, for the command line, `launch` and scripts alike."""

import dataclasses
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from numbers import Integral
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.settings import Setting
from retrodice.storage.settings import check_game_setting

Rule = tuple[Callable[[Any], bool], str]
"""A test of a value, and the words for what passes it."""


def is_a(*kinds: type) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, kinds)


def one_of(*choices: str) -> Rule:
    setting = Setting(choices[0], choices)
    return setting.fits, setting.choices


def list_of(fits: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: (
        isinstance(value, Sequence) and not isinstance(value, str | bytes) and all(map(fits, value))
    )


def _is_date(value: Any) -> bool:
    try:
        return bool(value == TODAY or date.fromisoformat(value).isoformat() == value)
    except (TypeError, ValueError):
        return False


TODAY = "today"
SWITCH: Rule = is_a(bool), "true or false"
TEXT: Rule = is_a(str), "a string"
_FILE: Rule = is_a(str, os.PathLike), "a path"


@dataclass(frozen=True)
class Option:
    default: Any
    rule: Rule
    help: str | None = None
    """Given for those that are flags of the game's command."""
    metavar: str | None = None
    argument: bool = False
    """Whether it is an argument of the game's command."""
    choices: Sequence[str] = ()
    role: str | None = None
    """For a file: what a recording's `file` line calls it."""
    recorded: bool = True
    """Whether a recording has an `option` line for it."""
    locate: Callable[[Any], Path] = Path
    """For a file: its path, from what was given."""
    bare: str | None = None
    """Its value when the flag comes with none."""

    @property
    def many(self) -> bool:
        return self.role is not None and self.default == ()

    def checked(self, name: str, value: Any) -> Any:
        if self.many and isinstance(value, str | os.PathLike):
            value = [value]
        elif self.many and isinstance(value, Iterable) and not isinstance(value, bytes):
            value = list(value)
        fits, kind = self.rule
        if not fits(value):
            raise InputError(f"{name} must be {kind}, not {value!r:.60}.")
        if self.role:
            return tuple(map(self.locate, value)) if self.many else self.locate(value)
        return int(value) if type(self.default) is int else value


def option(default: Any, rule: Rule, help: str | None = None, **rest: Any) -> Any:
    """A field of an options class."""
    declared = Option(default, rule, help, **rest)
    return dataclasses.field(default_factory=lambda: default, metadata={Option: declared})


def switch(help: str, **rest: Any) -> Any:
    return option(False, SWITCH, help, **rest)


def choice(choices: Sequence[str], help: str) -> Any:
    return option(choices[0], one_of(*choices), help, choices=choices)


def file(role: str, metavar: str, help: str | None = None) -> Any:
    """With no `help`, it is the command's argument."""
    return option(None, _FILE, help, metavar=metavar, argument=not help, role=role, recorded=False)


def rom_folder(help: str) -> Any:
    def locate(given: Any) -> Path:
        from c64 import roms  # loads numpy

        return roms.rom_folder(given)

    help += " The word vice finds VICE's."
    return option(None, _FILE, help, metavar="FOLDER", role="roms", recorded=False, locate=locate)


def files(role: str, metavar: str) -> Any:
    rule = list_of(_FILE[0]), "a list of paths"
    return option((), rule, metavar=metavar, argument=True, role=role, recorded=False)


def _is_score(value: Any) -> bool:
    fields = {"id": str, "name": str, "points": int, "coached": bool}
    return isinstance(value, Mapping) and all(
        isinstance(value.get(name), kind) for name, kind in fields.items()
    )


def _are_settings(value: Any) -> bool:
    for setting in value.items() if isinstance(value, Mapping) else ():
        check_game_setting(*setting)
    return isinstance(value, Mapping)


@dataclass(frozen=True)
class MachineOptions:
    seed: int = option(0, (is_a(Integral), "a whole number"), recorded=False)

    @classmethod
    def declared(cls) -> dict[str, Option]:
        return {field.name: field.metadata[Option] for field in dataclasses.fields(cls)}


@dataclass(frozen=True)
class GameOptions(MachineOptions):
    """What every game takes. Those with no flag are handed in from the settings and the store."""

    demo: bool = switch("Watch the computer play every seat.")
    coach: bool = switch("Show the best move and its odds.")
    sitting: str = option("", TEXT)
    settings: Mapping[str, Any] = option({}, (_are_settings, "a mapping of settings to values"))
    scores: Sequence[Mapping[str, Any]] = option(
        (), (list_of(_is_score), 'a list of {"id", "name", "points", "coached"}')
    )
    resume: Mapping[str, Any] | None = option(
        None, (is_a(Mapping), "a saved game, which is a mapping")
    )
    remembered: Mapping[str, Any] = option({}, (is_a(Mapping), "a mapping"))


@dataclass(frozen=True)
class DailyOptions(GameOptions):
    daily: str = option(
        "",
        (_is_date, "a date, as YYYY-MM-DD"),
        "Play today's game, or that date's. It is the same for everyone.",
        metavar="[YYYY-MM-DD]",
        bare=TODAY,
    )

    def __post_init__(self) -> None:
        if self.daily and self.demo:
            raise InputError("A demo would give the daily game away. Choose one or the other.")

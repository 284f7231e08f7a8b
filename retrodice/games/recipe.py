"""A game with its options. The same recipe and the same input give the same frames."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.errors import InputError
from retrodice.games.catalogue import every_option, spec_named
from retrodice.games.options import TODAY, GameOptions, MachineOptions
from retrodice.games.spec import GameSpec

if TYPE_CHECKING:
    from engine.context import Stored
    from engine.events import Tell
    from engine.machine import Machine


@dataclass(frozen=True)
class Recipe:
    spec: GameSpec
    options: MachineOptions

    @classmethod
    def of(cls, game: str, /, **given: Any) -> Recipe:
        """Options are checked, and one that this game would ignore is a mistake."""
        spec = spec_named(game)
        own, known, checked = spec.options.declared(), every_option(), {}
        for name, value in given.items():
            if name in known and _is_unset(value, known[name].default):
                continue
            if name not in own:
                raise InputError(f"{game!r} takes no {name}=. It takes {', '.join(own)}.")
            checked[name] = own[name].checked(name, value)
        return cls(spec, spec.options(**checked))

    @property
    def demo(self) -> bool:
        return isinstance(self.options, GameOptions) and self.options.demo

    @property
    def daily(self) -> str:
        return getattr(self.options, "daily", "")

    def dated(self) -> Recipe:
        """With this computer's date for today's, which a machine may not look up."""
        return self.with_options(daily=date.today().isoformat()) if self.daily == TODAY else self

    def given(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        declared = self.options.declared()
        return {
            name: value
            for name, value in vars(self.options).items()
            if not _is_unset(value, declared[name].default)
        }

    def files(self) -> Iterator[tuple[str, Path]]:
        """Each file that it reads, after its role."""
        given = self.given()
        for name, option in self.options.declared().items():
            if option.role and name in given:
                for path in given[name] if option.many else [given[name]]:
                    yield option.role, path

    def with_options(self, **changes: Any) -> Recipe:
        """Those that this game has no use for are left out."""
        own = {name: value for name, value in changes.items() if name in vars(self.options)}
        return Recipe(self.spec, dataclasses.replace(self.options, **own))

    def with_stored(self, stored: Stored) -> Recipe:
        return self.with_options(**vars(stored))

    def build(self, tell: Tell) -> Machine:
        return self.spec.build(self.options, tell)


def _is_unset(value: Any, default: Any) -> bool:
    if isinstance(value, list | tuple | dict):
        return not value
    return value is None or value is False or (type(value) is type(default) and value == default)

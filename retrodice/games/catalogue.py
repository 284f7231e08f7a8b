"""The games that there are."""

from collections.abc import Iterable

from engine.errors import InputError
from engine.events import Tell
from retrodice.games.dicey import DICEY
from retrodice.games.emulator import EMULATOR
from retrodice.games.highrollers import HIGH_ROLLERS
from retrodice.games.options import Option
from retrodice.games.spec import GameSpec
from retrodice.storage.settings import Settings, load_settings

GAMES = {spec.name: spec for spec in (HIGH_ROLLERS, DICEY, EMULATOR)}


def playable() -> list[GameSpec]:
    return [spec for spec in GAMES.values() if not spec.emulator]


def spec_named(name: str, among: Iterable[GameSpec] = GAMES.values()) -> GameSpec:
    games = {spec.name: spec for spec in among}
    if not isinstance(name, str) or name not in games:
        raise InputError(f"There is no game {name!r:.40}. Choose from {', '.join(games)}.")
    return games[name]


def settings_for(spec: GameSpec | None, tell: Tell) -> Settings:
    """The settings file as it applies to one game, or to none."""
    if spec is None:
        return load_settings(GAMES, None, tell)
    return load_settings(GAMES, spec.name, tell, spec.buzzers)


def every_option() -> dict[str, Option]:
    return {name: each for spec in GAMES.values() for name, each in spec.options.declared().items()}

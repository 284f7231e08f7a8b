"""What the saved games of both games share. docs/formats.md describes the format."""

import contextlib
import reprlib
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from rules.errors import RulesError, SavedGameError
from rules.players import Level, Player

VERSION = 2
"""The newest that can be read. A game is written in the oldest format that holds it."""
GAMES = ("highrollers", "dicey")

Record = dict[str, Any]

T = TypeVar("T")
Word = TypeVar("Word", bound=StrEnum)

_KINDS = {
    bool: "true or false",
    dict: "an object",
    int: "a whole number",
    list: "a list",
    str: "text",
}


class Fields:
    """One JSON object of a saved game. Whatever is read from it is checked."""

    def __init__(self, data: object) -> None:
        if not isinstance(data, Mapping):
            raise SavedGameError(f"expected an object, found {reprlib.repr(data)}")
        self._data = data

    def get(self, name: str, kind: type[T]) -> T:
        if name not in self._data:
            raise SavedGameError(f'"{name}" is missing')
        return _checked(self._data[name], kind, f'"{name}"')

    def optional(self, name: str, kind: type[T]) -> T | None:
        return None if self._data.get(name) is None else self.get(name, kind)

    def each(self, name: str, kind: type[T]) -> tuple[T, ...]:
        return tuple(_checked(item, kind, f'each of "{name}"') for item in self.get(name, list))

    def one_of(self, name: str, words: Sequence[str]) -> str:
        word = self.get(name, str).strip().lower()
        if word not in words:
            choices = ", ".join(words)
            raise SavedGameError(f'"{name}" must be one of {choices}, not {reprlib.repr(word)}')
        return word

    def member(self, name: str, kind: type[Word]) -> Word:
        return kind(self.one_of(name, list(kind)))


def _checked(value: object, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        raise SavedGameError(f"{what} must be {_KINDS[kind]}, not {reprlib.repr(value)}")
    return value


@contextlib.contextmanager
def reading(place: str) -> Iterator[None]:
    """Name `place` in any error from the block."""
    try:
        yield
    except RulesError as error:
        raise SavedGameError(f"{place}: {error}") from error


def game_of(record: object, games: Sequence[str] = GAMES) -> str:
    """Which game `record` saves, if this release can read it."""
    if not isinstance(record, dict) or "game" not in record:
        raise SavedGameError('not a saved game, which is a JSON object with a "game" in it')
    fields = Fields(record)
    version = fields.get("version", int)
    if version > VERSION:
        raise SavedGameError(
            f"saved in format {version}, and this release reads up to {VERSION}: upgrade retrodice"
        )
    if version < 1:
        raise SavedGameError(f"there is no format {version}")
    return fields.one_of("game", games)


class Header(NamedTuple):
    """The fields that every saved game has, apart from its moves."""

    id: str
    players: tuple[Player, ...]
    seed: int
    number: int
    coached: bool

    @classmethod
    def read(cls, record: object, game: str) -> "Header":
        if (found := game_of(record, GAMES if game in GAMES else [game])) != game:
            raise SavedGameError(f"this is a game of {found}, not of {game}")
        fields = Fields(record)
        players = []
        for seat, entry in enumerate(fields.get("players", list), 1):
            with reading(f"player {seat}"):
                players.append(_read_player(Fields(entry)))
        return cls(
            fields.get("id", str),
            tuple(players),
            fields.get("seed", int),
            fields.get("number", int),
            fields.get("coached", bool),
        )

    def write(self, game: str, *, finished: bool) -> Record:
        return {
            "game": game,
            "version": 2 if any(each.level is Level.RIVAL for each in self.players) else 1,
            "id": self.id,
            "finished": finished,
            "players": [
                {"name": player.name, "level": player.level and str(player.level)}
                for player in self.players
            ],
            "seed": self.seed,
            "number": self.number,
            "coached": self.coached,
        }


def _read_player(fields: Fields) -> Player:
    is_person = fields.optional("level", str) is None
    return Player(fields.get("name", str), None if is_person else fields.member("level", Level))

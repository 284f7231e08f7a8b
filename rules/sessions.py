"""What a game in play is in both games: its players, its dice and the log that is saved."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, Self, TypeVar

from rules.players import Player
from rules.records import Fields, Header, Record, reading
from rules.streams import Stream

M = TypeVar("M")


class BaseSession(ABC, Generic[M]):
    """Games with one `seed` get different dice by their `number`."""

    _game: str
    _read_move: Callable[[Fields], M]
    _write_move: Callable[[M], Record]

    def __init__(self, id: str, players: Sequence[Player], seed: int, number: int) -> None:
        self.id = id
        self.players = tuple(players)
        self.seed = seed
        self.number = number
        self.coached = False
        self.daily = ""
        """The date, if this is that day's game."""
        self.helps: tuple[str, ...] = ()
        """What made a daily game easier, apart from the coach."""
        self.moves: list[M] = []
        self._dice = Stream(seed, "dice", number)

    @classmethod
    def from_record(cls, record: object) -> Self:
        """Replay a saved game. Its dice go on from where they stopped."""
        header, fields = Header.read(record, cls._game), Fields(record)
        session = cls._begun(header, fields)
        session.coached = header.coached
        if daily := fields.optional("daily", str):
            session.daily, session.helps = daily, fields.each("helps", str)
        for count, entry in enumerate(fields.get("moves", list), 1):
            with reading(f"move {count}"):
                session.play(session._read_move(Fields(entry)))
        return session

    def record(self) -> Record:
        header = Header(self.id, self.players, self.seed, self.number, self.coached)
        moves = {"moves": [self._write_move(move) for move in self.moves]}
        own = self._own_fields()
        if self.daily:
            own |= {"version": 2, "daily": self.daily, "helps": list(self.helps)}
        return header.write(self._game, finished=self.finished) | own | moves

    def note_helps(self, helps: Iterable[str]) -> None:
        self.helps = tuple(dict.fromkeys([*self.helps, *helps]))

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @abstractmethod
    def play(self, move: M) -> None: ...

    @classmethod
    @abstractmethod
    def _begun(cls, header: Header, fields: Fields) -> Self:
        """A saved game as it stood before its first move."""

    @abstractmethod
    def _own_fields(self) -> Record: ...

    def _computer_stream(self, *seat: int) -> Stream:
        # One stream to a position, so that a resumed game plays on as it would have.
        return Stream(self.seed, "computer", self.number, *seat, self._position())

    def _position(self) -> int:
        return len(self.moves)

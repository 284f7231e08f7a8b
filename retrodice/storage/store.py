"""The player's scores, saved games, seen questions and remembered choices."""

import json
import os
import sqlite3
import time
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from engine.events import Asked, Ended, Progress, Record, Remember, Score, Tell
from retrodice.storage.database import Database, StoreError
from retrodice.storage.folders import store_path
from rules.daily import daily_id

_ROWS_AT_ONCE = 100
_SUMMARY_VERSION = 1
"""One of any other version is worked out afresh."""


@dataclass(frozen=True)
class Left:
    """A game that was passed over for another, and is not to be offered again."""

    id: str


Change = Progress | Ended | Left | Score | Asked | Remember


class SavedGame(NamedTuple):
    id: str
    time: float
    """Of its last move."""
    record: Record | None
    """None if it is not a JSON object."""


class Summary(NamedTuple):
    id: str
    time: float
    facts: Record
    """Empty if none are kept for the game as it now stands."""


class _Row(NamedTuple):
    """Where this program last read or wrote a game, and what stood there."""

    id: str
    text: str


class Store:
    def __init__(self, path: Path, tell: Tell) -> None:
        self.database = Database(path, tell)
        self._own_rows: dict[str, _Row] = {}
        self._summaries_refused = False

    @classmethod
    def open(cls, tell: Tell = warnings.warn) -> "Store":
        return cls(store_path(), tell)

    def scores(self, game: str, most: int = -1) -> list[Record]:
        """Best first, and the earlier of equals."""
        rows = self._read(
            "SELECT id, name, points, coached, time FROM scores WHERE game = ? "
            "AND typeof(points) = 'integer' AND time BETWEEN 0 AND 1e10 "
            "ORDER BY points DESC, time LIMIT ?",
            (game, most),
        )
        return [
            {"id": str(key), "name": str(name), "points": points, "coached": bool(coached)}
            | {"time": when}
            for key, name, points, coached, when in rows
        ]

    def seen(self) -> list[str]:
        return [str(key) for (key,) in self._read("SELECT question FROM seen ORDER BY time, rowid")]

    def remembered(self, game: str) -> dict[str, Any]:
        rows = self._read("SELECT key, value FROM remembered WHERE game = ?", (game,))
        return {str(key): value for key, text in rows if (value := _parsed(text)) is not None}

    def unfinished_game(self, game: str) -> Record | None:
        """The latest. This store takes it up, so that its next moves go to the same row."""
        where = "WHERE game = ? AND state = 'playing' AND id NOT LIKE ?"
        return self._take_up_first(self._ids(where, (game, daily_id(game, "%"))))

    def daily_game(self, game: str, date: str) -> Record | None:
        """The first try, however it was left. It is taken up likewise."""
        return self._take_up_first([daily_id(game, date)])

    def _take_up_first(self, ids: Sequence[str]) -> Record | None:
        for key, _, text in self._rows(ids):
            if isinstance(record := _parsed(text), dict):
                self._own_rows[str(record.get("id"))] = _Row(key, text)
                return record
        return None

    def take_up(self, record: Record) -> None:
        """As `unfinished_game` does, for a game that was kept elsewhere too."""
        key = str(record.get("id"))
        self._own_rows[key] = _Row(key, json.dumps(record))

    def has_parted(self, key: str) -> bool:
        """Whether this program's game had to take a new row, as another copy played it first."""
        return key in self._own_rows and self._own_rows[key].id != key

    def saved_ids(self) -> list[str]:
        """Latest first."""
        return self._ids()

    def unaided_ids(self, game: str, name: str, most: int) -> list[str]:
        """The latest games with no coach that may be `name`'s. None is parsed to find them."""
        rows = self._read(
            "SELECT id FROM saved_games WHERE game = ? AND record LIKE ? AND record NOT LIKE ? "
            "ORDER BY rowid DESC LIMIT ?",
            (game, f'%"name": {json.dumps(name)}%', '%"coached": true%', most),
        )
        return [key for (key,) in rows]

    def saved_games(self, ids: Sequence[str] | None = None) -> Iterator[SavedGame]:
        """Those with `ids`, or all, latest first. Only a few are in memory at a time."""
        for key, when, text in self._rows(self._ids() if ids is None else ids):
            record = _parsed(text)
            yield SavedGame(key, when, record if isinstance(record, dict) else None)

    def summaries(self, game: str = "", ids: Sequence[str] | None = None) -> list[Summary]:
        """One for each saved game, or for those of `game`, or for a few `ids`. Latest first."""
        where, values = ("WHERE game = ?", [game]) if game else ("", [])
        if ids is not None:
            where, values = f"WHERE saved.id IN ({', '.join('?' * len(ids))})", [*ids]
        rows = self._read(
            "SELECT saved.id, saved.time, facts FROM saved_games AS saved LEFT JOIN summaries ON "
            "(summaries.id, summaries.time, version) = (saved.id, saved.time, ?) "
            f"{where} ORDER BY saved.time DESC, saved.rowid DESC",
            [_SUMMARY_VERSION, *values],
        )
        return [
            Summary(key, when, facts if isinstance(facts := _parsed(text), dict) else {})
            for key, when, text in rows
            if isinstance(key, str)
        ]

    def keep_summaries(self, summaries: Sequence[Summary]) -> None:
        """A store that cannot be written only costs working them out again."""
        rows = [(key, when, _SUMMARY_VERSION, json.dumps(facts)) for key, when, facts in summaries]
        query = "INSERT OR REPLACE INTO summaries VALUES (?, ?, ?, ?)"
        try:
            if rows and not self._summaries_refused:
                self.database.transact(lambda db: db.executemany(query, rows), writing=True)
        except StoreError:
            self._summaries_refused = True

    def keep(self, game: str, changes: Iterable[Change]) -> None:
        """Store all of `changes` or none."""
        listed = list(changes)

        def write(db: sqlite3.Connection) -> dict[str, _Row]:
            own_rows = dict(self._own_rows)
            for change in listed:
                _write(db, game, change, own_rows)
            return own_rows

        self._own_rows = self.database.transact(write, writing=True)

    def _ids(self, where: str = "", values: Sequence[str] = ()) -> list[str]:
        query = f"SELECT id FROM saved_games {where} ORDER BY time DESC, rowid DESC"
        return [key for (key,) in self._read(query, values) if isinstance(key, str)]

    def _rows(self, ids: Sequence[str]) -> Iterator[tuple[str, float, str]]:
        for first in range(0, len(ids), _ROWS_AT_ONCE):
            some = ids[first : first + _ROWS_AT_ONCE]
            marks = ", ".join("?" * len(some))
            query = f"SELECT id, time, record FROM saved_games WHERE id IN ({marks})"
            rows = {row[0]: row for row in self._read(query, some)}
            yield from (rows[key] for key in some if key in rows)

    def _read(self, query: str, values: Sequence[Any] = ()) -> list[Any]:
        return self.database.transact(lambda db: db.execute(query, values).fetchall())


def _parsed(text: Any) -> Any:
    try:
        return json.loads(text)
    except (ValueError, TypeError, RecursionError):
        return None


def _write(db: sqlite3.Connection, game: str, change: Change, own_rows: dict[str, _Row]) -> None:
    match change:
        case Score(key, name, points, coached):
            # Two copies may resume one game and so share an id. The better result stands.
            db.execute(
                "INSERT OR REPLACE INTO scores SELECT ?, ?, ?, ?, ?, ? WHERE NOT EXISTS "
                "(SELECT * FROM scores WHERE game = ? AND id = ? AND points > ?)",
                (game, key, _storable(name), points, coached, time.time(), game, key, points),
            )
        case Progress(record) | Ended(record):
            state = "playing" if isinstance(change, Progress) else "ended"
            key = _row_for(db, record, state, own_rows.get(record["id"]))
            row = own_rows[record["id"]] = _Row(key, json.dumps(record | {"id": key}))
            db.execute(
                "INSERT OR REPLACE INTO saved_games VALUES (?, ?, ?, ?, ?)",
                (game, key, state, row.text, time.time()),
            )
        case Left(key) if key in own_rows:
            db.execute(
                "UPDATE saved_games SET state = 'left' "
                "WHERE id = ? AND record = ? AND state = 'playing'",
                own_rows.pop(key),
            )
        case Asked(question):
            db.execute("INSERT OR REPLACE INTO seen VALUES (?, ?)", (question, time.time()))
        case Remember(key, None):
            db.execute("DELETE FROM remembered WHERE game = ? AND key = ?", (game, key))
        case Remember(key, value):
            values = (game, key, json.dumps(value))
            db.execute("INSERT OR REPLACE INTO remembered VALUES (?, ?, ?)", values)


def _row_for(db: sqlite3.Connection, record: Record, state: str, own: _Row | None) -> str:
    """The game's own id, or a new one if that would wipe out what another copy has played."""
    key: str = own.id if own else record["id"]
    row = db.execute("SELECT state, record FROM saved_games WHERE id = ?", (key,)).fetchone()
    if row is None or (own and row[1] == own.text):
        return key
    stored = _parsed(row[1])
    if not isinstance(stored, dict):
        return key
    theirs, ours = stored.get("moves"), record.get("moves")
    goes_on = isinstance(theirs, list) and isinstance(ours, list) and ours[: len(theirs)] == theirs
    if goes_on and (row[0] != "ended" or state == "ended"):
        return key
    return f"{record['id']}-{os.urandom(2).hex()}"


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()

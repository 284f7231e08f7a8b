"""The player's scores, saved games and seen questions, in one SQLite file.

Every change is a transaction of its own on a fresh connection, so a killed program leaves a
whole store, and copies running side by side add to it in turn.
"""

import contextlib
import json
import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from retrodice.errors import InputError, describe
from retrodice.files import claim_unused
from retrodice.games.recipe import Tell
from retrodice.storage.folders import store_path

if TYPE_CHECKING:
    from retrodice.machine import Event

VERSION = 1

Record = dict[str, Any]
_Result = TypeVar("_Result")

_TABLES = {
    "scores": "CREATE TABLE scores (game, id, name, points, coached, time, PRIMARY KEY (game, id))",
    "saved_games": "CREATE TABLE saved_games (game, id PRIMARY KEY, state, record, time)",
    "seen": "CREATE TABLE seen (question PRIMARY KEY, time)",
}
LOCK_PATIENCE = 5.0
_NO_VERSION = 1000  # a number this high is damage, and no later release's


class StoreError(InputError):
    """The store cannot be read or written just now."""


class StoreBusyError(StoreError):
    """Another program is using the store."""


class _DamageError(Exception):
    pass


# A mangled schema ends up in SQLite's message, which Python then fails to decode.
_FAILURES = (sqlite3.Error, UnicodeDecodeError, _DamageError)


class Store:
    def __init__(self, path: Path, tell: Tell) -> None:
        self.path = path
        self._tell = tell
        self._checked = False
        self.patience = LOCK_PATIENCE
        """Seconds to wait for another program to finish with the store."""

    @classmethod
    def open(cls, tell: Tell | None = None) -> "Store":
        from retrodice.console import warn

        return cls(store_path(), tell or warn)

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
        return [str(key) for (key,) in self._read("SELECT question FROM seen ORDER BY time")]

    def unfinished_game(self, game: str) -> Record | None:
        rows = self._read(
            "SELECT record FROM saved_games WHERE game = ? AND state = 'playing' "
            "ORDER BY time DESC",
            (game,),
        )
        return next(filter(None, (_parsed(text) for (text,) in rows)), None)

    def saved_games(self) -> list[tuple[float, Record]]:
        """Each game with the time of its last move, latest first."""
        rows = self._read("SELECT time, record FROM saved_games ORDER BY time DESC")
        return [(when, record) for when, text in rows if (record := _parsed(text))]

    def keep(self, game: str, events: Iterable["Event"]) -> None:
        """Store all of `events` or none. ("left", {"id"}) stops a game from being offered."""
        kept = list(events)

        def write(db: sqlite3.Connection) -> None:
            for kind, data in kept:
                _write_event(db, game, kind, data)

        self._transact(write, writing=True)

    def _read(self, query: str, values: Sequence[Any] = ()) -> list[Any]:
        def read(db: sqlite3.Connection) -> list[Any]:
            return db.execute(query, values).fetchall()

        return self._transact(read, writing=False) or []

    def _transact(
        self, work: Callable[[sqlite3.Connection], _Result], writing: bool
    ) -> _Result | None:
        try:
            identity = self._identity()
            try:
                return self._attempt(work, writing)
            except _FAILURES as error:
                if not _is_damage(error):
                    raise
            # Another copy of the program may have replaced the damaged file already.
            if self._identity() == identity:
                self._set_aside()
            return self._attempt(work, writing)
        except OSError as error:
            raise StoreError(describe(error)) from error
        except _FAILURES as error:
            if _code(error) == sqlite3.SQLITE_BUSY:
                raise StoreBusyError(f"{self.path}: another program has locked it") from error
            raise StoreError(f"{self.path}: {error}") from error

    def _identity(self) -> int | None:
        return self.path.stat().st_ino if self.path.exists() else None

    def _attempt(
        self, work: Callable[[sqlite3.Connection], _Result], writing: bool
    ) -> _Result | None:
        if writing:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        elif not self.path.exists():
            return None
        with contextlib.closing(_connect(self.path, self.patience)) as db:
            db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            if not self._has_tables(db):
                if not writing:
                    return None
                for statement in _TABLES.values():
                    db.execute(statement)
                db.execute(f"PRAGMA user_version = {VERSION}")
            result = work(db)
            db.execute("COMMIT")
            return result

    def _has_tables(self, db: sqlite3.Connection) -> bool:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if VERSION < version < _NO_VERSION:
            raise StoreError(f"{self.path}: was written by a newer retrodice. Upgrade to use it")
        tables = {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL")}
        if not tables:
            return False
        if not tables >= set(_TABLES.values()):
            raise _DamageError("is not a retrodice store")
        if not self._checked and db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise _DamageError("is damaged")
        self._checked = True
        return True

    def _set_aside(self) -> None:
        aside = claim_unused(self.path.with_stem("store-damaged"))
        self.path.replace(aside)
        rescued = {table: _readable_rows(aside, table) for table in _TABLES}

        def restore(db: sqlite3.Connection) -> None:
            for table, rows in rescued.items():
                for row in rows:
                    marks = ", ".join("?" * len(row))
                    with contextlib.suppress(sqlite3.OperationalError):
                        db.execute(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", row)

        self._tell(
            f"{self.path} is damaged. It is kept as {aside.name}, and a new store starts with "
            f"the {len(rescued['scores'])} scores that could be read."
        )
        self._attempt(restore, writing=True)


def _connect(path: Path, patience: float = LOCK_PATIENCE) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=patience, isolation_level=None)
    db.text_factory = lambda text: text.decode(errors="replace")
    return db


def _is_damage(error: Exception) -> bool:
    # Our statements are fixed, so a plain SQLITE_ERROR means a mangled schema.
    damage = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
    return not isinstance(error, sqlite3.Error) or _code(error) in damage


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _readable_rows(path: Path, table: str) -> list[Any]:
    rows: list[Any] = []
    with contextlib.suppress(*_FAILURES), contextlib.closing(_connect(path)) as db:
        db.execute("PRAGMA writable_schema = ON")  # lets SQLite read a file that is cut short
        rows.extend(db.execute(f"SELECT * FROM {table}"))
    return rows


def _parsed(text: Any) -> Record | None:
    try:
        record = json.loads(text)
    except (ValueError, TypeError):
        return None
    return record if isinstance(record, dict) else None


def _write_event(db: sqlite3.Connection, game: str, kind: str, data: Record) -> None:
    now = time.time()
    if kind == "score":
        # Two copies may resume one game and so share an id. The better result stands.
        db.execute(
            "INSERT INTO scores VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET "
            "name = excluded.name, points = excluded.points, coached = excluded.coached, "
            "time = excluded.time WHERE excluded.points >= points",
            (game, data["id"], data["name"], data["points"], data["coached"], now),
        )
    elif kind in ("progress", "ended"):
        state = "playing" if kind == "progress" else "ended"
        row = (game, data["id"], state, json.dumps(data), now)
        db.execute("INSERT OR REPLACE INTO saved_games VALUES (?, ?, ?, ?, ?)", row)
    elif kind == "left":
        db.execute(
            "UPDATE saved_games SET state = 'left' WHERE id = ? AND state = 'playing'",
            (data["id"],),
        )
    elif kind == "asked":
        db.execute("INSERT OR REPLACE INTO seen VALUES (?, ?)", (data["question"], now))

"""The SQLite file under the store: its tables, its transactions and its rescue from damage.

Every change is a transaction of its own on a fresh connection, so a killed program leaves a
whole file, and copies running side by side add to it in turn.
"""

import contextlib
import shutil
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from engine.errors import InputError
from engine.events import Tell
from engine.wording import counted
from retrodice.atomic import replacing
from retrodice.errors import describe
from retrodice.files import claim_unused, locked

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

VERSION = 1
LOCK_PATIENCE = 5.0
_NO_VERSION = 1000  # a number this high is damage, and no later release's

_TABLES = {
    "scores": "(game, id, name, points, coached, time, PRIMARY KEY (game, id))",
    "saved_games": "(game, id PRIMARY KEY, state, record, time)",
    "seen": "(question PRIMARY KEY, time)",
    "remembered": "(game, key, value, PRIMARY KEY (game, key))",
    "summaries": "(id PRIMARY KEY, time, version, facts)",
}
_ADDED_SINCE_1_0 = {"remembered", "summaries"}
"""Made at the first write. Release 1.0 passes over them, so the version stays."""


class StoreError(InputError):
    """The store cannot be read or written just now."""


class StoreBusyError(StoreError):
    """Another program is using the store."""


class _DamageError(Exception):
    pass


# A mangled schema ends up in SQLite's message, which Python then fails to decode.
_FAILURES = (sqlite3.Error, UnicodeDecodeError, _DamageError)


class Database:
    def __init__(self, path: Path, tell: Tell) -> None:
        self.path = path
        self.patience = LOCK_PATIENCE
        """Seconds to wait for another program to finish with the file."""
        self._tell = tell
        self._checked = False
        self._told_of_failed_rescue = False

    def transact(self, work: Work[T], writing: bool = False) -> T:
        """Do all of `work` or none. To a reader, a missing file is an empty one."""
        try:
            with contextlib.suppress(_DamageError):
                return self._attempt(work, writing)
            with locked(self.path):
                with contextlib.suppress(_DamageError):  # another copy may have just mended it
                    return self._attempt(work, writing)
                return self._rescue(work, writing)
        except (OSError, *_FAILURES) as error:
            busy = _code(error) == sqlite3.SQLITE_BUSY
            raise (StoreBusyError if busy else StoreError)(self._reason(error)) from error

    def _reason(self, error: Exception) -> str:
        if _code(error) == sqlite3.SQLITE_BUSY:
            return f"{self.path}: another program has locked it"
        return describe(error) if isinstance(error, OSError) else f"{self.path}: {error}"

    def _attempt(self, work: Work[T], writing: bool) -> T:
        if writing:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with _connect(
                self.path if writing or _exists(self.path) else None, self.patience
            ) as db:
                db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                _make_tables(db, self._missing_tables(db), lasting=writing)
                result = work(db)
                db.execute("COMMIT")
                return result
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if _is_damage(error):
                raise _DamageError("is damaged") from error
            raise

    def _missing_tables(self, db: sqlite3.Connection) -> set[str]:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if VERSION < version < _NO_VERSION:
            raise StoreError(f"{self.path}: was written by a newer retrodice. Upgrade to use it")
        found = dict(db.execute("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL"))
        missing = {name for name in _TABLES if found.get(name) != _definition(name)}
        if found and not missing <= _ADDED_SINCE_1_0 - found.keys():
            raise _DamageError("is not a retrodice store")
        if not self._checked and db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise _DamageError("is damaged")
        self._checked = True
        return missing

    def _rescue(self, work: Work[T], writing: bool) -> T:
        """The damaged file stays in its place until its successor is whole on the disk."""
        with _connect(None) as rescued:
            _copy_readable_rows(self.path, rescued)
            (scores,) = rescued.execute("SELECT count(*) FROM scores").fetchone()
            try:
                aside = self._put_in_place(rescued)
            except (OSError, sqlite3.Error) as error:
                if writing:
                    raise
                if not self._told_of_failed_rescue:
                    self._tell(
                        f"{self.path} is damaged, and cannot be mended yet ({error}). "
                        "What can be read of it is shown."
                    )
                self._told_of_failed_rescue = True
                return work(rescued)
        self._tell(
            f"{self.path} is damaged. It is kept as {aside.name}, and a new one starts with "
            f"the {counted(scores, 'score')} that could be read."
        )
        return self._attempt(work, writing)

    def _put_in_place(self, rescued: sqlite3.Connection) -> Path:
        aside = claim_unused(self.path.with_stem(f"{self.path.stem}-damaged"))
        try:
            with replacing(aside) as copy, self.path.open("rb") as damaged:
                shutil.copyfileobj(damaged, copy)
            with replacing(self.path) as draft, _connect(Path(draft.name)) as successor:
                successor.execute("PRAGMA journal_mode = OFF")
                rescued.backup(successor)
        except (OSError, sqlite3.Error):
            aside.unlink()
            raise
        return aside


def _exists(path: Path) -> bool:
    """Unlike `Path.exists`, this reports a loop of links."""
    try:
        return bool(path.stat())
    except (FileNotFoundError, NotADirectoryError):
        return False


def _connect(
    path: Path | None, patience: float = LOCK_PATIENCE
) -> contextlib.closing[sqlite3.Connection]:
    db = sqlite3.connect(path or ":memory:", timeout=patience, isolation_level=None)
    db.execute("PRAGMA temp_store = MEMORY")
    db.text_factory = lambda text: text.decode(errors="replace")
    return contextlib.closing(db)


def _definition(table: str, lasting: bool = True) -> str:
    return f"CREATE {'' if lasting else 'TEMP '}TABLE {table} {_TABLES[table]}"


def _make_tables(db: sqlite3.Connection, names: set[str], lasting: bool) -> None:
    for name in filter(names.__contains__, _TABLES):
        db.execute(_definition(name, lasting))
    if names and lasting:
        db.execute(f"PRAGMA user_version = {VERSION}")


def _copy_readable_rows(path: Path, rescued: sqlite3.Connection) -> None:
    _make_tables(rescued, set(_TABLES), lasting=True)
    for table in _TABLES:
        try:
            with _connect(path) as db:
                db.execute("PRAGMA writable_schema = ON")  # lets SQLite read a file cut short
                for row in db.execute(f"SELECT * FROM {table}"):
                    marks = ", ".join("?" * len(row))
                    rescued.execute(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", row)
        except _FAILURES as error:
            # A table may be mangled or missing. A lock or a failing disk is no reason to drop it.
            if not _is_damage(error) and _code(error) != sqlite3.SQLITE_ERROR:
                raise


def _is_damage(error: Exception) -> bool:
    """A plain SQLITE_ERROR is the fault of our SQL, but for this one about the file's header."""
    return (
        not isinstance(error, sqlite3.Error)
        or _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or str(error) == "unsupported file format"
    )


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF

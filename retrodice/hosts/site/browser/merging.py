"""Importing: what another store holds is added to ours, and nothing of ours is lost."""

import sqlite3
from pathlib import Path
from typing import Any

from engine.errors import InputError
from retrodice.storage.database import Database

_SQLITE = b"SQLite format 3\0"
_THEIRS_WINS = {
    "scores": ("game, id", "excluded.points > points"),
    "saved_games": ("id", "excluded.time > time AND state != 'ended'"),
    "seen": ("question", "excluded.time > time"),
    "remembered": ("game, key", "true"),
    "summaries": ("id", "false"),
}


def merge_stores(source: Path, target: Path) -> str:
    """Says what came of it."""
    refusal = InputError(f"{source}: holds no scores or games. Choose a file that Export saved.")
    if not source.read_bytes().startswith(_SQLITE):
        raise refusal
    told: list[str] = []

    def read(db: sqlite3.Connection) -> dict[str, list[Any]]:
        return {table: db.execute(f"SELECT * FROM {table}").fetchall() for table in _THEIRS_WINS}

    def write(db: sqlite3.Connection) -> None:
        for table, (key, wins) in _THEIRS_WINS.items():
            columns = [each[0] for each in db.execute(f"SELECT * FROM {table}").description]
            marks, theirs = ", ".join("?" * len(columns)), ", excluded.".join(columns)
            db.executemany(
                f"INSERT INTO {table} VALUES ({marks}) ON CONFLICT ({key}) "
                f"DO UPDATE SET ({', '.join(columns)}) = (excluded.{theirs}) WHERE {wins}",
                rows[table],
            )

    rows = Database(source, told.append).transact(read)
    if not any(rows.values()):
        raise refusal
    Database(target, lambda line: None).transact(write, writing=True)
    damage = " It is damaged, and this is what could be read." if told else ""
    counts = f"Scores: {len(rows['scores']):,}. Saved games: {len(rows['saved_games']):,}."
    return f"Imported {source}. {counts}{damage}"

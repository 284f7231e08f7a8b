"""Between a game and the store: what is handed in at the start, and kept as play goes on."""

import os
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from engine.context import Stored
from engine.events import Asked, CareerWanted, Ended, Event, Progress, Record, Remember, Score, Tell
from retrodice.storage.database import LOCK_PATIENCE, StoreBusyError, StoreError
from retrodice.storage.folders import store_path
from retrodice.storage.store import Change, Left, Store

_TABLE_LENGTH = 20

# Seconds. A locked store must not hold up play: a move can wait in memory, a score less well.
_PATIENCE_FOR_MOVES, _PATIENCE_FOR_SCORES, _PATIENCE_AT_START = 0.02, 0.5, 2.0
_BETWEEN_TRIES = 1.0


class Autosave:
    """A store that fails never stops play: `tell` says so once, and the changes wait."""

    def __init__(self, game: str, tell: Tell, path: Path | None = None) -> None:
        self._game = game
        self._tell = tell
        self._store = Store(path or store_path(), tell)
        self._current_game: str | None = None
        self._waiting: dict[tuple[type, str], Change] = {}
        self._complained = False
        self._failing_since: float | None = None
        self._last_try = 0.0
        self.attend: Callable[[Store, Sequence[Event]], None] = lambda store, events: None
        """Called once a game's end is stored, and when the game wants a record."""
        self.parted: Callable[[str], None] = lambda game_id: None
        """Called once for a game that another copy played first."""

    def load(self, daily: str = "") -> Stored:
        """With a date in `daily`, the game to resume is that day's."""
        store, sitting = self._store, time.strftime("%y%m%d-") + os.urandom(4).hex()
        store.database.patience = _PATIENCE_AT_START
        try:
            scores = store.scores(self._game, _TABLE_LENGTH)
            resume = (
                store.daily_game(self._game, daily) if daily else store.unfinished_game(self._game)
            )
            stored = Stored(
                scores,
                resume,
                store.seen(),
                store.remembered(self._game),
                sitting,
                int(time.time()),
            )
        except StoreError as error:
            self._complain(error)
            return Stored(sitting=sitting)
        self._current_game = str(resume.get("id")) if resume else None
        for score in scores:
            del score["time"]
        return stored

    def take_up(self, record: Record | None) -> None:
        """Go on from this game, or pass it over, and leave the store's latest alone."""
        self._current_game = str(record.get("id")) if record else None
        if record:
            self._store.take_up(record)

    def keep(self, events: Sequence[Event]) -> None:
        """Store what matters of a frame's `events`, and now and then retry what has failed."""
        kept = [each for each in events if isinstance(each, Change)]
        for event in kept:
            match event:
                case Progress(record) | Ended(record):
                    if self._current_game and self._current_game != record["id"]:
                        self._queue(self._current_game, Left(self._current_game))
                    self._current_game = record["id"]
                    self._queue(record["id"], event)
                case Score(key) | Asked(key) | Remember(key):
                    self._queue(key, event)
        if any(isinstance(event, Score) for event in kept):
            self._flush(_PATIENCE_FOR_SCORES)
        elif kept:
            self._flush(_PATIENCE_FOR_MOVES)
        elif self._waiting and time.monotonic() > self._last_try + _BETWEEN_TRIES:
            self._flush(0)
        if any(isinstance(each, Ended | CareerWanted) for each in events):
            try:
                self.attend(self._store, events)
            except StoreError as error:
                self._complain(error)

    def close(self) -> None:
        self._flush(LOCK_PATIENCE)
        for change in self._waiting.values():
            if isinstance(change, Score):
                self._tell(f"This score could not be saved: {change.name}, {change.points:,}.")

    def _queue(self, key: str, change: Change) -> None:
        self._waiting.pop((type(change), key), None)
        self._waiting[type(change), key] = change

    def _flush(self, patience: float) -> None:
        if not self._waiting:
            return
        self._store.database.patience, self._last_try = patience, time.monotonic()
        game_id = self._current_game or ""
        had_parted = self._store.has_parted(game_id)
        try:
            self._store.keep(self._game, self._waiting.values())
        except StoreError as error:
            self._failing_since = self._failing_since or self._last_try
            passing = time.monotonic() - self._failing_since < LOCK_PATIENCE
            if not (passing and isinstance(error, StoreBusyError)):
                self._complain(error)
        else:
            self._waiting.clear()
            self._failing_since = None
            if self._store.has_parted(game_id) and not had_parted:
                self.parted(game_id)

    def _complain(self, error: StoreError) -> None:
        if not self._complained:
            self._tell(
                f"Scores and games are not being saved: {error}. "
                "Set RETRODICE_HOME to keep them in another folder."
            )
        self._complained = True

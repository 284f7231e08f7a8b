"""Between a game and the store: what is handed in at the start, and kept as play goes on."""

import dataclasses
import os
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from retrodice.games.recipe import Recipe, Tell
from retrodice.storage.store import LOCK_PATIENCE, Store, StoreBusyError, StoreError

if TYPE_CHECKING:
    from retrodice.machine import Event

_KEPT = ("score", "progress", "ended", "asked")
_TABLE_LENGTH = 20

# Seconds. A locked store must not hold up play: a move can wait in memory, a score less well.
_PATIENCE_FOR_MOVES, _PATIENCE_FOR_SCORES, _PATIENCE_AT_START = 0.02, 0.5, 2.0
_BETWEEN_TRIES = 1.0


class Keeper:
    def __init__(self, game: str, tell: Tell) -> None:
        self._game = game
        self._tell = tell
        self._store = Store.open(tell)
        self._current_game: str | None = None
        self._waiting: dict[tuple[str, str], Event] = {}
        self._complained = False
        self._failing_since: float | None = None
        self._last_try = 0.0

    def hand_in(self, recipe: Recipe, unseen_first: bool) -> Recipe:
        sitting = time.strftime("%y%m%d-") + os.urandom(4).hex()
        recipe = dataclasses.replace(recipe, sitting=sitting)
        self._store.patience = _PATIENCE_AT_START
        try:
            scores = self._store.scores(self._game, _TABLE_LENGTH)
            resume = self._store.unfinished_game(self._game)
            seen = self._store.seen() if unseen_first and self._game == "highrollers" else []
        except StoreError as error:
            self._complain(error)
            return recipe
        if resume:
            self._current_game = resume.get("id")
        for score in scores:
            del score["time"]
        return dataclasses.replace(recipe, scores=scores, resume=resume, seen=seen)

    def keep(self, events: Sequence["Event"]) -> None:
        """Store what matters of a frame's `events`, and now and then retry what has failed."""
        kept = [(kind, data) for kind, data in events if kind in _KEPT]
        for kind, data in kept:
            if kind in ("progress", "ended") and data["id"] != self._current_game:
                if self._current_game:
                    self._queue("left", {"id": self._current_game})
                self._current_game = data["id"]
            self._queue(kind, data)
        if any(kind == "score" for kind, _ in kept):
            self._flush(_PATIENCE_FOR_SCORES)
        elif kept:
            self._flush(_PATIENCE_FOR_MOVES)
        elif self._waiting and time.monotonic() > self._last_try + _BETWEEN_TRIES:
            self._flush(0)

    def close(self) -> None:
        self._flush(LOCK_PATIENCE)
        for kind, data in self._waiting.values():
            if kind == "score":
                self._tell(f"This score could not be saved: {data['name']}, {data['points']:,}.")

    def _queue(self, kind: str, data: dict[str, object]) -> None:
        key = (kind, str(data.get("id") or data.get("question")))
        self._waiting.pop(key, None)
        self._waiting[key] = (kind, data)

    def _flush(self, patience: float) -> None:
        if not self._waiting:
            return
        self._store.patience, self._last_try = patience, time.monotonic()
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

    def _complain(self, error: StoreError) -> None:
        if not self._complained:
            self._tell(
                f"Scores and games are not being saved: {error}. "
                "Set RETRODICE_HOME to keep them in another folder."
            )
        self._complained = True

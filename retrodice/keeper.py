"""Between a game and the store: what is handed in at the start, and kept as play goes on."""

import dataclasses
import os
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from retrodice.recipe import Recipe, Tell
from retrodice.store import Store, StoreError

if TYPE_CHECKING:
    from retrodice.machine import Event

_KEPT = ("score", "progress", "ended", "asked")
_TABLE_LENGTH = 20


class Keeper:
    def __init__(self, game: str, tell: Tell) -> None:
        self._game = game
        self._tell = tell
        self._store = Store.open(tell)
        self._current_game: str | None = None
        self._waiting: dict[tuple[str, str], Event] = {}
        self._complained = False

    def hand_in(self, recipe: Recipe, unseen_first: bool) -> Recipe:
        sitting = time.strftime("%y%m%d-") + os.urandom(4).hex()
        recipe = dataclasses.replace(recipe, sitting=sitting)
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
        """Store what matters of `events`. What cannot be stored now is tried again later."""
        kept = [(kind, data) for kind, data in events if kind in _KEPT]
        for kind, data in kept:
            if kind in ("progress", "ended") and data["id"] != self._current_game:
                if self._current_game:
                    self._queue("left", {"id": self._current_game})
                self._current_game = data["id"]
            self._queue(kind, data)
        if kept:
            self._flush()

    def close(self) -> None:
        self._flush()
        for kind, data in self._waiting.values():
            if kind == "score":
                self._tell(f"This score could not be saved: {data['name']}, {data['points']:,}.")

    def _queue(self, kind: str, data: dict[str, object]) -> None:
        key = (kind, str(data.get("id") or data.get("question")))
        self._waiting.pop(key, None)
        self._waiting[key] = (kind, data)

    def _flush(self) -> None:
        if not self._waiting:
            return
        try:
            self._store.keep(self._game, self._waiting.values())
        except StoreError as error:
            self._complain(error)
        else:
            self._waiting.clear()

    def _complain(self, error: StoreError) -> None:
        if not self._complained:
            self._tell(
                f"Scores and games are not being saved: {error}. "
                "Set RETRODICE_HOME to keep them in another folder."
            )
        self._complained = True

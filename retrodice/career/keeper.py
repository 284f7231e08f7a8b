"""Hands a running game the record that it asks for, and sums up each game that ends."""

import contextlib
import json
import time
from collections.abc import Iterator, Sequence
from typing import Any

from numpy.typing import NDArray

from engine.career import RECENT
from engine.events import CareerWanted, Ended, Event
from engine.input import Act
from engine.names import same_name
from engine.prompts import CAREER, Action
from retrodice.career.summaries import filled_in
from retrodice.career.totals import Played, by_name, judging, total
from retrodice.runtime.runner import Runner
from retrodice.storage.store import Store, Summary

_SECONDS_A_FRAME, _MOST_SECONDS = 0.012, 0.5
"""The site hands over the events of many frames at once."""
_FIRST_SHOWN, _MOST_UNSHOWN = 200, 1600
"""Of games with no summary yet. The record shows after so many, and again as it grows."""
_RECENT_GAMES = 20
_TOPICS_SHOWN = 30


class _TableOnItsWayError(Exception):
    pass


class Keeper:
    """The record goes in as input, a name at a time, so a recording holds those that it showed."""

    def __init__(self, runner: Runner) -> None:
        self._runner, self._game = runner, runner.recipe.spec.name
        self._work: Iterator[None] | None = None

    def attend(self, store: Store, events: Sequence[Event]) -> None:
        asked = []
        for event in events:
            match event:
                case Ended(record):
                    list(filled_in(store, store.summaries(ids=[record["id"]])))
                case CareerWanted(name=name) if name:
                    self._give_recent(store, name)
                case CareerWanted():
                    asked.append(event)
        if not asked:
            return
        deadline = time.monotonic() + min(_SECONDS_A_FRAME * len(asked), _MOST_SECONDS)
        work, self._work = self._work, None  # work that fails is begun afresh
        if not (work and all(each.again for each in asked)):
            work = self._adding_up(store, asked[-1].page)
        with contextlib.suppress(_TableOnItsWayError):
            for _ in work:
                if time.monotonic() > deadline:
                    break
            self._work = work

    def _give_recent(self, store: Store, name: str) -> None:
        games = store.summaries(ids=store.unaided_ids(self._game, name, _RECENT_GAMES))
        list(filled_in(store, games))
        for played in by_name(games):
            if same_name(played[0].person["name"], name):
                self._give(played, page=RECENT, name=name, topics=(), mistakes=())

    def _adding_up(self, store: Store, page: int) -> Iterator[None]:
        games = store.summaries(self._game)
        missing, due = sum(not each.facts for each in games), _FIRST_SHOWN
        for done, _ in enumerate(filled_in(store, games), 1):
            if done == due < missing:
                played, pages = _on_page(games, page)
                self._give(played, page=page, pages=pages, left=missing - done)
                due += min(due, _MOST_UNSHOWN)
            yield
        played, pages = _on_page(games, page)
        yield from judging(store, played, self._table)
        self._give(played, page=page, pages=pages)

    def _table(self, name: str) -> NDArray[Any]:
        if (found := self._runner.fetch_table(name)) is None:
            raise _TableOnItsWayError
        return found

    def _give(self, played: Sequence[Played], **more: Any) -> None:
        if record := total(played) if played else {}:
            topics = record["topics"][:_TOPICS_SHOWN]
            record["topics"] = [
                (each["topic"] or "", each["right"], each["answered"]) for each in topics
            ]
            record["mistakes"] = [each["cost"] for each in record["mistakes"]]
        self._runner.give(Act(None, Action(CAREER, json.dumps(record | more))))


def _on_page(games: Sequence[Summary], page: int) -> tuple[list[Played], int]:
    """That person's games, and how many people there are."""
    people = by_name(games)
    return people[page % len(people)] if people else [], len(people)

"""Hands a running game the record that it asks for, and sums up each game that ends."""

import json
import time
from collections.abc import Iterator, Sequence
from typing import Any

from numpy.typing import NDArray

from engine.events import Ended, Event, RecordWanted
from engine.input import Act
from engine.prompts import RECORD, Action
from retrodice.record.summaries import filled_in
from retrodice.record.totals import by_name, judging, total
from retrodice.runtime.runner import Runner
from retrodice.storage.store import Store

_SECONDS_AT_ONCE = 0.5
_TOPICS_SHOWN = 30


class _TableOnItsWayError(Exception):
    pass


def attend(runner: Runner, store: Store, events: Sequence[Event]) -> None:
    """The record goes in as input, a name at a time, so a recording holds those that it showed."""
    for ended in (each for each in events if isinstance(each, Ended)):
        next(filled_in(store, store.summaries(only=ended.record["id"])), None)
    for wanted in [each for each in events if isinstance(each, RecordWanted)][-1:]:
        deadline = time.monotonic() + _SECONDS_AT_ONCE
        try:
            for _ in _answering(runner, store, wanted.page):
                if time.monotonic() > deadline and not store.summaries_refused:
                    return  # the game will ask again
        except _TableOnItsWayError:
            return


def _answering(runner: Runner, store: Store, page: int) -> Iterator[None]:
    def table(name: str) -> NDArray[Any]:
        if (found := runner.fetch_table(name)) is None:
            raise _TableOnItsWayError
        return found

    games = store.summaries(runner.recipe.spec.name)
    yield from filled_in(store, games)
    people, record = by_name(games), {}
    if people:
        played = people[page % len(people)]
        yield from judging(store, played, table)
        record = total(played)
        topics = record["topics"][:_TOPICS_SHOWN]
        record["topics"] = [
            (each["topic"] or "", each["right"], each["answered"]) for each in topics
        ]
        record["mistakes"] = [each["cost"] for each in record["mistakes"]]
    answer = json.dumps(record | {"page": page, "pages": len(people)})
    runner.give(Act(None, Action(RECORD, answer)))

"""One person's record in one game."""

import time
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.names import folded
from retrodice.career.summaries import review_of
from retrodice.storage.store import Store, Summary
from rules.records import Record
from rules.review import Tables, Unit

GAMES_JUDGED = 24
"""A name's mistakes are followed through this many of their latest games."""


class Played(NamedTuple):
    game: Summary
    person: Record


def by_name(games: Iterable[Summary]) -> list[list[Played]]:
    """Each person's games, in the order given."""
    people: dict[str, list[Played]] = {}
    for game in games:
        for person in game.facts.get("people", ()):
            people.setdefault(folded(person["name"]), []).append(Played(game, person))
    return list(people.values())


def judging(store: Store, played: Sequence[Played], tables: Tables) -> Iterator[None]:
    """Have the solver go through the games that need it, once. It yields after each."""
    games = {game.id: game for game, _ in _followed(played) if "lost" not in game.facts}
    for saved in store.saved_games(list(games)):
        review, game = review_of(saved.record, tables), games[saved.id]
        lost = [0.0] * len(review.players)
        for part in review.parts:
            for choice in part.choices if part.unit is not Unit.DOLLARS else ():
                lost[choice.seat] += choice.cost
        game.facts["lost"] = [round(float(each), 4) for each in lost]
        store.keep_summaries([game])
        yield


def total(played: Sequence[Played]) -> Record:
    """Of games that come latest first."""
    scores = [person["score"] for game, person in played if game.facts["finished"]]
    topics: dict[str, list[int]] = {}
    for _, person in played:
        for topic, (right, answered) in person["topics"].items():
            counts = topics.setdefault(topic, [0, 0])
            counts[0] += right
            counts[1] += answered
    buzzes, waited = (sum(person["buzzes"][at] for _, person in played) for at in (0, 1))
    return {
        "name": played[0].person["name"],
        "finished": len(scores),
        # A match is decided before its bonus round, which may never be played.
        "won": sum(person["won"] is True for _, person in played),
        "lost": sum(person["won"] is False for _, person in played),
        "average": round(sum(scores) / len(scores), 2) if scores else None,
        "best": max(scores, default=None),
        "right": sum(right for right, _ in topics.values()),
        "answered": sum(answered for _, answered in topics.values()),
        "topics": [
            {"topic": topic or None, "right": right, "answered": answered}
            for topic, (right, answered) in sorted(topics.items(), key=lambda each: -each[1][1])
        ],
        "buzz_seconds": round(waited / buzzes / 1000, 2) if buzzes else None,
        "mistakes": [
            {"date": local_time(game.time, "%Y-%m-%d"), "cost": lost[person["seat"]]}
            for game, person in reversed(_followed(played))
            if (lost := game.facts.get("lost"))
        ],
    }


def local_time(when: float, form: str) -> str:
    try:
        return time.strftime(form, time.localtime(float(when)))
    except (TypeError, ValueError, OverflowError, OSError):
        return "unknown"


def _followed(played: Sequence[Played]) -> list[Played]:
    own = [
        each for each in played if each.game.facts["finished"] and each.person["seat"] is not None
    ]
    return own[:GAMES_JUDGED]

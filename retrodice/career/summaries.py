"""A saved game in brief. Replaying one takes a millisecond, so its summary is kept in the store."""

import pkgutil
from collections.abc import Iterator
from typing import Any

from engine.errors import Error
from engine.events import Tell
from retrodice.games import GAMES, playable
from retrodice.storage.store import SavedGame, Store, Summary
from rules.records import Record, game_of
from rules.results import Result
from rules.review import Review, Tables

_AT_ONCE = 200
_WORTH_KEEPING, _WORTH_TELLING = 50, 1000


def review_of(record: Any, tables: Tables) -> Review:
    spec = GAMES[game_of(record, [each.name for each in playable() if each.review])]
    review: Review = pkgutil.resolve_name(spec.review)(record, tables)
    return review


def has_no_review(saved: SavedGame) -> bool:
    spec = GAMES.get(str((saved.record or {}).get("game")))
    return spec is not None and not spec.review


def summaries(store: Store, tell: Tell) -> list[Summary]:
    """Latest first. A few are quickly worked out, so listing them leaves the store as it is."""
    found = store.summaries()
    if (missing := sum(not each.facts for each in found)) > _WORTH_TELLING:
        tell(f"Summing up {missing:,} saved games (needed once) ...")
    for _ in filled_in(store, found, keep=missing > _WORTH_KEEPING):
        pass
    return found


def filled_in(store: Store, found: list[Summary], keep: bool = True) -> Iterator[None]:
    """Work out and keep those that are missing. It yields after each, so it may be left."""
    missing = {each.id: each for each in found if not each.facts}
    ids = list(missing)
    for first in range(0, len(ids), _AT_ONCE):
        made = []
        for saved in store.saved_games(ids[first : first + _AT_ONCE]):
            missing[saved.id].facts.update(_facts(saved))
            made.append(missing[saved.id]._replace(time=saved.time))
            yield
        # One that cannot be read is tried again, as a later release may read it.
        store.keep_summaries([each for each in made if keep and "problem" not in each.facts])


def _facts(saved: SavedGame) -> Record:
    game = (saved.record or {}).get("game")
    if has_no_review(saved):
        return {"game": game, "problem": "this kind of game has no review"}
    try:
        review = review_of(saved.record, _no_table)
    except Error as error:
        return {"game": game, "problem": f"unreadable: {error}"}
    players = zip(review.players, review.scores, strict=True)
    return {
        "game": review.game,
        "finished": review.finished,
        "players": [{"name": player.name, "score": score} for player, score in players],
        "people": [_person(each) for each in review.results if review.begun],
    }


def _person(result: Result) -> Record:
    topics: dict[str, list[int]] = {}
    for topic, right, _ in result.answers:
        counts = topics.setdefault(topic, [0, 0])
        counts[:] = counts[0] + right, counts[1] + 1
    buzzes = [after for _, _, after in result.answers if after is not None]
    return {
        "name": result.name,
        "seat": None if result.in_team else result.seat,
        "won": result.won,
        "score": result.score,
        "topics": topics,
        "buzzes": [len(buzzes), sum(buzzes)],
    }


def _no_table(name: str) -> Any:
    raise AssertionError(f"a summary needs no solver, and {name} was asked for")

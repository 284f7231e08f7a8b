import copy
import json
from pathlib import Path

import pytest

from rules import SavedGameError, dicey, highrollers
from tests.rules.players import EXPERT, NOVICE, finish, played_dicey, played_match, step

SESSIONS = {"highrollers": highrollers.Session, "dicey": dicey.Session}


def stored(game):
    path = Path(__file__).with_name("saved") / f"{game}-1.json"
    return json.loads(path.read_text(encoding="utf-8"))


def test_a_stored_match_of_format_1_still_reads():
    session = highrollers.Session.from_record(stored("highrollers"))
    assert (session.finished, session.match.games_won) == (True, (2, 1))
    assert session.score(0) == {"id": "first-0", "name": "ANNA", "points": 1900, "coached": False}


def test_a_stored_dicey_game_of_format_1_still_reads():
    session = dicey.Session.from_record(stored("dicey"))
    assert (session.finished, session.coached, session.game.joker) == (True, True, "forced")
    assert session.game.ranking() == [(1, 1, 242), (2, 0, 179)]


@pytest.mark.parametrize("game", SESSIONS)
def test_what_is_read_is_written_back(game):
    assert SESSIONS[game].from_record(stored(game)).record() == stored(game)


@pytest.mark.parametrize(("game", "play"), [("highrollers", played_match), ("dicey", played_dicey)])
def test_stopping_after_every_move_changes_nothing(game, play):
    unbroken = play(3)
    session = SESSIONS[game](unbroken.id, [NOVICE, EXPERT], 3)
    while not session.finished:
        assert not session.record()["finished"]
        step(session)
        session = SESSIONS[game].from_record(json.loads(json.dumps(session.record())))
    assert session.record() == unbroken.record()


@pytest.mark.parametrize("game", SESSIONS)
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "format 3.*upgrade"),
        ({"version": "1"}, '"version" must be a whole number'),
        ({"game": "chess"}, "one of highrollers, dicey"),
        ({"players": []}, '"players": .* not 0'),
        ({"players": [{"name": "A", "level": "god"}]}, "player 1: .*novice, expert"),
        ({"moves": [{}]}, 'move 1: "move" is missing'),
        ({"moves": [{"move": "throw", "dice": [9, 9], "kept": []}]}, "move 1: a die is 1 to 6"),
    ],
)
def test_a_fault_is_named_with_its_place(game, change, message):
    with pytest.raises(SavedGameError, match=message):
        SESSIONS[game].from_record(stored(game) | change)


def test_words_are_read_in_any_case():
    record = stored("dicey") | {"game": "Dicey", "joker": " FORCED "}
    assert dicey.Session.from_record(record).record() == stored("dicey")


def test_the_other_game_s_record_is_refused():
    with pytest.raises(SavedGameError, match="of dicey, not of highrollers"):
        highrollers.Session.from_record(stored("dicey"))


def test_a_move_against_the_rules_is_refused():
    record = stored("highrollers")
    del record["moves"][0]
    with pytest.raises(SavedGameError, match="move 1: what comes next is a new board"):
        highrollers.Session.from_record(record)


def places(value):
    """Every container within `value`, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@pytest.mark.parametrize("game", SESSIONS)
def test_any_damage_is_refused_or_leaves_a_game_that_plays(game):
    record = stored(game)
    del record["moves"][7:]
    refused = 0
    for holder, key in places(record):
        original = copy.copy(holder)
        for junk in (..., None, True, -1, 10**30, 1.5, "x", [], [[None]], {}):
            if junk is ...:
                del holder[key]
            else:
                holder[key] = junk
            try:
                session = SESSIONS[game].from_record(record)
            except SavedGameError:
                refused += 1
            else:
                step(session)
                json.dumps(session.record())
            holder.clear()
            (holder.update if isinstance(holder, dict) else holder.extend)(original)
    assert refused > 300
    assert finish(SESSIONS[game].from_record(record)).finished

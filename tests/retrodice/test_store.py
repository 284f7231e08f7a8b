import contextlib
import json
import random
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from retrodice.games.recipe import Recipe
from retrodice.storage import autosave as keeper_module
from retrodice.storage.autosave import Keeper
from retrodice.storage.store import Store
from tests.support import retrodice

STORED = Path(__file__).parent / "stored"


def score(key, points, name="ANNA", coached=False):
    return "score", {"id": key, "name": name, "points": points, "coached": coached}


def move(key, moves=1, kind="progress"):
    return kind, {"id": key, "game": "dicey", "version": 1, "moves": moves}


def points(game="dicey"):
    return [entry["points"] for entry in Store.open().scores(game)]


def sit_down(told=None):
    keeper = Keeper("dicey", (told if told is not None else []).append)
    return keeper, keeper.hand_in(Recipe("dicey"), unseen_first=True)


def test_scores_come_best_first_for_each_game():
    Store.open().keep("dicey", [score("a", 200), score("b", 310), score("c", 95)])
    Store.open().keep("highrollers", [score("a", 1500)])
    assert points() == [310, 200, 95]
    assert points("highrollers") == [1500]


def test_a_champion_s_run_is_one_entry_that_never_shrinks():
    for winnings in (900, 11_400, 2000):
        Store.open().keep("highrollers", [score("run", winnings)])
    assert points("highrollers") == [11_400]


def test_reading_makes_no_store(home):
    assert "no scores yet" in retrodice("scores").stdout
    assert not (home / "store.sqlite3").exists()


def test_the_scores_command_marks_coaching_and_keeps_names_as_text():
    Store.open().keep("highrollers", [score("a", 12_300, "[red]\x1b[2J", coached=True)])
    printed = retrodice("scores").stdout
    assert "$12,300" in printed
    assert "coached" in printed
    assert "[red]\\x1b[2J" in printed
    listed = json.loads(retrodice("scores", "--json").stdout)
    assert [entry["points"] for entry in listed["highrollers"]] == [12_300]
    assert listed["dicey"] == []


def test_a_game_is_offered_until_it_ends():
    keeper, _ = sit_down()
    keeper.keep([move("one"), move("one", moves=2)])
    keeper, recipe = sit_down()
    assert recipe.resume["moves"] == 2
    keeper.keep([move("one", kind="ended")])
    assert sit_down()[1].resume is None


def test_a_game_passed_over_is_kept_but_not_offered_again():
    sit_down()[0].keep([move("old")])
    sit_down()[0].keep([move("new"), move("new", kind="ended")])
    assert sit_down()[1].resume is None
    assert {record["id"] for _, record in Store.open().saved_games()} == {"new", "old"}


def test_a_killed_copy_s_game_is_offered_after_another_copy_finished_later():
    first, second = sit_down()[0], sit_down()[0]
    first.keep([move("killed")])
    second.keep([move("done"), move("done", kind="ended")])
    assert sit_down()[1].resume["id"] == "killed"


def test_seen_questions_come_oldest_first_unless_a_seed_is_given():
    keeper = Keeper("highrollers", print)
    for key in "abca":
        keeper.keep([("asked", {"question": key})])
    assert keeper.hand_in(Recipe("highrollers"), unseen_first=True).seen == ["b", "c", "a"]
    assert keeper.hand_in(Recipe("highrollers"), unseen_first=False).seen == []


def test_copies_running_at_once_lose_no_score():
    program = (
        "import sys; from retrodice.keeper import Keeper\n"
        "keeper = Keeper('dicey', sys.exit)\n"
        "for n in range(25):\n"
        "    score = dict(id=f'{sys.argv[1]}{n}', name='A', points=n, coached=False)\n"
        "    keeper.keep([('score', score)])\n"
        "keeper.close()"
    )
    copies = [subprocess.Popen([sys.executable, "-c", program, name]) for name in "abc"]
    assert [copy.wait() for copy in copies] == [0, 0, 0]
    assert len(points()) == 75


def test_damaged_stores_are_set_aside_and_never_overwritten(home):
    for junk in (b"first " * 500, b"second " * 500):
        (home / "store.sqlite3").write_bytes(junk)
        told = []
        sit_down(told)[0].keep([score("a", 250)])
        assert len(told) == 1
        assert "damaged" in told[0]
        assert points() == [250]
    kept = sorted(path.read_bytes()[:5] for path in home.glob("store-damaged*"))
    assert kept == [b"first", b"secon"]


def test_scores_are_rescued_from_a_store_cut_short(home):
    Store.open().keep("dicey", [score("a", 250), *(move(str(n), "x" * 900) for n in range(40))])
    path = home / "store.sqlite3"
    cut = path.read_bytes()[:32768]
    path.write_bytes(cut)
    assert points() == [250]
    assert (home / "store-damaged.sqlite3").read_bytes() == cut


@pytest.mark.parametrize("seed", range(40))
def test_play_goes_on_whatever_the_damage(home, seed):
    Store.open().keep("dicey", [score("a", 250), move("g"), ("asked", {"question": "q"})])
    path, chance = home / "store.sqlite3", random.Random(seed)
    content = bytearray(path.read_bytes())
    version_field = range(60, 64)  # damage there looks like a newer store
    used = [index for index, byte in enumerate(content) if byte and index not in version_field]
    for index in chance.sample(used, 3):
        content[index] = chance.randrange(256)
    path.write_bytes(content)
    keeper, _ = sit_down()
    keeper.keep([score("b", 300), move("h")])
    assert 300 in points()


def test_a_newer_store_is_left_alone(home):
    path = home / "store.sqlite3"
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.executescript("CREATE TABLE later (x); PRAGMA user_version = 2")
    before, told = path.read_bytes(), []
    sit_down(told)[0].keep([score("a", 250)])
    assert path.read_bytes() == before
    assert "newer retrodice" in told[0]


def test_an_unwritable_home_is_reported_once_and_the_score_is_saved_when_it_mends(
    tmp_path, monkeypatch
):
    blocker = tmp_path / "home"
    blocker.write_text("a file where the folder should be")
    monkeypatch.setenv("RETRODICE_HOME", str(blocker))
    told = []
    keeper, _ = sit_down(told)
    keeper.keep([move("g")])
    keeper.keep([score("a", 250)])
    assert len(told) == 1
    assert "not being saved" in told[0]
    blocker.unlink()
    keeper.close()
    assert points() == [250]


def test_a_version_1_store_opens(home):
    with contextlib.closing(sqlite3.connect(home / "store.sqlite3")) as db:
        db.executescript((STORED / "store-1.sql").read_text(encoding="utf-8"))
    store = Store.open()
    assert [(s["name"], s["points"], s["coached"]) for s in store.scores("dicey")] == [
        ("Zoë", 301, True)
    ]
    assert store.unfinished_game("dicey")["id"] == "g"
    assert store.seen() == ["00112233aabbccdd"]


def test_a_locked_store_is_not_waited_for_and_gets_everything_once_it_is_free(home, monkeypatch):
    told, waits, connect = [], [], sqlite3.connect
    keeper, _ = sit_down(told)
    keeper.keep([move("g")])
    with contextlib.closing(connect(home / "store.sqlite3", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        monkeypatch.setattr(keeper_module, "LOCK_PATIENCE", 0)
        monkeypatch.setattr(
            sqlite3,
            "connect",
            lambda path, timeout, **rest: waits.append(timeout) or connect(path, timeout=0, **rest),
        )
        for moves in (2, 3):
            keeper.keep([move("g", moves)])
        assert max(waits) <= 0.02
    assert len(told) == 1
    assert "another program has locked it" in told[0]
    monkeypatch.setattr(keeper_module, "_BETWEEN_TRIES", -1)
    keeper.keep([])
    assert Store.open().unfinished_game("dicey")["moves"] == 3

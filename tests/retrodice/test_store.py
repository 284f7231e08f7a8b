import contextlib
import json
import os
import random
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from engine.events import Asked, Ended, Notice, Progress, Remember, Score
from retrodice.storage import autosave as autosave_module
from retrodice.storage.autosave import Autosave
from retrodice.storage.store import Store
from tests.support import ROOT, retrodice

STORED = Path(__file__).parent / "stored"


def score(key, points, name="ANNA", coached=False):
    return Score(key, name, points, coached)


def move(key, moves=1, kind=Progress):
    return kind({"id": key, "game": "dicey", "version": 1, "moves": moves})


def points(game="dicey"):
    return [entry["points"] for entry in Store.open(print).scores(game)]


def sit_down(told=None):
    autosave = Autosave("dicey", (told if told is not None else []).append)
    return autosave, autosave.load()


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
    autosave, _ = sit_down()
    autosave.keep([move("one"), move("one", moves=2)])
    autosave, stored = sit_down()
    assert stored.resume["moves"] == 2
    autosave.keep([move("one", kind=Ended)])
    assert sit_down()[1].resume is None


def test_a_game_passed_over_is_kept_but_not_offered_again():
    sit_down()[0].keep([move("old")])
    sit_down()[0].keep([move("new"), move("new", kind=Ended)])
    assert sit_down()[1].resume is None
    assert {record["id"] for *_, record in Store.open().saved_games()} == {"new", "old"}


def test_a_killed_copy_s_game_is_offered_after_another_copy_finished_later():
    first, second = sit_down()[0], sit_down()[0]
    first.keep([move("killed")])
    second.keep([move("done"), move("done", kind=Ended)])
    assert sit_down()[1].resume["id"] == "killed"


def test_seen_questions_come_oldest_first():
    autosave = Autosave("highrollers", print)
    for key in "abca":
        autosave.keep([Asked(key)])
    assert autosave.load().seen == ["b", "c", "a"]


def test_copies_running_at_once_lose_no_score():
    program = (
        "import sys; from retrodice.storage.autosave import Autosave, Score\n"
        "autosave = Autosave('dicey', sys.exit)\n"
        "for n in range(25):\n"
        "    autosave.keep([Score(f'{sys.argv[1]}{n}', 'A', n, False)])\n"
        "autosave.close()"
    )
    copies = [subprocess.Popen([sys.executable, "-c", program, name], cwd=ROOT) for name in "abc"]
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
    Store.open().keep("dicey", [score("a", 250), move("g"), Asked("q"), Remember("k", 1)])
    path, chance = home / "store.sqlite3", random.Random(seed)
    content = bytearray(path.read_bytes())
    version_field = range(60, 64)  # damage there looks like a newer store
    used = [index for index, byte in enumerate(content) if byte and index not in version_field]
    for index in chance.sample(used, 3):
        content[index] = chance.randrange(256)
    path.write_bytes(content)
    autosave, _ = sit_down()
    autosave.keep([score("b", 300), move("h"), Remember("k", 2)])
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
    autosave, _ = sit_down(told)
    autosave.keep([move("g")])
    autosave.keep([score("a", 250)])
    assert len(told) == 1
    assert "not being saved" in told[0]
    blocker.unlink()
    autosave.close()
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
    autosave, _ = sit_down(told)
    autosave.keep([move("g")])
    with contextlib.closing(connect(home / "store.sqlite3", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        monkeypatch.setattr(autosave_module, "LOCK_PATIENCE", 0)
        monkeypatch.setattr(
            sqlite3,
            "connect",
            lambda path, timeout, **rest: waits.append(timeout) or connect(path, timeout=0, **rest),
        )
        for moves in (2, 3):
            autosave.keep([move("g", moves)])
        assert max(waits) <= 0.02
    assert len(told) == 1
    assert "another program has locked it" in told[0]
    monkeypatch.setattr(autosave_module, "_BETWEEN_TRIES", -1)
    autosave.keep([])
    assert Store.open().unfinished_game("dicey")["moves"] == 3


def test_each_game_remembers_its_own_until_it_forgets():
    Autosave("party", print).keep([Remember("guests", ["Zoë"]), Notice("not kept")])
    sit_down()[0].keep([Remember("a", {"wins": 0}), Remember("b", 0), Remember("c", 1)])
    sit_down()[0].keep([Remember("c", None)])
    assert sit_down()[1].remembered == {"a": {"wins": 0}, "b": 0}
    assert Autosave("party", print).load().remembered == {"guests": ["Zoë"]}


def games():
    return [record["moves"] for *_, record in Store.open().saved_games()]


@pytest.mark.parametrize("kind", [Progress, Ended])
@pytest.mark.parametrize("other_move", "bx")
def test_two_copies_that_resume_one_game_lose_neither_s_moves(kind, other_move):
    sit_down()[0].keep([move("g", ["a"])])
    first, second = sit_down()[0], sit_down()[0]
    first.keep([move("g", list("abc"), kind)])
    second.keep([move("g", ["a", other_move])])
    second.keep([move("g", ["a", other_move, "y"])])
    assert games() == [["a", other_move, "y"], list("abc")]
    third, stored = sit_down()
    third.keep([Ended(stored.resume | {"moves": ["a", other_move, "y", "z"]})])
    assert games() == [["a", other_move, "y", "z"], list("abc")]


def test_a_copy_that_starts_anew_leaves_the_other_s_game_on_offer():
    sit_down()[0].keep([move("g", ["a"])])
    first, second = sit_down()[0], sit_down()[0]
    first.keep([move("g", list("ab"))])
    second.keep([move("new", [], Ended)])
    assert sit_down()[1].resume["moves"] == list("ab")


@pytest.mark.skipif(os.name == "nt", reason="needs a limit on the size of files")
def test_a_rescue_that_a_full_disk_stops_is_tried_again(home):
    cut = (STORED / "cut-store.sqlite3").read_bytes()
    (home / "store.sqlite3").write_bytes(cut)
    command = ["sh", "-c", 'ulimit -f 1; exec "$0" -B -m retrodice scores', sys.executable]
    full = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    assert "157" in full.stdout
    assert full.stderr.count("cannot be mended yet") == 1
    assert {each.name for each in home.iterdir()} == {"cache", "store.sqlite3"}
    assert "157" in retrodice("scores").stdout
    assert (home / "store-damaged.sqlite3").read_bytes() == cut
    assert not retrodice("scores").stderr


def test_an_error_in_our_sql_is_not_damage(home, monkeypatch):
    Store.open().keep("dicey", [score("a", 250)])
    monkeypatch.setattr("retrodice.storage.store._write", lambda db, *_: db.execute("NONSENSE"))
    told = []
    sit_down(told)[0].keep([score("b", 300)])
    assert ["syntax error" in line for line in told] == [True]
    assert not list(home.glob("*damaged*"))
    assert points() == [250]


def test_no_statement_needs_a_recent_sqlite(monkeypatch):
    statements, connect = [], sqlite3.connect

    def traced(*arguments, **keywords):
        db = connect(*arguments, **keywords)
        db.set_trace_callback(statements.append)
        return db

    monkeypatch.setattr(sqlite3, "connect", traced)
    sit_down()[0].keep([score("a", 1), move("g"), move("h"), Asked("q"), Remember("k", 1)])
    assert any("INTO scores" in each for each in statements)
    newer_than_3_23 = ("ON CONFLICT", "RETURNING", "STRICT", "sqlite_schema")
    assert not [each for each in statements for words in newer_than_3_23 if words in each]


@pytest.mark.skipif(os.name == "nt", reason="Windows guesses at any user's folder")
def test_a_home_under_no_user_is_named(monkeypatch):
    monkeypatch.setenv("RETRODICE_HOME", "~nobody-here/x")
    for command in (["scores"], ["review"], ["odds", "dicey"]):
        result = retrodice(*command)
        assert (result.exit_code, "RETRODICE_HOME is ~nobody-here/x" in result.stderr) == (1, True)


def test_copies_that_meet_the_damage_together_rescue_it_once(home):
    (home / "store.sqlite3").write_bytes((STORED / "cut-store.sqlite3").read_bytes())
    program = (
        "import sys; from retrodice.storage.store import Score, Store\n"
        "Store.open(len).keep('dicey', [Score(sys.argv[1], 'A', 1, False)])"
    )
    copies = [subprocess.Popen([sys.executable, "-c", program, name], cwd=ROOT) for name in "abc"]
    assert [copy.wait() for copy in copies] == [0, 0, 0]
    assert points() == [157, 1, 1, 1]
    assert len(list(home.glob("*damaged*"))) == 1


def test_scores_are_the_best_ten_or_all_and_of_one_game_or_each():
    Store.open().keep("dicey", [score(str(n), 100 + n) for n in range(12)])
    assert retrodice("scores").stdout.count("ANNA") == 10
    printed = retrodice("scores", "dicey", "--all").stdout
    assert (printed.count("ANNA"), "High Rollers" in printed) == (12, False)

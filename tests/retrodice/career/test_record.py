"""Each name's record, in `retrodice stats` and on the games' own screens."""

import contextlib
import json
import re
import shutil
import sqlite3

import pytest

from engine.events import Ended, Progress
from engine.input import Act
from engine.prompts import CAREER, Action
from retrodice import launch
from retrodice.career import keeper, summaries
from retrodice.storage.store import Store
from rules.dicey import Done, Session, Write
from rules.dicey.computer import novice_move
from rules.players import Level, Player
from rules.streams import Stream
from tests.c64.highrollers.playing import game_won_by, saved
from tests.retrodice.career.sitting import Sitting
from tests.support import ROOT, retrodice


def stats():
    result = retrodice("stats", "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def dicey(number, *names):
    """A finished game, kept in the store. Gives its totals."""
    players = [Player(name, Level.NOVICE if name == "Novice" else None) for name in names]
    session = Session(f"game{number}", players, number)
    while not session.finished:
        session.roll()
        while not isinstance(move := novice_move(session.game, Stream(number)), Write):
            session.play(move)
        session.play(move)
        session.play(Done())
    Store.open().keep("dicey", [Ended(session.record())])
    return [card.total for card in session.game.cards]


def test_wins_averages_and_mistakes_agree_with_the_games():
    games = [dicey(1, "Ann", "Novice"), dicey(2, "ANN", "Bob"), dicey(3, "ann")]
    ann, bob = stats()["dicey"]
    wins = sum(mine > theirs for mine, theirs in games[:2])
    assert (ann["name"], ann["finished"], ann["won"], ann["lost"]) == ("ann", 3, wins, 2 - wins)
    assert ann["average"] == pytest.approx(sum(each[0] for each in games) / 3, abs=0.01)
    assert (bob["finished"], bob["best"]) == (1, games[1][1])
    reviews = [json.loads(retrodice("review", f"game{n}", "--json").stdout) for n in (1, 2, 3)]
    costs = [-each["parts"][0]["skill"] for each in reviews]
    assert [each["cost"] for each in ann["mistakes"]] == pytest.approx(costs, abs=0.01)


def test_a_match_is_won_even_if_its_bonus_round_is_never_played():
    Store.open().keep("highrollers", [Progress(saved(*game_won_by(0), *game_won_by(0)))])
    records = [(each["finished"], each["won"], each["lost"]) for each in stats()["highrollers"]]
    assert records == [(0, 1, 0), (0, 0, 1)]


def test_answers_go_by_category_or_else_by_file(tmp_path):
    quiz = tmp_path / "pets.csv"
    quiz.write_text(
        "question,a,b,correct,category\nOne?,x,y,a,Cats\nTwo?,x,y,a,Cats\nSix?,x,y,b,\n"
    )
    sitting = Sitting("highrollers", disks=[quiz], order="file").keys("space 1 1 3 return return")
    for right, frames in ((True, 50), (False, 100), (True, 150)):
        sitting.answer(right, after=frames)
    first, second = stats()["highrollers"]
    topics = [(each["topic"].lower(), each["right"], each["answered"]) for each in first["topics"]]
    assert topics == [("cats", 1, 2), ("pets.csv", 1, 1)]
    assert first["buzz_seconds"] == pytest.approx(2, abs=0.1)
    assert (first["finished"], second["answered"], second["buzz_seconds"]) == (0, 0, None)
    sitting.keys("escape 4 r").wait_for("Record 1 of 2")
    assert "Cats: 1 of 2 right" in sitting.words.message


@pytest.mark.parametrize("release", ["1.0", "1.1"])
def test_a_released_store_gives_what_it_holds_and_is_only_added_to(release, home):
    path = home / "store.sqlite3"
    shutil.copy(ROOT / "tests" / "released" / release / "store.sqlite3", path)

    def held():
        with contextlib.closing(sqlite3.connect(path)) as db:
            games = db.execute("SELECT * FROM saved_games").fetchall()
            return games, db.execute("PRAGMA user_version").fetchone()

    before = held()
    records = stats()
    assert (held(), stats()) == (before, records)
    kept = [json.loads(row[3]) for row in before[0]]
    for game, people in records.items():
        seats = [
            (each, seat)
            for each in kept
            for seat, player in enumerate(each["players"])
            if each["game"] == game and not player["level"]
        ]
        right = [m["right"] for each, at in seats for m in each["moves"] if m.get("buzzed") == at]
        assert sum(each["right"] for each in people) == sum(right)
        assert sum(each["finished"] for each in people) == sum(g["finished"] for g, _ in seats) > 0


def test_a_summary_is_worked_out_once_and_again_when_its_game_moves_on(monkeypatch):
    monkeypatch.setattr(summaries, "_WORTH_KEEPING", 0)
    dicey(1, "Ann")
    session = Session("open", [Player("Ann")], 1)
    Store.open().keep("dicey", [Progress(session.record())])
    first = stats()
    with monkeypatch.context() as patch:
        patch.setattr(summaries, "review_of", pytest.fail)
        assert stats() == first
        assert "Ann 0 (not finished)" in retrodice("review", "--list").output
    session.roll()
    session.play(Write("chance"))
    Store.open().keep("dicey", [Progress(session.record())])
    assert f"Ann {sum(session.game.dice)} (not" in retrodice("review", "--list").output


def test_a_long_list_keeps_its_columns():
    names = ["李明", "Ann\x1b[2J"]
    records = [Session(f"g{n}", [Player(names[n % 2])], 1).record() for n in range(400)]
    Store.open().keep("dicey", map(Progress, records))
    lines = retrodice("review", "--list").output.splitlines()
    assert (len(lines), "\x1b" in "".join(lines)) == (401, False)
    assert {line.index("dicey") for line in lines[1:]} == {lines[0].index("Game")}


def test_a_recording_replays_the_records_and_holds_only_those_shown(tmp_path):
    script, dump = tmp_path / "play.script", tmp_path / "last.txt"
    for number, name in enumerate(["Secret", "Bob", "Ann"]):
        dicey(number, name)
    sitting = Sitting("dicey", script=script).keys("s o")
    sitting.wait_for("Ann")
    sitting.keys("n").wait_for("Bob")
    sitting.runner.recorder.save()
    assert "Secret" not in script.read_text()
    retrodice("dicey", "--headless", "--script", script, "--dump", dump)
    assert dump.read_text("utf-8") == sitting.dump()


@pytest.mark.parametrize("text", ["[]", "{", '{"pages": 1, "won": "x"}', '{"topics": [1]}'])
def test_a_record_that_makes_no_sense_is_ignored(text):
    sitting = Sitting("highrollers").keys("space 4 r")
    sitting.runner.give(Act(None, Action(CAREER, text)))
    sitting.wait_for("Play a match to start your record")


def test_with_no_store_there_is_nothing_to_wait_for():
    game = launch("dicey")
    game.type("s")
    assert re.search("No scores yet +O Records", game.text())
    game.type("o")
    assert "Play a game to start your record" in game.text()


def test_an_old_store_shows_its_latest_games_at_once_and_play_goes_on(monkeypatch):
    monkeypatch.setattr(keeper, "_FIRST_SHOWN", 2)
    monkeypatch.setattr(keeper, "_SECONDS_A_FRAME", -1)  # one step a frame
    totals = [dicey(number, "Ann")[0] for number in range(7)]
    sitting = Sitting("dicey").keys("s o")
    sitting.wait_for("Adding up 5 more", frames=5)
    assert f"Average {sum(totals[-2:]) / 2:.0f}" in " ".join(sitting.text().split())
    assert not sitting.runner.machine.speech().choices
    sitting.keys("space")
    dicey(7, "Ann")
    sitting.keys("o").wait_for("Points lost to mistakes", frames=50)
    assert "Games: 8." in sitting.words.message


def test_diceys_rival_starts_from_games_that_it_did_not_see():
    totals = [dicey(number, "Player 1", "Bob")[0] for number in range(3)]
    dicey(3, "Player_1")
    coached = next(Store.open().saved_games(["game0"])).record | {"id": "x", "coached": True}
    Store.open().keep("dicey", [Ended(coached)])
    sitting = Sitting("dicey").keys("space 6 6 6 space r")
    sitting.wait_for(lambda _: sitting.last(Progress))
    assert sitting.saved["aim"] == round(sum(totals) / 3) != 200


def challenge_the_rival(at_menu):
    at_menu.keys("1")
    at_menu.keys("2" * ("start anew" in at_menu.text()))
    at_menu.keys("1" * ("WHO IS PLAYING" not in at_menu.text()))
    at_menu.keys("5 return")


@pytest.mark.slow
@pytest.mark.parametrize(("release", "knowledge", "slack"), [("1.0", 44, 1), ("1.1", 76, -1)])
def test_high_rollers_rival_starts_from_a_released_store(release, knowledge, slack, home, tmp_path):
    """Their player had 2 of 7 right and lost, and 2 of 2 and won."""
    shutil.copy(ROOT / "tests" / "released" / release / "store.sqlite3", home)
    script, dump = tmp_path / "play.script", tmp_path / "last.txt"
    sitting = Sitting("highrollers", script=script).keys("space")
    challenge_the_rival(sitting.keys("2" * ("Resume" in sitting.text())))
    sitting.wait_for("RIVAL says", frames=1000)
    assert sitting.saved["rival"] == {"speed": 0, "knowledge": knowledge, "slack": slack}
    sitting.runner.recorder.save()
    retrodice("highrollers", "--headless", "--script", script, "--dump", dump)
    assert dump.read_text("utf-8") == sitting.dump()


def test_high_rollers_rival_buzzes_as_soon_as_its_player_has():
    sitting = Sitting("highrollers").keys("space 1 1 1 return")
    sitting.answer(after=150)
    challenge_the_rival(sitting.keys("escape"))
    assert 6 * 0.9 ** sitting.saved["rival"]["speed"] == pytest.approx(3, rel=0.1)

import dataclasses
import json
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from engine.events import Ended, Progress
from retrodice.games import GAMES
from retrodice.storage.store import Store
from rules import dicey, highrollers
from rules.dicey import Done, Erase, Stand, Write
from rules.highrollers import Answer, Pass
from rules.players import Player
from tests.rules.players import EXPERT, NOVICE, played_dicey, played_match, step
from tests.support import ROOT, retrodice

SAVED = ROOT / "tests" / "rules" / "saved"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(session):
    Path("game.json").write_text(json.dumps(session.record()), encoding="utf-8")
    return "game.json"


def review(*arguments):
    result = retrodice("review", *arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def refusal(*arguments):
    result = retrodice("review", *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    return result.stderr


def store(*sessions):
    for session in sessions:
        record = session.record()
        Store.open().keep(record["game"], [Ended(record)])


def assert_adds_up(part, result):
    shares = (part[name] for name in ("start", "luck", "questions", "skill", "opponent"))
    assert sum(shares) == pytest.approx(result, abs=1e-6)
    costs = {True: 0, False: 0}
    for each in part["decisions"]:
        costs[each["player"] == part["player"]] += each["cost"]
        assert (each["cost"] == 0) == (each["played"] == each["best"])
    assert (-part["skill"], part["opponent"]) == pytest.approx(
        (costs[True], costs[False]), abs=1e-4
    )


@pytest.mark.parametrize("seed", range(4))
def test_luck_and_skill_add_up_to_each_card(seed):
    session = played_dicey(seed, joker=["free", "forced"][seed % 2])
    novice, expert = parts = review(saved(session))["parts"]
    for part, card in zip(parts, session.game.cards, strict=True):
        assert_adds_up(part, card.total)
    assert novice["skill"] < -5
    assert not any(each["cost"] for each in expert["decisions"])


@pytest.mark.parametrize("seed", range(8))
def test_luck_and_skill_add_up_to_each_game_and_the_bonus_round(seed):
    session = played_match(seed, [NOVICE, Player("TWIN", NOVICE.level)])
    *games, bonus = review(saved(session))["parts"]
    for part, outcome in zip(games, session.match.outcomes, strict=True):
        assert_adds_up(part, 1 - outcome.winner)
    assert_adds_up(bonus, session.match.bonus.money)


def test_the_cost_of_passing_a_full_board():
    session = highrollers.Session("x", [EXPERT, Player("ANNA")], 1)
    session.deal()
    session.play(Answer("q", 1, True))
    session.play(Pass())
    (part,) = review(saved(session))["parts"]
    (decision,) = part["decisions"]
    assert (part["player"], part["finished"]) == ("ANNA", False)
    assert (decision["played"], decision["best"]) == ("pass", "roll")
    assert decision["cost"] == pytest.approx(2 * 0.5212551524 - 1)


def test_only_the_entry_that_stands_is_judged_and_against_the_rolls_given_up():
    session = dicey.Session("x", [Player("ANNA")], 1)
    for move in (dicey.Throw((1, 1, 6, 6, 6)), Stand(), Write("dicey"), Erase()):
        session.play(move)
    session.play(Write("full-house"))
    session.play(Done())
    (decision,) = review(saved(session))["parts"][0]["decisions"]
    assert (decision["played"], decision["best"]) == ("full-house (25)", "keep 6 6 6")
    assert decision["cost"] == pytest.approx(11.20, abs=0.005)


def test_the_table_shows_every_decision_or_only_the_mistakes():
    path = SAVED / "dicey-1.json"
    decisions = [each for part in review(path)["parts"] for each in part["decisions"]]
    table = retrodice("review", path).stdout
    assert table.count("as played") == sum(not each["cost"] for each in decisions)
    assert "Zoë: 179 points" in table
    assert "Coached" in table
    mistakes = retrodice("review", path, "--mistakes").stdout
    assert "as played" not in mistakes
    assert f"{max(each['cost'] for each in decisions):.2f}" in mistakes


@pytest.mark.parametrize("game", ["highrollers", "dicey"])
def test_the_chart_has_a_panel_for_each_part_and_marks_mistakes(game):
    parts = review(SAVED / f"{game}-1.json", "--chart", "chart.png")["parts"]
    with Image.open("chart.png") as chart:
        assert chart.format == "PNG"
        pixels = np.asarray(chart)
    on_a_panel = (pixels[:, 40] == 255).all(axis=1)
    assert np.count_nonzero(np.diff(on_a_panel)) == 2 * len(parts)
    assert (pixels[:, :800] == (0xD1, 0x40, 0x2F)).all(axis=2).any()


def test_the_chart_keeps_the_accents_of_a_name():
    def chart(name):
        review(saved(dicey.Session("x", [Player(name)], 1)), "--chart", "chart.png")
        return Path("chart.png").read_bytes()

    # With no glyph for them, two accents would be drawn as the same empty box.
    assert chart("Zoë") == chart("Zoe\u0308") != chart("Zoé")


@pytest.mark.parametrize("kind", [highrollers.Session, dicey.Session])
def test_a_game_just_begun_can_be_reviewed(kind):
    session = kind("x", [NOVICE, Player("\x1b[31m[bold]" + "名" * 300, EXPERT.level)], 1)
    for _ in range(3):
        result = retrodice("review", saved(session), "--chart", "chart.png")
        assert (result.exit_code, "Not finished" in result.stdout) == (0, True)
        assert "\x1b" not in result.stdout
        step(session)


def test_stored_games_are_found_by_id_and_the_last_needs_none():
    assert "no saved game yet" in refusal()
    store(played_match(1), played_match(12), played_dicey(1))
    assert review()["id"] == "dicey-1"
    assert review("match-1")["id"] == "match-1"
    assert review("di")["id"] == "dicey-1"
    assert "2 saved games" in refusal("match")
    assert "--list" in refusal("nothing.json")


def test_the_list_names_even_a_game_that_cannot_be_read():
    session = played_dicey(1)
    store(session)
    Store.open().keep("dicey", [Progress(session.record() | {"id": "new", "version": 9})])
    newer, whole = review("--list")["saved_games"]
    assert "upgrade" in newer["problem"]
    assert whole["players"][0] == {"name": "NOVA", "score": session.game.cards[0].total}
    assert f"NOVA {session.game.cards[0].total}," in retrodice("review", "--list").stdout


def test_an_exported_game_is_the_stored_one():
    session = played_match(1)
    store(session)
    assert retrodice("review", "--export", "out.json").exit_code == 0
    assert json.loads(Path("out.json").read_bytes()) == session.record()
    assert review("out.json") == review()


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_is_read_however_an_editor_saved_it(encoding):
    record = json.loads((SAVED / "dicey-1.json").read_bytes())
    del record["moves"][9:]
    text = json.dumps(record, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    Path("game.json").write_bytes(text.encode(encoding))
    assert review("game.json")["players"][0]["name"] == "Zoë"


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        pytest.param(b"", "line 1", id="empty"),
        pytest.param(b'{"game": "dicey",\n "ver', "line 2", id="cut short"),
        pytest.param(b"\x89PNG\x81\x8d", "JSON", id="binary"),
        pytest.param(b"[" * 100_000, "not the JSON", id="deep"),
        pytest.param(b" " * 5_000_000, "too large", id="large"),
        pytest.param(b"[]", "not a saved game", id="other JSON"),
        pytest.param(b'{"game": "dicey", "version": 99}', "upgrade", id="newer"),
    ],
)
def test_a_bad_file_gets_one_message_that_names_it(content, reason):
    Path("bad.json").write_bytes(content)
    message = refusal("bad.json")
    assert message.startswith("Error: bad.json: ")
    assert reason in message


def test_a_chart_never_replaces_the_saved_game():
    Path(saved(played_match(1))).rename("game.png")
    assert "would replace" in refusal("game.png", "--chart", "./game.png")
    assert ".png" in refusal("game.png", "--chart", "chart.jpg")
    assert review("game.png")["id"] == "match-1"


@pytest.mark.parametrize(("option", "name"), [("--export", "quiz.d64"), ("--chart", "quiz.png")])
def test_an_output_replaces_another_kind_of_file_only_if_told_to(option, name):
    store(played_match(1))
    Path(name).write_bytes(b"precious")
    assert "--replace" in refusal(option, name)
    assert Path(name).read_bytes() == b"precious"
    review(option, name, "--replace")
    assert Path(name).read_bytes() != b"precious"
    again = retrodice("review", option, name)
    assert again.exit_code == (option == "--export")  # a saved game would be lost


@pytest.mark.skipif(os.name == "nt", reason="needs links")
@pytest.mark.parametrize("option", [(), ("--chart",), ("--export",)])
def test_a_loop_of_links_is_named(option):
    store(played_match(1))
    Path("loop.png").symlink_to("loop.png")
    assert "loop.png: too many levels of symbolic links" in refusal(*option, "loop.png")


def test_the_empty_match_after_play_on_is_passed_over():
    following = played_match(1).next_match("next")
    following.deal()
    store(following)
    assert review()["id"] == "next"
    store(played_match(1), following, dicey.Session("unthrown", [NOVICE], 1))
    assert review()["id"] == "match-1"


def test_the_list_s_numbers_find_its_games():
    store(played_match(1), played_match(2), played_dicey(1))
    rows = [(each["number"], each["id"]) for each in review("--list")["saved_games"]]
    assert rows == [(1, "dicey-1"), (2, "match-2"), (3, "match-1")]
    table = [line.split()[:2] for line in retrodice("review", "--list").stdout.splitlines()]
    for number, key in rows:
        assert [str(number), key] in table
        assert review("--number", number)["id"] == key
    assert "the list has 3" in refusal("--number", 4)
    assert "--number 2" in refusal("2")
    for wrong in (["--number", 0], ["--number", 1, "match-1"], ["--number", 1, "--list"]):
        assert retrodice("review", *wrong).exit_code == 2


@pytest.mark.parametrize("arguments", [(), ("g7",), ("--number", 300)])
def test_one_game_is_shown_without_reading_the_others(arguments, monkeypatch):
    record = played_match(1).record()
    Store.open().keep("highrollers", [Ended(record | {"id": f"g{n}"}) for n in range(400)])
    parsed = []
    monkeypatch.setattr(
        "retrodice.storage.store._parsed", lambda text: parsed.append(text) or json.loads(text)
    )
    review(*arguments)
    assert len(parsed) == 1


def test_a_game_with_no_review_is_listed_and_passed_over(monkeypatch):
    store(played_match(1), played_dicey(1))
    monkeypatch.setitem(GAMES, "dicey", dataclasses.replace(GAMES["dicey"], review=""))
    assert review()["id"] == "match-1"
    assert "has no review" in refusal("dicey-1")
    assert "has no review" in review("--list")["saved_games"][0]["problem"]

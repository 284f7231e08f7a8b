"""A recording holds only the stored names that its run showed, and still replays exactly."""

import json

import pytest

from retrodice import api
from retrodice.games import Recipe
from retrodice.runtime.runner import Runner
from retrodice.runtime.scripts.recorder import Recorder
from retrodice.storage.autosave import Autosave
from tests.support import ROOT, retrodice

NAMES = ["Christopher Adams", "李明", "Ann", *(f"Secret{n:02}" for n in range(4, 21))]
SCORES = [
    {"id": f"g{place}-1", "name": name, "points": 500 - place, "coached": False}
    for place, name in enumerate(NAMES)
]


def kept(value):
    return {"version": 1, "value": value}


@pytest.fixture
def record(tmp_path):
    def record(game, keys, **stored):
        script, dump = tmp_path / "play.script", tmp_path / "last.txt"
        runner = Runner(Recipe.of(game, **stored), pytest.fail)
        runner.recorder = recorder = Recorder(script, runner.recipe)
        played = api.Game(runner)
        for key in keys.split():
            played.tick(40)
            played.press(key)
        played.tick(40)
        recorder.save()
        result = retrodice(game, "--headless", "--script", script, "--dump", dump)
        assert (result.exit_code, dump.read_text("utf-8")) == (0, played.dump())
        return script.read_text("utf-8"), played.text()

    return record


def held(text, names=NAMES):
    return [name for name in names if json.dumps(name) in text]


@pytest.mark.parametrize("game", ["highrollers", "dicey"])
def test_a_run_that_shows_no_scores_holds_no_name(record, game):
    assert held(record(game, "space", scores=SCORES)[0]) == []


@pytest.mark.parametrize(("game", "keys"), [("dicey", "s"), ("highrollers", "space 4")])
def test_only_the_page_that_was_shown_keeps_its_names(record, game, keys):
    text, screen = record(game, keys, scores=SCORES)
    shown = [name for name in NAMES[3:] if name.upper() in screen.upper()]
    assert 0 < len(shown) < len(NAMES[3:])
    assert held(text) == NAMES[:3] + shown
    assert held(record(game, f"{keys} escape", scores=SCORES)[0]) == NAMES[:3] + shown


def test_a_regular_who_is_not_seated_stays_hidden(record):
    people = [{"name": name, "face": 3, "team": 0, "file": None} for name in NAMES[2:8]]
    remembered = {"players": kept({"people": people, "count": 0, "teams": False})}
    text, screen = record("highrollers", "space 1 2", remembered=remembered)
    assert "ANN" in screen.upper()
    assert "Ann" in held(text)
    assert set(held(text)) <= set(NAMES[2:4])


def test_remembered_players_and_their_wins_are_hidden_too(record):
    remembered = {
        "players": kept([{"name": "Ann", "level": None}]),
        "wins": kept({"game": "g", "started": 0, "wins": {"Secret04": 2}}),
    }
    assert held(record("dicey", "", remembered=remembered)[0]) == []


@pytest.mark.parametrize("game", ["highrollers", "dicey"])
def test_a_saved_game_s_players_are_held_only_once_they_show(record, game):
    saved = json.loads((ROOT / f"tests/released/1.1/{game}-unfinished.json").read_bytes())
    names = [player["name"] for player in saved["players"]]
    on_the_title = names if game == "dicey" else []
    assert held(record(game, "", resume=saved)[0], names) == on_the_title
    assert held(record(game, "space return", resume=saved)[0], names) == names


@pytest.mark.parametrize("game", ["highrollers", "dicey"])
def test_a_released_store_gives_no_name_to_a_recording_of_the_title(record, game, tmp_path):
    store = tmp_path / "store.sqlite3"
    store.write_bytes((ROOT / "tests/released/1.1/store.sqlite3").read_bytes())
    stored = Autosave(game, pytest.fail, store).load()
    text, _ = record(game, "", **{n: vars(stored)[n] for n in ("scores", "resume", "remembered")})
    assert stored.scores
    assert not [each for each in stored.scores if f'"{each["name"]}"'.lower() in text.lower()]


@pytest.mark.slow
@pytest.mark.parametrize(("keys", "shown"), [("", []), ("space return return", ["Zebra", "Okapi"])])
def test_a_quiz_that_was_played_before_is_held_only_as_far_as_it_shows(record, keys, shown):
    saved = json.loads((ROOT / "tests/released/1.1/highrollers-unfinished.json").read_bytes())
    asked = {"move": "question", "key": "0", "text": "Tapir?", "buzzed": None, "right": False}
    saved["moves"] = [saved["moves"][0], asked | {"topic": "Class 7B"}]
    saved["asking"] = {"text": "Zebra?", "answers": ["Okapi", "Quagga"], "correct": 0}
    people = [{"name": "Ann", "face": 3, "team": 0, "file": "Spellings.csv"}]
    remembered = {
        "file": kept("Exam.xlsx"),
        "players": kept({"people": people, "count": 0, "teams": False}),
    }
    text, screen = record("highrollers", keys + " up" * 9, resume=saved, remembered=remembered)
    assert ("Zebra?" in screen) == bool(shown)
    words = ["Zebra", "Okapi", "Tapir", "Class 7B", "Spellings", "Exam"]
    assert [word for word in words if word in text] == shown

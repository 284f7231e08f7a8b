"""What users stored with each release opens whole."""

import contextlib
import json
import shutil
import sqlite3
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import retrodice as api
from amiga.dicey import BUILT_IN_ARTS
from amiga.dump import format_dump
from disk.quest import load
from engine.events import Remember, Score
from retrodice import files
from retrodice.games import GAMES, Recipe, settings_for
from retrodice.runtime.runner import Runner, notices_to
from retrodice.storage.autosave import Autosave
from retrodice.storage.store import Store
from rules import dicey, highrollers
from tests.support import retrodice

RELEASES = sorted(Path(__file__).parent.glob("[0-9].*"))
SESSIONS = {"highrollers": highrollers.Session, "dicey": dicey.Session}


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def released(request):
    return request.param


@pytest.fixture
def sample(released):
    return lambda name: json.loads((released / name).read_bytes())


def succeed(*arguments):
    result = retrodice(*arguments)
    assert result.exit_code == 0, result.output
    return result


def printed(*arguments):
    result = succeed(*arguments, "--json")
    assert not result.stderr
    return json.loads(result.stdout)


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"))


@pytest.fixture
def store(home, monkeypatch, released):
    """The store of a release in its place, read in UTC as it was then."""
    monkeypatch.setattr(time, "localtime", time.gmtime)
    return Path(shutil.copy(released / "store.sqlite3", home))


def rows(path):
    with contextlib.closing(sqlite3.connect(path)) as db:
        tables = ("scores", "saved_games", "seen")
        return {table: set(db.execute(f"SELECT * FROM {table}")) for table in tables}


def remembered(path, game):
    with contextlib.closing(sqlite3.connect(path)) as db:
        if not db.execute("SELECT * FROM sqlite_master WHERE name = 'remembered'").fetchall():
            return {}
        found = db.execute("SELECT key, value FROM remembered WHERE game = ?", [game])
        return {key: json.loads(value) for key, value in found}


def test_the_store_gives_its_scores_and_games_and_is_not_changed_by_reading(
    store, released, sample
):
    assert printed("scores") == sample("scores.json")
    listed = printed("review", "--list")["saved_games"]
    expected = sample("saved-games.json")["saved_games"]
    assert listed == [each | {"number": number} for number, each in enumerate(expected, 1)]
    assert store.read_bytes() == (released / "store.sqlite3").read_bytes()


def test_every_stored_game_is_saved_again_as_it_was(store):
    for *_, record in Store.open().saved_games():
        assert SESSIONS[record["game"]].from_record(record).record().items() >= record.items()


@pytest.mark.parametrize("game", SESSIONS)
def test_a_game_is_handed_all_that_the_store_has_and_adds_to_it(store, game, sample):
    before, autosave = rows(store), Autosave(game, pytest.fail)
    stored = autosave.load()
    best = [each["points"] for each in sample("scores.json")[game]]
    assert [each["points"] for each in stored.scores] == best
    assert set(stored.seen) == {key for key, _ in before["seen"]} != set()
    assert stored.remembered == remembered(store, game)
    playing = [row[1] for row in before["saved_games"] if (row[0], row[2]) == (game, "playing")]
    assert stored.resume["id"] in playing
    autosave.keep([Remember("players", ["Anna"]), Score("new", "Anna", 1, False)])
    assert Autosave(game, pytest.fail).load().remembered == stored.remembered | {
        "players": ["Anna"]
    }
    assert all(rows(store)[table] >= old for table, old in before.items())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", SESSIONS)
def test_an_unfinished_game_resumes_and_is_reviewed(game, released, sample):
    record = sample(f"{game}-unfinished.json")
    started = api.launch(game, resume=record)
    started.tick(30)
    started.press("space")
    started.wait_for({"highrollers": "Resume", "dicey": "round"}[game], frames=600)
    assert SESSIONS[game].from_record(record).record().items() >= record.items()
    assert printed("review", released / f"{game}-unfinished.json")["id"] == record["id"]


def test_the_settings_open(home, released):
    shutil.copy(released / "settings.toml", home)
    settings = settings_for(GAMES["highrollers"], pytest.fail)
    assert settings.volume == 40
    assert settings.for_games.items() >= {"answer_time": "long", "head_start": 3}.items()


def test_the_c64_dump_gives_its_picture(tmp_path, released):
    succeed("convert", released / "highrollers-dump.txt", tmp_path / "dump.png")
    assert np.array_equal(pixels(tmp_path / "dump.png"), pixels(released / "highrollers-dump.png"))


def test_the_same_amiga_screen_gives_the_same_dump(released):
    dump = (released / "dicey-dump.txt").read_text("utf-8")
    lines = dump.split("\n")
    palette = [int(colour, 16) for line in lines[26:30] for colour in line.split(":")[1].split()]
    picture = pixels(released / "dicey-dump.png")
    assert format_dump("\n".join(lines[:25]), np.array(palette), picture) == dump


@pytest.mark.parametrize("name", ["questions.csv", "questions.json"])
def test_exported_questions_open(name, released, sample):
    (file,) = load(released / name)
    found = [
        (each.text.split(), list(each.answers), each.correct)  # spaces only lay a question out
        for each in file.questions
    ]
    written = sample("questions.json")["files"][0]["questions"]
    assert found == [(each["text"].split(), each["answers"], each["correct"]) for each in written]
    assert not file.problems


def test_the_layout_opens(tmp_path, released):
    arts = shutil.copytree(BUILT_IN_ARTS, tmp_path / "Arts")
    shutil.copy(released / "Layout.txt", arts)
    script = released / "dicey-play.script"
    assert not succeed("dicey", "--headless", "--arts", arts, "--script", script).stderr


@pytest.mark.parametrize("name", ["dicey", "dicey-play", "highrollers", "highrollers-play"])
def test_a_script_runs(name, released):
    script = released / f"{name}.script"
    questions = [released / "questions.csv"] * (script.stem == "highrollers-play")
    succeed(script.stem.removesuffix("-play"), *questions, "--headless", "--script", script)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", SESSIONS)
def test_a_game_understands_all_that_was_remembered(store, game):
    told, autosave = [], Autosave(game, pytest.fail)
    runner = Runner(Recipe.of(game).with_stored(autosave.load()), pytest.fail)
    runner.listeners.append(notices_to(told.append))
    started = api.Game(runner)
    for _ in range(4):
        started.tick(30)
        started.press("return")
    assert told == []


def test_a_recording_and_a_dump_are_still_known_as_ours(released):
    for game in SESSIONS:
        assert files.RECORDING.fits(released / f"{game}.script")
        assert not files.RECORDING.fits(released / f"{game}-play.script")
        assert files.DUMP.fits(released / f"{game}-dump.txt")

"""One run's report, accepting and pruning, and the user's files that lie in their way."""

import html
import re
import shlex
import subprocess
import sys

import pytest
from PIL import Image

from retrodice import launch
from retrodice.runtime.comparison import against_stored
from retrodice.runtime.shot import Shot
from retrodice.testing import summary
from retrodice.testing.report import entry
from retrodice.testing.screens import Screens

TESTS = """
import pytest

def test_two(screens):
    game = screens.launch("highrollers")
    screens.check(game, "title")
    game.press("space")
    screens.check(game, "menu")
    pytest.skip("which must not hide them")

def test_wait(screens):
    game = screens.launch("highrollers")
    screens.check(game, "early")
    game.wait_for("never", frames=2)
"""


def run(folder, *words):
    command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest", *words]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return result.returncode, result.stdout


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.slow
def test_one_run_shows_every_change_and_each_has_its_command(tmp_path):
    (tmp_path / "test_a.py").write_text(TESTS)
    (tmp_path / "play.script").write_text("game dicey\nexpect one.txt\nexpect two.txt\n")
    status, said = run(tmp_path, "--screen-scripts")
    assert (status, "3 failed" in said, "Screen 'early' does not" in said) == (1, True, True)
    stems = ["early", "menu", "one", "test_wait-last-screen", "title", "two"]
    actual = tmp_path / "screen-report" / "actual"
    assert names(actual) == [f"{stem}.{kind}" for stem in stems for kind in ("png", "txt")]

    page = (tmp_path / "screen-report" / "index.html").read_text("utf-8")
    commands = [shlex.split(html.unescape(each)) for each in re.findall("<code>(.*?)<", page)]
    assert len(commands) == 5
    for command in commands:
        if command[-1].endswith(("=menu", "=two")):
            run(tmp_path, *command[1:])
    assert names(tmp_path / "test_a") == ["menu.txt"]
    assert (tmp_path / "test_a" / "menu.txt").read_bytes() == (actual / "menu.txt").read_bytes()
    assert [path.name for path in tmp_path.glob("*.txt")] == ["two.txt"]


@pytest.mark.slow
def test_pruning_takes_only_unused_dumps_and_their_own_pictures(tmp_path):
    (tmp_path / "test_a.py").write_text(
        "def test_a(screens): screens.check(screens.launch('dicey'), 'used')\nDATA = 'test_data'\n"
    )
    (tmp_path / "test_b.py").write_text("def test_b(): pass\ndef test_dropped(): pass\n")
    (tmp_path / "conftest.py").write_text(
        "def pytest_collection_modifyitems(items): items[:] = items[:-1]\n"
    )
    (tmp_path / "not_asked_for.script").write_text("expect test_a/scripted.txt\n")
    screens = Screens(folder := tmp_path / "test_a", "test", accepting=True)
    for name in ("used", "old", "scripted"):
        screens.check(launch("dicey"), name)
    screens.check(launch("highrollers"), "c64")
    Image.new("RGB", (9, 9)).save(folder / "c64.png")
    (folder / "notes.txt").write_text("See\nretrodice c64 dump 1\n")
    for other in ("test_b", "test_data"):
        Screens(tmp_path / other, "test", accepting=True).check(launch("highrollers"), "kept")
    assert run(tmp_path, "--prune-screens")[0] == 0
    kept = ["c64.png", "notes.txt", "scripted.png", "scripted.txt", "used.png", "used.txt"]
    assert names(folder) == kept
    assert names(tmp_path / "test_b") == names(tmp_path / "test_data") == ["kept.txt"]


@pytest.mark.slow
def test_pruning_takes_the_dumps_that_scripts_have_stopped_using(tmp_path):
    (tmp_path / "a.script").write_text("game highrollers\nexpect screens/a/used.txt\n")
    (tmp_path / "failing.script").write_text("game dicey\nexpect NO\nexpect screens/a/late.txt\n")
    (tmp_path / "test_a.py").write_text(
        "def test_a(screens): screens.check(screens.launch('highrollers'), 'used'); 1 / 0\n"
    )
    for folder in ("screens/a", "test_a", "a"):
        for name in ("used", "late", "old"):
            Screens(tmp_path / folder, "test", accepting=True).check(launch("highrollers"), name)
    said = run(tmp_path, "--screen-scripts", "--prune-screens")[1]
    assert names(tmp_path / "screens" / "a") == ["late.txt", "used.txt"]
    assert len(names(tmp_path / "test_a")) == len(names(tmp_path / "a")) == 3
    assert "not pruned: the screens of test_a.py" in said


@pytest.mark.parametrize("name", ["a.txt", "a.png"])
def test_accepting_replaces_no_file_of_the_user_s(tmp_path, name):
    if name == "a.png":
        Image.new("RGB", (9, 9)).save(tmp_path / name)
    else:
        (tmp_path / name).write_text("Which bird?,Wren,Cod,Elk\n")
    before = (tmp_path / name).read_bytes()
    screens = Screens(tmp_path, "test", accepting=True)
    screens.check(launch("dicey"), "a")
    assert f"{name}: it exists already" in screens.take_failures()
    assert (names(tmp_path), (tmp_path / name).read_bytes()) == ([name], before)


@pytest.fixture
def failed():
    game = launch("highrollers")
    before = Shot.of(game.machine.frame())
    game.press("space")
    after = Shot.of(game.machine.frame())
    return [("test", {"failures": [entry("menu", against_stored(before, after), after)]})]


def test_a_report_neither_replaces_nor_deletes_the_user_s_page(tmp_path, failed):
    (tmp_path / "index.html").write_text("<!doctype html>Mine")
    assert "is not a screen report" in summary.report_lines(failed, tmp_path)[0]
    summary.report_lines([], tmp_path)
    assert names(tmp_path) == ["index.html"]
    assert (tmp_path / "index.html").read_text() == "<!doctype html>Mine"


def test_a_report_clears_away_its_own_files_and_no_others(tmp_path, failed):
    (actual := tmp_path / "actual").mkdir()
    launch("dicey").screenshot(actual / "menu.png")
    mine = (actual / "menu.png").read_bytes()
    for _ in range(2):
        summary.report_lines(failed, tmp_path)
        assert names(actual) == ["menu-2.png", "menu-2.txt", "menu.png"]
    (actual / "menu-2.txt").write_text("My notes on it")
    summary.report_lines([], tmp_path)
    assert (names(tmp_path), names(actual)) == (["actual"], ["menu-2.txt", "menu.png"])
    assert (actual / "menu.png").read_bytes() == mine

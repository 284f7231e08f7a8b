"""The plugin as a user meets it: installed, in a project of their own."""

import subprocess
import sys

import pytest

from retrodice import launch
from retrodice.testing.comparison import Shot, differences

TESTS = """
def test_menu(screens):
    game = screens.launch("highrollers")
    game.press("space")
    screens.check(game, "menu")

def test_title(screens):
    screens.check(screens.launch("dicey"))
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "test_mine.py").write_text(TESTS)

    def run_pytest(*options):
        command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest", *options]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        return result.returncode, result.stdout

    return run_pytest


def test_from_missing_through_accepted_and_changed_to_unused(run, tmp_path):
    folder, report = tmp_path / "test_mine", tmp_path / "screen-report" / "index.html"
    status, said = run()
    assert (status, said.count("no expected screen") >= 2, folder.exists()) == (1, True, False)

    assert run("--accept-screens")[0] == 0
    stored = sorted(path.name for path in folder.iterdir())
    assert stored == ["menu.txt", "test_title.png", "test_title.txt"]
    assert not report.exists()

    menu = (folder / "menu.txt").read_text(encoding="utf-8")
    (folder / "old.txt").write_text(menu, encoding="utf-8")
    status, said = run()
    assert status == 0
    assert [line for line in said.split("\n") if "unused" in line][-1].endswith("old.txt")
    assert "unused:" not in run("-k", "menu")[1]

    row = next(index for index, line in enumerate(menu.split("\n")) if "New Match" in line)
    column = menu.split("\n")[row].index("New Match")
    (folder / "menu.txt").write_text(menu.replace("New Match", "<b> Match"), encoding="utf-8")
    status, said = run("-n", "2")
    assert status == 1
    assert f"row {row}, column {column}: expected '<' in " in said
    page = report.read_text(encoding="utf-8")
    assert page.count("<img") == 3
    assert "<b>" not in page


def test_a_dump_saved_by_an_editor_still_matches(tmp_path):
    for name in ("highrollers", "dicey"):
        shot = Shot.of(launch(name))
        stripped = "\r\n".join(line.rstrip() for line in shot.dump.split("\n"))
        (tmp_path / "a.txt").write_bytes(stripped.encode("utf-8-sig"))
        assert differences(Shot.read(tmp_path / "a.txt"), shot) == []


def test_a_change_of_pixels_alone_is_placed(tmp_path):
    game = launch("dicey")
    game.move(100, 50)
    game.tick()
    Shot.of(game).write(tmp_path / "a.txt")
    other = launch("dicey")
    other.move(200, 150)
    other.tick()
    found = differences(Shot.read(tmp_path / "a.txt"), Shot.of(other))
    assert "y 50 (row 6, column 12)" in found[0]

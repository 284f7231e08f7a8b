"""The plugin as a user meets it: installed, in a project of their own."""

import re
import subprocess
import sys

import pytest
from PIL import Image

from retrodice import launch
from retrodice.runtime.comparison import against_stored
from retrodice.runtime.shot import Shot
from retrodice.testing.naming import stem_for_test
from retrodice.testing.screens import Screens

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


@pytest.mark.slow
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
        shot = Shot.of(launch(name).machine.frame())
        stripped = "\r\n".join(line.rstrip() for line in shot.dump.split("\n"))
        (tmp_path / "a.txt").write_bytes(stripped.encode("utf-8-sig"))
        assert against_stored(Shot.read(tmp_path / "a.txt"), shot).lines == []


def test_a_change_of_pixels_alone_is_placed(tmp_path):
    game = launch("dicey")
    game.move(100, 50)
    game.tick()
    Shot.of(game.machine.frame()).write(tmp_path / "a.txt")
    other = launch("dicey")
    other.move(200, 150)
    other.tick()
    found = against_stored(Shot.read(tmp_path / "a.txt"), Shot.of(other.machine.frame())).lines
    assert "y 50 (row 6, column 12)" in found[0]


def test_names_that_a_file_system_would_confuse_get_files_of_their_own():
    cases = ["a", "A", "a b", "a-b", "a/b", "/", "?", "a-2", "é" * 300, "é" * 301]
    tests = [f"test_k[{case}]" for case in cases] + ["TestX::test_k[a]", "test_k"]
    stems = [stem_for_test(test, number) for test in tests for number in (1, 2)]
    assert len({stem.casefold() for stem in stems}) == len(stems)
    assert all(re.fullmatch(r"[\w.+-]+", stem) and len(stem.encode()) < 120 for stem in stems)
    assert stems[0] == "test_k-a"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda png: png.unlink(), "missing or damaged"),
        (lambda png: png.write_bytes(png.read_bytes()[:500]), "missing or damaged"),
        (lambda png: Image.new("RGB", (320, 200)).save(png), "another picture"),
    ],
)
def test_a_wrong_amiga_picture_fails_and_is_restored_by_accepting(tmp_path, spoil, cause):
    game = launch("dicey")
    accepting, strict = (Screens(tmp_path, "test", accepting) for accepting in (True, False))
    accepting.check(game, "a")
    spoil(tmp_path / "a.png")
    strict.check(game, "a")
    assert cause in strict.take_failures()
    accepting.check(game, "a")
    strict.check(game, "a")
    assert not strict.take_failures()


def test_a_dump_cut_short_fails_with_its_line(tmp_path):
    game = launch("highrollers")
    (tmp_path / "a.txt").write_text("\n".join(game.dump().split("\n")[:29]), encoding="utf-8")
    screens = Screens(tmp_path, "test", accepting=False)
    screens.check(game, "a")
    assert re.search(r"a\.txt, line \d+", screens.take_failures())


@pytest.mark.slow
def test_a_shared_name_fails_the_run_and_forgotten_folders_are_listed(run, tmp_path):
    (tmp_path / "test_mine.py").write_text(
        "def test_a(screens): screens.check(screens.launch('highrollers'), 'same')\n"
        "def test_b(screens): screens.check(screens.launch('dicey'), 'Same')\n"
    )
    (tmp_path / "test_no_screens.py").write_text("def test_c(): assert 1 + 1 == 2\n")
    for folder in ("test_no_screens", "test_deleted"):
        (tmp_path / folder).mkdir()
        launch("highrollers").dump(tmp_path / folder / "old.txt")
        (tmp_path / folder / "steps.txt").write_text("press space\n")
    status, said = run("--accept-screens")
    assert status == 1
    assert "by test_mine.py::test_a, test_mine.py::test_b" in said
    assert re.findall(r"unused: (\w+).(.*)", said) == [
        ("test_deleted", "old.txt"),
        ("test_no_screens", "old.txt"),
    ]

"""No output goes round the guard in `retrodice.files`."""

import ast
import shutil
from pathlib import Path

import pytest

from retrodice import InputError, launch
from tests.support import ROOT, retrodice

RELEASED = ROOT / "tests/released/1.1"
PLAY = "dicey --headless --frames 2"
TEXTS = [
    (f"{PLAY} --dump OUT", "out.txt"),
    (f"{PLAY} --record OUT", "out.script"),
    ("review game.json --export OUT", "out.json"),
    ("quest export quiz.csv OUT --format csv", "out.csv"),
    ("convert words.seq OUT", "out.txt"),
]
OTHERS = [
    (f"{PLAY} --screenshot OUT", "out.png"),
    (f"{PLAY} --video OUT", "out.gif"),
    (f"{PLAY} --video OUT", "out.webp"),
    (f"{PLAY} --video OUT", "out.mp4"),
    (f"{PLAY} --video OUT", "out.webm"),
    ("review game.json --chart OUT", "out.png"),
    ("convert dump.txt OUT", "out.png"),
    ("convert dump.txt OUT", "out.prg"),
    (f"{PLAY} --screenshot OUT", "out.iff"),
    ("convert dump.txt OUT", "out.seq"),
    ("convert shot.png OUT", "out.adf"),
    ("quest preview quiz.csv OUT", "out.png"),
    ("quest build OUT quiz.csv", "out.d64"),
    ("quest build OUT quiz.csv --spread", "out.d64"),
    ("disk new OUT", "out.d64"),
    ("arts OUT", "out"),
    ("site OUT", "out"),
]


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(RELEASED / "dicey-unfinished.json", "game.json")
    shutil.copy(RELEASED / "questions.csv", "quiz.csv")
    shutil.copy(RELEASED / "highrollers-dump.txt", "dump.txt")
    shutil.copy(RELEASED / "dicey-dump.png", "shot.png")
    Path("words.seq").write_bytes(b"HELLO\r")
    return set(tmp_path.iterdir())


def write(command, name):
    return retrodice(*command.replace("OUT", name).split())


@pytest.mark.parametrize(("command", "name"), TEXTS + OTHERS)
def test_someone_s_work_is_never_replaced(command, name):
    work = b"type up the minutes\nmove the piano\n"
    Path(name).write_bytes(work)
    result = write(command, name)
    assert (result.exit_code, name in result.stderr, Path(name).read_bytes()) == (1, True, work)


@pytest.mark.parametrize(("command", "name"), TEXTS + OTHERS)
def test_a_read_only_file_is_never_replaced(command, name):
    Path(name).touch(0o444)
    assert (write(command, name).exit_code, Path(name).read_bytes()) == (1, b"")


@pytest.mark.parametrize(("command", "name"), TEXTS)
def test_a_dash_prints_just_what_the_file_would_hold(command, name, inputs, tmp_path):
    command = command.replace(PLAY, f"{PLAY} --seed 1")
    printed = write(command, "-")
    assert (printed.exit_code, set(tmp_path.iterdir())) == (0, inputs)
    assert write(command, name).exit_code == 0
    assert printed.stdout_bytes == Path(name).read_bytes()


@pytest.mark.parametrize(
    "command", [*dict(OTHERS), "disk get disk.d64 --to OUT", "convert dump.txt OUT/ --to png"]
)
def test_a_dash_never_becomes_a_file(command, inputs, tmp_path):
    shutil.copy(RELEASED / "questions.d64", "disk.d64")
    result = write(command, "-")
    assert set(tmp_path.iterdir()) == {*inputs, tmp_path / "disk.d64"}
    assert result.exit_code != 0 or result.stdout


@pytest.mark.parametrize(("method", "name"), [("dump", "quiz.csv"), ("screenshot", "quiz.png")])
def test_a_game_s_own_outputs_are_guarded(method, name):
    save = getattr(launch("dicey"), method)
    Path(name).write_bytes(b"mine")
    with pytest.raises(InputError, match="replace=True"):
        save(name)
    assert Path(name).read_bytes() == b"mine"
    save(name, replace=True)
    save(name)
    assert Path(name).read_bytes() != b"mine"


# The guard itself, and what writes only to its draft, our own storage or a temporary folder.
MAY_WRITE = {"atomic.py", "storage/database.py", "hosts/site/packs.py"}
MAY_WRITE |= {"hosts/site/browser/start.py", "export/film.py", "hosts/party/answers.py"}
MAY_WRITE |= {"hosts/party/memory.py"}
WRITERS = {"write_text", "write_bytes", "copyfile", "copy2", "copytree", "rename", "tofile"}
WRITERS |= {"shutil.copy", "shutil.move", "os.replace", "extractall"}
WORDS = {"open", "save", *(each.rpartition(".")[2] for each in WRITERS)}


def writes(call):
    if getattr(call.func, "attr", getattr(call.func, "id", "")) not in WORDS:
        return False
    name = ast.unparse(call.func)
    last = name.rpartition(".")[2]
    values = [*call.args, *(each.value for each in call.keywords if each.arg == "mode")]
    words = [each.value for each in values if isinstance(each, ast.Constant)]
    if last == "open" and any(
        str(word).strip("bt") in {"w", "a", "x", "r+", "w+"} for word in words
    ):
        return not (call.args and "stream" in ast.unparse(call.args[0]))
    if last == "save" and call.args:  # a library would write to a path by itself
        return "path" in ast.unparse(call.args[0]).lower()
    if name == "os.open":
        return ast.unparse(call.args[0]) != "os.devnull"
    is_method = isinstance(call.func, ast.Attribute) and name != "writer.rename"
    return is_method and not WRITERS.isdisjoint({name, last})


@pytest.mark.slow
def test_no_other_code_opens_a_file_to_write():
    packages = ("amiga", "c64", "disk", "engine", "retrodice", "roms_free", "rules")
    found = {
        path.relative_to(ROOT).as_posix().removeprefix("retrodice/")
        for package in packages
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and writes(node)
    }
    assert "atomic.py" in found
    assert found <= MAY_WRITE


@pytest.mark.parametrize(
    "arguments",
    ["NAME", "-NAME", "--NAME", "dicey NAME", "dicey --NAME", "dicey --joker NAME", "disk NAME",
     "disk new a.d64 NAME", "quest export quiz.csv NAME.odd", "scores NAME"],
)  # fmt: skip
def test_a_usage_error_spells_out_escape_codes(arguments):
    result = retrodice(*(each.replace("NAME", "\x1b]0;x\x07\x9b2J") for each in arguments.split()))
    assert result.exit_code != 0
    assert result.output.replace("\n", "").isprintable()


def test_a_site_with_no_folder_named_says_what_to_type():
    result = retrodice("site", "quiz.csv")
    assert (result.exit_code, "retrodice site public quiz.csv" in result.stderr) == (1, True)

import errno
import gzip
import os
import shutil
from pathlib import Path

import pytest

import disk
import retrodice
from disk import writer
from disk.quest import load
from retrodice import api
from retrodice.games import Recipe
from retrodice.runtime.runner import Runner
from tests.c64.computer.bench import disk_with, program
from tests.support import ROOT
from tests.support import retrodice as command

# Each key saves a file of that name. Then "!" crashes.
SAVER = """
    wait: jsr $FFE4 | beq wait | sta $02
    lda #1 | ldx #$02 | ldy #0 | jsr $FFBD | lda #1 | ldx #8 | ldy #1 | jsr $FFBA
    lda #$2B | ldx #$10 | ldy #$08 | jsr $FFD8
    lda $02 | cmp #'!' | bne wait | .byte $02
"""


@pytest.fixture
def image(tmp_path):
    path = tmp_path / "work.d64"
    path.write_bytes(disk_with(program(SAVER)))
    return path


def names(path):
    return [file.name for file in disk.open_image(path).files]


def save(game, keys):
    game.type(keys)
    game.tick(6)


def start(image, write=True):
    return retrodice.launch("run", program=image, write=write)


def test_launch_changes_the_image_only_with_write(image):
    before = image.read_bytes()
    save(start(image, write=False), "a")
    assert image.read_bytes() == before
    save(start(image), "ab")
    assert names(image) == ["MAIN", "A", "B"]
    assert list(image.parent.iterdir()) == [image]


def test_a_file_saved_just_before_a_crash_is_kept(image, tmp_path):
    (tmp_path / "keys.txt").write_text("type !\nwait 9\n", encoding="utf-8")
    result = command("run", image, "--write", "--headless", "--script", tmp_path / "keys.txt")
    assert (result.exit_code, "opcode $02" in result.stderr) == (1, True)
    assert names(image) == ["MAIN", "!"]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(gzip.compress(path.read_bytes())), "needs a plain D64"),
        (lambda path: path.chmod(0o444), "read-only"),
    ],
)
def test_what_cannot_be_written_is_refused_at_the_start(image, spoil, message):
    spoil(image)
    result = command("run", image, "--write", "--headless", "--frames", 1)
    assert (result.exit_code, message in result.stderr) == (1, True)


def test_a_lone_program_has_no_disk_to_write(tmp_path):
    (tmp_path / "saver.prg").write_bytes(program(SAVER))
    with pytest.raises(retrodice.InputError, match="needs a plain D64"):
        start(tmp_path / "saver.prg")


def add_file(path):
    path.write_bytes(writer.put(path.read_bytes(), b"THEIRS", b"x"))


@pytest.mark.parametrize("swapped", [False, True])
@pytest.mark.parametrize("meanwhile", [add_file, lambda path: path.chmod(0o444)])
def test_an_image_changed_meanwhile_is_left_alone_and_gets_one_copy(image, meanwhile, swapped):
    game = start(image)
    if swapped:
        game.tick(3)
        image = image.with_name("data.d64")
        image.write_bytes(disk_with(b"\x01\x08"))
        game.insert(image)
    meanwhile(image)
    theirs = image.read_bytes()
    with pytest.warns(UserWarning, match=f"{image.stem}-2.d64") as told:
        save(game, "ab")
    assert (image.read_bytes(), len(told)) == (theirs, 1)
    assert names(image.with_stem(f"{image.stem}-2")) == ["MAIN", "A", "B"]


def test_each_swapped_disk_gets_its_own_files(image, monkeypatch):
    monkeypatch.chdir(image.parent)
    other = image.with_name("data.d64")
    other.write_bytes(writer.new(b"DATA", b"01"))
    game = start(image)
    for key, path in zip("abc", (other, "work.d64", "data.d64"), strict=True):
        save(game, key)
        game.insert(path)
    save(game, "d")
    assert (names(image), names(other)) == (["MAIN", "A", "C"], ["B", "D"])


def test_a_packed_disk_that_is_swapped_in_is_saved_unpacked(image):
    packed = image.with_name("data.d64.gz")
    packed.write_bytes(gzip.compress(writer.new(b"DATA", b"01")))
    game = start(image)
    game.tick(3)
    game.insert(packed)
    with pytest.warns(UserWarning, match="packed with gzip"):
        save(game, "a")
    assert (names(packed), names(image.with_name("data.d64"))) == ([], ["A"])


def test_after_a_full_disk_the_next_save_writes_everything(image, monkeypatch):
    def no_room(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    game = start(image)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", no_room)
        with pytest.warns(UserWarning, match="not written.*no space"):
            save(game, "a")
    assert list(image.parent.iterdir()) == [image]
    save(game, "b")
    assert names(image) == ["MAIN", "A", "B"]


def at_the_keyboard(image, typed, frames=60):
    """A run as a person makes it: with no script, and with nothing but the disk named."""
    told = []
    game = api.Game(Runner(Recipe.of("run", program=image, run_by="person"), told.append))
    game.tick(frames)
    for key in typed:
        game.type(key)
        game.tick(frames)
    return game, told


def test_another_program_s_saves_go_to_one_named_copy_for_each_run(image):
    before = image.read_bytes()
    for copy, keys in [("work-2.d64", "ab"), ("work-3.d64", "cd")]:
        _, (told,) = at_the_keyboard(image, keys, frames=6)
        assert copy in told
        assert names(image.with_name(copy)) == ["MAIN", *keys.upper()]
    assert image.read_bytes() == before


def test_the_command_keeps_saves_with_no_flag(image):
    image.write_bytes(disk_with(program(SAVER.replace("jsr $FFE4", "lda #'!'"))))
    result = command("run", image, "--headless", "--frames", 9)
    assert "work-2.d64" in result.stderr
    assert (names(image), names(image.with_stem("work-2"))) == (["MAIN"], ["MAIN", "!"])


def test_a_program_that_is_only_named_editor_gets_a_copy(image):
    image.write_bytes(writer.put(writer.new(b"QUIZ"), b"EDITOR", program(SAVER), "PRG"))
    at_the_keyboard(image, "a", frames=6)
    assert (names(image), names(image.with_stem("work-2"))) == (["EDITOR"], ["EDITOR", "A"])


def test_the_editor_of_a_released_disk_saves_into_that_disk(tmp_path):
    image = Path(shutil.copy(ROOT / "tests/released/1.1/questions.d64", tmp_path))
    before = load(image)[0].questions
    game, told = at_the_keyboard(image, "\ndysr", frames=40)
    game.wait_for("Saved.", frames=300)
    assert (load(image)[0].questions, told) == (before[1:], [])
    assert list(tmp_path.iterdir()) == [image]


def test_a_copy_that_cannot_go_beside_the_disk_goes_beside_the_scores(image, home, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: Path(path) != image.parent)
    _, (told,) = at_the_keyboard(image, "ab", frames=6)
    assert str(home / "disks" / "work.d64") in told
    assert names(home / "disks" / "work.d64") == ["MAIN", "A", "B"]


def test_a_script_s_run_says_once_that_saves_stay_in_memory(image, tmp_path):
    (tmp_path / "keys.txt").write_text("type a\nwait 9\ntype b\nwait 9\n", encoding="utf-8")
    result = command("run", image, "--headless", "--script", tmp_path / "keys.txt")
    assert (result.exit_code, result.stderr.count("in memory")) == (0, 1)
    assert (names(image), list(tmp_path.glob("*.d64"))) == (["MAIN"], [image])


@pytest.mark.parametrize("inserted", [False, True])
def test_a_recording_replays_though_the_run_changed_its_disk(image, tmp_path, inserted):
    shutil.copy(image, tmp_path / "data.d64")
    steps = "insert data.d64\n" * inserted + "type a\nwait 9\n"
    (tmp_path / "keys.txt").write_text(steps * 2, encoding="utf-8")
    run = ["run", "--headless", "--script"]
    command(*run, tmp_path / "keys.txt", image, "--write", "--record", tmp_path / "play.script")
    assert names(tmp_path / "data.d64" if inserted else image) == ["MAIN", "A"]
    result = command(*run, tmp_path / "play.script")
    assert (result.exit_code, "in memory" in result.stderr) == (0, True)

import errno
import gzip
import os

import pytest

import disk
import retrodice
from disk import writer
from tests.c64.computer.bench import disk_with, program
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


def test_the_image_changes_only_with_write(image):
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

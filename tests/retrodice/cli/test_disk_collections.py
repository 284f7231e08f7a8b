"""`retrodice disk` on what collections hold: many images, REL files, art and odd entries."""

import shutil
import subprocess
from pathlib import Path

import pytest

from c64.computer import Computer
from c64.errors import C64Error
from disk import open_image, writer
from tests.c64.computer.bench import SYS_LINE
from tests.disk import builders as make
from tests.disk.builders import at, contents, entry, patched, pattern
from tests.disk.test_odd_sizes import CASES
from tests.retrodice.cli.test_disks import DISK, IMAGE, as_json, disk, tree
from tests.support import need_program, retrodice, samples


@pytest.fixture(autouse=True)
def in_a_folder_with_a_disk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    IMAGE.write_bytes(DISK)


def test_ls_and_check_go_on_past_an_image_that_does_not_open():
    Path("b.d64").write_bytes(b"\0junk")
    Path("c.adf").write_bytes(make.adf({"Note": b"x"}))
    listed = disk("ls", IMAGE, "b.d64", "c.adf", status=1)
    assert listed.stdout.startswith('a.d64\n0 "TEST')
    assert "BLOCKS FREE.\n\nc.adf\nWork:" in listed.stdout
    assert listed.stderr.startswith("b.d64: ")
    checked = disk("check", IMAGE, "b.d64", "c.adf", status=1).stdout.splitlines()
    assert checked == ["a.d64: 2 files, no problems.", "c.adf: 1 file, no problems."]
    first, second, third = as_json("ls", IMAGE, "b.d64", "c.adf", status=1)["images"]
    assert (first, third["format"]) == (as_json("ls", IMAGE), "ADF")
    assert [*second] == ["path", "error"]


def test_check_of_many_fails_if_one_does():
    Path("b.d64").write_bytes(patched(DISK, (at(17, 20), [77, 3])))
    disk("check", IMAGE, IMAGE)
    images = as_json("check", "b.d64", IMAGE, status=1)["images"]
    assert [len(each["problems"]) for each in images] == [1, 0]


@pytest.mark.parametrize("command", ["ls", "get", "check"])
def test_an_odd_size_is_told_and_fails_nothing(command):
    IMAGE.write_bytes(DISK[:-300])
    assert "has 174,548 bytes" in disk(command, IMAGE).output


def test_mv_changes_the_name_alone():
    assert disk("mv", IMAGE, "o*", "first one").stdout == 'a.d64: "ONE" -> "FIRST ONE"\n'
    assert IMAGE.read_bytes() == patched(DISK, (entry(0, 5), b"FIRST ONE"))
    (file,) = as_json("mv", IMAGE, "TWO", "2")["files"]
    assert (file["old_name"], file["name"]) == ("TWO", "2")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("ONE", "two", '"TWO" is already on the disk'),
        ("SIX", "X", 'no file is called "SIX"'),
        ("*", "X", 'could be "ONE" or "TWO"'),
        ("ONE", "A*", "without * in it"),
        ("ONE", "", "needs a name"),
        ("ONE", "X" * 17, "17 characters"),
    ],
)
def test_mv_refuses(old, new, message):
    assert message in disk("mv", IMAGE, old, new, status=1).stderr
    assert IMAGE.read_bytes() == DISK


@pytest.mark.parametrize(("length", "count"), [(1, 3), (100, 2), (254, 120), (77, 1500)])
def test_a_rel_file_stays_one(length, count):
    data = bytes(1 + byte % 250 for byte in pattern(length * count))
    Path("data.rel").write_bytes(data)
    assert "--record-length" in disk("put", IMAGE, "data.rel", status=1).stderr
    assert '"DATA" REL' in disk("put", IMAGE, "data.rel", "--record-length", length).stdout
    disk("check", IMAGE)
    # The d64 package checks each side sector against the chain.
    subprocess.run([need_program("d64-fsck"), IMAGE], check=True, stdin=subprocess.DEVNULL)
    assert f"--record-length {length}" in disk("get", IMAGE, "DATA", "-o", "out").stderr
    assert tree("out") == {"DATA.rel": data}
    assert as_json("ls", IMAGE)["files"][2]["record_length"] == length
    disk("rm", IMAGE, "DATA")
    assert as_json("ls", IMAGE)["volumes"][0]["blocks_free"] == 660


def test_an_r00_brings_its_record_length():
    Path("x.r00").write_bytes(patched(make.p00(b"PEOPLE", b"abcdef"), (25, [3])))
    disk("put", IMAGE, "x.r00")
    file = open_image(IMAGE).files[2]
    assert (file.name, file.kind, file.record_length, file.read()) == (
        "PEOPLE",
        "REL",
        3,
        b"abcdef",
    )


def test_records_can_be_put_as_plain_bytes():
    Path("x.rel").write_bytes(b"abc")
    disk("put", IMAGE, "x.rel", "--type", "seq")
    assert contents(IMAGE.read_bytes())["X.REL"] == b"abc"


def with_art(start):
    image = writer.put(writer.new(), b"GAME", SYS_LINE + b"\x60", "PRG")
    game = image[entry(0) : entry(1, 0)]
    art = bytes([0x82, *start]) + b"-" * 16 + bytes(11)
    return patched(image, (entry(0), art), (entry(1), game))


@pytest.mark.parametrize("start", [(0, 0), (18, 0), (18, 1), (99, 99)])
def test_a_separator_is_no_file_to_get_check_or_run(start):
    IMAGE.write_bytes(with_art(start))
    disk("check", IMAGE)
    disk("get", IMAGE, "-o", "out")
    assert [*tree("out")] == ["GAME.prg"]
    assert retrodice("run", IMAGE, "--headless", "--frames", 2).exit_code == 0


def test_art_may_load_the_same_program_as_another_entry():
    IMAGE.write_bytes(with_art((17, 0)))
    disk("check", IMAGE)


@pytest.mark.parametrize("command", ["get", "check"])
def test_the_sample_with_a_separator(command):
    disk(command, samples("cbm") / "vice-modplay64.d81.gz")


def test_an_unclosed_program_is_named_with_a_way_out():
    shutil.copy(CASES / "unclosed.d64.gz", ".")
    with pytest.raises(C64Error, match=r'"BORDER" was never closed.*disk get'):
        Computer("unclosed.d64.gz")
    disk("get", "unclosed.d64.gz")
    Computer("BORDER.prg").tick()


def test_check_reports_an_amiga_entry_with_no_name():
    assert "has no name" in disk("check", CASES / "nameless.adf.gz", status=1).stdout
    Path("b.adf").write_bytes(make.adf({"a:b/c": b"x"}))
    assert "AmigaDOS cannot open" in disk("check", "b.adf", status=1).stdout

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from disk import writer
from retrodice.storage.d64file import change_d64
from tests.disk import builders as make
from tests.disk.builders import at, contents, entry, patched, pattern
from tests.support import need_program, retrodice

DISK = make.d64({b"ONE": pattern(700), b"TWO": b"two"})
IMAGE = Path("a.d64")
not_on_windows = pytest.mark.skipif(sys.platform == "win32", reason="needs links and modes")


@pytest.fixture(autouse=True)
def in_a_folder_with_a_disk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    IMAGE.write_bytes(DISK)


def disk(*arguments, status=0):
    result = retrodice("disk", *arguments)
    assert result.exit_code == status, result.output
    return result


def as_json(*arguments, status=0):
    return json.loads(disk(*arguments, "--json", status=status).stdout)


def tree(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_ls_looks_like_the_c64s_listing():
    IMAGE.write_bytes(
        patched(
            DISK,
            (entry(0), b"\xc2\x11\x00ONE\xa0,8,1"),
            (entry(1), [0x01]),
            (entry(2), b"\x80\0\0\xb0" + b"\xc0" * 12 + b"\x1b\r\xae"),
        )
    )
    assert disk("ls", IMAGE).stdout.splitlines() == [
        '0 "TEST            " 01 2A',
        '3    "ONE",8,1          PRG<',
        '1    "TWO"             *SEQ',
        '0    "┌────────────\ufffd\ufffd┐" DEL',
        "660 BLOCKS FREE.",
    ]
    assert disk("ls", IMAGE, "--mixed").stdout.endswith("660 blocks free.\n")


def test_ls_json():
    listing = as_json("ls", IMAGE)
    assert listing["volumes"] == [
        {"source": "a.d64", "format": "D64", "name": "TEST", "id": "01 2A", "blocks_free": 660}
    ]
    assert [(f["name"], f["name_hex"], f["kind"], f["blocks"]) for f in listing["files"]] == [
        ("ONE", "4f4e45", "SEQ", 3),
        ("TWO", "54574f", "SEQ", 1),
    ]


def test_ls_of_a_zip_shows_each_disk_and_what_could_not_be_read():
    members = {
        "w.adf": make.adf({"Arts/b": pattern(1200)}),
        "cut.d64": DISK[:91_700],
        "c.txt": b"c",
    }
    Path("all.zip").write_bytes(make.zipped(members))
    result = disk("ls", "all.zip")
    assert result.stdout.splitlines() == [
        "all.zip: w.adf",
        "Work:",
        "     1,200  Arts/b",
        "1 file, 1,200 bytes",
        "",
        "all.zip",
        "         1  c.txt",
        "1 file, 1 byte",
    ]
    assert "cut.d64" in result.stderr


@pytest.mark.parametrize("command", [["ls"], ["get"], ["check"], ["rm", "A"], ["put", "a.d64"]])
@pytest.mark.parametrize("content", [None, b"", b"Not found\n", DISK[:91_700]], ids=range(4))
def test_no_disk_is_one_message_and_status_1(command, content):
    if content is not None:
        Path("bad.d64").write_bytes(content)
    result = disk(command[0], "bad.d64", *command[1:], status=1)
    assert result.stderr.startswith("Error: bad.d64: ")
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)


@pytest.mark.parametrize(
    ("names", "copied"),
    [([], ["ONE", "TWO"]), (["two"], ["TWO"]), (["?n*", "ONE"], ["ONE"]), (["*"], ["ONE", "TWO"])],
)
def test_get_by_name_wildcard_or_all(names, copied):
    report = as_json("get", IMAGE, *names, "--to", "out")
    assert [file["name"] for file in report["files"]] == copied
    assert tree("out") == {f"{name}.seq": contents(DISK)[name] for name in copied}


def test_get_of_a_name_that_is_not_there_copies_nothing():
    assert '"THREE"' in disk("get", IMAGE, "ONE", "THREE", status=1).stderr
    assert list(tree(".")) == ["a.d64"]


def test_a_name_is_found_as_the_listing_shows_it():
    IMAGE.write_bytes(patched(DISK, (entry(0, 5), b"ONE\xa0,8,1"), (entry(1, 5), b"*\xa0\xa0")))
    assert [file["name"] for file in as_json("get", IMAGE, "one")["files"]] == ["ONE ,8,1"]
    assert [file["name"] for file in as_json("rm", IMAGE, "*")["files"]] == ["*"]


def test_get_stays_in_its_folder_and_loses_no_file():
    names = [b"../../X", b"/ETC/X", b"SAME", b"SAME", b"\xd3AME", b"AUX", b"..", b"\x1b[2J"]
    image = make.d64({b"%d" % number: b"%d" % number for number in range(8)})
    renamed = ((entry(n, 5), name.ljust(16, b"\xa0")) for n, name in enumerate(names))
    IMAGE.write_bytes(patched(image, *renamed))
    assert "\x1b" not in disk("get", IMAGE, "-o", "deep/out").output
    assert sorted(tree("deep/out").values()) == [b"%d" % number for number in range(8)]
    assert len({path.name.lower() for path in Path("deep/out").iterdir()}) == 8


def test_get_keeps_folders_and_gives_each_disk_its_own():
    members = {"1.d64": DISK, "w.adf": make.adf({"../Arts/b": b"b"}), "/../up.txt": b"up"}
    Path("all.zip").write_bytes(make.zipped(members))
    disk("get", "all.zip", "-o", "out")
    assert sorted(tree("out")) == ["1/ONE.seq", "1/TWO.seq", "__/up.txt", "w/__/Arts/b"]


def test_get_overwrites_only_when_asked():
    Path("TWO.seq").write_bytes(b"mine")
    assert "TWO.seq exists" in disk("get", IMAGE, "TWO").stdout
    assert (tree(".")["TWO.seq"], tree(".")["TWO-2.seq"]) == (b"mine", b"two")
    disk("get", IMAGE, "TWO", "--replace")
    assert tree(".")["TWO.seq"] == b"two"


@not_on_windows
def test_get_follows_no_link_out_of_its_folder():
    Path("out").mkdir()
    Path("elsewhere").mkdir()
    Path("out/Arts").symlink_to("../elsewhere")
    Path("out/c").symlink_to("../elsewhere/c")
    Path("w.adf").write_bytes(make.adf({"Arts/b": b"b", "c": b"c"}))
    disk("get", "w.adf", "-o", "out", "--replace", status=1)
    assert tree("elsewhere") == {}
    assert Path("out/c-2").read_bytes() == b"c"


def test_one_broken_file_does_not_stop_the_others_and_art_is_passed_over():
    IMAGE.write_bytes(patched(DISK, (at(17, 10), [17, 0]), (entry(2), b"\x80\0\0---")))
    (message,) = disk("get", IMAGE, "-o", "out", status=1).stderr.splitlines()
    assert "track 17, sector 0" in message
    assert tree("out") == {"TWO.seq": b"two"}


def test_get_warns_of_data_from_a_bad_sector():
    IMAGE.write_bytes(DISK + patched(bytes(683), (at(17, 10) // 256, [5])))
    assert '"ONE" may be wrong: track 17, sector 10' in disk("get", IMAGE).stderr


def test_a_geos_file_comes_out_whole_as_cbmconvert_gives_it():
    IMAGE.write_bytes(patched(make.with_geos(DISK), (make.BAM + 4 * 19, bytes(4))))
    disk("get", IMAGE, "letter", "-o", "out")
    subprocess.run([need_program("cbmconvert"), "-N", "-d", IMAGE], check=True, capture_output=True)
    (theirs,) = (path.read_bytes() for path in Path().glob("*.prg"))
    ours = tree("out")["Letter.cvt"]
    assert ours[254:] == theirs[254:] and ours[254 * 3 :].endswith(b"two")
    assert ours[33:58] == theirs[33:58] == b" formatted GEOS file V1.0"


def test_new_put_get_round_trip():
    files = {"quest.x": b"What?\r\n", "game.prg": b"\0\xc0text", "blob": pattern(999)}
    for name, data in files.items():
        Path(name).write_bytes(data)
    assert as_json("new", "quiz.d64", "--id", "q1")["blocks_free"] == 664
    report = as_json("put", "quiz.d64", *files)
    assert [(file["name"], file["kind"]) for file in report["files"]] == [
        ("QUEST.X", "SEQ"),
        ("GAME", "PRG"),
        ("BLOB", "PRG"),
    ]
    assert list(contents("quiz.d64").values()) == list(files.values())
    disk("put", "quiz.d64", "blob", "--name", "other", "--type", "usr")
    assert disk("ls", "quiz.d64").stdout.splitlines()[::4] == [
        '0 "QUIZ            " Q1 2A',
        '4    "OTHER"            USR',
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["put", IMAGE, "new", "one.seq"], "--replace"),
        (["put", IMAGE, "new", "big"], "too full"),
        (["put", IMAGE, "new", "gone"], "gone: no such file"),
        (["put", IMAGE, "new", "new.seq", "--replace"], "would both be"),
        (["put", IMAGE, "new", "--name", "é"], 'no "é"'),
        (["rm", IMAGE, "ONE", "THREE"], '"THREE"'),
        (["new", IMAGE], "exists already"),
        (["new", IMAGE, "--replace", "--id", "123"], "two characters"),
    ],
)
def test_a_refused_change_leaves_everything_as_it_was(arguments, message):
    for name, size in {"new": 5, "new.seq": 5, "one.seq": 5, "big": 200_000}.items():
        Path(name).write_bytes(b"x" * size)
    before = tree(".")
    assert message in disk(*arguments, status=1).stderr
    assert tree(".") == before


@pytest.mark.parametrize("image", [make.gzipped(DISK), make.x64(DISK)], ids=["gzip", "x64"])
def test_only_a_plain_d64_is_changed(image):
    IMAGE.write_bytes(image)
    assert "D64 can be changed" in disk("rm", IMAGE, "ONE", status=1).stderr
    assert IMAGE.read_bytes() == image


def test_put_replace_and_rm():
    Path("one").write_bytes(b"again")
    disk("put", IMAGE, "one", "--replace")
    assert as_json("rm", IMAGE, "t*")["blocks_free"] == 663
    assert contents(IMAGE) == {"ONE": b"again"}
    disk("check", IMAGE)


@pytest.mark.parametrize("arguments", [["rm", IMAGE, "ONE"], ["new", IMAGE, "--replace"]])
def test_a_read_only_image_is_respected(arguments):
    IMAGE.chmod(0o444)
    assert "read-only" in disk(*arguments, status=1).stderr
    assert IMAGE.read_bytes() == DISK


@not_on_windows
def test_permissions_and_links_are_kept():
    IMAGE.chmod(0o640)
    Path("link.d64").symlink_to(IMAGE)
    disk("rm", "link.d64", "ONE")
    assert (IMAGE.stat().st_mode & 0o777, list(contents(IMAGE))) == (0o640, ["TWO"])


def test_changes_made_at_once_are_all_kept():
    def add(number):
        change_d64(IMAGE, lambda image: writer.put(image, b"%d" % number, b"x"))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(add, range(16)))
    assert len(contents(IMAGE)) == 18


def test_check():
    assert disk("check", IMAGE).stdout == "a.d64: 2 files, no problems.\n"
    IMAGE.write_bytes(patched(DISK, (at(17, 1), [17, 10])))
    assert disk("check", IMAGE, status=1).stdout.splitlines() == [
        'a.d64: "TWO" is cross-linked with "ONE" at track 17, sector 10.',
        "a.d64: 2 files, 1 problem.",
    ]
    (problem,) = as_json("check", IMAGE, status=1)["problems"]
    assert (problem["kind"], problem["file"], problem["track"]) == ("cross-link", "TWO", 17)


def test_check_does_not_pass_what_is_no_disk():
    Path("notes.txt").write_bytes(b"Some text\n")
    assert "not a disk image" in disk("check", "notes.txt", status=1).stderr


def test_get_into_a_file_says_so_once():
    (line,) = disk("get", IMAGE, "--to", IMAGE, status=1).stderr.splitlines()
    assert "Name a folder" in line

import random
import subprocess
import sys
import zipfile

import pytest

from disk import DiskError, LimitError, open_image
from tests.disk import builders as make
from tests.disk.builders import contents, gzipped, patched, zipped
from tests.support import ROOT

A, B = make.d64({b"QUEST.A": b"first"}), make.d64({b"QUEST.B": b"second"})
PNG = b"\x89PNG\r\n\x1a\n" + bytes(40)


@pytest.mark.parametrize("name", ["disk.txt", "disk.zip", "disk", "disk.prg", "Dísk 1.ADF"])
def test_content_decides_not_the_extension(tmp_path, name):
    (tmp_path / name).write_bytes(A)
    assert open_image(tmp_path / name).format == open_image(str(tmp_path / name)).format == "D64"


@pytest.mark.parametrize("start", [b"PK\3\4", b"\x1f\x8b\x08", PNG, b"DOS\0"])
def test_a_disk_whose_first_sector_looks_like_something_else(start):
    assert contents(patched(A, (0, start))) == {"QUEST.A": b"first"}


@pytest.mark.parametrize("size", [174_848, 901_120])
@pytest.mark.parametrize("encoding", ["ascii", "utf-16"])
def test_text_of_the_size_of_a_disk_is_text(size, encoding):
    assert open_image(("A line.\n" * 120_000).encode(encoding)[:size]).format == "FILE"


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"\xd7HAT?\r" + bytes(200), "SEQ"),
        (b"\x93\x05\x12\xb0\xc0\xc0\xae\r", "SEQ"),
        (b"What?\r\n" + b"\x1a" * 120, "SEQ"),
        ("“What?”\n".encode("cp1252"), "SEQ"),
        ("What?\n".encode("utf-16"), "SEQ"),
        ("What?\n".encode("utf-16-be"), "SEQ"),
        ("What?\n".encode("utf-32"), "SEQ"),
        (b"C64 tape games are the subject of these questions\n", "SEQ"),
        (b"\x01\x08\x0b\x08\x0a\x00\x9e2061\0\0\0", "PRG"),
    ],
)
def test_loose_files(data, kind):
    (file,) = open_image(gzipped(data), "notes.gz").files
    assert (file.name, file.kind, file.loose, file.read()) == ("notes", kind, True, data)


@pytest.mark.parametrize(
    "wrapped",
    [
        gzipped(A),
        gzipped(A[:999]) + gzipped(A[999:]),
        gzipped(A) + b"\x1a" * 99,
        gzipped(gzipped(A)),
        zipped({"a.d64.gz": gzipped(A)}),
        gzipped(zipped({"a": A})),
        zipped({"in.zip": zipped({"games\\a.d64": A})}),
        bytearray(A),
        memoryview(A),
    ],
    ids=range(9),
)
def test_two_layers_are_taken_off(wrapped):
    assert contents(wrapped) == {"QUEST.A": b"first"}


@pytest.mark.parametrize("wrap", [gzipped, lambda data: zipped({"in": data})])
def test_three_layers_are_refused(wrap):
    with pytest.raises(LimitError, match="2 layers"):
        open_image(wrap(wrap(wrap(A))))


def test_a_zip_offers_the_files_of_all_its_disks_whatever_else_is_there():
    members = {
        "README.txt": b"Enjoy!",
        "__MACOSX/._a.d64": b"\0\5\x16\7",
        "disks/": b"",
        "disks/cut.d64": A[:91_700],
        "disks/a.d64": A,
        "deep.gz": gzipped(gzipped(A)),
        "B.D64": B,
        "cover.png": PNG,
        "QUEST.C": b"third",
    }
    image = open_image(zipped(members), "all.zip")
    assert [(file.source, file.name, file.read()) for file in image.files] == [
        ("all.zip: disks/a.d64", "QUEST.A", b"first"),
        ("all.zip: B.D64", "QUEST.B", b"second"),
        ("all.zip", "cover.png", PNG),
        ("all.zip", "QUEST.C", b"third"),
    ]
    cut, deep = image.problems
    assert cut.startswith("all.zip: disks/cut.d64: seems to be a D64 image that was cut off")
    assert "layers" in deep


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [(8, [1], "is encrypted"), (10, [6], "with implode"), (16, b"crc!", "is damaged")],
)
def test_a_member_that_cannot_be_unpacked(field, value, message):
    def spoiled(members):
        archive = zipped(members)
        return patched(archive, (archive.index(b"PK\1\2") + field, value))

    image = open_image(spoiled({"a.d64": A, "b.d64": B}))
    assert [file.name for file in image.files] == ["QUEST.B"]
    assert message in image.problems[0]
    with pytest.raises(DiskError, match=f"a.d64: .*{message}"):
        open_image(spoiled({"a.d64": A, "readme": b"Hello"}))


STRANGERS = {
    "empty": b"",
    "a PNG picture": PNG,
    "a 7z archive": b"7z\xbc\xaf\x27\x1c\0\4",
    "a RAR archive": b"Rar!\x1a\x07\0",
    "a web page": b"<!DOCTYPE html><title>404</title>",
    "an IFF picture": b"FORM\0\0\0\4ILBM",
    "a TAP recording": b"C64-TAPE-RAW\1" + bytes(60),
    "a spreadsheet": zipped({"[Content_Types].xml": b"<a/>"}),
    "D64 image that was cut off: it has 91,700 bytes": A[:91_700],
    "D64 image of the wrong size": A * 3,
    "D64 image that was cut off: it has 50,000": make.d64({b"A": b"TEXT\r" * 20_000})[:50_000],
    "or is one that was cut off": A[:50_000],
    "ADF image that was cut off": make.adf({})[:400_000],
    "D81 image that was cut off": make.d81_with_partition()[:399_700],
    "a Lynx archive": b"\x01\x08\x0b\x08\x0a\x00\x99\0\0\0\r 1  *LYNX XII  BY W\r 2 \rA"
    + make.pattern(600),
    "a Lynx archive, not a disk": b" 1  *LYNX ARCHIVE\r 1 \rNOTES" + b"\xa0" * 11 + b"\r 1 \rS\r",
    "gzip file is cut off": gzipped(A)[:-9],
    "gzip file is damaged": gzipped(A)[:-8] + bytes(8),
    "zip archive is cut off": zipped({"a": A})[:-30],
    "zip archive has no files": zipped({}),
    "compressed with implode": zipped({"a": A}).replace(b"\0\0\x08\0", b"\0\0\x06\0"),
    "a D80 image": bytes(533_248),
    "is not a disk image": random.Random(1).randbytes(5000),
}


@pytest.mark.parametrize("message", STRANGERS)
def test_what_is_no_disk_gets_one_message_that_says_what_it_is(message):
    with pytest.raises(DiskError, match=rf"^x\.d64: .*{message}.*\.$"):
        open_image(STRANGERS[message], "x.d64")


def test_a_folder_and_a_missing_file(tmp_path):
    with pytest.raises(DiskError, match="is a folder"):
        open_image(tmp_path)
    with pytest.raises(DiskError, match=r"gone\.d64: no such file"):
        open_image(tmp_path / "gone.d64")


def test_opening_a_disk_loads_no_heavy_library():
    code = (
        "import sys, disk.writer; disk.open_image(disk.writer.new());"
        "assert not {'numpy', 'pylhasa'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_in_bzip2_or_lzma(method):
    archive = zipped({"a.d64": A, "empty": b""}, method)
    assert contents(archive) == {"QUEST.A": b"first", "empty": b""}
    stated, small = len(A).to_bytes(4, "little"), (99).to_bytes(4, "little")
    for damaged in (patched(archive, (70, b"\xff\xff")), archive.replace(stated, small)):
        assert "a.d64: is damaged in the zip" in open_image(damaged).problems[0]


def test_questions_on_a_plain_d64_need_no_other_reader():
    code = (
        "import sys, disk.quest; disk.quest.load('c64/highrollers/questions/questions.d64');"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    others = {"adf", "lha", "gunzip", "unzip", "cbm.g64", "cbm.tape", "writer", "quest.tables"}
    assert "disk.cbm.directory" in loaded
    assert not {f"disk.{name}" for name in others}.intersection(loaded)


def test_an_x64_with_a_modems_padding():
    assert contents(make.x64(A) + b"\x1a" * 64) == {"QUEST.A": b"first"}


@pytest.mark.parametrize(("start", "name"), [(b"\x01\x08", "card"), (b"\x00\xc0", "card.prg")])
def test_a_program_full_of_ones_is_no_d64_cut_short(start, name):
    program = start + b"\x01" * 3000
    assert open_image(program, name).files[0].read() == program

import gzip
import hashlib
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import c64
import roms_free
from amiga.chips.chipset import Chipset
from amiga.formats.ilbm import write_picture
from amiga.picture import Picture
from c64.vic import registers as vic
from c64.vic.frame import Band, Frame
from c64.vic.palette import COLODORE, PEPTO
from disk import writer
from tests.retrodice.convert.running import convert, refusal
from tests.support import retrodice

BRUSH = write_picture(Picture(np.eye(4, dtype=np.uint8), PEPTO[:2], 1))
LETTER = b"\x0e\xc8ELLO \x1c\x12RED\x92\r\xd4WO\r"


def pixels(name):
    with Image.open(name) as image:
        return np.array(image.convert("RGB"))


def frame(chargen=None):
    screen = c64.Screen()
    screen.write(LETTER)
    bank = np.zeros(vic.BANK_SIZE, np.uint8)
    bank[0x400:0x7E8] = screen.codes.ravel()
    bank[0x1000:0x2000] = list(chargen or roms_free.chargen())
    band = Band(0, bank, screen.colours.ravel(), vic.default_registers())
    return Frame([band], chargen=chargen)


def make_disk(**files):
    image = writer.new()
    for name, data in files.items():
        image = writer.put(image, name.encode(), data)
    Path("a.d64").write_bytes(image)


@pytest.mark.parametrize("encoding, line_end", [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_a_dump_gives_the_pixels_of_its_frame(encoding, line_end):
    Path("a.txt").write_text(frame().dump(), encoding=encoding, newline=line_end)
    convert("a.txt", "a.png")
    assert np.array_equal(pixels("a.png"), frame().pixels())
    convert("a.txt", "a.png", "--palette", "colodore", "--scale", 2)
    assert np.array_equal(pixels("a.png")[::2, ::2], COLODORE[frame().indices()])


def test_a_dump_that_names_a_character_rom_needs_it():
    chargen = hashlib.shake_128(b"a font").digest(4096)
    Path("a.txt").write_text(frame(chargen).dump(), encoding="utf-8")
    Path("chargen").write_bytes(chargen)
    assert "--roms" in convert("a.txt", "a.png")["notes"][0]
    assert convert("a.txt", "a.png", "--roms", ".")["notes"] == []
    assert np.array_equal(pixels("a.png"), frame(chargen).pixels())


@pytest.mark.parametrize(
    "arguments",
    [["a.seq"], ["LETTER"], ["a.seq.gz"], ["a.d64", "--file", "letter"], ["a.d64", "--file", "L*"]],
)
def test_a_seq_file_loose_or_on_a_disk_becomes_text_or_a_picture(arguments):
    for name, data in {
        "a.seq": LETTER,
        "LETTER": LETTER,
        "a.seq.gz": gzip.compress(LETTER),
    }.items():
        Path(name).write_bytes(data)
    make_disk(OTHER=b"X", LETTER=LETTER)
    convert(*arguments, "a.txt")
    assert Path("a.txt").read_text(encoding="utf-8").splitlines() == ["Hello red", "Two"]
    convert(*arguments, "a.png")
    assert (pixels("a.png") == PEPTO[2]).all(axis=2).any()


def test_choosing_a_file_on_a_disk():
    make_disk(ONE=b"X", TWO=b"Y")
    assert "holds ONE, TWO; choose one with --file" in refusal("a.d64", "a.txt")
    assert 'no file is called "SIX"' in refusal("a.d64", "a.txt", "--file", "SIX")
    assert "could be ONE, TWO" in refusal("a.d64", "a.txt", "--file", "*")


def test_a_picture_in_an_archive_is_found_in_any_folder():
    with zipfile.ZipFile("arts.zip", "w") as archive:
        archive.writestr("Arts/Pictures/MTITLE", BRUSH)
        archive.writestr("Arts/Pictures/MROLL", b"")
    assert convert("arts.zip", "a.png", "--file", "mtitle")["width"] == 4


def test_the_input_is_never_overwritten():
    Path("a.png").write_bytes(BRUSH)
    Path("b.png").hardlink_to("a.png")
    for name in ("a.png", "./a.png", "b.png"):
        assert "never overwritten" in refusal("a.png", name)
    assert Path("a.png").read_bytes() == BRUSH


@pytest.mark.parametrize(
    "name, data, target, message",
    [
        ("a.iff", BRUSH, "b.wav", "a.iff: an IFF picture cannot become b.wav; .* .png or .iff"),
        ("a.iff", BRUSH, "nowhere/b.png", "b.png: no such file"),
        ("a.iff", BRUSH[:-9], "b.png", "a.iff: the file is cut off"),
        ("MROLL", BRUSH[:9], "b.png", "MROLL: the file is cut off"),
        ("MROLL", b"", "b.png", "MROLL: .* 0 bytes"),
        ("a.iff", b"some words", "b.png", "a.iff: .* not an IFF file"),
        ("a.png", b"some words", "b.iff", "a.png: not a PNG"),
        ("a.wav", b"some words", "b.iff", "a.wav: not a WAV"),
        ("a.d64", writer.new()[:91_700], "b.txt", "a.d64: .* cut off"),
        ("a.jpg", b"\xff\xd8\xff\xe0 and so on", "b.iff", "a.jpg: seems to be a JPEG"),
        ("a.txt", Chipset().dump(" \n" * 24).encode(), "b.png", "a.txt: an Amiga screen dump"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_one_line_and_writes_nothing(name, data, target, message):
    Path(name).write_bytes(data)
    assert re.search(message, refusal(name, target), re.IGNORECASE)
    assert [path.name for path in Path().iterdir()] == [name]


@pytest.mark.parametrize(
    "options", ["--planes 9", "--scale 0", "--scale 1 --scan-lines", "--grab 4", "--cycle 1-2:0"]
)
def test_wrong_usage(options):
    assert retrodice("convert", "a.iff", "a.png", *options.split()).exit_code == 2


def test_what_it_prints():
    Path("a.iff").write_bytes(BRUSH)
    result = retrodice("convert", "a.iff", "a.png", "--fibonacci")
    assert result.stdout == "Wrote a.png: 4x4, 1-plane indexed\n"
    assert result.stderr == "--fibonacci has no effect on this conversion\n"

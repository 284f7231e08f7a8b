import hashlib
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from c64 import C64Error
from c64.dump import is_dump, read_dump
from c64.vic import registers as vic
from c64.vic.frame import Band, Frame, Label
from tests.c64.frames import RECORDED_FRAMES, Still, random_bands, recorded_frame

USERS_ROM = random.Random(1).randbytes(4096)


def show(still=None):
    still = (still or Still()).put(1, 2, "High Rollers").put(3, 2, " Play ", reverse=True)
    first = still.sprite(2, 300, 120, bytes(range(63))).band(stand_ins={0x13: "§"})
    still.registers[vic.BORDER] = 2
    return Frame([first, still.band(150)], chargen=still.chargen, labels=[Label(9, 9, "[6]", 1)])


SOUND = show().dump()


@pytest.mark.parametrize("path", RECORDED_FRAMES, ids=lambda path: path.stem)
def test_a_recorded_frame_comes_back_from_its_dump(path):
    recording = recorded_frame(path)
    pixels = recording.pop("frame")
    assert (read_dump(Frame([Band(0, **recording)]).dump()).indices() == pixels).all()


@pytest.mark.parametrize("seed", range(12))
def test_any_frame_comes_back_from_its_dump(seed):
    frame = Frame(random_bands(seed, seed * 2), ntsc=seed % 3 == 0)
    dump = read_dump(frame.dump())
    np.testing.assert_array_equal(dump.pixels(), frame.pixels(), strict=True)
    assert dump.text == frame.text()


def test_the_text_comes_first_and_the_rest_is_short():
    assert SOUND.startswith(show().text() + "\nretrodice c64 dump 1\n")
    assert SOUND.split("\n")[54:] == [
        "set lower",
        "codes 01 ..........................13",
        "codes 03 ....rvrvrvrvrvrv",
        "codes 09 ..................202020",
        "line 0 control1=1b control2=08 memory=16 border=e background0=6 background1=1 "
        "background2=2 background3=3 shared0=4 shared1=0",
        "sprite 2 x=300 y=120 colour=3 on",
        "glyphs 1800 lower",
        "bytes 07fa 82",
        "bytes 2080 0001020304050607 08090a0b0c0d0e0f 1011121314151617 18191a1b1c1d1e1f",
        "bytes 20a0 2021222324252627 28292a2b2c2d2e2f 3031323334353637 38393a3b3c3d3e00",
        "line 150 border=2",
        "end",
        "",
    ]


def test_what_the_picture_does_not_show_is_not_in_the_dump():
    still = Still().put(0, 0, "Same")
    quiet = still.band()
    still.bank[0x00A2], still.bank[0x3FFF], still.bank[0x07F8] = 1, 2, 3
    still.registers[vic.RASTER], still.registers[vic.SPRITE_Y0] = 99, 99
    assert Frame([still.band(), quiet._replace(line=80)]).dump() == Frame([quiet]).dump()


def test_colours_have_names():
    still = Still()
    still.colours[41] = 10
    assert read_dump(still.frame().dump()).colours[1, :2].tolist() == [14, 10]


def test_editing_the_text_edits_the_picture():
    edited = read_dump(Still().put(4, 4, "cat").frame().dump().replace("cat", "Dog"))
    assert (edited.pixels() == Still().put(4, 4, "Dog").frame().pixels()).all()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_dump_survives_an_editor(encoding, line_end):
    saved = line_end.join(line.rstrip() for line in SOUND.splitlines()).encode(encoding)
    assert is_dump(saved)
    assert read_dump(saved).text == show().text()
    assert (read_dump(saved).pixels() == show().pixels()).all()


def test_a_user_s_rom_is_named_and_never_copied_wherever_its_glyphs_have_gone():
    still = Still(USERS_ROM).put(1, 0, "abcdefgh").put(20, 0, "abc")
    still.bank[0x3008:0x3020] = USERS_ROM[800:824]
    upright = np.zeros((21, 3), np.uint8)
    upright[5:13, 1] = list(USERS_ROM[80:88])
    first = still.sprite(0, 100, 100, upright.tobytes()).sprite(1, 50, 50).band()
    still.registers[vic.MEMORY] = 0x1C
    still.sprite(1, 100, 200).bank[0x7F9] = 0x41
    frame = Frame([first, still.band(180)], chargen=USERS_ROM)

    text = frame.dump()
    assert f"font sha256 {hashlib.sha256(USERS_ROM).hexdigest()}" in text
    digits = text.replace(" ", "")
    assert not [n for n in range(0, 4096, 8) if USERS_ROM[n : n + 8].hex() in digits]
    assert upright[6:10].tobytes().hex() not in digits
    assert (read_dump(text).pixels(USERS_ROM) == frame.pixels()).all()


def test_without_the_user_s_rom_our_glyphs_stand_in_but_a_wrong_rom_is_refused():
    dump = read_dump(show(Still(USERS_ROM)).dump(), "a.txt")
    assert (dump.pixels() == show().pixels()).all()
    with pytest.raises(C64Error, match=r"a\.txt: it was taken with another character ROM"):
        dump.pixels(bytes(4096))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("dump 1", "dump 2", "version 2 screen dump.*upgrade"),
        ("retrodice", "", "not a C64 screen dump"),
        ("High", "\nHigh", "line 27: 26 rows of characters"),
        ("High", "High" * 9, "line 2: the row has 46 characters"),
        ("High", "Hïgh", r"line 2: the character set has no 'ï' \(column 4\)"),
        ("video pal", "video secam", "line 27: expected “video pal”"),
        ("built-in 1", "built-in 2", "line 28: expected “font built-in 1”"),
        ("colours\ne", "colours\n", "line 30: expected 40 hex digits"),
        ("....rv", "....r", "line 57: expected up to 40 cells"),
        ("line 0", "line 5", "line 59: the first raster line must be 0"),
        ("x=300", "x=900", "line 60: x must be from 0 to 511"),
        ("glyphs 1800", "glyphs 3900", "line 61: the bytes lie outside"),
        ("07fa 82", "07fa 8", "line 62: '8' is neither"),
        ("line 150", "line 0", "line 65: the raster line must come after 0"),
        ("border=2", "edge=2", "line 65: the registers are"),
        ("end\n", "", "line 65: the dump is cut short"),
    ],
)
def test_a_bad_dump_is_told_by_its_line(old, new, message):
    with pytest.raises(C64Error, match=rf"^a\.txt.*{message}"):
        read_dump(SOUND.replace(old, new), "a.txt")


@pytest.mark.slow
@given(st.integers(1000, len(SOUND)), st.integers(0, 9), st.text("0f@.= \n-é", max_size=5))
def test_a_damaged_dump_gives_a_picture_or_our_own_error(place, cut, junk):
    for start in (place, len(SOUND) - place % 450):
        try:
            shape = read_dump(SOUND[:start] + junk + SOUND[start + cut :]).pixels().shape
        except C64Error as error:
            assert str(error).startswith("the dump")
        else:
            assert shape == (272, 384, 3)

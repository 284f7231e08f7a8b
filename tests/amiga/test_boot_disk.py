"""IFF screenshots, and disks that show an ILBM. scripts/amiga_screens.py boots many more."""

import io
import struct
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from amiga.boot_disk import boot_disk
from amiga.chips.chipset import Chipset
from amiga.chips.denise import Mode
from amiga.formats.ilbm import read_picture, write_picture
from retrodice import launch
from tests.amiga.fs_uae import shown
from tests.amiga.hard_pictures import HARD, noise
from tests.retrodice.convert.running import convert, refusal
from tests.support import need_program, retrodice, samples


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def by_netpbm(name):
    read = subprocess.run([need_program("ilbmtoppm"), name], capture_output=True, check=True)
    return np.array(Image.open(io.BytesIO(read.stdout)))


def title_with_the_pointer():
    game = launch("dicey", seed=1)
    game.tick(20)
    plain = game.pixels()
    game.move(100, 40)
    game.tick()
    assert (game.pixels() != plain)[40:50, 100:110].any()
    game.screenshot("shot.iff")
    return game.pixels()


def test_netpbm_reads_a_screenshot_with_its_copper_colours_and_pointer():
    pixels = title_with_the_pointer()
    assert len(np.unique(pixels.reshape(-1, 3), axis=0)) > 32
    assert np.array_equal(by_netpbm("shot.iff"), pixels)
    assert read_picture(Path("shot.iff").read_bytes()).planes == 5


@pytest.mark.parametrize("planes, changes", [(2, []), (6, []), (6, [(9, 3, 0xF5F), (90, 18, 0x1)])])
def test_netpbm_reads_a_shallow_or_half_brite_screen(planes, changes):
    chips = Chipset()
    chips.show(noise(320, 200, planes, Mode.HALF_BRITE if planes == 6 else Mode.INDEXED))
    chips.set_copper(changes)
    chips.pointer.set_image([[1, 2, 3]])
    Path("a.iff").write_bytes(write_picture(chips.picture()))
    assert np.array_equal(by_netpbm("a.iff"), chips.pixels())
    assert np.array_equal(read_picture(Path("a.iff").read_bytes()).rgb(), chips.pixels())


@pytest.mark.parametrize("game", ["dicey", "highrollers"])
def test_the_command_saves_either_game_as_iff(game):
    for name in ("a.png", "a.IFF", "a.IFF"):
        assert retrodice(game, "--headless", "--frames", 5, "--screenshot", name).exit_code == 0
    with Image.open("a.png") as image:
        assert np.array_equal(by_netpbm("a.IFF"), image.convert("RGB"))


@pytest.mark.slow
def test_an_a500_shows_a_screenshot_exactly():
    pixels = title_with_the_pointer()
    assert convert("shot.iff", "shot.adf")["notes"] == []
    assert np.array_equal(shown("shot.adf", pixels), pixels)


@pytest.mark.parametrize("name", HARD)
def test_what_the_chips_can_show_survives_a_file_and_gets_a_disk_that_boots(name):
    picture = read_picture(write_picture(HARD[name]))
    assert np.array_equal(picture.rgb(), HARD[name].rgb())
    data = boot_disk(picture).data
    assert len(data) == 901_120 and data.startswith(b"DOS\0")
    assert sum(struct.unpack_from(">256I", data)) % 0xFFFFFFFF == 0


def test_bitplanes_take_time_from_the_copper():
    """Every row has all its colours at both ends, so they can change only between rows."""
    stripes = np.arange(320) % 32
    for planes, mode, most in ((5, Mode.INDEXED, 16), (6, Mode.HALF_BRITE, 15)):
        boot_disk(noise(320, 20, planes, mode, changes=most, indices=stripes))
    Path("a.iff").write_bytes(write_picture(noise(320, 20, 5, changes=32, indices=stripes)))
    assert "row 1 needs 32 colour moves, more than the copper has" in refusal("a.iff", "a.adf")

    busy = noise(320, 200, 5, changes=26)
    Path("b.iff").write_bytes(write_picture(busy))
    convert("b.iff", "b.adf")
    Path("c.iff").write_bytes(write_picture(replace(busy, planes=6, mode=Mode.HALF_BRITE)))
    assert "beside 6 bitplanes" in refusal("c.iff", "c.adf")


@pytest.mark.parametrize(
    "picture, cause",
    [
        (noise(640, 200, 2), "640x200 pixels do not fit a low-resolution screen"),
        (noise(32, 284, 2), "32x284 pixels do not fit"),
        (noise(32, 600, 2, laced=True), "32x600 pixels do not fit"),
        (noise(32, 8, 8, Mode.HAM), "8 bitplanes"),
        (noise(32, 8, 7), "7 bitplanes"),
        (replace(noise(32, 8, 6), palette=np.full((64, 3), 0x44, np.uint8)), "more than 32 colo"),
    ],
)
def test_what_they_cannot_is_refused_with_the_cause(picture, cause):
    Path("a.iff").write_bytes(write_picture(picture))
    assert cause in refusal("a.iff", "a.adf")
    assert not Path("a.adf").exists()


def test_the_way_out_of_too_many_planes_works_and_a_disk_is_not_replaced_unasked():
    Path("a.iff").write_bytes(write_picture(noise(32, 8, 8, Mode.HAM)))
    assert "reduced" in convert("a.iff", "a.adf", "--planes", 5)["notes"][0]
    assert "--replace" in refusal("a.iff", "a.adf", "--planes", 5)


@pytest.mark.parametrize(
    "name, note",
    [("demo_gaza.iff", "PAL"), ("tm_GoldPorsche.iff", "cycle"), ("tm_A4000T_HAM6.IFF", "PAL")],
)
def test_other_people_s_pictures_say_what_differs(name, note):
    assert note in " ".join(convert(samples("amiga") / name, "a.adf")["notes"])


def test_a_ham_row_s_first_colour_is_set_at_the_end_of_the_line_above():
    """Any later, and FS-UAE starts the row from the colour before."""
    picture = noise(320, 20, 6, Mode.HAM, changes=16, indices=np.arange(320) % 16)
    words = np.frombuffer(boot_disk(picture).data, ">u2", 1000, 1024).reshape(-1, 2)[:, 0]
    before = words[np.flatnonzero(words == 0x180)[1:20] - 1]
    assert before.tolist() == [line << 8 | 0xDF for line in range(0x2C, 0x2C + 19)]

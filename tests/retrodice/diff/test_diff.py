"""`retrodice diff`, on pictures as emulators and web sites have them."""

import json
import os
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageFilter

from c64.vic.palette import COLODORE, PEPTO
from retrodice import launch
from retrodice.diff import colours
from tests.c64.computer import snapshots
from tests.c64.computer.bench import open_roms
from tests.retrodice.testing.programs import running
from tests.support import ROOT, need_program, retrodice

FADED = (PEPTO * 0.85 + (20, 12, 4)).astype(np.uint8)
FOREIGN = np.random.default_rng(1).integers(0, 256, (16, 3), np.uint8)


@pytest.fixture(scope="module")
def menu():
    game = launch("highrollers")
    game.press("space")
    return game.dump(), game.machine.frame().indices()


@pytest.fixture
def dump(menu, tmp_path):
    (tmp_path / "a.txt").write_text(menu[0], encoding="utf-8")
    return tmp_path / "a.txt"


def saved(path, pixels, scale=1):
    Image.fromarray(pixels.repeat(scale, 0).repeat(scale, 1)).save(path)
    return path


def diff(*words):
    result = retrodice("diff", *words, "--json")
    facts = json.loads(result.stdout)
    assert result.exit_code == (0 if facts["same"] else 1)
    return facts


@pytest.mark.slow
@pytest.mark.parametrize(
    ("palette", "area", "scale", "assumed"),
    [
        (COLODORE, np.s_[:], 3, "scale 3, with a PAL border and the palette colodore"),
        (FADED, np.s_[35:235, 32:352], 2, "scale 2, with no border and a palette near"),
        (FOREIGN, np.s_[20:250, 10:370], 1, "x 22, y 15 of 360x230 and a palette like no C64's"),
    ],
)
def test_one_changed_pixel_is_found_in_any_picture(menu, dump, palette, area, scale, assumed):
    indices, png = menu[1].copy(), dump.with_name("b.png")
    facts = diff(dump, saved(png, palette[indices][area], scale))
    assert facts["same"]
    assert assumed in facts["assumed"][0]
    indices[35 + 8 * 9, 32 + 8 * 14] = 1 if indices[35 + 8 * 9, 32 + 8 * 14] != 1 else 0
    saved(png, palette[indices][area], scale)
    for pair in ((dump, png), (png, dump), (saved(dump.with_name("c.png"), PEPTO[menu[1]]), png)):
        facts = diff(*pair)
        assert [(cell["row"], cell["column"]) for cell in facts["cells"]] == [(9, 14)]
        assert facts["pixels"] == 1


@pytest.mark.parametrize("palette", [COLODORE, FADED])
def test_a_colour_that_changed_everywhere_is_a_difference(menu, dump, palette):
    unused = next(each for each in (5, 4, 3, 2) if each not in menu[1])
    pixels = palette[np.where(menu[1] == 0, unused, menu[1])]
    assert not diff(dump, saved(dump.with_name("b.png"), pixels))["same"]


@pytest.mark.parametrize("name", ["colodore", "c64hq.vpl", "VICE NTSC"])
def test_like_colours_are_told_apart_on_a_monitor_with_its_knobs_turned(name):
    palette = (255 * (colours._PALETTES[name] / 300) ** 1.2 + (14, 8, 2)).astype(np.uint8)
    shown = np.array([0, 1, 2, 6, 7, 9, 12, 13])
    overlaps = np.eye(16, dtype=np.intp)[shown]
    for old, new in ((0, 0), (12, 11), (12, 15), (2, 8), (2, 10), (13, 5), (6, 14), (9, 8)):
        numbers = np.where(shown == old, new, shown)
        found = colours.fit(palette[numbers])
        assert not found.is_known
        assert colours.colour_numbers(found, overlaps)[0].tolist() == numbers.tolist()


def test_a_picture_without_its_colours_is_refused_as_that(menu, dump):
    Image.fromarray(PEPTO[menu[1]]).convert("L").save(dump.with_name("b.png"))
    assert "is all in greys" in retrodice("diff", dump, dump.with_name("b.png")).stderr


@pytest.mark.parametrize(
    "spoil",
    [
        lambda image: image.filter(ImageFilter.GaussianBlur(0.6)),
        lambda image: image.resize((768, 544), Image.Resampling.BILINEAR),
        lambda image: image.resize((576, 408), Image.Resampling.NEAREST),
    ],
)
def test_a_blurred_picture_is_refused(menu, dump, spoil):
    spoil(Image.fromarray(PEPTO[menu[1]])).save(dump.with_name("b.png"))
    result = retrodice("diff", dump, dump.with_name("b.png"))
    assert (result.exit_code, "b.png: is blurred" in result.stderr) == (1, True)


@pytest.fixture
def plain(tmp_path):
    """A screen of few colours says little about its palette, and has few shades when blurred."""
    game = running(tmp_path, "lda #65 | jsr $ffd2")
    game.dump(tmp_path / "a.txt")
    return game.machine.frame().indices()


def test_a_plain_screen_that_is_blurred_is_refused(plain, tmp_path):
    pixels = PEPTO[plain] // 2
    png = saved(tmp_path / "b.png", pixels + np.roll(pixels, 1, axis=1))
    assert "is blurred" in retrodice("diff", tmp_path / "a.txt", png).stderr


def test_a_plain_screen_in_a_foreign_palette(plain, tmp_path):
    assert diff(tmp_path / "a.txt", saved(tmp_path / "b.png", FOREIGN[plain]))["same"]


@pytest.mark.slow
def test_vice_s_own_screenshot_with_a_full_border_and_a_palette_that_it_clips(dump, tmp_path):
    assert retrodice("convert", dump, tmp_path / "a.prg").exit_code == 0
    roms = [
        word for each in ("kernal", "basic", "chargen") for word in (f"-{each}", open_roms() / each)
    ]
    flags = (
        "-default -console -pal +sound -warp -drive8type 0 -VICIIborders 1 -VICIIextpal "
        "-VICIIpalette frodo -limitcycles 6000000 -autostartprgmode 1 -exitscreenshot v.png"
    )
    command = [need_program("x64sc"), *flags.split(), *roms, "-autostart", "a.prg"]
    subprocess.run(
        command, cwd=tmp_path, capture_output=True, env=os.environ | {"HOME": str(tmp_path)}
    )
    facts = diff(dump, tmp_path / "v.png")
    assert facts["differences"] == []
    assert "full PAL border and the palette frodo.vpl" in facts["assumed"][0]


def test_a_snapshot_against_the_frame_that_vice_showed(tmp_path):
    png = saved(tmp_path / "b.png", COLODORE[snapshots.shown("still")], 2)
    assert diff(snapshots.path_of("still"), png)["same"]
    assert not diff(snapshots.path_of("raster_splits"), png)["same"]


@pytest.mark.parametrize("game", ["highrollers", "dicey"])
def test_a_dump_of_release_1_0_is_still_its_picture(game):
    dump = ROOT / "tests" / "released" / "1.0" / f"{game}-dump.txt"
    assert diff(dump, dump.with_suffix(".png"))["same"]


def test_an_amiga_s_screen_as_fs_uae_frames_it(tmp_path):
    game = launch("dicey")
    game.dump(tmp_path / "a.txt")
    framed = np.pad(game.pixels() & 0xF0, ((18, 68), (37, 19), (0, 0)))
    assert diff(tmp_path / "a.txt", saved(tmp_path / "b.png", framed, 2))["same"]
    framed[18 + 16, 37 + 24] ^= 0x10
    saved(tmp_path / "b.png", framed, 2)
    assert "PNG beside" in diff(tmp_path / "a.txt", tmp_path / "b.png")["differences"][0]
    game.screenshot(tmp_path / "a.png")
    assert "(row 2, column 3)" in diff(tmp_path / "a.txt", tmp_path / "b.png")["differences"][-1]


def test_folders_pair_by_name_and_a_lone_file_is_a_difference(menu, tmp_path):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    for folder in (ours, theirs):
        folder.mkdir()
    (ours / "menu.txt").write_text(menu[0], encoding="utf-8")
    (ours / "notes.txt").write_text("Not a screen")
    saved(theirs / "menu.png", COLODORE[menu[1]])
    saved(theirs / "menu.gif", COLODORE[menu[1]])
    assert diff(ours, theirs)["same"]
    unread = saved(theirs / "other.jpg", COLODORE[menu[1]])
    assert not diff(ours, theirs)["same"]
    unread.unlink()
    launch("highrollers").dump(ours / "title.txt")
    assert "has no partner" in diff(ours, theirs)["screens"][1]["differences"][0]


def test_the_picture_is_drawn_but_never_over_what_is_compared(menu, dump):
    png = saved(dump.with_name("b.png"), PEPTO[menu[1][::-1]])
    before = png.read_bytes()
    assert "among what is compared" in retrodice("diff", dump, png, "--picture", png).stderr
    assert png.read_bytes() == before
    assert "no text to compare" in retrodice("diff", dump, png, "--text-only").stderr
    assert retrodice("diff", dump, png, "--picture", dump.with_name("c.png")).exit_code == 1
    with Image.open(dump.with_name("c.png")) as picture:
        assert picture.size == (3 * 384, 272)

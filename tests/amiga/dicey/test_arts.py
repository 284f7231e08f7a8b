import shutil
import subprocess

import numpy as np
import pytest
from click.testing import CliRunner

import retrodice
from amiga import AmigaError
from amiga.chips.denise import to_rgb
from amiga.dicey import BUILT_IN_ARTS
from amiga.dicey.art.arts import SOUNDS
from amiga.dicey.art.layout import PICTURES, read_layout
from amiga.dicey.art.palette import luminance
from amiga.formats.ilbm import read_picture, write_picture
from amiga.formats.svx import Sound, read_sound, write_sound
from amiga.picture import Picture
from disk import DiskError
from retrodice.cli import main
from scripts.arts.files import draw_all
from tests.amiga.dicey.playing import events, resumed, started, state
from tests.disk.builders import lha_member
from tests.support import need_program, samples
from tests.support import retrodice as command

PURPLE, LIME = 0x808, 0x8F0
LAYOUT = read_layout((BUILT_IN_ARTS / "Layout.txt").read_bytes(), "ours")


def plain(colour, width=320, height=200):
    return write_picture(Picture(np.zeros((height, width), np.uint8), to_rgb([colour, 0xFFF]), 1))


def folder_of(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def share_of(game, colour):
    return (game.pixels() == to_rgb(colour)).all(axis=2).mean()


def tour(arts):
    """A game on each of the four pictures in turn."""
    game = retrodice.launch("dicey", arts=arts)
    for keys in ("", " ", " rr", "s"):
        game.type(keys)
        game.tick(8)
        yield game


@pytest.mark.slow
def test_the_shipped_files_are_what_the_script_draws():
    """Another processor may round a sine the other way, which moves a dot of dither."""
    drawn = draw_all()
    shipped = {path.relative_to(BUILT_IN_ARTS).as_posix() for path in BUILT_IN_ARTS.glob("*/*")}
    assert shipped == set(drawn)
    for name, content in drawn.items():
        files = content, (BUILT_IN_ARTS / name).read_bytes()
        if name.startswith("Sounds"):
            new, old = (read_sound(each, name) for each in files)
            assert new.rate == old.rate
            assert np.abs(new.samples.astype(int) - old.samples).max() <= 1, name
        else:
            new, old = (read_picture(each, name) for each in files)
            assert (new.cycles, new.transparent) == (old.cycles, old.transparent), name
            assert np.array_equal(new.palette, old.palette), name
            assert (new.indices != old.indices).sum() <= 4 + new.indices.size // 1000, name


def test_netpbm_reads_our_pictures_as_320_by_200():
    for name in PICTURES:
        path = BUILT_IN_ARTS / "Pictures" / name
        ppm = subprocess.run([need_program("ilbmtoppm"), path], capture_output=True, check=True)
        assert ppm.stdout.split()[:3] == [b"P6", b"320", b"200"]


def test_a_copy_of_our_arts_in_any_case_and_any_folders_changes_nothing(tmp_path):
    files = {
        f"{'deep/er/' * (number % 2)}{path.name.swapcase()}": path.read_bytes()
        for number, path in enumerate(BUILT_IN_ARTS.glob("*/*"))
    }
    for ours, theirs in zip(tour(None), tour(folder_of(tmp_path, files)), strict=True):
        assert np.array_equal(ours.pixels(), theirs.pixels())
        assert not events(theirs, "notice")


def test_what_is_missing_falls_back_with_one_notice(tmp_path):
    game = started(arts=folder_of(tmp_path, {"pics/mroll.iff": plain(PURPLE)}))
    (notice,) = events(game, "notice")
    assert "lacks MTITLE, MSETUP, MBOARD, ELBELL, CLICK, TICK, 28 brushes" in notice["text"]
    assert share_of(game, PURPLE) > 0.4


@pytest.mark.parametrize("name", ["MTITLE.png", "Sounds/tick.WAV", "Dice.br.gif", "hand.png"])
def test_a_file_with_the_wrong_ending_is_pointed_out(tmp_path, name):
    game = started(arts=folder_of(tmp_path, {name: b"\x89PNG", "MROLL.info": b"icon"}))
    (notice,) = events(game, "notice")
    assert f". {name.split('/')[-1]} lies there" in notice["text"]


def test_our_arts_written_out_play_as_ours_and_changes_are_not_overwritten(tmp_path):
    folder = tmp_path / "new" / "Arts"

    def write(*flags):
        return CliRunner().invoke(main, ["arts", str(folder), *flags])

    assert (write().exit_code, write().exit_code) == (0, 0)
    game = started(arts=folder)
    assert not events(game, "notice")
    assert np.array_equal(game.pixels(), started().pixels())
    (folder / "Pictures" / "MROLL").write_bytes(plain(PURPLE))
    (folder / "Layout.txt").unlink()
    refused = write()
    assert (refused.exit_code, "MROLL" in refused.output) == (1, True)
    assert not (folder / "Layout.txt").exists()
    assert (folder / "Pictures" / "MROLL").read_bytes() == plain(PURPLE)
    assert write("--replace").exit_code == 0
    assert not events(started(arts=folder), "notice")


def test_of_two_files_of_one_name_the_one_in_pictures_is_used(tmp_path):
    files = {"MTITLE": plain(LIME), "old/Pictures/MTITLE": plain(PURPLE)}
    assert share_of(retrodice.launch("dicey", arts=folder_of(tmp_path, files)), PURPLE) > 0.7


def test_arts_on_a_floppy_made_by_xdftool(tmp_path):
    folder_of(tmp_path, {"MTitle": plain(PURPLE)})
    steps = "arts.adf format Arts + makedir Pictures + write MTitle Pictures"
    subprocess.run([need_program("xdftool"), *steps.split()], cwd=tmp_path, check=True)
    assert share_of(retrodice.launch("dicey", arts=tmp_path / "arts.adf"), PURPLE) > 0.7


def test_arts_in_an_lha_archive(tmp_path):
    folder_of(tmp_path, {"dicey.lha": lha_member(b"dicey\\mtitle", plain(PURPLE)) + b"\0"})
    assert share_of(retrodice.launch("dicey", arts=tmp_path / "dicey.lha"), PURPLE) > 0.7


def test_their_sound_is_played_once_even_if_it_has_a_repeat_part(tmp_path):
    hum = write_sound(Sound(np.full(4000, 100, np.int8), 8000, repeat_from=0))
    game = started(arts=folder_of(tmp_path, dict.fromkeys(SOUNDS, hum)))
    game.tick(20)
    assert game.machine.audio().stereo.min() > 0
    game.tick(20)
    assert not game.machine.audio().stereo.any()


def test_a_layout_names_brushes_and_moves_what_is_clicked(tmp_path):
    faces = {f"face {face}.br": plain(LIME, 30, 30) for face in range(6)}
    layout = f"""version = 1
        [brushes]
        dice = {", ".join(faces)}
        glass = lost.br
        [MROLL]
        hand = 0 100 20 40 painted"""
    files = faces | {"MROLL": plain(PURPLE), "layout.TXT": layout}
    game = started(arts=folder_of(tmp_path, files))
    assert "lost.br" in events(game, "notice")[0]["text"]
    assert (game.pixels()[104:136, 4:16] == to_rgb(PURPLE)).all()
    game.click(96, 170)
    assert not events(game, "progress")
    game.click(1, 101)
    assert state(game).dice
    game.tick(30)
    assert share_of(game, LIME) > 0.03, "their dice tumble too"


@pytest.mark.parametrize("box", ["0 0 320 200", "314 194 6 6", "0 0 6 200", "0 100 320 6"])
def test_the_game_goes_on_with_every_place_at_an_extreme(tmp_path, box):
    lines = ["version = 1"]
    for name, section in LAYOUT.pictures.items():
        lines += [f"[{name}]", *(f"{place} = {box}" for place in section.places)]
    files = {"Layout.txt": "\n".join(lines), "MBOARD": plain(LIME), "MSETUP": plain(PURPLE)}
    game = retrodice.launch("dicey", arts=folder_of(tmp_path, files))
    for key in " 4A\n\n\n\n rr1v scd":
        game.type(key)
        assert game.pixels().shape == (200, 320, 3)
        assert [len(line) for line in game.text().split("\n")] == [40] * 25
    assert state(game).player == 1


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("MBOARD", b"\x89PNG\r\n\x1a\n" + bytes(50), "PNG"),
        ("MBOARD", plain(LIME)[:30], "cut"),
        ("TICK", plain(LIME), "8SVX sound is needed"),
        ("dice.br", plain(LIME, 100, 20), "does not divide into 6x1 frames"),
        ("trophy.br", plain(LIME, 640, 20), "must fit the 320x200 screen"),
        ("Layout.txt", "version = 1\nnonsense", "line 2"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_at_the_start_by_name(tmp_path, name, content, cause):
    arts = folder_of(tmp_path, {name: content})
    result = command("dicey", "--headless", "--frames", 1, "--arts", arts)
    assert result.exit_code == 1
    assert name in result.stderr
    assert cause in result.stderr


def test_insert_swaps_the_arts_and_a_bad_disk_changes_nothing(tmp_path):
    game = resumed(dice="12346")
    game.tick(10)
    text, pixels = game.text(), game.pixels()
    folder_of(tmp_path, {"bad/MTITLE": b"junk", "good/MROLL": plain(PURPLE), "note.txt": "hello"})
    for bad in ("bad", "absent", "note.txt"):
        with pytest.raises((AmigaError, DiskError), match=bad):
            game.insert(tmp_path / bad)
    assert np.array_equal(game.pixels(), pixels)
    game.insert(tmp_path / "good")
    assert game.text().split() == text.split()
    assert share_of(game, PURPLE) > 0.2


def test_a_folder_that_links_to_itself_is_read_once(tmp_path):
    folder_of(tmp_path, {"MTITLE": plain(PURPLE)})
    try:
        (tmp_path / "again").symlink_to(tmp_path, target_is_directory=True)
    except OSError:
        pytest.skip("this user may not make links")
    assert share_of(retrodice.launch("dicey", arts=tmp_path), PURPLE) > 0.7


@pytest.mark.parametrize(
    "sample",
    [
        "tm_GoldPorsche.iff",
        "tm_Bryce.iff",
        "tm_A4000T_HAM6.IFF",
        "tm_ASH.PBM",
        "amos_AMOSPro.Iff",
        "kde_testcard_indexed2_amiga.iff",
        "ab3_ball",
    ],
)
def test_words_and_pips_stand_out_on_real_pictures_of_every_kind(tmp_path, sample):
    def contrast_in(game, box):
        x, y, width, height = box
        rgb = game.pixels()[y : y + height, x : x + width].astype(int) // 0x11
        light = luminance(rgb @ [256, 16, 1])
        return (light.max() + 0.05) / (light.min() + 0.05)

    for name in PICTURES:
        shutil.copyfile(samples("amiga") / sample, tmp_path / name)
    # On each picture in turn: the credits, a name, a die's face and a box's label.
    boxes = (100, 181, 100, 7), (70, 60, 60, 7), (34, 56, 24, 26), (22, 103, 40, 7)
    for game, box in zip(tour(tmp_path), boxes, strict=True):
        assert contrast_in(game, box) >= 3
        assert not (game.pixels() % 0x11).any()


@pytest.mark.parametrize("sample", ["tm_GoldPorsche.iff", "tm_Bryce.iff"])
def test_a_picture_of_32_colours_or_half_brite_is_shown_as_it_is(tmp_path, sample):
    data = (samples("amiga") / sample).read_bytes()
    game = retrodice.launch("dicey", arts=folder_of(tmp_path, {"MTITLE": data}))
    assert np.array_equal(game.pixels()[:150] >> 4, read_picture(data, sample).rgb()[:150] >> 4)


def test_one_picture_in_place_of_its_folder_is_refused_with_the_way_out(tmp_path):
    folder_of(tmp_path, {"MTITLE": plain(PURPLE)})
    with pytest.raises(AmigaError, match=r"MTITLE is one picture .* the folder that holds it"):
        retrodice.launch("dicey", arts=tmp_path / "MTITLE")

import hashlib
import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from amiga.chips.denise import Mode, to_12_bit, to_rgb
from amiga.cycling import Cycle
from amiga.formats.ilbm import read_picture, write_picture
from amiga.picture import Picture
from tests.amiga.iff_files import real_files
from tests.retrodice.convert.running import convert, refusal
from tests.support import retrodice

INDICES = np.random.default_rng(1).integers(0, 8, (9, 21), np.uint8)
PALETTE = to_rgb([0xF00, 0x123, 0xF00, 0xFFF, 0x000, 0x0F0, 0x888, 0x00F])


def rgba(name):
    with Image.open(name) as image:
        return np.array(image.convert("RGBA"))


def ilbm(name):
    return read_picture(Path(name).read_bytes())


def save_indexed(palette, indices=INDICES, **options):
    image = Image.fromarray(indices)
    image.putpalette(palette.tobytes())
    image.save("a.png", **options)


def sunset():
    y, x = np.indices((100, 160))
    return np.dstack([x * 255 // 159, y * 255 // 99, (x + y) // 4]).astype(np.uint8)


def test_real_pictures_go_to_png_and_back_without_loss():
    for path, expected in real_files("pictures"):
        convert(path, "a.png")
        pixels = rgba("a.png")
        assert hashlib.sha256((pixels[..., :3] & 0xF0).tobytes()).hexdigest() == expected["sha256"]
        convert("a.png", "b.iff")
        before, after = ilbm(path), ilbm("b.iff")
        assert np.array_equal(after.rgb(), before.rgb()), path
        assert after.planes <= before.planes, path
        for picture in (before, after):
            assert ((pixels[..., 3] > 0) == (picture.opaque is None or picture.opaque)).all(), path


@pytest.mark.parametrize(
    "mask",
    [{}, {"transparent": 2}, {"opaque": INDICES > 2}, {"opaque": INDICES[::-1] > 2}],
    ids=["none", "colour", "colours", "stencil"],
)
def test_palette_order_transparency_and_the_colour_under_it_are_kept(mask):
    picture = Picture(INDICES, PALETTE, 3, **mask)
    Path("BRUSH").write_bytes(write_picture(picture))
    convert("BRUSH", "a.PNG")
    assert np.array_equal(rgba("a.PNG")[..., :3], PALETTE[INDICES])
    assert ((rgba("a.PNG")[..., 3] > 0) == (picture.opaque is None or picture.opaque)).all()
    convert("a.PNG", "b.br")
    back = ilbm("b.br")
    assert np.array_equal(back.indices, INDICES)
    assert np.array_equal(back.palette, PALETTE)
    assert np.array_equal(back.opaque, picture.opaque)
    assert back.transparent == picture.transparent


@pytest.mark.parametrize("filler", [np.zeros((248, 3)), np.arange(8, 256).repeat(3).reshape(-1, 3)])
def test_a_palette_filled_up_to_256_takes_no_more_planes(filler):
    save_indexed(np.concatenate([PALETTE, filler.astype(np.uint8)]))
    assert convert("a.png", "MTITLE")["planes"] == 3


def test_more_planes_keep_the_indices_and_fewer_reduce():
    save_indexed(PALETTE)
    assert convert("a.png", "b.iff", "--planes", 5)["notes"] == []
    assert np.array_equal(ilbm("b.iff").indices, INDICES)
    assert "7 colours were reduced to 4" in convert("b.iff", "c.iff", "--planes", 2)["notes"][0]
    assert ilbm("c.iff").planes == 2


@pytest.mark.parametrize("mode", ["1", "L", "LA", "RGB", "RGBA"])
def test_a_png_of_few_colours_is_kept_exactly_in_any_mode(mode):
    pixels = np.dstack([PALETTE[INDICES] | 3, (INDICES != 1) * np.uint8(255)])
    Image.fromarray(pixels).convert(mode).save("a.png")
    convert("a.png", "b.iff")
    convert("b.iff", "c.png")
    assert np.array_equal(rgba("c.png"), rgba("a.png"))
    assert ilbm("b.iff").transparent == (0 if "A" in mode else None)


def test_16_bit_grey_is_scaled_and_not_clipped():
    Image.fromarray(np.array([[0, 0x4000, 0xFFFF]], np.uint16)).save("a.png")
    convert("a.png", "b.iff")
    assert ilbm("b.iff").rgb()[0, :, 0].tolist() == [0, 0x40, 0xFF]


@pytest.mark.parametrize("options, planes", [((), 5), (("--planes", 8), 8)])
def test_true_colour_is_reduced_with_a_line_saying_so(options, planes):
    Image.fromarray(sunset()).save("a.png")
    result = retrodice("convert", "a.png", "b.iff", *options)
    assert "a.png: its 16,000 colours were reduced to" in result.stderr
    picture = ilbm("b.iff")
    assert (picture.planes, picture.mode) == (planes, Mode.INDEXED)
    pillows = np.array(Image.fromarray(sunset()).quantize(1 << planes).convert("RGB"))
    ours, theirs = (
        np.square(rgb - sunset().astype(int)).mean()
        for rgb in (picture.rgb(), to_rgb(to_12_bit(pillows)))
    )
    assert ours <= 1.05 * theirs


def test_reducing_keeps_the_mask_and_hardens_its_edge():
    alpha = np.broadcast_to(np.arange(160, dtype=np.uint8) + 48, (100, 160))
    Image.fromarray(np.dstack([sunset(), alpha])).save("a.png")
    assert "partly transparent" in convert("a.png", "b.br")["notes"][1]
    assert np.array_equal(ilbm("b.br").opaque, alpha >= 128)


def test_handle_and_cycling_come_back_from_a_png_or_else_from_the_note_s_options():
    cycles = Cycle(1, 4, 2730), Cycle(5, 7, 16384, reverse=True)
    Path("a.br").write_bytes(
        write_picture(Picture(INDICES, PALETTE, 3, grab=(4, 2), cycles=cycles))
    )
    options = convert("a.br", "a.png")["notes"][0].partition(" add ")[2].split()
    convert("a.png", "whole.br")
    assert Path("whole.br").read_bytes() == Path("a.br").read_bytes()
    with Image.open("a.png") as painted:
        painted.copy().save("a.png")
    convert("a.png", "b.br", *options)
    assert Path("b.br").read_bytes() == Path("a.br").read_bytes()
    assert "colours are 0 to 7" in refusal("a.png", "c.br", "--cycle", "1-8:5")


def test_a_scaled_brush_keeps_its_mask_and_takes_its_own_pixel_shape():
    picture = Picture(INDICES, PALETTE, 3, transparent=0, aspect=(22, 44))
    Path("a.br").write_bytes(write_picture(picture))
    convert("a.br", "a.png", "--scale", 2, "--true-shape")
    assert np.array_equal(rgba("a.png")[..., 3] > 0, picture.opaque.repeat(4, 0).repeat(2, 1))


@pytest.mark.parametrize(
    "size, cause", [((9000, 1), "limit of 8192x8192"), ((8000, 8000), "cannot hold 8000x8000")]
)
def test_a_png_that_claims_too_much_is_refused_unread(size, cause):
    save_indexed(PALETTE)
    data = Path("a.png").read_bytes()
    Path("a.png").write_bytes(data[:16] + struct.pack(">II", *size) + data[24:])
    assert cause in refusal("a.png", "b.iff")

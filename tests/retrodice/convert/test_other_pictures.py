"""Koala pictures, true-colour ILBM, and pictures that `convert` does not read."""

import io
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from amiga.errors import AmigaError
from amiga.formats.ilbm import read_picture
from c64.computer import Computer
from c64.vic.palette import PEPTO
from disk import writer
from tests.amiga.iff_files import ilbm
from tests.c64.computer.bench import tick
from tests.retrodice.convert.running import convert, refusal
from tests.retrodice.convert.test_command import pixels
from tests.support import need_program

CASES = Path(__file__).parent / "cases"
KOALA = b"\x00\x60" + np.random.default_rng(0).bytes(9800) + b"\x05" * 200 + b"\xf6"


def painted(koala):
    picture = np.zeros((200, 320), np.uint8)
    for y, x in np.ndindex(200, 160):
        cell = y // 8 * 40 + x // 4
        pair = koala[2 + 8 * cell + y % 8] >> 6 - x % 4 * 2 & 3
        codes = koala[8002 + cell]
        pens = koala[10002], codes >> 4, codes, koala[9002 + cell]
        picture[y, 2 * x : 2 * x + 2] = pens[pair] & 15
    return picture


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.koa", KOALA),
        ("PIC A", KOALA),
        ("a.prg", KOALA + bytes(3)),
        ("a.kla", KOALA[2:]),
        ("a.koa", b"\x00\x20" + KOALA[2:]),
        ("a.gg", KOALA.replace(b"\xfe", b"\xfe\xfe\x01").replace(b"\x05" * 200, b"\xfe\x05\xc8")),
        ("a.d64", writer.put(writer.new(), b"\x81PIC A CAT", KOALA, "PRG")),
    ],
    ids=range(7),
)
def test_koala(name, data):
    Path(name).write_bytes(data)
    convert(name, "a.png")
    assert np.array_equal(pixels("a.png"), PEPTO[painted(KOALA)])


def test_koala_as_a_program():
    convert(CASES / "koala.koa", "a.prg")
    shown = tick(Computer("a.prg"), 12).frame().indices()[35:235, 32:352]
    assert np.array_equal(shown, painted((CASES / "koala.koa").read_bytes()))


def test_a_cut_koala_is_refused():
    Path("a.koa").write_bytes(KOALA[:9000])
    assert "9,000 bytes, not 10,003" in refusal("a.koa", "a.png")


@pytest.mark.parametrize("packing", ["-compress", "-nocompress", None])
def test_24_planes_as_netpbm_reads_them(packing):
    data = (CASES / "deep24.iff").read_bytes()
    if packing:
        ppm = b"P6 37 9 255\n" + np.random.default_rng(0).bytes(37 * 9 * 3)
        command = [need_program("ppmtoilbm"), "-24force", packing]
        data = subprocess.run(command, input=ppm, capture_output=True, check=True).stdout
    Path("a.iff").write_bytes(data)
    theirs = subprocess.run([need_program("ilbmtoppm"), "a.iff"], capture_output=True, check=True)
    convert("a.iff", "a.png")
    assert np.array_equal(pixels("a.png"), pixels(io.BytesIO(theirs.stdout)))
    assert convert("a.iff", "b.iff", "--planes", 5)["planes"] == 5
    with pytest.raises(AmigaError, match="reduce it with `retrodice convert`"):
        read_picture(data)


@pytest.mark.parametrize(
    ("line", "planes", "masking", "alphas"),
    [
        ([0x80030201, 0xFF030201], 32, 0, [128, 255]),
        ([0x00030201, 0x00030201], 32, 0, [255, 255]),
        ([0x00030201, 0x01030201], 24, 1, [0, 255]),
    ],
)
def test_alpha_planes_and_a_mask_plane(line, planes, masking, alphas):
    Path("a.iff").write_bytes(ilbm([line], planes, masking=masking))
    convert("a.iff", "a.png")
    with Image.open("a.png") as image:
        assert np.array(image.convert("RGBA")).tolist() == [[[1, 2, 3, each] for each in alphas]]


@pytest.mark.parametrize("kind", ["JPEG", "GIF", "BMP", "TIFF", "PCX"])
def test_another_picture_is_not_said_to_be_a_seq_file(kind):
    Image.effect_noise((64, 64), 80).save("picture", kind)
    message = refusal("picture", "a.png")
    assert "save a picture as PNG" in message
    assert ".seq" not in message
    assert kind in message or kind == "PCX"

import contextlib
import io
import random
import struct
import subprocess

import numpy as np
import pytest
from PIL import Image

from amiga import AmigaError
from amiga.drawing.fitting import fit_screen
from amiga.formats.ilbm import read_picture
from tests.amiga.iff_files import chunk, ilbm
from tests.support import need_program, retrodice

HEIGHT, HAM, LACE = 40, 0x800, 0x4


def table(dice, rows):
    return b"".join(dice.randrange(4096).to_bytes(2) for _ in range(16 * rows))


def huffman(data):
    """A tree in which each byte is as many zeros as its value, and then a one."""
    tree = struct.pack(">257h", 0x100, *range(255, -1, -1))
    bits = "".join("0" * byte + "1" for byte in data)
    bits += "0" * (-len(bits) % 32)
    return struct.pack(">II", len(tree), len(data)) + tree + int(bits, 2).to_bytes(len(bits) // 8)


def pchg(dice, fine=False, coded=False, first_line=0):
    changing = [dice.random() < 0.6 for _ in range(32)]
    data = np.packbits(changing).tobytes()
    for _ in range(sum(changing)):
        if fine:
            changes = (bytes([0, dice.randrange(32), 0]) + dice.randbytes(3) for _ in range(3))
            data += b"\0\3" + b"".join(changes)
        else:
            data += b"\2\1" + dice.randbytes(6)
    count = sum(changing)
    header = struct.pack(">HHh5HI", coded, 1 + fine, first_line, 32, count, 0, 31, 3, 3 * count)
    return chunk("PCHG", header + (huffman(data) if coded else data))


KINDS = {
    "SHAM": (6, HAM, lambda dice: chunk("SHAM", bytes(2) + table(dice, HEIGHT))),
    "laced SHAM": (6, HAM | LACE, lambda dice: chunk("SHAM", bytes(2) + table(dice, HEIGHT // 2))),
    "CTBL": (4, LACE, lambda dice: chunk("CTBL", table(dice, HEIGHT))),
    "PCHG": (5, 0, pchg),
    "fine PCHG": (5, 0, lambda dice: pchg(dice, fine=True, first_line=2)),
    "coded PCHG": (5, 0, lambda dice: pchg(dice, coded=True)),
}


def example(kind):
    planes, view, make = KINDS[kind]
    dice = random.Random(kind)
    lines = [[0] + [dice.randrange(1 << planes) for _ in range(47)] for _ in range(HEIGHT)]
    cmap = chunk("CMAP", [17 * dice.randrange(16) for _ in range(96 if planes == 5 else 48)])
    return ilbm(lines, planes, cmap, chunk("CAMG", view.to_bytes(4)), make(dice))


@pytest.mark.parametrize("kind", KINDS)
def test_a_png_has_the_colours_that_netpbm_reads(kind, tmp_path):
    (tmp_path / "in.iff").write_bytes(example(kind))
    command = [need_program("ilbmtoppm"), tmp_path / "in.iff"]
    theirs = Image.open(io.BytesIO(subprocess.run(command, capture_output=True, check=True).stdout))
    assert retrodice("convert", tmp_path / "in.iff", tmp_path / "out.png").exit_code == 0
    with Image.open(tmp_path / "out.png") as ours:
        assert np.array_equal(np.array(ours.convert("RGB")) >> 4, np.array(theirs) >> 4)


def test_changes_above_the_picture_count_from_its_first_line():
    header = struct.pack(">HHhH12x", 0, 1, -2, 4)
    changes = bytes.fromhex("90000000 0100 1f00 0100 100f")  # on lines -2 and 1
    picture = read_picture(ilbm([[1]] * 3, 1, chunk("PCHG", header + changes)))
    assert picture.rgb()[:, 0].tolist() == [[255, 0, 0], [0, 0, 255], [0, 0, 255]]


def test_other_uses_start_from_the_colours_on_each_line(tmp_path):
    red_then_green = chunk("CTBL", b"\x0f\x00" * 16 + b"\x00\xf0" * 16)
    data = ilbm([[1], [1]], 4, chunk("CMAP", bytes(48)), red_then_green)
    expected = [[255, 0, 0], [0, 255, 0]]
    picture = read_picture(data)
    assert fit_screen(picture)[0].rgb()[99:101, 159].tolist() == expected
    (tmp_path / "in.iff").write_bytes(data)
    retrodice("convert", tmp_path / "in.iff", tmp_path / "out.iff")
    assert read_picture((tmp_path / "out.iff").read_bytes()).rgb()[:, 0].tolist() == expected


@pytest.mark.parametrize("kind", ["PCHG", "fine PCHG", "coded PCHG", "SHAM"])
def test_damage_gives_a_picture_or_a_message(kind):
    whole, dice = example(kind), random.Random(1)
    start = whole.index(kind[-4:].encode()) + 8
    for _ in range(60):
        data = bytearray(whole)
        data[start + dice.randrange(40)] = dice.randrange(256)
        with contextlib.suppress(AmigaError):
            assert read_picture(bytes(data)).rgb().shape == (HEIGHT, 48, 3)
    with pytest.raises(AmigaError, match="PCHG chunk"):
        read_picture(ilbm([[0]], 4, chunk("PCHG", bytes(9))))

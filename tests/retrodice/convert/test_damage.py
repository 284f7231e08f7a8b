"""Damaged files give data that can be used to the end, or our own error with the file's name."""

import io
import random
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from amiga import AmigaError
from amiga.chips.chipset import Chipset
from amiga.chips.denise import Mode, to_rgb
from amiga.cycling import Cycle
from amiga.drawing.fitting import fit_screen
from amiga.formats.ilbm import read_picture, write_picture
from amiga.formats.svx import Sound, read_sound, write_sound
from amiga.picture import Picture
from engine.errors import InputError
from retrodice.convert.png import read_png, write_png
from retrodice.convert.wav import read_wav, write_wav
from tests.amiga.iff_files import bmhd, chunk, form

pytestmark = pytest.mark.filterwarnings("error")

ROUNDS = 200
INDICES = np.arange(57, dtype=np.uint8).reshape(3, 19) // 3
PALETTE = to_rgb(np.arange(32) * 127)
BRUSH = Picture(INDICES, PALETTE, 5, transparent=0, grab=(1, 1), cycles=(Cycle(1, 9, 16384),))
HAM = Picture(INDICES, PALETTE[:16], 6, Mode.HAM, opaque=INDICES > 4)
SOUND = Sound(np.arange(84, dtype=np.int8).reshape(-1, 2), 8000, 4, repeat_to=14, octaves=2)


def grey_png():
    stream = io.BytesIO()
    Image.fromarray(INDICES.astype(np.uint16) << 9).save(stream, "PNG", transparency=0)
    return stream.getvalue()


def float_wav():
    data = write_wav(SOUND)
    return data[:20] + b"\3" + data[21:34] + b"\x20" + data[35:]


FILES = {
    "brush": (read_picture, write_picture(BRUSH)),
    "ham": (read_picture, write_picture(HAM, compress=False)),
    "pbm": (read_picture, form("PBM ", bmhd(19, 3, 8), chunk("BODY", range(60)))),
    "8svx": (read_sound, write_sound(SOUND)),
    "fibonacci": (read_sound, write_sound(SOUND, compress=True)),
    "indexed png": (read_png, write_png(BRUSH)),
    "rgba png": (read_png, write_png(HAM)),
    "grey png": (read_png, grey_png()),
    "wav": (read_wav, write_wav(SOUND)),
    "float wav": (read_wav, float_wav()),
}


def damaged(data, choose):
    data = bytearray(data)
    for _ in range(choose.randint(1, 3)):
        at = choose.randrange(len(data) if choose.random() < 0.5 else min(len(data), 48))
        if choose.random() < 0.1:
            data[at + 1 : at + choose.choice([2, 9, 9999])] = choose.randbytes(choose.randint(0, 2))
        else:
            data[at] = choose.choice([0, 1, 2, 6, 8, 0x7F, 0x80, 0xFF, choose.randrange(256)])
    # Mended checksums let the damage reach further into a PNG reader.
    at = 8
    while data.startswith(b"\x89PNG") and at + 12 <= len(data):
        end = at + 8 + struct.unpack_from(">I", data, at)[0]
        if end + 4 <= len(data):
            struct.pack_into(">I", data, end, zlib.crc32(data[at + 4 : end]))
        at = end + 4
    return bytes(data)


def use(result, chips):
    if isinstance(result, Picture):
        assert np.array_equal(read_picture(write_picture(result)).rgb(), result.rgb())
        assert np.array_equal(read_png(write_png(result)).rgb(), result.rgb())
        chips.show(fit_screen(result)[0])
    else:
        assert np.array_equal(read_sound(write_sound(result)).samples, result.samples)
        assert np.array_equal(read_wav(write_wav(result)).samples, result.samples)
        chips.paula.play(0, chips.paula.load(result))
    chips.tick()
    chips.sound()


@pytest.mark.parametrize("kind", FILES)
def test_damage(kind):
    read, data = FILES[kind]
    choose, chips, refused = random.Random(kind), Chipset(), 0
    mark = chips.memory.mark()
    for _ in range(ROUNDS):
        try:
            result = read(damaged(data, choose), "NAME")
        except (AmigaError, InputError) as error:
            assert str(error).startswith("NAME: ")
            refused += 1
        else:
            use(result, chips)
            chips.memory.release(mark)
    assert 0 < refused < ROUNDS


def test_a_png_with_a_second_header_is_refused():
    indexed, rgb = write_png(BRUSH), io.BytesIO()
    Image.new("RGB", (19, 3)).save(rgb, "PNG")
    with pytest.raises(AmigaError, match="two IHDR chunks"):
        read_png(indexed[: indexed.index(b"IDAT") - 4] + rgb.getvalue()[8:])

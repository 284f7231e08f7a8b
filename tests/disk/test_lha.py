"""Our LHA reader beside pylhasa. arts.lha is our own files, packed by jLHA."""

import contextlib
import random
import struct
from pathlib import Path

import pytest

from disk.archives.lha_methods import unpack
from engine.errors import Error
from tests.disk.builders import contents, lha_member, pattern, slow_crc16
from tests.support import need_module

ARTS = Path(__file__).with_name("arts.lha").read_bytes()


def by_pylhasa(archive):
    found = {}
    for entry in need_module("pylhasa").open_bytes(archive + bytes(32)):
        if not entry.is_dir:
            with entry.open() as stream:
                found[entry.raw_path_bytes.decode("latin-1")] = stream.read(entry.size)
    return found


def test_an_archive_gives_what_pylhasa_gives():
    assert contents(ARTS) == by_pylhasa(ARTS)
    assert len(contents(ARTS)) == 4


@pytest.mark.parametrize("method", ["-lh1-", "-lzs-", "-lz4-", "-lz5-"])
def test_any_bits_unpack_as_pylhasa_unpacks_them(method):
    packed = random.Random(method).randbytes(9000)
    member = lha_member(b"a", packed, method.encode(), size=8000)
    assert unpack(method, packed, 8000) == by_pylhasa(member)["a"]


def test_a_level_3_header():
    data, name = pattern(50), b"\x01Long name" + bytes(4)
    fields = 4, b"-lh0-", 50, 50, 0, 0x20, 3, slow_crc16(data), b"2", 32 + len(name), len(name)
    archive = struct.pack("<H5sIIIBBHcII", *fields) + name + data + b"\0"
    assert contents(archive) == by_pylhasa(archive) == {"Long name": data}


def test_damage_gives_an_error_or_true_contents():
    true, dice = set(contents(ARTS).values()), random.Random(1)
    for _ in range(60):
        damaged = bytearray(ARTS)
        damaged[dice.randrange(dice.choice([100, len(damaged)]))] = dice.randrange(256)
        with contextlib.suppress(Error):
            assert set(contents(bytes(damaged)).values()) <= true

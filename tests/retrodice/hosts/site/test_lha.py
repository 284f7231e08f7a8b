"""The browser's LHA reader beside pylhasa. arts.lha is our own files, packed by jLHA."""

import contextlib
import random
import sys
from pathlib import Path

import disk
from engine.errors import Error
from retrodice.hosts.site.browser import lha
from tests.support import need_module, samples

ARTS = Path(__file__).with_name("arts.lha")


def unpacked(source):
    return [(file.name, file.read()) for file in disk.open_image(source).files]


def test_it_gives_what_pylhasa_gives(monkeypatch):
    need_module("pylhasa")
    archives = [ARTS, *samples("amiga").glob("*.lzh")]
    expected = list(map(unpacked, archives))
    monkeypatch.setitem(sys.modules, "pylhasa", lha)
    assert list(map(unpacked, archives)) == expected
    assert len(expected[0]) == 4


def test_damage_gives_an_error_or_true_contents(monkeypatch):
    monkeypatch.setitem(sys.modules, "pylhasa", lha)
    true, dice = {content for _, content in unpacked(ARTS)}, random.Random(1)
    for _ in range(60):
        damaged = bytearray(ARTS.read_bytes())
        damaged[dice.randrange(dice.choice([100, len(damaged)]))] = dice.randrange(256)
        with contextlib.suppress(Error):
            assert {content for _, content in unpacked(bytes(damaged))} <= true

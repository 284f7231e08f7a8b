"""A dump as PETSCII, proved by printing it on the screen editor."""

from pathlib import Path

import numpy as np
import pytest

import c64
import roms_free
from c64.characters import LOWER_CASE, UPPER_CASE
from c64.dump import read_dump
from c64.vic import registers as vic
from c64.vic.frame import Band, Frame
from tests.retrodice.convert.running import convert
from tests.support import ROOT

QUOTES = [0x22, 0xA2]


def printed(codes, colours, **changes):
    bank = np.zeros(vic.BANK_SIZE, np.uint8)
    bank[0x400:0x7E8], bank[0x1000:0x2000] = codes, list(roms_free.chargen())
    registers = vic.default_registers()
    for name, value in changes.items():
        registers[getattr(vic, name)] = value
    Path("a.txt").write_text(Frame([Band(0, bank, colours, registers)]).dump(), encoding="utf-8")
    return on_the_editor("a.txt")


def on_the_editor(dump):
    notes = convert(dump, "a.seq", "--replace")["notes"]
    screen = c64.Screen()
    screen.write(b"\x12LEFT OVER\r" * 30 + Path("a.seq").read_bytes())
    return screen, " ".join(notes)


@pytest.mark.slow
@pytest.mark.parametrize("lower_case", [False, True])
@pytest.mark.parametrize(
    "choices", [range(256), [*QUOTES, 0x20, 1], QUOTES, [0x20] * 9 + [0x22], [0x20, 0xA0, 0x5E]]
)
def test_printing_it_gives_the_same_cells(choices, lower_case):
    for seed in range(4):
        random = np.random.default_rng(seed)
        codes, colours = random.choice(choices, 1000), random.integers(0, 16, 1000)
        screen, notes = printed(codes, colours, MEMORY=0x14 + 2 * lower_case)
        assert np.array_equal(screen.codes.ravel(), codes)
        assert np.array_equal(screen.colours.ravel(), colours)
        assert (screen.lower_case, notes) == (lower_case, "")


@pytest.mark.parametrize(
    "change, lost",
    [
        ({"BORDER": 0}, "border (black)"),
        ({"BACKGROUND": 2}, "background (red)"),
        ({"SPRITE_ENABLE": 4}, "sprites"),
        ({"CONTROL_1": 0x3B}, "a bitmap"),
        ({"CONTROL_1": 0x5B}, "extended colour"),
        ({"CONTROL_2": 0x18}, "multicolour"),
        ({"CONTROL_2": 0x0B}, "fine scrolling"),
    ],
)
def test_it_says_what_it_cannot_hold(change, lost):
    assert lost in printed(np.full(1000, 1), np.full(1000, 9), **change)[1]


def test_a_game_s_own_glyphs_get_characters_and_its_words_stay():
    path = ROOT / "tests/screens/highrollers/test_screens/bad-roll.txt"
    screen, notes = on_the_editor(path)
    table = LOWER_CASE if screen.lower_case else UPPER_CASE
    text = "".join(table[code & 0x7F] for code in screen.codes.ravel()).lower()
    words = [word for word in read_dump(path.read_bytes()).text.lower().split() if word.isalpha()]
    assert len(words) > 5 and all(word in text for word in words)
    assert "characters stand in" in notes

import hashlib

import numpy as np
import pytest

import roms_free
from c64.characters import LOWER_CASE, UPPER_CASE
from c64.text import QUADRANTS

GLYPHS = np.unpackbits(np.frombuffer(roms_free.chargen(), np.uint8)).reshape(2, 256, 8, 8)
LINE, NONE = [0, 0, 0, 1, 1, 0, 0, 0], [0] * 8
ARMS = {
    "─": "lr", "│": "ud", "┼": "lrud", "├": "rud", "┤": "lud", "┬": "lrd", "┴": "lru",
    "┌": "rd", "┐": "ld", "└": "ru", "┘": "lu", "╭": "rd", "╮": "ld", "╰": "ru", "╯": "lu",
}  # fmt: skip


def glyph(character):
    table = 0 if character in UPPER_CASE else 1
    return GLYPHS[table, (UPPER_CASE, LOWER_CASE)[table].index(character)]


def test_the_font_that_dumps_call_built_in_1_never_changes():
    assert hashlib.sha256(roms_free.chargen()).hexdigest()[:16] == "84a7bbea104b48be"


def test_the_upper_half_of_each_set_is_the_lower_reversed():
    assert (GLYPHS[:, 128:] == 1 - GLYPHS[:, :128]).all()


def test_a_character_looks_the_same_in_both_sets():
    for code, character in enumerate(LOWER_CASE):
        assert (GLYPHS[1, code] == glyph(character)).all(), character


def test_no_two_letters_digits_or_signs_look_alike_or_touch_the_one_before():
    text = GLYPHS[1, :0x5B][np.arange(0x5B) != 0x40]
    assert len({each.tobytes() for each in text}) == len(text)
    assert not text[:, :, 0].any()


@pytest.mark.parametrize("character", ARMS)
def test_lines_meet_their_neighbours(character):
    pixels = glyph(character)
    edges = {"l": pixels[:, 0], "r": pixels[:, -1], "u": pixels[0], "d": pixels[-1]}
    for side, edge in edges.items():
        assert edge.tolist() == (LINE if side in ARMS[character] else NONE), side


@pytest.mark.parametrize(
    ("corner", "sides"), [("🭽", "▎🮂"), ("🭾", "🮇🮂"), ("🭼", "▎▂"), ("🭿", "🮇▂"), ("╳", "╲╱")]
)
def test_corners_are_their_two_sides(corner, sides):
    assert (glyph(corner) == glyph(sides[0]) | glyph(sides[1])).all()


def test_diagonals_run_from_corner_to_corner():
    assert glyph("╲").diagonal().all()
    assert (glyph("╱") == glyph("╲")[::-1]).all()
    assert (glyph("◥") == glyph("◤")[:, ::-1]).all()


@pytest.mark.parametrize("character", "▘▝▖▗▌▄▚")
def test_quarter_blocks_fill_their_quarters(character):
    quarters = QUADRANTS.index(character) >> np.arange(4).reshape(2, 2) & 1
    assert (glyph(character) == quarters.repeat(4, axis=0).repeat(4, axis=1)).all()


@pytest.mark.parametrize("character", "▒🮖🮘🮙")
def test_shading_tiles_without_a_seam(character):
    assert (glyph(character) == np.tile(glyph(character)[:4, :4], (2, 2))).all()

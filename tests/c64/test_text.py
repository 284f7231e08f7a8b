import pytest
from wcwidth import wcswidth

from c64 import characters
from c64.vic import registers as vic
from c64.vic.frame import Frame, Label, StandIn
from c64.vic.palette import PEPTO, Colour
from tests.c64.frames import CODES, Still, random_bands
from tests.support import need_module


def top_row(frame):
    return frame.text().split("\n")[0].rstrip()


def colours_at(frame, column):
    return [PEPTO.tolist().index(each[0, column].tolist()) for each in frame.text_colours()]


@pytest.mark.parametrize("seed", range(8))
def test_text_is_always_25_lines_40_columns_wide(seed):
    lines = Frame(random_bands(seed, seed * 3)).text().split("\n")
    assert [(len(line), wcswidth(line)) for line in lines] == [(40, 40)] * 25


@pytest.mark.parametrize(("codec", "table"), [("uc", "UPPER_CASE"), ("lc", "LOWER_CASE")])
def test_letters_and_signs_agree_with_petscii_codecs(codec, table):
    need_module("petscii_codecs")
    for byte in range(0x20, 0x60):
        ours = getattr(characters, table)[characters.screen_code(byte)]
        assert ours == bytes([byte]).decode(f"petscii_c64en_{codec}")


def test_the_character_set_decides_the_case():
    still = Still().put(0, 0, "hello A")
    assert top_row(still.frame()) == "hello A"
    still.registers[vic.MEMORY] &= ~vic.LOWER_CASE_SET
    assert top_row(still.frame()) == "HELLO ♠"


def test_a_rom_glyph_keeps_its_meaning_under_another_code():
    still = Still().put(0, 0, "a!")
    still.bank[0x3000:0x3800] = still.bank[0x1800:0x2000]
    still.bank[0x3108:0x3110] = still.bank[0x1298:0x12A0]
    still.registers[vic.MEMORY] = 0x1C
    assert top_row(still.frame()) == "a♥"


def test_reversed_words_swap_their_colours_and_bare_blocks_stay_blocks():
    frame = Still().put(0, 0, " Go on ", reverse=True).put(0, 8, " ▄", reverse=True).frame()
    assert top_row(frame) == " Go on  █▀"
    assert colours_at(frame, 0) == colours_at(frame, 1) == [Colour.BLUE, Colour.LIGHT_BLUE]
    assert colours_at(frame, 8) == colours_at(frame, 9) == [Colour.LIGHT_BLUE, Colour.BLUE]


def test_stand_ins_name_a_game_s_own_glyphs_and_their_pens():
    band = Still().put(0, 0, "abc").band(stand_ins={1: "●", 2: StandIn("▀", ink=1, paper=2)})
    frame = Frame([band])
    assert top_row(frame) == "●▀c"
    assert colours_at(frame, 1) == [Colour.WHITE, Colour.RED]


def test_labels_change_the_text_but_no_pixel():
    still = Still()
    frame = still.frame(
        labels=[Label(0, -1, "[6]", 7), Label(0, 38, "[5]", 7), Label(30, 0, "x", 1)]
    )
    assert top_row(frame) == "6]" + " " * 36 + "[5"
    assert colours_at(frame, 0) == [Colour.YELLOW, Colour.BLUE]
    assert (frame.indices() == still.frame().indices()).all()


def test_extended_colour_takes_the_paper_from_the_code():
    still = Still()
    still.bank[CODES] = 0x81
    still.registers[vic.CONTROL_1] |= vic.EXTENDED_COLOUR
    assert top_row(still.frame()) == "a"
    assert colours_at(still.frame(), 0) == [Colour.LIGHT_BLUE, Colour.RED]


def test_a_bitmap_reads_as_quarter_blocks():
    still = Still()
    still.bank[0x2000:0x2010] = b"\xf0" * 8 + b"\x0f" * 4 + bytes(4)
    still.registers[vic.CONTROL_1] |= vic.BITMAP
    still.registers[vic.MEMORY] = 0x18
    assert top_row(still.frame()) == "▌▝"


def test_a_blanked_screen_has_no_text():
    still = Still().put(0, 0, "hidden")
    still.registers[vic.CONTROL_1] &= ~vic.DISPLAY_ON
    assert still.frame().text().isspace()

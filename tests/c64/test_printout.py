import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import c64
from c64.editor import printout
from c64.vic import registers as vic
from disk import petscii
from tests.c64.frames import CODES, Still

LONG_LINE = "Which planet is nearest to the Sun, and so the quickest to go round it?\n"


def on_one_screen(data):
    screen, still = c64.Screen(), Still()
    screen.write(data)
    still.bank[CODES : CODES + 1000], still.colours = screen.codes.tobytes(), screen.colours
    still.registers[vic.MEMORY] = 0x16 if screen.lower_case else 0x14
    return still.frame().pixels()


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"", ""),
        (petscii.encode(LONG_LINE), LONG_LINE),
        (b"\x93\x05HELLO \x1cTHERE\r\nAGAIN\x93NEW\x00\x1a", "HELLO THERE\nAGAIN\nNEW"),
        (b"\x0eHELLO\x8d\x8eHELLO", "hello\nHELLO"),
        (b"\xd5\xc3\xc3\xc3\xc9\r\xc2\xd3  \xc2\r", "╭───╮\n│♥  │\n"),
        (b"\x12  \xa2\x92\r\x12 HI THERE\r", "██▀\n HI THERE\n"),
        (b"\x11\x1d\x1dDOWN\x13UPX\x14", "UP\n  DOWN\n"),
        (b"\xa6" * 50, "▒" * 40 + "\n" + "▒" * 10 + "\n"),
        (LONG_LINE.replace("\n", "\r\n").encode(), LONG_LINE),
        (b"ALL CAPITALS\nTWICE\n", "ALL CAPITALS\nTWICE\n"),
        (b"a \x1b[2Jtrap\x07\n", "a [2Jtrap\n"),
        ("“café” au lait\n".encode("cp1252"), "“café” au lait\n"),
        ("café\n".encode("utf-16"), "café\n"),
    ],
)
def test_text(data, text):
    assert printout.to_text(data) == text


@pytest.mark.parametrize(
    "data", [b"", b"\x1c\x12RED\x92 \x9e\xd3\xd3\xd3\r\x11\x1dX", b'\x0e\x05\xc8I "\x1c"' * 30]
)
def test_a_short_file_is_a_screenshot_of_printing_it(data):
    np.testing.assert_array_equal(printout.to_pixels(data), on_one_screen(data), strict=True)


def test_ascii_prints_as_the_same_words_in_petscii():
    expected = on_one_screen(b"\x0e" + petscii.encode('A       "cafe" ?\nb'))
    assert (printout.to_pixels("A\t“café” ≢\r\nb".encode()) == expected).all()


def test_rows_that_scroll_away_or_are_cleared_stay_in_the_picture():
    pixels = printout.to_pixels(b"\x05FIRST\r" + b"\x1cMORE\r" * 58 + b"\x93\x9eLAST")
    assert pixels.shape == (72 + 60 * 8, 384, 3)
    assert (pixels[:43] == on_one_screen(b"\x05FIRST")[:43]).all()
    assert (pixels[-45:-37] == on_one_screen(b"\x9eLAST")[35:43]).all()


def test_the_tallest_picture_is_within_the_limit_and_one_row_more_is_refused():
    tallest = b"\x05" + b"A\r" * printout.MOST_ROWS
    assert printout.to_pixels(tallest).shape[0] == 8192
    with pytest.raises(c64.C64Error, match=r"long\.seq: too long .* convert it to text"):
        printout.to_pixels(tallest + b"A", "long.seq")
    assert printout.to_text(tallest + b"\x11A").count("A") == printout.MOST_ROWS + 1


@given(st.binary(max_size=300))
def test_any_bytes_print_and_no_control_code_reaches_the_text(data):
    assert printout.to_pixels(data).shape[1:] == (384, 3)
    assert not [each for each in printout.to_text(data) if each < " " and each not in "\n\t"]

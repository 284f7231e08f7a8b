"""Our own letters, and their loading into a character set."""

import unicodedata

import pytest

from c64.drawing.canvas import Canvas
from c64.drawing.letters import MISSING, lacking, pattern
from c64.dump import read_dump
from c64.highrollers.views import decor
from c64.highrollers.views.charsets import BOOTHS, FLOOR, TEXT
from c64.vic.palette import Colour

ALPHABETS = {
    "Latin": "abcdefghijklmnopqrstuvwxyzàáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿßāăąćĉċčďđēėęěĝğġģĥħīįıĵķ"
    "ĺļľłńņňŋőœŕřśŝşšșţťŧțūŭůűųŵŷźżžẁẃẅỳəǧǩǯʒ",
    "Greek": "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋ",
    "Cyrillic": "абвгдеёжзийклмнопрстуфхцчшщъыьэюяґєіїўђјљњћџѓќѕѐѝәғқңөұүһҙҫҡ",
}
MATHEMATICS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ₀₁₂₃₄₅₆₇₈₉ₙ½⅓⅔¼¾⅛×÷±≠≈≤≥√∞∑∫∈∉∩∪⊂⊆∅∠⊥∥°→ℝ"


@pytest.mark.parametrize("script", ALPHABETS)
def test_no_two_letters_of_an_alphabet_look_alike(script):
    small = ALPHABETS[script]
    letters = {*small, *(each.upper() for each in small if each != "ß")}
    letters -= {"Đ"}  # which is drawn as Ð is
    assert not lacking("".join(letters) + "İĐ")
    by_pattern = {pattern(each): each for each in letters}
    assert letters - set(by_pattern.values()) == set()


def test_school_mathematics_and_all_of_ascii_have_glyphs_of_their_own():
    signs = MATHEMATICS + "".join(map(chr, range(33, 127)))
    assert len({pattern(each) for each in signs} - {None}) == len(signs)


def test_what_is_lacking_is_named_once_and_loose_accents_are_joined_on():
    assert lacking("a 日本日 ế \x1b") == "日本ế\x1b"
    assert lacking(unicodedata.normalize("NFD", "Łódź\u00a0й\u200b")) == ""


def written(contents, text):
    canvas = Canvas(contents)
    for row, start in enumerate(range(0, len(text), 40)):
        canvas.write(row, 0, text[start : start + 40], Colour.WHITE)
    return canvas.frame()


@pytest.mark.parametrize("contents", [TEXT, BOOTHS, FLOOR])
def test_a_screen_shows_its_letters_in_place_of_glyphs_that_it_does_not_use(contents):
    text = "".join(ALPHABETS.values()) + "^"
    frame = written(contents, text)
    assert frame.text().replace("\n", "").rstrip() == text
    lit = frame.indices()[35:235, 32:352] == Colour.WHITE
    for cell, char in enumerate(text):
        row, column = divmod(cell, 40)
        rows = lit[8 * row : 8 * row + 8, 8 * column : 8 * column + 8]
        assert bytes((rows @ (128, 64, 32, 16, 8, 4, 2, 1)).tolist()) == pattern(char), char
    assert (read_dump(frame.dump()).pixels() == frame.pixels()).all()


def test_a_letter_with_no_glyph_or_no_room_is_a_box_and_never_another_letter():
    small = "".join(ALPHABETS.values())
    text = "日" + small + small.replace("ß", "").upper()
    shown = written(TEXT, text).text().replace("\n", "").rstrip()
    assert all(got in (wanted, MISSING) for got, wanted in zip(shown, text, strict=True))
    assert shown[0] == MISSING == shown[-1] and len(set(shown)) > 250


def test_a_headline_has_a_name_as_written():
    frames = []
    for name in ("Łukasz Жук", "Lukasz Жук"):
        decor.headline(canvas := Canvas(TEXT), f"{name} wins!")
        frames.append(canvas.frame())
    assert "ŁUKASZ ЖУК WINS!" in frames[0].text()
    assert (frames[0].pixels() != frames[1].pixels()).any()

"""The blitter's work against the same drawing done pixel by pixel in numpy."""

import numpy as np
import pytest

from amiga import AmigaError
from amiga.chips import blitter
from amiga.chips.chipset import Chipset
from amiga.drawing.fonts import narrow_font, standard_font
from amiga.drawing.painter import INKED
from amiga.picture import Picture

PALETTE = np.zeros((32, 3), np.uint8)
LATIN_1 = "".join(map(chr, [*range(0x20, 0x7F), *range(0xA0, 0x100)]))


class Easel:
    def __init__(self, planes=5):
        self.random = np.random.default_rng(planes)
        self.planes = planes
        chips = Chipset()
        self.expected = self.noise(320, 200)
        chips.show(Picture(self.expected, PALETTE, planes))
        self.paint = chips.paint

    def noise(self, width, height):
        return self.random.integers(0, 1 << self.planes, (height, width), np.uint8)

    def number(self, low, high):
        return int(self.random.integers(low, high))

    def expect(self, x, y, colours, opaque, clip=(0, 0, 320, 200)):
        rows, columns = np.nonzero(opaque)
        left, top, width, height = clip
        inside = (columns + x >= max(left, 0)) & (columns + x < min(left + width, 320))
        inside &= (rows + y >= max(top, 0)) & (rows + y < min(top + height, 200))
        rows, columns = rows[inside], columns[inside]
        self.expected[rows + y, columns + x] = np.broadcast_to(colours, opaque.shape)[rows, columns]

    def matches(self):
        return np.array_equal(self.paint.bitmap.read(), self.expected)


@pytest.fixture(autouse=True)
def no_slow_blits(monkeypatch):
    monkeypatch.delattr(blitter, "_run_word_by_word")


@pytest.mark.parametrize("width", [1, 15, 16, 17, 48])
@pytest.mark.parametrize("masked", [True, False])
def test_a_brush_at_every_x_and_over_every_edge(width, masked):
    easel = Easel()
    image = easel.noise(width, 9)
    opaque = easel.noise(width, 9) > (10 if masked else -1)
    brush = easel.paint.load(image, opaque if masked else None)
    for x in [*range(-width - 1, 18), *range(300 - width, 322)]:
        y = [-9, -4, 0, 77, 195, 200][x % 6]
        easel.paint.brush(brush, x, y)
        easel.expect(x, y, image, opaque)
        assert easel.matches(), (x, y)


@pytest.mark.slow
@pytest.mark.parametrize("planes, masked", [(1, True), (5, False), (6, True), (6, False)])
def test_a_large_brush_within_any_clip(planes, masked):
    easel = Easel(planes)
    image = easel.noise(371, 210)
    opaque = easel.noise(371, 210) > (0 if masked else -1)
    brush = easel.paint.load(image, opaque if masked else None)
    for turn in range(150):
        x, y = easel.number(-70, 30), easel.number(-70, 30)
        clip = (-5, -5, 400, 400) if turn % 2 else tuple(easel.number(0, 60) for _ in range(4))
        with easel.paint.clipped(*clip):
            easel.paint.brush(brush, x, y)
        easel.expect(x, y, image, opaque, clip)
        assert easel.matches(), turn


def test_sheets_of_any_size():
    easel = Easel()
    for turn in range(200):
        x, y = easel.number(-30, 330), easel.number(-30, 210)
        size = easel.number(0, 60), easel.number(0, 60)
        image, inked = easel.noise(*size), easel.noise(*size) > 5
        easel.paint.sheet(x, y, (image | INKED) * inked)
        easel.expect(x, y, image, inked)
        assert easel.matches(), turn


@pytest.mark.parametrize("font, scale", [(standard_font, 1), (narrow_font, 1), (standard_font, 3)])
def test_text_over_every_edge(font, scale):
    easel, words = Easel(), "Zoë rolls_6"
    glyphs = font().template(words).repeat(scale, 0).repeat(scale, 1)
    for x in [*range(-glyphs.shape[1] - 2, 20, 3), *range(280, 322)]:
        for y in (-8 * scale, -3, 90, 199):
            easel.paint.sheet(x, y, glyphs * np.uint8(INKED | 21))
            easel.expect(x, y, 21, glyphs)
        assert easel.matches(), x


@pytest.mark.parametrize("planes", [5, 6])
def test_patches_of_a_backdrop_go_to_their_own_places_within_the_clip(planes):
    easel = Easel(planes)
    image = easel.noise(320, 200)
    backdrop = easel.paint.load(image)
    for turn in range(20):
        clip = (turn, 3, 290, 195)
        boxes = [(easel.number(-40, 320), easel.number(-40, 200), 37, 20) for _ in range(9)]
        with easel.paint.clipped(*clip):
            easel.paint.patches(backdrop, boxes)
        rows, columns = np.indices(image.shape)
        for x, y, width, height in boxes:
            inside = (x <= columns) & (columns < x + width) & (y <= rows) & (rows < y + height)
            easel.expect(0, 0, image, inside, clip)
        assert easel.matches(), turn


def test_a_brush_of_another_depth_is_refused():
    brush = Easel(4).paint.load(np.zeros((2, 2), np.uint8))
    with pytest.raises(AmigaError, match="4 planes"):
        Easel(5).paint.brush(brush, 0, 0)


@pytest.mark.parametrize("font", [standard_font, narrow_font])
def test_fonts_cover_latin_1_and_no_two_letters_are_alike(font):
    assert font().covers(LATIN_1)
    letters = [character for character in LATIN_1 if character.isalpha() and character < "\x80"]
    assert len({font().template(letter).tobytes() for letter in letters}) == 52
    assert not font().covers("日")
    assert font().template("日").any()


def test_font_widths():
    assert {standard_font().template(character).shape for character in LATIN_1} == {(8, 8)}
    assert max(map(narrow_font().width, LATIN_1)) == 6
    assert set(map(narrow_font().width, "0123456789")) == {5}


@pytest.mark.parametrize("font", [standard_font, narrow_font])
@pytest.mark.parametrize(
    "codes",
    [
        range(0x410, 0x450),
        [*range(0x391, 0x3A2), *range(0x3A3, 0x3AA)],
        range(0x3AC, 0x3B0),
        range(0x3B1, 0x3CA),
    ],
)
def test_each_russian_and_greek_letter_has_a_shape_of_its_own(font, codes):
    letters = "".join(map(chr, codes))
    assert font().covers(letters)
    assert len({font().template(each).tobytes() for each in letters}) == len(letters)

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from amiga.chips.denise import Mode, to_rgb
from amiga.cycling import Cycle
from amiga.dicey.art.palette import LEGIBLE, Palette, contrast, make_room
from amiga.dicey.art.pens import Pen
from amiga.picture import Picture


def picture_of(colours, half_brite=False, cycles=()):
    indices = (np.arange(640).reshape(2, 320) % len(colours)).astype(np.uint8)
    indices[1] += 32 * half_brite
    mode = Mode.HALF_BRITE if half_brite else Mode.INDEXED
    return Picture(indices, to_rgb(colours), 5 + half_brite, mode, cycles=cycles)


def test_contrast_has_the_range_that_wcag_gives():
    assert contrast(0x000, 0xFFF) == pytest.approx(21)
    assert contrast(0x48C, 0x48C) == 1


@given(
    st.lists(st.integers(0, 0xFFF), min_size=1, max_size=32),
    st.sampled_from([0xFFF, 0x333, 0x00F, 0x111]),
    st.sampled_from([0x000, 0x888, 0xCCC]),
    st.booleans(),
)
def test_any_ink_can_be_read_on_any_paper_in_any_palette(colours, within, raised, half_brite):
    colours = [colour & within | raised for colour in (colours * 32)[:32]]
    picture = make_room(picture_of(colours, half_brite), [])
    palette, shown = Palette(picture, []), picture.full_palette() // 0x11 @ [256, 16, 1]
    for ink in (Pen.WHITE, Pen.YELLOW, Pen.NAVY, Pen.RED):
        for paper in (Pen.PAPER, Pen.DEEP_BLUE, Pen.GOLD, Pen.RED, Pen.BLACK):
            assert contrast(shown[palette.ink(ink, paper)], shown[palette.pen(paper)]) >= LEGIBLE
    assert contrast(*shown[[18, 19]]) > LEGIBLE, "the pointer's edge and gleam"


@given(st.lists(st.integers(0, 0xFFF), max_size=30), st.booleans())
def test_a_picture_with_a_dark_and_a_light_colour_looks_the_same(colours, half_brite):
    picture = picture_of([*colours, 0x111, 0xEEE], half_brite)
    assert np.array_equal(make_room(picture, []).rgb(), picture.rgb())


def test_a_full_palette_with_no_light_colour_gives_up_one():
    picture = picture_of([level << 8 | blue for level in range(4) for blue in range(8)])
    changed = (make_room(picture, []).rgb() != picture.rgb()).any(axis=2)
    assert len(np.unique(picture.indices[changed])) == 1


def test_nothing_is_drawn_in_a_register_that_cycles_or_that_the_copper_backdrops():
    picture = make_room(picture_of(list(Pen), cycles=(Cycle(16, 25, 4096),)), [1])
    used = set(Palette(picture, [1]).remap(np.arange(4096, dtype=np.uint16)))
    assert picture.cycles
    assert not used & {1, *range(16, 26)}


def test_a_cycle_over_the_whole_palette_is_stopped():
    assert not make_room(picture_of(list(Pen), cycles=(Cycle(0, 31, 4096),)), []).cycles

import numpy as np
import pytest

from amiga import AmigaError
from amiga.chips.chipset import Chipset
from amiga.chips.copper import gradient
from amiga.chips.denise import Mode, to_12_bit, to_rgb
from amiga.cycling import STEP_EVERY_FRAME, Cycle
from amiga.drawing.fitting import fit_screen
from amiga.picture import Picture

COLOURS = [0x123 + 0x71 * number for number in range(32)]


@pytest.fixture
def chips():
    chips = Chipset()
    chips.set_colours(COLOURS)
    return chips


def shown(chips):
    pixels = chips.pixels()
    assert pixels.shape == (200, 320, 3)
    assert not (pixels % 0x11).any()
    return to_12_bit(pixels)


def top_line(chips, indices):
    chips.screen.write(np.pad(np.array([indices], np.uint8), ((0, 199), (0, 320 - len(indices)))))
    return shown(chips)[0, : len(indices)].tolist()


@pytest.mark.parametrize("planes", range(1, 6))
def test_pixels_come_from_the_bits_in_chip_memory(chips, planes):
    chips.set_mode(planes)
    line_3 = chips.screen.address + 3 * 40 * planes
    chips.memory.bytes[line_3 + 40 * (planes - 1) + 1] = 0b0010_0000
    expected = np.full((200, 320), COLOURS[0])
    expected[3, 10] = COLOURS[1 << planes - 1]
    assert np.array_equal(shown(chips), expected)


def test_a_sixth_plane_halves_the_colour(chips):
    chips.set_mode(6)
    chips.set_colours([0xF71], first=5)
    assert top_line(chips, [5, 37]) == [0xF71, 0x730]


def test_ham_starts_each_line_from_colour_0(chips):
    chips.set_mode(6, Mode.HAM)
    assert top_line(chips, [0x1F, 0x2A, 0x35, 1]) == [0x12F, 0xA2F, 0xA5F, COLOURS[1]]
    chips.screen.write(np.full((200, 320), 0x2F, np.uint8))
    chips.set_copper([(100, 0, 0x0AB)])
    assert shown(chips)[[99, 100], 0].tolist() == [0xF23, 0xFAB]


def test_the_copper_list_is_wait_and_move_words(chips):
    chips.set_copper([(10, 1, 0xF00)])
    words = chips.memory.words(chips.copper.cop1lc, 6)
    assert words.tolist() == [0x3607, 0xFFFE, 0x0182, 0x0F00, 0xFFFF, 0xFFFE]
    words[0], words[2] = 0x4007, 0x0180
    assert shown(chips)[:, 5].tolist() == [COLOURS[0]] * 20 + [0xF00] * 180


def test_copper_changes_hold_in_order_and_only_for_one_frame(chips):
    chips.set_copper([(199, 0, 3), (50, 0, 1), (50, 0, 2), (-4, 0, 9), (200, 0, 4), (300, 0, 5)])
    chips.tick()
    assert shown(chips)[:, 0].tolist() == [9] * 50 + [2] * 149 + [3]
    chips.set_copper([])
    assert (shown(chips) == COLOURS[0]).all()


def test_a_gradient_passes_through_its_stops(chips):
    chips.set_copper(gradient(0, 10, 40, [0x000, 0x00F, 0xF0F]))
    assert shown(chips)[10:41, 0].tolist() == [*range(15), *range(0x00F, 0x1000, 0x100)]


@pytest.mark.parametrize("reverse, order", [(False, [0, 3, 1, 2, 4]), (True, [0, 2, 3, 1, 4])])
def test_cycling_steps_at_its_rate(chips, reverse, order):
    chips.set_cycles([Cycle(1, 3, STEP_EVERY_FRAME // 2, reverse)])
    chips.tick()
    assert top_line(chips, range(5)) == COLOURS[:5]
    chips.tick()
    assert top_line(chips, range(5)) == [COLOURS[index] for index in order]


@pytest.mark.parametrize("x, y", [(0, 0), (1, 0), (160, 100), (319, 199), (318, 1)])
def test_the_pointer_lies_over_the_planes_and_is_clipped(chips, x, y):
    values = np.arange(16 * 24).reshape(24, 16) % 7 % 4
    chips.pointer.set_image(values, hot=(2, 1))
    chips.pointer.move(x, y)
    expected = np.full((240, 360), COLOURS[0])
    expected[y : y + 24, x : x + 16] = np.take([COLOURS[0], *COLOURS[17:20]], values)
    assert np.array_equal(shown(chips), expected[1:201, 2:322])
    assert not chips.screen.read().any()
    chips.pointer.visible = False
    assert (shown(chips) == COLOURS[0]).all()


def test_a_dump_has_the_text_first_and_notices_one_pixel(chips):
    text = "\n".join(["ROLL".ljust(40)] * 25)
    before = chips.dump(text).splitlines()
    chips.paint.brush(chips.paint.load(np.ones((1, 1), np.uint8)), 7, 7)
    after = chips.dump(text).splitlines()
    assert before[:26] == [*text.split("\n"), "retrodice amiga dump 1"]
    assert before[26].startswith("palette  0: 123 194")
    assert before[:-1] == after[:-1]
    assert before[-1] != after[-1]


def test_chip_memory_runs_out_with_a_message_and_can_be_given_back(chips):
    mark = chips.memory.mark()
    first = chips.memory.allocate(600_000)
    with pytest.raises(AmigaError, match="out of chip memory"):
        chips.memory.allocate(600_000)
    chips.memory.release(mark)
    assert chips.memory.allocate(600_000) == first


@pytest.mark.parametrize(
    "size, planes, mode, note",
    [
        ((320, 200), 3, Mode.INDEXED, None),
        ((320, 200), 6, Mode.HALF_BRITE, None),
        ((320, 200), 6, Mode.HAM, "reduced from HAM to 32 colours"),
        ((640, 512), 4, Mode.INDEXED, "fitted from 640x512 to 320x200"),
        ((700, 200), 8, Mode.INDEXED, "reduced from 256 colours to 32 colours and fitted from"),
    ],
)
def test_any_picture_is_fitted_to_the_screen(chips, size, planes, mode, note):
    halves = np.ones(size[::-1], np.uint8)
    halves[size[1] // 2 :, size[0] // 2 :] = 2
    fitted, said = fit_screen(Picture(halves, to_rgb(COLOURS), planes, mode))
    chips.show(fitted)
    assert said == note or said.startswith(note)
    assert fitted.planes >= 5
    assert shown(chips)[99:101, 159:161].tolist() == [COLOURS[1:2] * 2, COLOURS[1:3]]


def test_a_small_picture_is_centred():
    fitted, _ = fit_screen(Picture(np.ones((2, 2), np.uint8), to_rgb(COLOURS), 1))
    assert np.argwhere(fitted.indices).tolist() == [[99, 159], [99, 160], [100, 159], [100, 160]]


def test_each_frame_is_a_new_array_that_follows_every_change_of_bits_and_colours():
    chips = Chipset()
    chips.pixels()[...] = 9
    chips.set_colours([0x000, 0xF00])
    chips.screen.view()[7, 0, 0] = 0x80
    assert np.argwhere(chips.pixels()).tolist() == [[7, 0, 0]]
    chips.set_copper([(5, 1, 0x00F)])
    assert np.argwhere(chips.pixels()).tolist() == [[7, 0, 2]]

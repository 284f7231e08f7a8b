import numpy as np
import pytest

import c64
from c64.vic import palette, raster
from c64.vic import registers as vic
from c64.vic.frame import Frame
from tests.c64.frames import RECORDED_FRAMES, Still, random_bands, recorded_frame
from tests.c64.plain_vic import PlainVic

BORDER, PAPER, SPRITE_0 = 14, 6, 1


def lines_with(frame, colour):
    """The raster lines on which the middle of the picture has this colour."""
    return (np.flatnonzero(frame.indices()[:, 190] == colour) + vic.PAL.first_line).tolist()


def collisions(bands, first, stop):
    return tuple(np.bitwise_or.reduce(raster.collisions_by_line(bands, first, stop), axis=1))


def test_all_the_recordings_are_here():
    assert len(RECORDED_FRAMES) == 21


@pytest.mark.parametrize("path", RECORDED_FRAMES, ids=lambda path: path.stem)
def test_a_recorded_frame_matches_in_every_pixel(path):
    recording = recorded_frame(path)
    frame = recording.pop("frame")
    np.testing.assert_array_equal(c64.render(**recording), frame, strict=True)


@pytest.mark.parametrize("form", [bytes, bytearray, list, lambda a: a.astype(int).reshape(1, -1)])
def test_memory_may_be_bytes_or_any_array(form):
    recording = recorded_frame(RECORDED_FRAMES[0])
    frame = recording.pop("frame")
    assert (c64.render(**{name: form(each) for name, each in recording.items()}) == frame).all()


def test_too_little_memory_is_refused():
    with pytest.raises(c64.C64Error, match="the bank must have 16384 bytes, not 1024"):
        c64.render(bytes(1024), bytes(1000), bytes(47))


def test_bands_out_of_order_are_refused():
    with pytest.raises(c64.C64Error, match="order"):
        Frame([Still().band(line) for line in (0, 90, 80)]).indices()


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "splits"), [(seed, seed % 4 * 12) for seed in range(16)])
def test_random_frames_match_a_chip_worked_pixel_by_pixel(seed, splits):
    bands = random_bands(seed, splits)
    pixels, hits = PlainVic().frame(bands)
    np.testing.assert_array_equal(Frame(bands).indices(), pixels)
    assert collisions(bands, 0, 312) == hits


def test_a_split_changes_glyphs_at_once_but_codes_at_the_next_row():
    still = Still().put(0, 0, "█" * 40).put(1, 0, "█" * 40)
    first = still.band()
    still.put(0, 0, " " * 80)
    assert lines_with(Frame([first, still.band(54)]), PAPER)[0] == 59
    still.registers[vic.MEMORY] = 0x1E
    assert lines_with(Frame([first, still.band(54)]), PAPER)[0] == 54


def test_putting_off_the_bad_line_pushes_the_text_down():
    still = Still().put(0, 0, "█" * 40)
    still.colours[:] = [1] * 1000
    bands = []
    for line in (0, *range(48, 71)):
        still.registers[vic.CONTROL_1] = 0x18 | (line + 1) & 7 if line < 70 else 0x1B
        bands.append(still.band(line))
    assert lines_with(Frame(bands), 1) == list(range(75, 83))


def test_missing_the_last_line_opens_both_borders():
    still = Still()
    tall = still.band()
    still.registers[vic.CONTROL_1] &= ~vic.ROWS_25
    frame = Frame([tall, still.band(249), tall._replace(line=260)])
    assert lines_with(frame, BORDER) == []
    assert (frame.indices()[:, :32] == BORDER).all()


def test_a_sprite_runs_to_its_end_and_can_then_be_used_again():
    still = Still().sprite(0, 180, 60)
    bands = [still.band(), still.sprite(0, 180, 75).band(70), still.sprite(0, 180, 99).band(78)]
    assert lines_with(Frame(bands), SPRITE_0) == [*range(61, 82), *range(100, 121)]


@pytest.mark.parametrize(("x", "columns"), [(503, range(32, 55)), (504, range(0))])
def test_a_sprite_wraps_round_to_the_left_edge(x, columns):
    still = Still().sprite(0, x, 100)
    still.registers[vic.SPRITE_WIDE] = 1
    assert np.flatnonzero(still.frame().indices()[90] == SPRITE_0).tolist() == list(columns)


def test_collisions_count_only_the_lines_asked_for():
    bands = [Still().put(5, 0, "█").sprite(1, 24, 80).sprite(6, 40, 99).sprite(7, 200, 80).band()]
    assert collisions(bands, 0, 91) == (0, 0)
    assert collisions(bands, 91, 100) == (0, 0b10)
    assert collisions(bands, 100, 312) == (0b1000010, 0)


def test_ntsc_has_the_same_window_in_a_shorter_frame():
    still = Still().put(0, 0, "Top").put(24, 0, "Bottom")
    ntsc, pal = still.frame(ntsc=True).indices(), still.frame().indices()
    np.testing.assert_array_equal(ntsc, pal[12:259], strict=True)


def test_pixels_are_the_palette_looked_up():
    indices = np.random.default_rng(0).integers(16, size=(9, 384), dtype=np.uint8)
    np.testing.assert_array_equal(palette.to_rgb(indices), palette.PEPTO[indices], strict=True)

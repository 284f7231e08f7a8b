import pytest
from hypothesis import given
from hypothesis import strategies as st

from c64.vic.registers import PAL
from retrodice.hosts.window.viewport import Viewport, fit, opening_size

AMIGA, C64 = (320, 200), (384, 272)
windows = st.tuples(st.integers(320, 4000), st.integers(200, 2400))


@pytest.mark.parametrize(
    ("window", "aspect", "viewport"),
    [
        ((960, 600), 1, (0, 0, 960, 600)),
        ((959, 600), 1, (159, 100, 640, 400)),
        ((1920, 1080), 1, (160, 40, 1600, 1000)),
        ((800, 600), 5 / 6, (0, 0, 800, 600)),
        ((533, 400), 5 / 6, (0, 0, 533, 400)),
        ((160, 200), 1, (0, 50, 160, 100)),
    ],
)
def test_the_frame_is_as_large_as_whole_steps_allow(window, aspect, viewport):
    assert fit(AMIGA, window, aspect) == viewport


@given(windows, st.sampled_from([1, 5 / 6]), st.integers(0, 319), st.integers(0, 199))
def test_the_middle_of_a_drawn_pixel_points_at_it(window, aspect, x, y):
    view = fit(AMIGA, window, aspect)
    middle = view.x + (x + 0.5) * view.width / 320, view.y + (y + 0.5) * view.height / 200
    assert view.height % 200 == 0
    assert view.to_frame(*middle, AMIGA) == (x, y)


def test_the_pointer_stays_on_the_frame():
    view = Viewport(100, 50, 640, 400)
    assert view.to_frame(0, 0, AMIGA) == (0, 0)
    assert view.to_frame(900, 900, AMIGA) == (319, 199)


@given(windows, st.sampled_from([1, PAL.pixel_aspect]))
def test_only_border_is_ever_cropped(window, aspect):
    view = fit(C64, (window[0], window[1] + 2), aspect, PAL.border)
    across, down = view.width / 384, view.height / 272
    assert view.x + 32 * across > -1 and view.x + 352 * across < window[0] + 1
    assert view.y + 35 * down >= 0 and view.y + 235 * down <= window[1] + 2


def test_a_television_shows_the_play_area_at_1600_by_1000():
    view = fit(C64, (1920, 1080), 1, PAL.border)
    assert view == (0, -140, 384 * 5, 272 * 5)
    assert view.rows_shown(C64) == slice(28, 244)


@pytest.mark.parametrize("density", [1, 1.25, 1.5, 1.75, 2])
@pytest.mark.parametrize("scale", [None, 1, 3, 6])
@pytest.mark.parametrize("aspect", [1, PAL.pixel_aspect])
def test_the_whole_frame_fills_the_window_as_it_opens(density, scale, aspect):
    desktop = round(1920 / density), round(1080 / density)
    points = opening_size(C64, desktop, aspect, scale, density)
    view = fit(C64, [round(side * density) for side in points], aspect, PAL.border)
    assert 0 <= view.x <= 1 and 0 <= view.y <= 1
    assert scale or view.height == 272 * 3

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrodice.hosts.window.viewport import Viewport, fit

AMIGA = (320, 200)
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

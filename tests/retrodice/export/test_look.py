import numpy as np
import pytest
from PIL import Image

from c64.vic.palette import COLODORE, PEPTO
from engine.errors import InputError
from retrodice.export.look import load_palette
from retrodice.export.picture import Look, save_png

INDICES = np.random.default_rng(1).integers(0, 16, (200, 320))
FRAME = PEPTO[INDICES]


def test_a_plain_screenshot_is_the_frame(tmp_path):
    save_png(tmp_path / "a.png", FRAME)
    with Image.open(tmp_path / "a.png") as image:
        assert np.array_equal(image, FRAME)


def test_scale_repeats_pixels():
    assert np.array_equal(Look(3).apply(FRAME, 5 / 6), FRAME.repeat(3, 0).repeat(3, 1))


@pytest.mark.parametrize("aspect, shape", [(5 / 6, (480, 640, 3)), (1.25, (400, 800, 3))])
def test_the_true_shape_stretches_and_loses_no_pixel(aspect, shape):
    y, x = np.indices((200, 320))
    numbered = np.dstack([y, x // 2, x % 2]).astype(np.uint8)
    stretched = Look(2, true_shape=True).apply(numbered, aspect)
    assert stretched.shape == shape
    assert len(Image.fromarray(stretched).getcolors(1 << 16)) == 320 * 200


def test_colodore_replaces_pepto_and_leaves_the_frame_alone():
    assert np.array_equal(Look(palette=load_palette("colodore")).apply(FRAME), COLODORE[INDICES])
    assert np.array_equal(FRAME, PEPTO[INDICES])


@pytest.mark.parametrize(
    "scale, levels", [(2, [200, 125]), (None, [200, 200, 125]), (6, [200, 200, 200, 200, 125, 125])]
)
def test_scan_lines_darken_the_foot_of_each_line(scale, levels):
    grey = np.full((4, 2, 3), 200, np.uint8)
    assert Look(scale, scan_lines=True).apply(grey)[:, 0, 0].tolist() == levels * 4


def test_an_enormous_result_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"a\.png: 160x16000 .* limit .* --scale"):
        save_png(tmp_path / "a.png", np.zeros((1000, 10, 3), np.uint8), Look(16))

import numpy as np
import pytest
from PIL import Image

from c64.vic.palette import COLODORE, PEPTO
from engine.errors import InputError
from retrodice.export.look import Look, load_palette
from retrodice.export.picture import save_png
from tests.support import need_path, retrodice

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


def vpl(colours, tail=""):
    return "# A palette é\n\n" + "".join(f"{r:X} {g:02x}\t{b:02X}{tail}\n" for r, g, b in colours)


@pytest.mark.parametrize("encoding, tail", [("utf-16", ""), ("cp1252", " F # a name")])
def test_a_vice_palette_replaces_pepto(tmp_path, encoding, tail):
    colours = np.random.default_rng(2).integers(0, 256, (16, 3))
    (tmp_path / "a.vpl").write_text(vpl(colours, tail), encoding, newline="\r\n")
    palette = load_palette("a.vpl", tmp_path)
    assert np.array_equal(Look(palette=palette).apply(FRAME), colours[INDICES])
    assert np.array_equal(Look(palette=palette, signal="rgb").apply(FRAME), FRAME)


def test_each_of_vice_s_own_palettes_is_read():
    folder = need_path("/usr/share/vice/C64")
    palettes = {path.stem: load_palette(path.name, folder) for path in folder.glob("*.vpl")}
    assert len(palettes) > 10 and palettes["pepto-pal"] == PEPTO.tobytes()


@pytest.mark.parametrize(
    "text, cause", [(vpl(PEPTO[:15]), "this has 15"), (vpl(PEPTO) + "100 0 0", "line 19: not a")]
)
def test_a_bad_palette_is_refused_with_the_cause(tmp_path, text, cause):
    (path := tmp_path / "a.vpl").write_text(text, "utf-8")
    result = retrodice("highrollers", "--headless", "--palette", path)
    assert result.exit_code == 1 and cause in result.stderr


def brightness_and_hue(pixels, signal):
    """On a tube, from the middle row of each line."""
    shown = Look(3, crt=True, signal=signal).apply(np.ascontiguousarray(pixels))[1::3, 1::3]
    brightness, hue, _ = np.asarray(Image.fromarray(shown).convert("YCbCr"), int)[8:-8, 8:-8].T
    return np.ptp(brightness), np.ptp(hue)


def test_a_tube_blends_colour_as_its_signal_did_and_keeps_brightness_sharp():
    """Purple and orange are about as bright as each other."""
    lines = PEPTO[np.tile([[4], [8]], (16, 32))]
    for pixels, blended in ((lines, {"pal"}), (lines.swapaxes(0, 1), {"pal", "ntsc"})):
        hues = {signal: brightness_and_hue(pixels, signal)[1] for signal in ("pal", "ntsc", "rgb")}
        assert {signal for signal, spread in hues.items() if spread < 10} == blended
    assert brightness_and_hue(PEPTO[np.tile([0, 1], (32, 16))], "pal")[0] > 200


def test_a_tube_has_gaps_and_a_glow_and_is_no_darker():
    frame = np.zeros((8, 40, 3), np.uint8)
    frame[:, :20] = 150
    shown = Look(4, crt=True, signal="rgb").apply(frame)[..., 0]
    line = shown[:4, 0].astype(float)
    assert line.argmin() == 3 and line[3] < 0.75 * line.max()
    assert (line**2.2).mean() ** (1 / 2.2) == pytest.approx(150, abs=2)
    assert 0 < shown[1, 85] < 30 and shown[1, -1] == 0


def test_an_enormous_result_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"a\.png: 160x16000 .* limit .* --scale"):
        save_png(tmp_path / "a.png", np.zeros((1000, 10, 3), np.uint8), Look(16))

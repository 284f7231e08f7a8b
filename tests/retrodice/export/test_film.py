"""MP4 and WebM, as ffmpeg and chromium play them."""

import json
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

from c64.vic.palette import PEPTO
from c64.vic.registers import NTSC, PAL
from retrodice import launch
from retrodice.export.look import Look
from retrodice.export.video import open_video
from retrodice.hosts.audio.synthesis import Synthesiser
from tests.browser import canvas_pixels, serving
from tests.support import need_module, need_program, retrodice

both_formats = pytest.mark.parametrize("suffix", [".mp4", ".webm"])
NOISE = PEPTO[np.random.default_rng(1).integers(0, 16, (47, 64))]


@pytest.fixture(autouse=True)
def extra():
    need_module("av")


def decoded(path, *output):
    command = [need_program("ffmpeg"), "-v", "error", "-i", path, *output, "-"]
    result = subprocess.run(command, capture_output=True, check=True)
    assert not result.stderr
    return result.stdout


def streams(path):
    command = [need_program("ffprobe"), "-v", "error", "-show_streams", "-of", "json", path]
    return json.loads(subprocess.check_output(command))["streams"]


def pictures(path):
    shape = -1, streams(path)[0]["height"], streams(path)[0]["width"], 3
    return np.frombuffer(decoded(path, "-f", "rawvideo", "-pix_fmt", "rgb24"), "u1").reshape(shape)


def heard(path):
    return np.frombuffer(decoded(path, "-f", "s16le", "-ac", "1", "-ar", "48000"), "<i2")


def film_noise(path, scale):
    with open_video(path, 50, Look(scale)) as film:
        for _ in range(5):
            film.add(NOISE)
    return path


@pytest.mark.slow
@both_formats
@pytest.mark.parametrize("scale, size", [(None, 2), (1, 1), (3, 3)])
def test_each_pixel_keeps_its_own_colour(tmp_path, suffix, scale, size):
    frames = pictures(film_noise(tmp_path / f"a{suffix}", scale))
    middles = frames[:, size // 2 :: size, size // 2 :: size][:, :47].astype(int)
    assert len(frames) == 5 and abs(middles - NOISE).mean() < 3.5
    assert np.array_equal(PEPTO[abs(middles[-1, :, :, None] - PEPTO).sum(3).argmin(2)], NOISE)


@both_formats
@pytest.mark.parametrize("scale", [1, 4])
def test_chromium_plays_it_in_the_same_colours(tmp_path, visit, suffix, scale):
    with open_video(tmp_path / f"a{suffix}", 50, Look(scale)) as film:
        for _ in range(10):
            film.add(PEPTO[None].repeat(16, 0).repeat(8, 1))
    (tmp_path / "index.html").write_text(f"<video muted src=a{suffix}></video><canvas></canvas>")
    with serving(tmp_path) as address:
        page = visit(address)
        sound_bytes = page.evaluate(
            """async () => {
                const [video, canvas] = document.querySelectorAll("video, canvas");
                await video.play();
                await new Promise(done => video.onended = done);
                [canvas.width, canvas.height] = [video.videoWidth, video.videoHeight];
                canvas.getContext("2d").drawImage(video, 0, 0);
                return video.webkitAudioDecodedByteCount;
            }"""
        )
        bars = canvas_pixels(page)[8, 4 * scale :: 8 * scale].astype(int)
    assert abs(bars - PEPTO).max() <= 6 and sound_bytes


@pytest.mark.slow
@pytest.mark.parametrize("suffix, standard", [(".mp4", PAL), (".webm", NTSC)])
def test_sound_stays_in_step_though_its_chip_runs_fast(tmp_path, suffix, standard):
    """A chip that is 1% out drifts further in these 12 seconds than a real one in ten minutes."""
    rate, flash = standard.frame_rate, 600
    tone = (9000 * np.sin(np.arange(round(48_480 / rate)) / 5)).astype(np.int16).repeat(2)

    def sound():
        return tone.reshape(-1, 2) * (film.frames == flash + 1)

    with open_video(path := tmp_path / f"a{suffix}", rate, sound=sound) as film:
        for frame in range(flash + 20):
            film.add(np.full((16, 16, 3), 255 * (frame == flash), np.uint8))
    assert np.flatnonzero(pictures(path)[:, 0, 0, 0] > 128).tolist() == [flash]
    assert np.argmax(abs(heard(path)) > 4000) / 48_000 == pytest.approx(flash / rate, abs=0.004)


@pytest.mark.slow
@pytest.mark.parametrize("game, name", [("highrollers", "a.mp4"), ("dicey", "a.webm")])
def test_a_headless_film_has_the_game_s_frames_and_sound(tmp_path, game, name):
    options = "--headless", "--demo", "--seed", 1, "--frames", 200, "--scale", 1
    assert retrodice(game, *options, "--video", tmp_path / name).exit_code == 0
    played, synthesiser, sound = launch(game, demo=True, seed=1), Synthesiser(), []
    for _ in range(200):
        played.tick()
        samples = synthesiser.samples(played.machine.audio()).mean(axis=1)
        count = round(48_000 / played.machine.frame_rate)
        sound.append(samples[np.arange(count) * len(samples) // count])
    frames, sound = pictures(tmp_path / name), np.concatenate(sound)[:150_000]
    assert len(frames) == 200 and abs(frames[-1].astype(int) - played.pixels()).mean() < 3
    assert np.corrcoef(sound, heard(tmp_path / name)[: len(sound)])[0, 1] > 0.9


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends Ctrl-C to a whole console")
@both_formats
def test_ctrl_c_leaves_a_film_that_plays(tmp_path, suffix):
    options = ["dicey", "--headless", "--frames", "999999", "--video", tmp_path / f"a{suffix}"]
    with subprocess.Popen([sys.executable, "-m", "retrodice", *options]) as run:
        while run.poll() is None and not any(each.stat().st_size for each in tmp_path.iterdir()):
            time.sleep(0.05)
        run.send_signal(signal.SIGINT)
    (film,) = tmp_path.iterdir()
    assert film.name == f"a{suffix}" and len(heard(film))
    assert [each["codec_type"] for each in streams(film)] == ["video", "audio"]


@both_formats
def test_it_replaces_only_a_film(tmp_path, suffix):
    path = tmp_path / f"a{suffix}"
    options = "dicey", "--headless", "--frames", 2, "--video", path
    assert [retrodice(*options).exit_code for _ in range(2)] == [0, 0]
    path.write_text("my notes")
    assert "--replace" in retrodice(*options).stderr and path.read_text() == "my notes"


def test_without_the_extra_it_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    result = retrodice("dicey", "--headless", "--video", tmp_path / "a.mp4")
    assert result.exit_code == 1 and 'pip install ".[video]"' in result.stderr
    assert not list(tmp_path.iterdir())

import gc
import subprocess
import tracemalloc

import numpy as np
import pytest
from PIL import Image, ImageSequence

from amiga.chips.denise import to_rgb
from engine.errors import InputError
from retrodice.export.look import Look
from retrodice.export.video import open_video
from tests.support import need_program

both_formats = pytest.mark.parametrize("suffix", [".gif", ".WebP"])


def moving_square(number):
    """Black, which a careless writer takes for transparent, moving over stripes."""
    frame = np.zeros((30, 41, 3), np.uint8)
    frame[...] = to_rgb(np.arange(30) * 131 + 5)[:, None]
    frame[number % 23 :, number % 37 :][:5, :3] = 0
    return frame


def record(path, frames, rate=50, *options):
    with open_video(path, rate, *options) as video:
        for frame in frames:
            video.add(frame)
    return path


def played(path):
    with Image.open(path) as image:
        assert image.info["loop"] == 0
        shown = [
            (np.array(frame.convert("RGB")), frame.info["duration"])
            for frame in ImageSequence.Iterator(image)
        ]
    return [frame for frame, _ in shown], [duration for _, duration in shown]


@both_formats
def test_every_frame_comes_back_exactly(tmp_path, suffix):
    frames = [moving_square(number) for number in range(40)]
    shown, durations = played(record(tmp_path / f"a{suffix}", frames))
    assert np.array_equal(shown, frames)
    assert durations == [20] * 40


def test_ffmpeg_plays_the_gif_exactly(tmp_path):
    frames = [moving_square(number) for number in range(40)]
    path = record(tmp_path / "a.gif", frames)
    command = [need_program("ffmpeg"), "-i", path, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    assert subprocess.run(command, capture_output=True).stdout == np.array(frames).tobytes()


@both_formats
def test_unchanged_frames_are_merged(tmp_path, suffix):
    frames = [moving_square(0)] * 50 + [moving_square(1)] * 25
    assert played(record(tmp_path / f"a{suffix}", frames))[1] == [1000, 500]


@both_formats
@pytest.mark.parametrize("rate", [50.125, 59.826, 60])
def test_time_adds_up_and_no_frame_is_too_brief_for_a_browser(tmp_path, suffix, rate):
    frames = [moving_square(number) for number in range(240)]
    shown, durations = played(record(tmp_path / f"a{suffix}", frames, rate))
    assert sum(durations) == pytest.approx(240_000 / rate, abs=15 if suffix == ".gif" else 0.5)
    assert min(durations) >= (20 if suffix == ".gif" else 16)
    assert np.array_equal(shown[-1], frames[-1])


def test_a_pause_longer_than_a_gif_frame_can_last(tmp_path):
    shown, durations = played(record(tmp_path / "a.gif", [moving_square(0)] * 700, 1))
    assert sum(durations) == 700_000
    assert np.array_equal(shown[-1], moving_square(0))


@both_formats
def test_a_frame_may_be_changed_after_it_was_added(tmp_path, suffix):
    frame = moving_square(0)
    with open_video(tmp_path / f"a{suffix}", 50) as video:
        video.add(frame)
        frame[...] = 9
        video.add(frame)
    assert np.array_equal(played(tmp_path / f"a{suffix}")[0], [moving_square(0), frame])


@both_formats
def test_a_thousand_colours_are_near_at_once_and_soon_exact(tmp_path, suffix):
    frame = to_rgb(np.arange(1000).reshape(25, 40) * 4)
    shown, durations = played(record(tmp_path / f"a{suffix}", [frame] * 10))
    assert np.abs(shown[0].astype(int) - frame).max() <= 34
    assert np.array_equal(shown[-1], frame)
    assert sum(durations) == 200


@both_formats
def test_the_look_is_applied(tmp_path, suffix):
    look, frames = Look(3, true_shape=True, scan_lines=True), [moving_square(1), moving_square(2)]
    shown, _ = played(record(tmp_path / f"a{suffix}", frames, 50, look, 5 / 6))
    assert np.array_equal(shown, [look.apply(frame, 5 / 6) for frame in frames])


@pytest.mark.slow
@both_formats
def test_memory_does_not_grow_with_length(tmp_path, suffix):
    with open_video(tmp_path / f"a{suffix}", 50) as video:
        for number in range(100):
            video.add(moving_square(number))
        tracemalloc.start()
        try:
            for number in range(300):
                video.add(moving_square(number))
            gc.collect()  # Pillow leaves cycles behind, which wait for the collector
            grown = tracemalloc.get_traced_memory()[0]
        finally:
            tracemalloc.stop()
    assert grown < 300 * moving_square(0).nbytes / 4


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "a.gif"
    path.write_bytes(b"GIF89a")
    with pytest.raises(ZeroDivisionError):
        record(path, (moving_square(6 // number) for number in (3, 2, 1, 0)))
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [("a.gif", b"GIF89a")]


@pytest.mark.parametrize("name, cause", [("a.avi", r"\.gif or \.webp"), ("a.gif", "no frames")])
def test_what_cannot_be_a_video_is_refused(tmp_path, name, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        record(tmp_path / name, [])
    assert not list(tmp_path.iterdir())

import hashlib
import subprocess
import wave
from pathlib import Path

import numpy as np
import pytest

from amiga.formats.svx import read_sound
from tests.amiga.iff_files import real_files
from tests.retrodice.convert.running import convert, refusal
from tests.support import need_program

LEVELS = np.arange(-128, 128, dtype=np.int8).repeat(6)


def svx(name):
    return read_sound(Path(name).read_bytes())


def ffmpeg_wav(codec, channels=1, rate=22050, to="a.wav"):
    source = ["-f", "s8", "-ar", str(rate), "-ac", str(channels), "-i", "-"]
    command = [need_program("ffmpeg"), *source, "-c", codec, "-f", "wav", to]
    return subprocess.run(command, input=LEVELS.tobytes(), capture_output=True, check=True).stdout


def test_real_sounds_go_to_wav_and_back_with_their_loops():
    for path, expected in real_files("sounds"):
        convert(path, "a.wav")
        with wave.open("a.wav") as sound:
            assert sound.getparams()[:4] == (1, 1, expected["rate"], expected["frames"])
            signed = bytes(level ^ 0x80 for level in sound.readframes(expected["frames"]))
        assert hashlib.sha256(signed).hexdigest() == expected["sha256"]
        convert("a.wav", "CLICK")
        before, after = svx(path), svx("CLICK")
        assert np.array_equal(after.samples, before.samples)
        assert (after.repeat_from, after.repeat_to) == (before.repeat_from, before.repeat_to)


@pytest.mark.parametrize(
    "codec, said",
    [("pcm_s16le", "16-bit"), ("pcm_s24le", "24-bit"), ("pcm_f32le", "floating-point")],
)
def test_finer_samples_are_taken_and_it_says_so(codec, said):
    ffmpeg_wav(codec)
    assert said in convert("a.wav", "b.8svx")["notes"][0]
    assert np.array_equal(svx("b.8svx").samples, LEVELS)


@pytest.mark.parametrize(
    "channels, rate, said, expected",
    [
        (2, 8000, "stereo", LEVELS.reshape(-1, 2)),
        (6, 8000, "mixed into one", LEVELS[::6]),
        (1, 96000, "became 48,000", LEVELS[::2]),
    ],
)
def test_other_channels_and_rates(channels, rate, said, expected):
    ffmpeg_wav("pcm_u8", channels, rate)
    assert said in convert("a.wav", "b.iff")["notes"][0]
    convert("b.iff", "c.wav")
    assert convert("c.wav", "d.iff")["rate"] == min(rate, 48000)
    assert np.array_equal(svx("d.iff").samples, expected)


def test_a_wav_from_a_pipe_has_no_length_and_is_not_cut_off():
    Path("a.wav").write_bytes(ffmpeg_wav("pcm_u8", to="-"))
    assert convert("a.wav", "b.8svx", "--fibonacci")["notes"] == []
    assert Path("b.8svx").stat().st_size < 0.6 * len(LEVELS)
    assert np.array_equal(svx("b.8svx").samples, LEVELS)


def test_a_compressed_wav_is_refused():
    ffmpeg_wav("adpcm_ms")
    assert "a.wav: its samples are compressed" in refusal("a.wav", "b.8svx")

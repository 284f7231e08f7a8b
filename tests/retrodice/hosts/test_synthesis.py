"""Our small SID is held to reSIDfp, an outside model of the chip."""

import subprocess
import sys
import tomllib

import numpy as np
import pytest
from packaging.requirements import Requirement

from c64 import sid
from c64.vic.registers import NTSC, PAL
from engine.machine import SAMPLE_RATE, Samples, SidWrites
from retrodice.hosts.audio.synthesis import Synthesiser
from tests.c64.test_sid import TUNES, length_of
from tests.support import ROOT, need_module

RESID = "pyresidfp._pyresidfp"
WAVEFORMS = [sid.TRIANGLE, sid.SAWTOOTH, sid.PULSE, sid.NOISE]


def heard(frames, small, clock=PAL.clock):
    """The samples of each frame's writes."""
    with pytest.MonkeyPatch.context() as patch:
        if small:
            patch.setitem(sys.modules, RESID, None)
        else:
            need_module(RESID)
        synthesiser = Synthesiser()
        rows = ([(14 * n, *write) for n, write in enumerate(frame)] for frame in frames)
        sounds = (SidWrites(np.array(each, np.int32).reshape(-1, 3), clock) for each in rows)
        return np.concatenate([synthesiser.samples(each) for each in sounds])[:, 0].astype(float)


def note(waveform, hertz, attack_decay=0, sustain_release=0xF0):
    high, low = divmod(round(hertz * 2**24 / PAL.clock), 256)
    pitch = [(24, 15), (0, low), (1, high), (3, 8)]
    return [*pitch, (4, waveform | sid.GATE), (5, attack_decay), (6, sustain_release)]


def spectrum(samples):
    return np.abs(np.fft.rfft((samples - samples.mean()) * np.hanning(len(samples)), SAMPLE_RATE))


def loudness(samples, span):
    """Of each span, less the thump with which a 6581's notes begin and end."""
    treble = samples - np.convolve(samples, np.ones(960) / 960, "same")
    return treble[: len(samples) // span * span].reshape(-1, span).std(axis=1)


@pytest.mark.slow
@pytest.mark.parametrize("waveform", WAVEFORMS[:3])
@pytest.mark.parametrize("hertz", [65, 440, 2093])
def test_pitch_and_first_harmonics(waveform, hertz):
    frames = [note(waveform, hertz)] + [[]] * 30
    ours, theirs = (spectrum(heard(frames, small)[4800:28_800]) for small in (True, False))
    assert ours.argmax() == theirs.argmax() == hertz
    harmonics = [hertz, hertz * 2, hertz * 3]
    assert ours[harmonics] == pytest.approx(theirs[harmonics], abs=theirs.max() / 10)


@pytest.mark.slow
@pytest.mark.parametrize("waveform", WAVEFORMS)
@pytest.mark.parametrize("envelope", [(0x09, 0x69), (0x98, 0x3A), (0x18, 0x00), (0xA0, 0xFB)])
def test_envelope(waveform, envelope):
    frames = [note(waveform, 1000, *envelope), *[[]] * 29, [(4, waveform)], *[[]] * 20]
    ours, theirs = (loudness(heard(frames, small)[:48_000], 1920) for small in (True, False))
    assert ours == pytest.approx(theirs, abs=theirs.max() * 0.15)


@pytest.mark.slow
@pytest.mark.parametrize("name", TUNES)
def test_each_tune_is_about_as_loud(name):
    player = sid.Player()
    player.play(TUNES[name])
    frames = [player.tick() for _ in range(min(max(length_of(TUNES[name])), 150) + 5)]
    ours, theirs = (np.linalg.norm(loudness(heard(frames, small), 960)) for small in (True, False))
    assert abs(20 * np.log10(ours / theirs)) < 2.5  # decibels


@pytest.mark.parametrize("small", [True, False])
@pytest.mark.parametrize("standard", [PAL, NTSC], ids=["PAL", "NTSC"])
def test_samples_keep_time_with_frames_and_start_without_a_thump(standard, small):
    samples = heard([[(24, 15)]] + [[]] * 49, small, standard.clock)
    assert len(samples) == pytest.approx(50 / standard.frame_rate * SAMPLE_RATE, abs=30)
    assert np.abs(samples).max() < 300


def test_the_small_sid_takes_whatever_a_program_writes():
    frames = np.random.default_rng(1).integers((25, 256), size=(100, 200, 2)).tolist()
    assert 0 < np.abs(heard(frames, small=True)).max() < 30_000


def test_samples_pass_unchanged():
    stereo = np.arange(20, dtype=np.int16).reshape(-1, 2)
    assert np.array_equal(Synthesiser().samples(Samples(stereo)), stereo)


def test_no_pygame_is_needed():
    code = "import sys; sys.modules['pygame'] = None; import retrodice.hosts.audio.synthesis"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=ROOT)


@pytest.mark.parametrize(
    ("python", "system", "processor", "has_wheel"),
    [
        ("3.11", "linux", "x86_64", True),
        ("3.14", "win32", "AMD64", True),
        ("3.14", "darwin", "arm64", True),
        ("3.15", "linux", "x86_64", False),
        ("3.13", "win32", "ARM64", False),
        ("3.11", "linux", "armv7l", False),
    ],
)
def test_pyresidfp_is_asked_for_only_where_it_has_a_wheel(python, system, processor, has_wheel):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    (wanted,) = (Requirement(line) for line in project["dependencies"] if "pyresidfp" in line)
    where = {"python_version": python, "sys_platform": system, "platform_machine": processor}
    assert wanted.marker.evaluate(where) == has_wheel

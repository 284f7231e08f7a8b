import numpy as np
import pytest

from amiga.chips.memory import ChipMemory
from amiga.chips.paula import CLOCK, MAX_LENGTH, Paula
from amiga.formats.svx import Sound


@pytest.fixture
def paula():
    return Paula(ChipMemory())


def sound(levels, rate=8000, **rest):
    return Sound(np.array(levels, np.int8), rate, **rest)


def listen(paula, frames):
    heard = []
    for _ in range(frames):
        paula.tick()
        heard.append(paula.sound())
    return np.concatenate(heard)


def pitch(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * 48_000 / len(samples)


@pytest.mark.parametrize("channel, side", [(0, 0), (1, 1), (2, 1), (3, 0)])
def test_each_channel_has_its_side_and_its_volume(paula, channel, side):
    paula.play(channel, paula.load(sound([100] * 500, volume=0.5)), volume=32)
    heard = listen(paula, 1)
    assert (heard.shape, heard.dtype) == ((800, 2), np.int16)
    assert set(heard[:, side]) == {100 * 16 * 2}
    assert not heard[:, 1 - side].any()


@pytest.mark.parametrize("level", [-128, 127])
def test_four_loud_channels_do_not_overflow(paula, level):
    for pair in (0, 1):
        paula.play_centred(paula.load(sound([level] * 500)), pair)
    assert (listen(paula, 1) == level * 256).all()


@pytest.mark.parametrize("period", [124, 254, 1000])
def test_the_period_sets_the_pitch(paula, period):
    paula.play(0, paula.load(sound([90] * 4 + [-90] * 4, repeat_from=0)), period=period)
    assert pitch(listen(paula, 60)[:, 0]) == pytest.approx(CLOCK / period / 8, abs=1)


def test_a_one_shot_lasts_as_long_as_its_samples(paula):
    paula.play(0, paula.load(sound([50] * 800)))
    assert np.count_nonzero(listen(paula, 8)[:, 0]) == pytest.approx(4800, abs=8)
    assert not paula.playing(0)


def test_the_repeat_part_plays_until_it_is_stopped(paula):
    sample = paula.load(sound([1] * 100 + [2] * 10 + [3] * 10, repeat_from=100, repeat_to=110))
    paula.play(0, sample)
    paula.play(1, sample, loop=False)
    heard = listen(paula, 10)
    assert heard[0].tolist() == [128, 128]
    assert (heard[700:] == [256, 0]).all()
    paula.stop(0)
    assert not listen(paula, 1).any()


def test_listening_changes_nothing():
    heard, unheard = Paula(ChipMemory()), Paula(ChipMemory())
    for paula in (heard, unheard):
        paula.play(0, paula.load(sound(range(101), repeat_from=30)))
    for _ in range(9):
        unheard.tick()
    assert np.array_equal(listen(heard, 9)[-800:], unheard.sound())


def test_a_long_fast_stereo_sound_is_made_playable_at_its_own_pitch(paula):
    wave = 100 * np.sin(np.arange(400_000) * 2 * np.pi * 440 / 44_100)
    sample = paula.load(sound(np.column_stack([wave, wave]), 44_100))
    paula.play(0, sample)
    assert sample.length == MAX_LENGTH
    assert pitch(listen(paula, 60)[:, 0]) == pytest.approx(440, abs=2)

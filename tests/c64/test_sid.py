import random

import numpy as np
import pytest

from c64 import sid
from c64.highrollers import music
from tests.support import need_module

RATE = 48_000
TUNES = {name: tune for name, tune in vars(music).items() if isinstance(tune, sid.Tune)}
TUNES |= {f"BUZZER_{seat}": tune for seat, tune in enumerate(music.BUZZERS)}
ORGAN = sid.Patch(sid.TRIANGLE, 0x00, 0xF0)
SLOW = sid.Patch(sid.TRIANGLE, 0x0C, 0xFC)


def writes_of(player, frames):
    return [player.tick() for _ in range(frames)]


def length_of(tune):
    """Of each part, in frames."""
    return [
        tune.step * sum(int(word.partition(":")[2] or 1) for word in words)
        for words in (part.notes.replace("|", " ").split() for part in tune.parts)
    ]


def gates_after(frames):
    controls = dict(write for frame in frames for write in frame)
    return [controls.get(voice * 7 + sid.CONTROL, 0) & sid.GATE for voice in range(sid.VOICES)]


@pytest.fixture(scope="module")
def synthesise():
    """Samples from reSIDfp, an outside model of the chip."""
    module = need_module("pyresidfp._pyresidfp")
    chip = module.SID(module.ChipModel.MOS6581, module.SamplingMethod.DECIMATE, sid.CLOCK, RATE)
    chip.write(sid.MODE_VOLUME, 15)
    chip.clock(sid.CLOCK // 2)

    def play(tune, frames):
        player, samples = sid.Player(), []
        player.play(tune)
        for frame in writes_of(player, frames):
            for register, value in frame:
                chip.write(register, value)
                samples += chip.clock(14)
            samples += chip.clock(sid.CLOCK // 50 - 14 * len(frame))
        return np.array(samples, float)

    return play


@pytest.mark.parametrize(("note", "hertz"), [("A4", 440), ("C4", 261.63), ("F#6", 1479.98)])
def test_pitch(synthesise, note, hertz):
    samples = synthesise(sid.Tune(27, (sid.Part(2, ORGAN, note),)), 28)[6000:24000]
    spectrum = np.abs(np.fft.rfft((samples - samples.mean()) * np.hanning(len(samples)), RATE))
    assert spectrum.argmax() == pytest.approx(hertz, abs=1)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["BUZZER_0", "BUZZER_1", "RIGHT", "WRONG", "DICE", "TICK", "WIN"])
def test_a_sound_is_heard_without_clipping_and_dies_away(synthesise, name):
    frames = max(length_of(TUNES[name]))
    samples = synthesise(TUNES[name], frames + 45)
    assert 2000 < np.abs(samples).max() < 30_000
    assert samples[-2000:].std() < samples[: frames * RATE // 50].std() / 10


def peaks_of_notes(frames):
    """How high reSIDfp's envelope gets in each note's first frame, of 255.

    Only the third voice's can be read, so each voice is played there in turn.
    """
    module = need_module("pyresidfp._pyresidfp")
    chip = module.SID(module.ChipModel.MOS6581, module.SamplingMethod.DECIMATE, sid.CLOCK, 8000)
    peaks = []
    for voice in range(sid.VOICES):
        for frame in frames:
            begins = False
            for register, value in frame:
                if register // 7 == voice:
                    chip.write(14 + register % 7, value)
                    begins |= register % 7 == sid.CONTROL and bool(value & sid.GATE)
                chip.clock(14)
            levels = [(chip.clock(1000), chip.read(28))[1] for _ in range(19)]
            peaks += [max(levels)] * begins
    return peaks


@pytest.mark.slow
@pytest.mark.parametrize("name", TUNES)
def test_every_note_rises_at_once_even_after_a_slow_sound(name):
    player = sid.Player()
    player.play(sid.Tune(3, tuple(sid.Part(v, SLOW, "C4") for v in range(sid.VOICES))))
    before = writes_of(player, 7)
    player.play(TUNES[name])
    peaks = peaks_of_notes(before + writes_of(player, max(length_of(TUNES[name])) + 3))
    words = " ".join(part.notes for part in TUNES[name].parts).split()
    assert len(peaks) == sid.VOICES + sum(word[0] not in "-|" for word in words)
    assert min(peaks) > 200


@pytest.mark.slow
def test_every_note_rises_when_effects_cut_into_the_music_and_each_other():
    choose = random.Random(1)
    player, frames = sid.Player(), []
    player.play_music(music.THEME)
    while len(frames) < 500:
        player.play(choose.choice([music.STEP, music.CHOSEN, music.RIGHT, *music.BUZZERS]))
        frames += writes_of(player, choose.choice([0, 1, 2, 3, 11, 20, 33]))
    peaks = peaks_of_notes(frames)
    assert len(peaks) > 100 and min(peaks) > 200


def test_an_effect_asked_for_every_frame_is_still_heard():
    player = sid.Player()
    frames = [player.play(music.STEP) or player.tick() for _ in range(30)]
    assert len(peaks_of_notes(frames)) == 10


@pytest.mark.parametrize("name", TUNES)
def test_every_note_is_released(name):
    player = sid.Player()
    player.play(TUNES[name])
    frames = writes_of(player, max(length_of(TUNES[name])) + 3)
    assert all(register <= 24 and 0 <= value < 256 for frame in frames for register, value in frame)
    assert gates_after(frames) == [0, 0, 0] and not any(writes_of(player, 50))


def test_the_themes_three_voices_keep_time():
    assert length_of(music.THEME) == [8 * 16 * music.THEME.step] * 3


def test_an_effect_borrows_a_voice_and_the_music_goes_on_in_time():
    alone, interrupted = sid.Player(), sid.Player()
    for player in alone, interrupted:
        player.play_music(music.THEME)
        writes_of(player, 12)
    interrupted.play(music.CHOSEN)
    assert writes_of(alone, 18) != writes_of(interrupted, 18)
    assert writes_of(alone, 700) == writes_of(interrupted, 700)


def test_stopping_releases_every_voice():
    player = sid.Player()
    player.play_music(music.THEME)
    frames = writes_of(player, 14)
    assert gates_after(frames) == [1, 1, 1]
    player.stop()
    assert gates_after(frames + writes_of(player, 1)) == [0, 0, 0]
    assert not any(writes_of(player, 50))

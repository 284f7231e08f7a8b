import contextlib
from types import SimpleNamespace

import numpy as np
import pytest

from retrodice.hosts.speaker import Sid, Speaker, Stream
from tests.retrodice.hosts.waiting import eventually

PAL_CLOCK = 985_248


def test_sid_writes_give_the_pitch_that_the_data_sheet_predicts():
    step = round(440 * 2**24 / PAL_CLOCK)
    registers = {24: 15, 0: step & 255, 1: step >> 8, 5: 0, 6: 0xF0, 4: 0x11}
    writes = np.array([(10 * n, *write) for n, write in enumerate(registers.items())])
    sid = Sid(PAL_CLOCK, 50)
    frames = [sid.synthesise(writes)] + [sid.synthesise(writes[:0]) for _ in range(49)]
    second = np.concatenate(frames)[:, 0].astype(float)
    assert len(second) == pytest.approx(48_000, abs=100)
    spectrum = np.abs(np.fft.rfft(second - second.mean(), 48_000))
    assert np.argmax(spectrum[30:]) + 30 == pytest.approx(440, abs=2)


@pytest.mark.parametrize("volume", [0, 15])
def test_the_sid_starts_without_a_thump(volume):
    writes = np.array([(0, 24, volume)])
    sid = Sid(PAL_CLOCK, 50)
    sid.settle(writes)
    assert np.abs(sid.synthesise(writes)).max() < 300


class Card:
    def __init__(self):
        self.waiting, self.heard = 0, []

    def put(self, samples):
        self.waiting += len(samples)
        self.heard += samples[:, 0].tolist()


LOUD = np.full((960, 2), 10_000)


def test_a_pause_fades_out_and_in_with_no_click():
    card = Card()
    stream = Stream(card)
    for _ in range(2):
        stream.put(LOUD)
        stream.put(LOUD)
        stream.rest()
        stream.rest()
        card.waiting = 0
    assert card.heard.count(10_000) > 3000
    assert np.abs(np.diff([0, *card.heard, 0])).max() < 50


def test_sound_never_lags_far_behind_the_game():
    card = Card()
    stream = Stream(card)
    for _ in range(200):
        stream.put(LOUD)
        card.waiting -= 900  # a slow card
        assert 0 < card.waiting < 48_000 // 5
    assert np.abs(np.diff(card.heard)).max() < 50


@pytest.mark.parametrize("played_a_frame", [957, 963])
def test_a_card_whose_clock_is_a_little_off_never_causes_a_gap(played_a_frame):
    card = Card()
    stream = Stream(card)
    for _ in range(2500):
        card.heard.clear()
        stream.put(LOUD)
        card.waiting -= played_a_frame
        assert 0 < card.waiting < 5000
    assert set(card.heard) == {10_000}


def test_a_game_s_sound_reaches_the_device(tmp_path, monkeypatch):
    output = tmp_path / "sound.raw"
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(output))
    machine = SimpleNamespace(sid_clock=None, sound=lambda: LOUD * (1, -2))
    with contextlib.closing(Speaker(volume=50)) as speaker:
        speaker.play(machine)
        eventually(lambda: np.array([2500, -5000], np.int16).tobytes() * 9 in output.read_bytes())

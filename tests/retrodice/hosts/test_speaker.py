import contextlib

import numpy as np
import pytest

from engine.machine import Samples
from retrodice.hosts.audio import sound_card
from retrodice.hosts.audio.speaker import Speaker, Stream
from tests.retrodice.hosts.waiting import eventually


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
    with contextlib.closing(Speaker(volume=0)) as speaker:
        speaker.play(Samples(LOUD))
        assert not output.exists()
        speaker.set_volume(50)
        speaker.play(Samples(LOUD[:0]))
        speaker.play(Samples(LOUD * (1, -2)))
        eventually(lambda: output.stat().st_size > 48_000)
    # Only now, as Windows lets nobody read a file that SDL holds open.
    assert np.array([2500, -5000], np.int16).tobytes() * 9 in output.read_bytes()


@pytest.mark.parametrize(("lacking", "reason"), [("device", "no-such"), ("library", "SDL 2")])
def test_one_line_says_why_there_is_no_sound(monkeypatch, capfd, lacking, reason):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such")
    if lacking == "library":
        monkeypatch.setattr(sound_card, "sdl_library", object)
    with contextlib.closing(Speaker(volume=50)) as speaker:
        for _ in range(3):
            speaker.play(Samples(LOUD))
            speaker.rest()
    (line,) = capfd.readouterr().err.splitlines()
    assert line.startswith("No sound: ") and reason in line

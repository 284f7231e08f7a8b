"""ELBELL, CLICK and TICK, as sums of dying partials."""

import numpy as np

from amiga.formats.svx import Sound

from .canvas import speckle

RATE = 16_726


def _struck(seconds, partials, rattle=0.0):
    """`partials` are (hertz, loudness, seconds to fall to a third)."""
    count = np.arange(int(seconds * RATE / 2) * 2)
    time = count / RATE
    tones = (
        np.sin(2 * np.pi * hertz * time) * loud * np.exp(-time / fall)
        for hertz, loud, fall in partials
    )
    return sum(tones) + (speckle(count, count * 0) - 0.5) * rattle * np.exp(-time / 0.002)


def _sound(wave, peak):
    wave = wave * np.minimum(np.linspace(8, 0, len(wave)), 1)
    return Sound(np.round(wave / np.abs(wave).max() * peak).astype(np.int8), RATE)


def bell():
    """An electric bell: a hammer beats the gong sixteen times a second, then lets it ring."""
    gong = _struck(1.5, [(1180, 1, 0.3), (1187, 0.5, 0.4), (2714, 0.6, 0.1), (4410, 0.4, 0.04)], 1)
    wave = np.zeros_like(gong)
    for blow in range(11):
        start = blow * RATE // 16
        wave[start:] = wave[start:] * 0.45 + gong[: len(gong) - start]
    return _sound(wave, 120)


def click():
    return _sound(_struck(0.035, [(1900, 1, 0.003), (620, 0.7, 0.007)], 1.2), 90)


def tick():
    """A die knocks against another."""
    return _sound(
        _struck(0.06, [(2650, 1, 0.006), (3900, 0.5, 0.004), (410, 0.6, 0.014)], 1.6), 110
    )

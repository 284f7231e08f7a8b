"""The window in this process: a real one on Windows, and elsewhere on SDL's dummy driver."""

import contextlib
import sys

import numpy as np
import pytest

from engine.input import Button, Move
from retrodice.export.look import Look
from retrodice.games import Recipe
from retrodice.hosts.choice import needs_terminal
from retrodice.hosts.sdl import pygame
from retrodice.hosts.window.console import WindowConsole
from retrodice.hosts.window.display import Display
from retrodice.storage.settings import Settings
from tests.support import retrodice


@pytest.fixture(autouse=True)
def video(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "windows" if sys.platform == "win32" else "dummy")
    monkeypatch.setenv("SDL_RENDER_DRIVER", "software")  # whose picture can be read back
    assert not needs_terminal()
    yield
    pygame.quit()


@pytest.fixture
def machine():
    machine = Recipe.of("highrollers").build(tell=print)
    for _ in range(60):
        machine.tick()
    return machine


@pytest.fixture
def console(machine):
    with contextlib.closing(WindowConsole("test", machine, Settings(), Look(scale=2))) as console:
        yield console


def shown(console, machine, banner=()):
    list(console.poll())
    console.show(machine, (), banner)
    return pygame.surfarray.array3d(console._display._renderer.to_surface()).swapaxes(0, 1)


def test_the_frame_fills_the_window_as_it_opens(console, machine):
    picture = shown(console, machine)
    step = len(picture) // 272
    assert step >= 2 and picture.shape[0] - 272 * step < 2 and picture.shape[1] - 384 * step < 2
    assert np.array_equal(picture[::step, ::step][:272, :384], machine.frame().pixels())


def test_at_125_percent_the_window_is_sized_for_its_pixels(monkeypatch, machine):
    def pixel_size(display):
        return tuple(round(side * 1.25) for side in display.window.size)

    monkeypatch.setattr(Display, "_pixel_size", pixel_size)
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1536, 864)])
    with contextlib.closing(WindowConsole("test", machine, Settings(), Look())) as console:
        assert console._display._viewport() == (0, 0, 384 * 3, 272 * 3)


def test_with_the_border_cropped_a_banner_is_seen_and_the_mouse_is_true(console, machine):
    window = console._display.window
    density = round(console._display._pixel_size()[0] / window.size[0], 2)
    window.size = round(1000 / density), round(630 / density)
    plain, with_banner = shown(console, machine), shown(console, machine, ["Saved"])
    assert np.array_equal(plain[12:612:3, 20:980:3], machine.frame().pixels()[35:235, 32:352])
    assert (plain != with_banner).any(axis=(1, 2)).sum() == 18 * 3
    corner = round(21 / density), round(13 / density)
    pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=corner))
    assert list(console.poll())[-2:] == [Move(32, 35), Button(True)]


@pytest.mark.parametrize("game", ["highrollers", "dicey"])
def test_each_game_plays_in_a_window(game, tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    result = retrodice(game, "--demo", "--frames", 10, "--screenshot", tmp_path / "last.png")
    assert (result.exit_code, result.stderr) == (0, "") and (tmp_path / "last.png").exists()

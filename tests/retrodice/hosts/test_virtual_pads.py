"""Gamepads through SDL's own event queue, as devices that SDL pretends are plugged in."""

import ctypes

import pytest

from engine.input import Key
from retrodice import launch
from retrodice.export.look import Look
from retrodice.hosts.audio.sound_card import sdl_library
from retrodice.hosts.choice import needs_terminal, open_console
from retrodice.hosts.messages import Messages
from retrodice.hosts.sdl import pygame
from retrodice.storage.settings import Settings

GAMEPAD, ARCADE_STICK = 1, 3


@pytest.fixture
def sdl(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    assert not needs_terminal()
    pygame.joystick.init()
    if pygame.joystick.get_count():
        pytest.skip("a real pad is plugged in")
    library = sdl_library()
    library.SDL_JoystickOpen.restype = ctypes.c_void_p
    yield library
    pygame.quit()


def plug_in(sdl, kind):
    return ctypes.c_void_p(sdl.SDL_JoystickOpen(sdl.SDL_JoystickAttachVirtual(kind, 6, 15, 1)))


def window():
    return open_console(False, "test", launch("dicey").machine, Settings(), Look(), Messages())


def keys(console):
    return [(each.place, each.down) for each in console.poll() if isinstance(each, Key)]


def test_two_pads_buzz_apart_and_still_do_in_the_window_after_the_chooser_s(sdl):
    first, second = plug_in(sdl, GAMEPAD), plug_in(sdl, ARCADE_STICK)
    for _ in range(2):
        with window() as console:
            assert keys(console) == []
            for pad, position in ((second, "pad2-fire"), (first, "pad1-fire")):
                for down in (True, False):
                    sdl.SDL_JoystickSetVirtualButton(pad, 0, down)
                    assert keys(console) == [(position, down)]


def test_a_pad_may_come_and_go_during_play(sdl):
    with window() as console:
        assert keys(console) == []
        pad = plug_in(sdl, GAMEPAD)
        assert keys(console) == []
        sdl.SDL_JoystickSetVirtualAxis(pad, 0, -32000)
        assert keys(console) == [("pad1-left", True)]
        sdl.SDL_JoystickDetachVirtual(0)
        assert keys(console) == [("pad1-left", False)]

"""The window as `LivePlay` sees it."""

import dataclasses
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from engine.input import Button, Input, Insert, Move
from engine.machine import Pointer
from retrodice.export.look import Look
from retrodice.hosts.console import Signal, View
from retrodice.hosts.sdl import pygame
from retrodice.hosts.window.display import Display
from retrodice.hosts.window.gamepads import Gamepads
from retrodice.hosts.window.keyboard import Keyboard
from retrodice.hosts.window.overlay import icon, overlaid
from retrodice.storage.settings import Settings

_KEY_REPEAT = (400, 60)  # milliseconds before the first, and between the rest
_MOST_SCALE = 4  # a film of more would not keep up with the game
_CLICKS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


class WindowConsole:
    own_keys = (("F10", "True pixel shape"), ("F11", "Full screen"), ("Pause", "Pause"))
    usable = audible = True
    _toggled = False
    """By F11. It outlasts a window, so that a game and the chooser fill the screen alike."""

    def __init__(self, title: str, view: View, settings: Settings, look: Look) -> None:
        height, width, _ = view.frame().pixels().shape
        self._true_aspect = view.pixel_aspect
        true_shape = settings.true_shape if look.true_shape is None else look.true_shape
        aspect = view.pixel_aspect if true_shape else 1.0
        self._display = Display(title, (width, height), view.border, aspect, look)
        self._display.window.set_icon(pygame.image.frombytes(icon().tobytes(), (32, 32), "RGBA"))
        self._look = look
        self._keyboard = Keyboard()
        self._gamepads: Gamepads | None = None
        pygame.key.stop_text_input()
        pygame.key.set_repeat(*_KEY_REPEAT)
        if settings.full_screen != self._toggled:
            self._display.toggle_full_screen()

    def close(self) -> None:
        self._display.close()
        if self._gamepads:
            self._gamepads.stop()
        pygame.event.clear()  # this window's last events are not the next one's

    def poll(self) -> Iterator[Input | Signal]:
        if self._gamepads is None:
            # Looking for pads can take a while, so it waits until a frame is up.
            self._gamepads = Gamepads()
            self._gamepads.start()
        pointer: Move | None = None
        for event in pygame.event.get():
            if event.type == pygame.MOUSEMOTION:
                pointer = Move(*self._display.to_frame(event.pos))
            else:
                pointer = None if event.type in _CLICKS else pointer
                yield from self._keyboard.translate(event)
                yield from self._translate(event)
                yield from self._gamepads.translate(event)
        yield from self._keyboard.settle()
        if pointer:
            yield pointer
        yield from self._gamepads.repeats(time.monotonic())

    def _translate(self, event: pygame.event.Event) -> Iterator[Input | Signal]:
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                yield Signal.CLOSE
            case pygame.WINDOWFOCUSLOST:
                yield Signal.AWAY
            case pygame.WINDOWFOCUSGAINED:
                yield Signal.BACK
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED | pygame.RENDER_TARGETS_RESET:
                self._display.invalidate()
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if event.button == 1:
                yield Move(*self._display.to_frame(event.pos))
                yield Button(event.type == pygame.MOUSEBUTTONDOWN)
            case pygame.DROPFILE:
                self._display.window.focus()
                yield Insert(Path(event.file))

    def show(self, view: View, card: Sequence[str], banner: Sequence[str]) -> None:
        # The machine's own pointer stands still under a card.
        wanted = bool(card) or view.pointer is not Pointer.MACHINE
        if wanted != pygame.mouse.get_visible():
            pygame.mouse.set_visible(wanted)
        pixels = self._look.recoloured(view.frame().pixels())
        self._display.show(overlaid(pixels, self._display.rows_shown(), card, banner))

    def want_text(self, wanted: bool, chords: bool = False) -> None:
        self._keyboard.want_text(wanted, chords)

    def take_key(self, key: str) -> None:
        if key == "f11":
            WindowConsole._toggled = not self._toggled
            self._display.toggle_full_screen()
        else:
            square = self._display.pixel_aspect == 1
            self._display.pixel_aspect = self._true_aspect if square else 1.0

    def copy(self, text: str) -> bool:
        try:
            pygame.scrap.put_text(text)
        except pygame.error:
            return False
        return True

    def as_shown(self, look: Look) -> Look:
        """A stretched picture, or one with lines, is only the window's at the window's scale."""
        true_shape = self._display.pixel_aspect != 1
        scale = look.scale
        if scale is None and (true_shape or look.has_lines):
            scale = min(max(self._display.scale, 2), _MOST_SCALE)
        return dataclasses.replace(look, scale=scale, true_shape=true_shape)

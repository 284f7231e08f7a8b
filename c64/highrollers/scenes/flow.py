"""How scenes run, and the waits and choices from which they are made.

A scene yields the screen to show. It is then sent a key, or None when a frame has passed.
"""

from collections.abc import Callable, Generator
from typing import Generic, TypeVar

from c64.highrollers import music
from c64.highrollers.keys import Key
from c64.highrollers.studio import Studio
from c64.highrollers.views.canvas import Screen
from c64.highrollers.views.decor import Hints

T = TypeVar("T")
Scene = Generator[Screen, Key | None, T]

FRAME_RATE = 50

MENU = ("ESC", "Menu")
GO_ON = (("RETURN", "Go on"), MENU)
CHOOSING = (("▲▼", "Move"), ("RETURN", "Choose"), MENU)
WATCHING_A_DEMO = (("RETURN", "Go on"), ("ESC", "End the demo"))

SETTLING = 20
"""Frames for which a new choice ignores Return, which was most likely meant to skip a wait."""


class Running(Generic[T]):
    """A scene that has begun, and that stands still until it is sent something."""

    def __init__(self, scene: Scene[T]) -> None:
        self._scene = scene
        self.screen = next(scene)
        self.over = False

    def send(self, key: Key | None) -> None:
        try:
            self.screen = self._scene.send(key)
        except StopIteration:
            self.over = True


def frames(seconds: float) -> int:
    return round(seconds * FRAME_RATE)


def going_on(studio: Studio) -> Hints:
    """The key hints for a wait."""
    return WATCHING_A_DEMO if studio.demo else GO_ON


def pause(screen: Screen, length: int) -> Scene[bool]:
    """Show `screen` for `length` frames. Returns whether a key cut that short."""
    while length > 0:
        key = yield screen
        if key is None:
            length -= 1
        elif key.goes_on:
            return True
    return False


def next_key(screen: Screen) -> Scene[Key]:
    while (key := (yield screen)) is None:
        pass
    return key


def until_return(screen: Screen) -> Scene[None]:
    while not (yield from next_key(screen)).goes_on:
        pass


class Choice:
    """A cursor over a few options, which digits and `letters` also choose directly.

    Return acts only while the cursor shows. One that starts hidden comes up with a cursor key,
    or by itself after `settling` frames.
    """

    def __init__(
        self,
        studio: Studio,
        count: int,
        cursor: int | None = 0,
        letters: str = "",
        settling: int = 0,
    ) -> None:
        self.cursor = None if settling else cursor
        self._sound = studio.sound
        self._count = count
        self._letters = list(letters[:count].lower())
        self._settling = settling

    def take(self, key: Key | None) -> int | None:
        """The option that `key` chooses, if any."""
        if key is None:
            self._settling -= 1
            if self._settling == 0 and self.cursor is None:
                self.cursor = 0
        elif key.name.lower() in self._letters:
            return self._letters.index(key.name.lower())
        elif key.digit and key.digit <= self._count:
            return key.digit - 1
        elif key.step:
            self._move(*key.step)
        elif key.is_return:
            return self.cursor
        return None

    def _move(self, across: int, down: int) -> None:
        """Up and down go round. Left and right stop at the ends."""
        if self.cursor is None and self._settling <= 0:
            self.cursor = self._count - 1 if down < 0 else 0
        elif down:
            self.cursor = ((self.cursor or 0) + down) % self._count
        else:
            self.cursor = min(max((self.cursor or 0) + across, 0), self._count - 1)
        self._sound.play(music.STEP)


def choose(
    studio: Studio, choice: Choice, screen_for: Callable[[int | None], Screen]
) -> Scene[int | None]:
    """The option chosen, or None for the back arrow."""
    cursor = choice.cursor
    screen = screen_for(cursor)
    while True:
        key = yield screen
        if key and key.is_back:
            return None
        if (chosen := choice.take(key)) is not None:
            studio.sound.play(music.CHOSEN)
            return chosen
        if key or choice.cursor != cursor:
            cursor = choice.cursor
            screen = screen_for(cursor)

"""Gestures that let frames pass until something holds, and say what showed if it never does."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from engine.errors import InputError
from engine.machine import Frame, Machine, Pixels
from engine.wording import one_line
from retrodice.errors import ScreenError
from retrodice.runtime import ignoring
from retrodice.runtime.gestures import PATIENCE, Gesture, frame_count
from retrodice.runtime.ignoring import Ignored

Sought = str | re.Pattern[str]

_LEAST_STRETCH = 0.7
"""Seconds. It takes in both halves of a cursor's blink, and three outlast two ticks of a clock."""
_STRETCHES = 3


def shows(frame: Frame, sought: Sought) -> bool:
    """Text counts in any letter case and with gaps of any width. A pattern counts as it is."""
    screen = frame.text()
    if isinstance(sought, re.Pattern):
        return bool(sought.search(screen)) or any(ignoring.matches(sought, screen.split("\n")))
    return _plain(sought) in _plain(screen) or _plain(sought) in _plain(screen.replace("\n", ""))


def for_text(machine: Machine, sought: Sought, frames: int, gone: bool = False) -> Gesture:
    if isinstance(sought, re.Pattern):
        name = f"A match for {ignoring.pattern_of(sought).pattern!r}"
    elif isinstance(sought, str):
        name = repr(sought)
    else:
        raise InputError(f"What is waited for must be a string or a pattern, not {sought!r:.40}.")
    searched: Frame | None = None

    def holds() -> bool:
        nonlocal searched
        before, searched = searched, machine.frame()
        return searched is not before and shows(searched, sought) != gone

    return until(machine, holds, f"{name} did not {'go' if gone else 'appear'}", frames)


def until(machine: Machine, holds: Callable[[], object], failure: str, frames: int) -> Gesture:
    waited, frames = 0, frame_count(frames)
    while not holds():
        if waited >= frames or machine.finished:
            when = "before the end" if machine.finished else f"in {frames} frames"
            raise _given_up(machine, f"{failure} {when}")
        waited += 1
        yield None


def until_still(
    machine: Machine, frames: int = PATIENCE, ignore: Sequence[Ignored] = ()
) -> Gesture:
    """Still is when three equal stretches of time in a row show the same set of pictures.

    Their order is not asked for: a cursor's blink is no whole number of frames. Of a blink's
    pictures, the wait ends as the one with the most detail comes up.
    """
    frames, history = frame_count(frames), _History(machine, ignore)
    while not (repeating := history.repeating()):
        if len(history.pictures) > frames:
            raise _given_up(machine, f"The picture did not hold still in {frames} frames")
        yield None
        history.look()
    if len(repeating) > 1:
        last = max(repeating, key=history.detail.__getitem__)
        while history.pictures[-1] != last or history.pictures[-2] == last:
            if history.pictures[-1] not in repeating or len(history.pictures) > frames:
                yield from until_still(machine, max(frames - len(history.pictures), 0), ignore)
                return
            yield None
            history.look()


class _History:
    """A hash of each frame's picture."""

    def __init__(self, machine: Machine, ignore: Sequence[Ignored]) -> None:
        self._machine, self._ignore = machine, ignore
        self._least = round(_LEAST_STRETCH * machine.frame_rate)
        self._frame: Frame | None = None
        self._known: set[int] = set()
        self.pictures: list[int] = []
        self.detail: dict[int, tuple[int, int]] = {}
        """Of each picture that has come back."""
        self.look()

    def look(self) -> None:
        before, self._frame = self._frame, self._machine.frame()
        if self._frame is before:
            self.pictures.append(self.pictures[-1])
            return
        pixels = self._pixels(self._frame)
        self.pictures.append(picture := hash(pixels.tobytes()))
        if picture in self._known and picture not in self.detail:
            self.detail[picture] = _detail(pixels)
        self._known.add(picture)

    def repeating(self) -> set[int]:
        count, length = len(self.pictures), self._least
        while count % length == 0 and count >= _STRETCHES * length:
            starts = range(count - _STRETCHES * length, count, length)
            first, *others = (set(self.pictures[start : start + length]) for start in starts)
            if all(each == first for each in others):
                return first
            length *= 2
        return set()

    def _pixels(self, frame: Frame) -> Pixels:
        if not self._ignore:
            return frame.pixels()
        from retrodice.runtime.comparison import ignored_cells
        from retrodice.runtime.shot import Shot

        shot = Shot.of(frame)
        hidden = np.append(ignored_cells(self._ignore, shot, shot)[1], False)[shot.cells]
        return np.where(hidden[..., None], np.uint8(0), frame.pixels())


def _detail(pixels: Pixels) -> tuple[int, int]:
    """Both are sums over places, so a change elsewhere on the screen does not change the choice."""
    edges = (pixels[:, 1:] != pixels[:, :-1]).any(axis=2).sum()
    return int(edges), int(pixels.ravel() @ np.arange(pixels.size, dtype=np.int64))


def _given_up(machine: Machine, reason: str) -> ScreenError:
    from retrodice.runtime.shot import Shot  # slow to load, and seldom needed

    error = ScreenError(f"{reason}. The screen:\n{machine.frame().text()}")
    error.last_screen = Shot.of(machine.frame())
    return error


def _plain(text: str) -> str:
    return one_line(text.casefold())

"""Frames as a video, written as they come: an animated GIF or WebP here, or else a `film`.

Pillow's own animation writers keep every frame until the end. Here Pillow encodes only the
rectangle that changed, and memory holds two frames however long the game.
"""

import contextlib
import dataclasses
import functools
import importlib.util
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Protocol

import numpy as np
from numpy.typing import NDArray

from engine.errors import InputError
from engine.machine import Pixels
from retrodice.export.colours import Packed, packed
from retrodice.export.gif import GifWriter
from retrodice.export.look import Look
from retrodice.export.picture import render
from retrodice.export.webp import WebpWriter
from retrodice.files import GIF, WEBP, FileName, Sort, open_output

if TYPE_CHECKING:
    from retrodice.export.film import Film

_PLAIN = Look()
_FILM_SCALE = 2  # the least at which each pixel has a hue of its own on any player


class _Writer(Protocol):
    """A file format. Its times are in its own ticks."""

    ticks_a_second: int
    shortest: int
    longest: int

    def start(self, width: int, height: int) -> None: ...

    def write(self, x: int, y: int, patch: Packed, ticks: int) -> Packed:
        """Lay `patch` on the picture, except where it is 0. Returns it as it was stored."""

    def is_exact(self, patch: Packed) -> bool:
        """Whether `write` would store every colour of `patch`."""

    def finish(self) -> None: ...


_WRITERS: dict[Sort, Callable[[BinaryIO], _Writer]] = {GIF: GifWriter, WEBP: WebpWriter}
_SORTS = {
    ".mp4": Sort("an MP4 film", rb"....ftypisom"),
    ".webm": Sort("a WebM film", rb"\x1a\x45\xdf\xa3.{,40}webm"),
    ".gif": GIF,
    ".webp": WEBP,
}


class Video:
    def __init__(
        self, writer: _Writer, frame_rate: float, draw: Callable[[Pixels], Pixels]
    ) -> None:
        self.frames = 0
        self._writer = writer
        self._ticks_a_frame = writer.ticks_a_second / frame_rate
        self._draw = draw
        self._waiting: Pixels | None = None
        self._shown: Packed | None = None
        self._written_ticks = 0

    def add(self, pixels: Pixels) -> None:
        """Take the next frame. One too brief for browsers gives way to the one after it."""
        if self._waiting is None or not np.array_equal(pixels, self._waiting):
            if self._waiting is not None and self._unwritten_ticks() >= self._writer.shortest:
                self._write(self._waiting, self._unwritten_ticks())
            self._waiting = pixels.copy()
        self.frames += 1

    def finish(self) -> None:
        if self._waiting is not None:
            self._write(self._waiting, max(self._unwritten_ticks(), self._writer.shortest))
            self._writer.finish()

    def _unwritten_ticks(self) -> int:
        # Counted from the start, so that rounding never adds up.
        return round(self.frames * self._ticks_a_frame) - self._written_ticks

    def _write(self, pixels: Pixels, ticks: int) -> None:
        writer, wanted = self._writer, packed(self._draw(pixels))
        if self._shown is None:
            writer.start(wanted.shape[1], wanted.shape[0])
            self._shown = np.zeros_like(wanted)
        self._written_ticks += ticks
        while ticks:
            changed = wanted != self._shown
            rows, columns = _span(changed.any(axis=1)), _span(changed.any(axis=0))
            patch = wanted[rows, columns] * changed[rows, columns]
            span = ticks if ticks <= writer.longest else writer.longest - writer.shortest
            if ticks >= 2 * writer.shortest and not writer.is_exact(patch):
                span = writer.shortest  # the colours that do not fit come in the next patch
            stored = writer.write(columns.start, rows.start, patch, span)
            np.copyto(self._shown[rows, columns], stored, where=stored != 0)
            ticks -= span


def _span(changed: NDArray[np.bool_] | np.bool_) -> slice:
    """From the first change, or the even place before it as WebP needs, to the last."""
    places = np.flatnonzero(changed)
    return slice(int(places[0]) & ~1, int(places[-1]) + 1) if len(places) else slice(0, 1)


def video_sort(path: Path) -> Sort:
    """What the extension chooses, if that can be made here."""
    if not (sort := _SORTS.get(path.suffix.lower())):
        raise InputError(f"{path}: a video's name must end in .mp4, .webm, .gif or .webp")
    if sort not in _WRITERS and not importlib.util.find_spec("av"):
        raise InputError(
            f"{path}: MP4 and WebM need the extra `video`. Start with scripts/play.py, which "
            'installs it, or run `pip install ".[video]"` in retrodice\'s folder.'
        )
    return sort


@contextlib.contextmanager
def open_video(
    path: FileName,
    frame_rate: float,
    look: Look = _PLAIN,
    pixel_aspect: float = 1.0,
    replace: bool = False,
    sound: Callable[[], NDArray[np.int16]] = lambda: np.zeros((0, 2), np.int16),
) -> Iterator["Video | Film"]:
    """A video that becomes `path` if the block ends well.

    MP4 and WebM ask `sound` for the (samples, 2) that go with each frame.
    """
    path = Path(path)
    sort = video_sort(path)
    if sort not in _WRITERS and not (look.scale or look.has_lines):
        look = dataclasses.replace(look, scale=_FILM_SCALE)
    draw = functools.partial(render, path, look=look, pixel_aspect=pixel_aspect)
    with open_output(path, sort, replace) as stream, contextlib.ExitStack() as stack:
        video: Video | Film
        if sort in _WRITERS:
            video = Video(_WRITERS[sort](stream), frame_rate, draw)
        else:
            from retrodice.export import film

            video = film.Film(
                path, stream.name, frame_rate, draw, sound, full_colour=look.scale == 1
            )
            stack.callback(video.close)
        yield video
        if not video.frames:
            raise InputError(f"{path}: there were no frames to make a video of")
        video.finish()

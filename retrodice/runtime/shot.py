"""One screen, held still: its dump, its picture, or both."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from amiga import dump as amiga_dump
from c64.dump import Dump, read_dump
from c64.dump.format import font_hash
from c64.vic import beam
from c64.vic import registers as vic
from c64.vic.bands import Span
from c64.vic.palette import PEPTO
from engine.errors import InputError
from engine.machine import COLUMNS, ROWS, Frame, Pixels
from retrodice.files import DATA, DUMP, check_folder, check_output, read_text, write_output

C64, AMIGA = "C64", "Amiga"
CELL = 8
OUTSIDE = ROWS * COLUMNS
"""The number of the cell that a pixel of the border is in."""
STRAY = 16
"""The colour number of a pixel that has none of the C64's colours."""

_SIGNATURE = re.compile(r"retrodice (c64|amiga) dump (\d{1,9})")
_FRAME_HASH = re.compile(r"frame sha256: ([0-9a-f]{64})")
_SHADES = np.vstack([PEPTO, np.array([255, 0, 0], np.uint8)])


class Point(NamedTuple):
    x: int
    y: int


@dataclass(frozen=True, eq=False)
class Shot:
    """A C64's pictures hold colour numbers, and an Amiga's RGB."""

    name: str
    machine: str
    dump: str | None = None
    given_picture: Pixels | None = None
    given_origin: Point | None = None
    chargen: bytes | None = None
    """A character ROM that is at hand, should the dump name it."""

    @classmethod
    def of(cls, frame: Frame, name: str = "the screen") -> "Shot":
        shot = cls.from_dump(frame.dump(), name)
        picture = frame.indexed().indices if shot.machine == C64 else frame.pixels()
        chargen = getattr(frame, "chargen", None)
        return replace(shot, given_picture=picture.astype(np.uint8), chargen=chargen)

    @classmethod
    def from_dump(cls, dump: str, name: str) -> "Shot":
        lines = dump.rstrip().split("\n")
        kind = _SIGNATURE.fullmatch("".join(lines[ROWS : ROWS + 1]).rstrip())
        if not kind:
            raise InputError(f"{name}: is not a screen dump. Make one with --dump.")
        if kind[1] == "c64":
            return cls(name, C64, dump)
        if int(kind[2]) > amiga_dump.VERSION:
            raise InputError(f"{name}: is a version {kind[2]} dump. Upgrade retrodice.")
        if not _FRAME_HASH.fullmatch(lines[-1]):
            raise InputError(f"{name}: does not end with its frame's hash. Take the dump again.")
        return cls(name, AMIGA, dump)

    @classmethod
    def read(cls, path: Path, chargen: bytes | None = None) -> "Shot":
        """An Amiga dump has a picture only if the PNG beside it is the one that it names."""
        shot = cls.from_dump(read_text(path), str(path))
        if shot.machine == C64:
            return replace(shot, chargen=chargen)
        beside = replace(shot, given_picture=_read_png(path.with_suffix(".png")))
        return beside if beside.picture_hash == shot.frame_hash else shot

    def write(self, path: Path) -> None:
        """An Amiga dump holds only a hash of its frame, so its picture goes beside it.

        That takes the place of a PNG only if this is the picture of an earlier dump at `path`.
        """
        from retrodice.export.picture import save_png

        assert self.dump is not None
        check_folder(path.parent)
        path.parent.mkdir(parents=True, exist_ok=True)
        check_output(path, DUMP)
        if self.machine == AMIGA and (pixels := self.pixels()) is not None:
            png = path.with_suffix(".png")
            if not np.array_equal(_read_png(png), pixels):  # type: ignore[arg-type]
                if not (path.exists() and amiga_dump.is_dump(path.read_bytes())):
                    check_output(png, DATA)
                save_png(png, pixels)
        write_output(path, self.dump, DUMP)

    @property
    def lacks_its_picture(self) -> bool:
        return self.machine == AMIGA and self.picture is None

    @cached_property
    def lines(self) -> list[str]:
        return [line.rstrip(" \t") for line in (self.dump or "").rstrip().split("\n")]

    @cached_property
    def rows(self) -> list[str] | None:
        """The text, if it is known."""
        return None if self.dump is None else [row.ljust(COLUMNS) for row in self.lines[:ROWS]]

    @cached_property
    def c64(self) -> Dump | None:
        return read_dump(self.dump, self.name) if self.dump and self.machine == C64 else None

    @cached_property
    def lacking_rom(self) -> str | None:
        """The hash of a character ROM for which our glyphs stand in."""
        named = self.c64 and self.c64.font_hash
        return None if not named or (self.chargen and font_hash(self.chargen) == named) else named

    @cached_property
    def spans(self) -> list[Span]:
        return self.c64.spans(None if self.lacking_rom else self.chargen) if self.c64 else []

    @cached_property
    def picture(self) -> Pixels | None:
        if self.given_picture is None and self.c64:
            return self.c64.indices(None if self.lacking_rom else self.chargen)
        return self.given_picture

    def pixels(self) -> Pixels | None:
        return None if self.picture is None else as_rgb(self.picture)

    @property
    def origin(self) -> Point:
        """Where in the picture the 320x200 window starts."""
        return self.given_origin or Point(*(self.c64.standard.border if self.c64 else (0, 0)))

    @property
    def frame_hash(self) -> str | None:
        """Of an Amiga's 320x200 pixels."""
        return self.lines[-1][-64:] if self.dump else self.picture_hash

    @property
    def picture_hash(self) -> str | None:
        if self.picture is None:
            return None
        x, y = self.origin
        window = self.picture[y : y + CELL * ROWS, x : x + CELL * COLUMNS]
        return amiga_dump.frame_hash(window)

    def overlap(self, other: "Shot") -> list[tuple[slice, slice]]:
        """The part of each picture that both show, with their windows laid on one another."""
        assert self.picture is not None and other.picture is not None
        origins = np.array([self.origin[::-1], other.origin[::-1]])
        sizes = np.array([self.picture.shape[:2], other.picture.shape[:2]])
        (above, left), (below, right) = origins.min(axis=0), (sizes - origins).min(axis=0)
        return [(slice(y - above, y + below), slice(x - left, x + right)) for y, x in origins]

    @cached_property
    def cells(self) -> NDArray[np.intp]:
        """For each pixel, the number of its cell. Cells move as the VIC-II scrolls them."""
        assert self.picture is not None
        height, width = self.picture.shape[:2]
        rows = (np.arange(height) - self.origin.y) // CELL
        lefts = np.full(height, self.origin.x)
        if self.c64:
            lines = (np.arange(height) + self.c64.standard.first_line) % self.c64.standard.lines
            path = beam.follow(self.spans)
            if path.fetches:
                rows = np.where((path.fetch == beam.IDLE) | path.border, -1, path.row)[lines]
            scrolls = [span.registers[vic.CONTROL_2] & vic.SCROLL for span in self.spans]
            lefts += np.repeat(scrolls, [span.stop - span.first for span in self.spans])[lines]
        rows, columns = rows[:, None], (np.arange(width) - lefts[:, None]) // CELL
        inside = (rows >= 0) & (rows < ROWS) & (columns >= 0) & (columns < COLUMNS)
        return np.where(inside, rows * COLUMNS + columns, OUTSIDE)


def as_rgb(picture: Pixels) -> Pixels:
    return picture if picture.ndim == 3 else _SHADES[picture]


def _read_png(path: Path) -> Pixels | None:
    from PIL import Image

    try:
        with Image.open(path) as image:
            return np.asarray(image.convert("RGB"))
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return None

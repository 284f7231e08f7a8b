"""Where two screens differ, in words."""

import contextlib
import itertools
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from c64 import C64Error
from c64.dump import read_dump
from engine.errors import InputError
from engine.machine import Frame, Pixels
from retrodice.errors import printable
from retrodice.export.picture import save_png
from retrodice.files import DUMP, check_output, read_text, write_output

_ROWS, _COLUMNS = 25, 40
_MOST_CELLS, _MOST_LINES = 12, 4
_AMIGA_VERSION = 1


@dataclass(frozen=True)
class Shot:
    """A screen: its dump, and its picture where that is at hand."""

    dump: str
    name: str
    picture: Pixels | None = None

    @classmethod
    def of(cls, frame: Frame) -> "Shot":
        return cls(frame.dump(), "the screen", frame.pixels().copy())

    @classmethod
    def read(cls, path: Path) -> "Shot":
        shot = cls(read_text(path), str(path))
        if shot.machine == "amiga":
            return cls(shot.dump, shot.name, _read_picture(path.with_suffix(".png")))
        return shot

    def write(self, path: Path) -> None:
        """An Amiga dump holds only a hash of its frame, so the picture goes beside it."""
        path.parent.mkdir(parents=True, exist_ok=True)
        check_output(path, DUMP)
        if self.machine == "amiga" and self.picture is not None:
            save_png(path.with_suffix(".png"), self.picture)
        write_output(path, self.dump, DUMP)

    @property
    def lines(self) -> list[str]:
        return [line.rstrip(" ") for line in self.dump.rstrip().split("\n")]

    @property
    def machine(self) -> str:
        kind = re.fullmatch(r"retrodice (c64|amiga) dump (\d{1,9})", "".join(self.lines[25:26]))
        if not kind:
            raise InputError(f"{self.name}: is not a screen dump. Make one with --dump.")
        if kind[1] == "amiga" and int(kind[2]) > _AMIGA_VERSION:
            raise InputError(f"{self.name}: is a version {kind[2]} dump. Upgrade retrodice.")
        return kind[1]

    def pixels(self) -> Pixels | None:
        if self.picture is None and self.machine == "c64":
            dump = read_dump(self.dump, self.name)
            with contextlib.suppress(C64Error):  # it names a character ROM that is not at hand
                return dump.pixels()
        return self.picture

    def cells(self) -> list[list[tuple[str, str]]]:
        """Each cell's character, and on a C64 its colour's name."""
        colours = [[""] * _COLUMNS] * _ROWS
        if self.machine == "c64":
            colours = [list(row) for row in read_dump(self.dump, self.name).colour_names]
        return [
            list(zip(line.ljust(_COLUMNS), row, strict=False))
            for line, row in zip(self.lines, colours, strict=False)
        ]


def _read_picture(path: Path) -> Pixels | None:
    try:
        with Image.open(path) as image:
            return np.asarray(image.convert("RGB"))
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return None


def picture_problem(expected: Shot, actual: Shot) -> list[str]:
    """For dumps that match: people judge an Amiga screen by its PNG, so that must be true too."""
    if expected.machine != "amiga" or actual.picture is None:
        return []
    name = Path(expected.name).with_suffix(".png").name
    if expected.picture is None:
        return [f"The dump matches, but {name} beside it is missing or damaged."]
    if not np.array_equal(expected.picture, actual.picture):
        found = _differing_pixels(expected, actual)
        return [f"The dump matches, but {name} beside it is another picture.", *found]
    return []


def differences(expected: Shot, actual: Shot) -> list[str]:
    """Nothing if the screens are the same. Rows and columns count from 0."""
    if expected.machine != actual.machine:
        return [f"It is a dump of the {expected.machine}, and this is the {actual.machine}."]
    if expected.lines == actual.lines:
        return []
    cells = _differing_cells(expected, actual)
    return cells + _differing_pixels(expected, actual) + ([] if cells else _other(expected, actual))


def _differing_cells(expected: Shot, actual: Shot) -> list[str]:
    before, after = expected.cells(), actual.cells()
    places = [
        (row, column)
        for row, column in itertools.product(range(_ROWS), range(_COLUMNS))
        if before[row][column] != after[row][column]
    ]
    # Changed words say more than changed colours, so they come first.
    places.sort(key=lambda at: before[at[0]][at[1]][0] == after[at[0]][at[1]][0])
    found = [
        f"row {row}, column {column}: expected {_cell(*before[row][column])}, "
        f"got {_cell(*after[row][column])}"
        for row, column in places[:_MOST_CELLS]
    ]
    if len(places) > _MOST_CELLS:
        found.append(f"... and {len(places) - _MOST_CELLS} more cells")
    rows = [row for row in range(_ROWS) if expected.lines[row] != actual.lines[row]]
    for row in rows[:_MOST_LINES]:
        found.append(f"row {row:2} expected |{printable(expected.lines[row]):{_COLUMNS}}|")
        found.append(f"            got |{actual.lines[row]:{_COLUMNS}}|")
    return found


def _cell(character: str, colour: str) -> str:
    return f"{character!r} in {colour}" if colour else repr(character)


def _differing_pixels(expected: Shot, actual: Shot) -> list[str]:
    before, after = expected.pixels(), actual.pixels()
    if before is None or after is None or before.shape != after.shape:
        return []
    down, across = np.nonzero((before != after).any(axis=2))
    if not len(down):
        return []
    y, x = int(down[0]), int(across[0])
    left, top = (0, 0) if actual.machine == "amiga" else (32, 35)
    row, column = (y - top) // 8, (x - left) // 8
    inside = 0 <= row < _ROWS and 0 <= column < _COLUMNS
    place = f"row {row}, column {column}" if inside else "the border"
    count = "1 pixel differs," if len(down) == 1 else f"{len(down):,} pixels differ, the first"
    return [
        f"{count} at x {x}, y {y} ({place}): "
        f"expected #{before[y, x].tobytes().hex()}, got #{after[y, x].tobytes().hex()}"
    ]


def _other(expected: Shot, actual: Shot) -> list[str]:
    pairs = itertools.zip_longest(expected.lines, actual.lines, fillvalue="")
    return [
        f"line {number} of the dump: expected {before[:100]!r}, got {after[:100]!r}"
        for number, (before, after) in enumerate(pairs, start=1)
        if before != after
    ][:_MOST_LINES]

"""Where two screens differ, for tests, scripts and `retrodice diff`. Only what shows counts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from c64.vic.palette import COLOUR_NAMES
from engine.errors import InputError
from engine.machine import COLUMNS, ROWS, Pixels
from retrodice.errors import printable
from retrodice.runtime import ignoring
from retrodice.runtime.chip_changes import Mask, chip_changes
from retrodice.runtime.ignoring import Cells, Ignored, Region
from retrodice.runtime.shot import AMIGA, OUTSIDE, STRAY, Point, Shot, as_rgb

_MOST_CELLS, _MOST_ROWS = 12, 4
_CHANGED, _IGNORED = (255, 0, 200), (0, 70, 110)


class Cell(NamedTuple):
    """One that differs, with what each screen has there, if its text is known."""

    row: int
    column: int
    expected: str | None
    actual: str | None


@dataclass
class Comparison:
    """`lines` says what differs, and is empty if nothing does."""

    lines: list[str] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    before: Pixels | None = None
    after: Pixels | None = None
    changed: Mask | None = None
    """The pixels that differ, if there are two pictures. All three cover the same area."""
    ignored: Mask | None = None

    @property
    def pixel_count(self) -> int:
        return 0 if self.changed is None else int(self.changed.sum())

    def pictures(self) -> list[Pixels]:
        """Expected, actual and their difference, or nothing."""
        if self.before is None or self.after is None:
            return []
        after = as_rgb(self.after)
        marked = np.repeat(after.mean(axis=2, keepdims=True) / 3, 3, axis=2).astype(np.uint8)
        marked[self.ignored] += np.array(_IGNORED, np.uint8)
        marked[self.changed] = _CHANGED
        return [as_rgb(self.before), after, marked]


def compare(
    expected: Shot, actual: Shot, ignore: Sequence[Ignored] = (), text_only: bool = False
) -> Comparison:
    """Pictures of two sizes are compared where they overlap. Rows and columns count from 0."""
    if expected.machine != actual.machine:
        machines = f"{expected.name} is of the {expected.machine}, and {actual.name}"
        return Comparison([f"{machines} of the {actual.machine}."])
    _refuse_the_incomparable(expected, actual, text_only)
    in_text, in_pixels = ignored_cells(ignore, expected, actual)
    found = Comparison()
    touched: Cells | None = None
    pixel_lines: list[str] = []
    if expected.picture is not None and actual.picture is not None:
        touched, pixel_lines = _compare_pixels(found, expected, actual, in_pixels)
    elif expected.frame_hash != actual.frame_hash:
        pixel_lines = [f"The pictures differ, and {no_picture(expected, actual)}"]
    found.cells = [
        cell
        for cell in _changed_cells(expected, actual, touched, text_only)
        if not in_text[cell.row, cell.column]
    ]
    found.lines = [*_cell_lines(found.cells, expected, actual), *([] if text_only else pixel_lines)]
    return found


def _compare_pixels(
    found: Comparison, expected: Shot, actual: Shot, ignored: Cells
) -> tuple[Cells, list[str]]:
    """Fills in the pictures of `found`. Gives the cells where they differ, and that in words."""
    assert expected.picture is not None and actual.picture is not None
    areas = expected.overlap(actual)
    found.before, found.after = expected.picture[areas[0]], actual.picture[areas[1]]
    places = [shot.cells[area] for shot, area in zip((expected, actual), areas, strict=True)]
    # Only a dump knows how its cells are scrolled.
    places = places[:1] if not actual.dump else places[1:] if not expected.dump else places
    hidden = np.append(ignored, False)
    found.ignored = hidden[places[0]] | hidden[places[-1]]
    unequal = (found.before != found.after).reshape(*places[0].shape, -1).any(axis=2)
    found.changed = unequal & ~found.ignored
    touched = _cells_among(*(each[found.changed] for each in places))
    if not found.changed.any():
        return touched, []
    corner = Point(areas[1][1].start, areas[1][0].start)
    chips = chip_changes(expected, actual, found.changed, areas)
    return touched, [*chips, _first_pixel(found, places[-1], corner)]


def _cells_among(*numbers: NDArray[np.intp]) -> Cells:
    counts = np.bincount(np.concatenate(numbers), minlength=OUTSIDE + 1)
    return counts[:OUTSIDE].reshape(ROWS, COLUMNS) > 0


def _inked(shot: Shot) -> Cells:
    """The cells of a C64's screen in which anything shows."""
    assert shot.picture is not None
    cells, picture = shot.cells, shot.picture
    edges = (picture[:, 1:] != picture[:, :-1]) & (cells[:, 1:] == cells[:, :-1])
    return _cells_among(cells[:, 1:][edges])


def against_stored(
    expected: Shot, actual: Shot, ignore: Sequence[Ignored] = (), text_only: bool = False
) -> Comparison:
    """As `compare`, for a screen and its own earlier dump, whose standard must not change."""
    if expected.lines == actual.lines:
        return Comparison()
    found = compare(expected, actual, ignore, text_only)
    if expected.c64 and actual.c64 and expected.c64.ntsc != actual.c64.ntsc and not text_only:
        before, after = ("NTSC", "PAL") if expected.c64.ntsc else ("PAL", "NTSC")
        found.lines.insert(0, f"video: expected {before}, got {after}")
    return found


def no_picture(*shots: Shot) -> str:
    name = next(shot.name for shot in shots if shot.picture is None)
    return f"the PNG beside {name} is missing or damaged, or is another picture."


def ignored_cells(parts: Sequence[Ignored], one: Shot, other: Shot) -> tuple[Cells, Cells]:
    """Those whose text does not count, and those whose pixels do not."""
    regions = [part for part in parts if isinstance(part, Region)]
    text = around = ignoring.ignored_text(parts, one.rows or (), other.rows or ())
    if one.machine == AMIGA and one.rows and other.rows:
        around = [*text, *ignoring.with_surroundings(text, one.rows, other.rows)]
    return ignoring.covered(regions + text), ignoring.covered(regions + around)


def _refuse_the_incomparable(expected: Shot, actual: Shot, text_only: bool) -> None:
    for shot in (expected, actual):
        if text_only and shot.rows is None:
            raise InputError(f"{shot.name}: is a picture, so it has no text to compare.")
        if not text_only and shot.lacking_rom and expected.lacking_rom != actual.lacking_rom:
            raise InputError(
                f"{shot.name}: was taken with a character ROM that is not at hand "
                f"(SHA-256 {shot.lacking_rom[:12]}). Give its folder with --roms."
            )


def _changed_cells(
    expected: Shot, actual: Shot, touched: Cells | None, text_only: bool
) -> Iterator[Cell]:
    """Changed words say more than changed colours, so they come first."""
    if expected.rows is None or actual.rows is None:
        places = [] if touched is None else np.argwhere(touched).tolist()
    else:
        before, after = (
            np.array([list(row[:COLUMNS]) for row in rows]) for rows in (expected.rows, actual.rows)
        )
        words, looks = before != after, np.zeros((ROWS, COLUMNS), np.bool_)
        if expected.c64 and actual.c64 and touched is not None:
            codes = expected.c64.codes != actual.c64.codes
            # A new character on the same code stands for something drawn nearby, such as a die.
            words &= touched | ~codes & _inked(actual)
            inked = (after != " ") | (actual.c64.codes != ord(" "))
            colours = (expected.c64.colours != actual.c64.colours) & inked
            looks = (codes | colours) & touched & ~words & (not text_only)
        places = [*np.argwhere(words).tolist(), *np.argwhere(looks).tolist()]
    for row, column in places:
        old, new = (_cell(shot, row, column) for shot in (expected, actual))
        if old == new and expected.c64 and actual.c64:
            old, new = (
                f"{old} (code {dump.codes[row, column]:02x})" for dump in (expected.c64, actual.c64)
            )
        yield Cell(row, column, old, new)


def _cell(shot: Shot, row: int, column: int) -> str | None:
    if shot.rows is None:
        return None
    colour = f" in {COLOUR_NAMES[shot.c64.colours[row, column]]}" if shot.c64 else ""
    return f"{shot.rows[row][column]!r}{colour}"


def _cell_lines(cells: list[Cell], expected: Shot, actual: Shot) -> Iterator[str]:
    for row, column, before, after in cells[:_MOST_CELLS]:
        what = f"expected {before or 'other pixels'}, got {after or 'other pixels'}"
        yield f"row {row}, column {column}: {what if before or after else 'its pixels differ'}"
    if len(cells) > _MOST_CELLS:
        yield f"... and {len(cells) - _MOST_CELLS} more cells"
    if expected.rows and actual.rows:
        rows = sorted({row for row, *_ in cells if expected.rows[row] != actual.rows[row]})
        for row in rows[:_MOST_ROWS]:
            yield f"row {row:2} expected |{printable(expected.rows[row])}|"
            yield f"            got |{printable(actual.rows[row])}|"


def _first_pixel(found: Comparison, cells: NDArray[np.intp], corner: Point) -> str:
    assert found.before is not None and found.after is not None and found.changed is not None
    down, across = np.nonzero(found.changed)
    y, x = int(down[0]), int(across[0])
    row, column = divmod(int(cells[y, x]), COLUMNS)
    place = f"row {row}, column {column}" if row < ROWS else "the border"
    count = "1 pixel differs," if len(down) == 1 else f"{len(down):,} pixels differ, the first"
    return (
        f"{count} at x {corner.x + x}, y {corner.y + y} ({place}): "
        f"expected {_colour(found.before[y, x])}, got {_colour(found.after[y, x])}"
    )


def _colour(pixel: Pixels) -> str:
    if pixel.ndim:
        return f"#{pixel.tobytes().hex()}"
    return "none of the C64's colours" if pixel == STRAY else COLOUR_NAMES[int(pixel)]

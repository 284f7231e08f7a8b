"""A PNG from anywhere as a screen: at scale 1, placed, and in its machine's own colours."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.errors import InputError
from engine.machine import Pixels
from retrodice.convert.png import read_rgba
from retrodice.diff import colours
from retrodice.export.colours import packed, unpacked
from retrodice.runtime.shot import AMIGA, C64, STRAY, Point, Shot

Grid = NDArray[np.intp] | NDArray[np.uint32] | Pixels

_WIDTH, _HEIGHT = 320, 200
_WIDEST, _TALLEST = 520, 312
# Sizes that say where the window starts.
_FRAMES = {
    (320, 200): (Point(0, 0), "no border"),
    (384, 272): (Point(32, 35), "a PAL border"),
    (384, 247): (Point(32, 23), "an NTSC border"),
    (408, 293): (Point(48, 43), "VICE's full PAL border"),
    (424, 253): (Point(56, 29), "VICE's full NTSC border"),
    (504, 312): (Point(136, 51), "VICE's debug PAL border"),
    (520, 263): (Point(136, 31), "VICE's debug NTSC border"),
    (376, 286): (Point(37, 18), "FS-UAE's border"),
}
_SHARP = "Take it again at a whole scale, with no filter, scan lines or smoothing."


@dataclass
class Screenshot:
    name: str
    scale: Point
    shades: Pixels
    """Each colour that it has."""
    indices: NDArray[np.intp]
    palette: Pixels | None = None
    """All 16 colours, once it has been taken as a C64's."""

    @classmethod
    def read(cls, data: bytes, name: str) -> "Screenshot":
        pixels = packed(_without_clear_margins(read_rgba(data, name))[..., :3])
        scale, pixels = _unscaled(pixels, name)
        shades, indices = np.unique(pixels, return_inverse=True)
        return cls(name, scale, unpacked(shades)[:, :3], indices.reshape(pixels.shape))

    @property
    def misfit(self) -> float:
        """How far it is from any C64's palette."""
        fits = len(self.shades) <= 16 + colours.MOST_STRAYS
        return colours.fit(self.shades).misfit if fits else math.inf

    @property
    def machines(self) -> list[str]:
        """Those that it could be of, the likelier first."""
        strays = colours.amiga_colours(self.shades)[1]
        amiga = [AMIGA] if strays <= min(colours.MOST_STRAYS, len(self.shades) // 4) else []
        if self.misfit == math.inf:
            return amiga
        return [C64, *amiga] if colours.fit(self.shades).is_known else [*amiga, C64]

    def as_shot(
        self, other: Shot | None, machine: str, palettes: dict[str, Pixels]
    ) -> tuple[Shot, str]:
        """With what was assumed. `other` settles what the picture alone leaves open."""
        if not self.machines:
            raise self._blurred()
        machine = machine if machine in self.machines else self.machines[0]
        other = other if other and other.machine == machine else None
        origin, border = self._place(other)
        if machine == AMIGA:
            picture, palette = colours.amiga_colours(self.shades)[0][self.indices], "12-bit colours"
        else:
            picture, palette = self._numbers(other, origin, palettes)
        x, y = self.scale
        scale = f"scale {x}" if x == y else f"scale {x} across and {y} down"
        assumed = f"{self.name}: taken as the {machine}'s screen at {scale}, with {border}"
        return Shot(self.name, machine, None, picture, origin), (f"{assumed} and {palette}")

    def _numbers(
        self, other: Shot | None, origin: Point, palettes: dict[str, Pixels]
    ) -> tuple[Pixels, str]:
        overlaps = np.zeros((len(self.shades), STRAY + 1), np.intp)
        if other and other.picture is not None:
            areas = Shot(self.name, C64, None, self.indices.astype(np.uint8), origin).overlap(other)
            np.add.at(overlaps, (self.indices[areas[0]], other.picture[areas[1]]), 1)
        found = colours.fit(self.shades, palettes)
        numbers, assumption = colours.colour_numbers(found, overlaps[:, :STRAY])
        if np.count_nonzero(numbers == STRAY) > colours.MOST_STRAYS:
            raise self._blurred()
        self.palette = found.palette.copy()
        self.palette[numbers[numbers < STRAY]] = self.shades[numbers < STRAY]
        picture = numbers[self.indices]
        if other and other.picture is not None:
            own, theirs = picture[areas[0]], other.picture[areas[1]]
            np.copyto(own, theirs, where=found.twins[own, theirs])
            is_doubtful = not found.is_known and (own != theirs).any()
            if is_doubtful and colours.has_blends(self.shades, self.indices):
                raise self._blurred()
        return picture, assumption

    def _place(self, other: Shot | None) -> tuple[Point, str]:
        """By its size, else by its border, else where it best fits the other screen."""
        height, width = self.indices.shape
        if known := _FRAMES.get((width, height)):
            return known
        down, across = np.nonzero(self.indices != self.indices[0, 0])
        if len(down) and np.ptp(across) == _WIDTH - 1 and np.ptp(down) == _HEIGHT - 1:
            origin = Point(int(across.min()), int(down.min()))
        elif other and other.picture is not None:
            origin = _best_fit(self.indices, other.picture, other.origin)
        else:
            origin = Point((width - _WIDTH) // 2, (height - _HEIGHT) // 2)
        return origin, f"its window at x {origin.x}, y {origin.y} of {width}x{height}"

    def _blurred(self) -> InputError:
        if not np.ptp(self.shades, axis=1).any():
            return InputError(
                f"{self.name}: is all in greys, blurred or with its colours taken out. {_SHARP}"
            )
        return InputError(
            f"{self.name}: is blurred or filtered: its {len(self.shades):,} shades are not the "
            f"colours of a C64 or an Amiga. {_SHARP}"
        )


def _without_clear_margins(pixels: Pixels) -> Pixels:
    """Any other transparent pixel counts by the colour that lies under it."""
    down, across = (np.flatnonzero(pixels[..., 3].any(axis=axis)) for axis in (1, 0))
    if len(down) and np.ptp(down) >= _HEIGHT - 1 and np.ptp(across) >= _WIDTH - 1:
        inside = pixels[down[0] : down[-1] + 1, across[0] : across[-1] + 1]
        if inside[..., 3].all():
            return inside
    return pixels


def _unscaled(pixels: NDArray[np.uint32], name: str) -> tuple[Point, NDArray[np.uint32]]:
    height, width = pixels.shape
    if width < _WIDTH or height < _HEIGHT:
        raise InputError(f"{name}: has {width}x{height} pixels, less than a screen's 320x200.")
    across = np.flatnonzero((pixels[:, 1:] != pixels[:, :-1]).any(axis=0)) + 1
    down = np.flatnonzero((pixels[1:] != pixels[:-1]).any(axis=1)) + 1
    scales = [
        Point(x, y)
        for x in _scales(across, width, _WIDTH, _WIDEST)
        for y in _scales(down, height, _HEIGHT, _TALLEST)
    ]
    if not scales:
        raise InputError(
            f"{name}: is blurred, filtered or stretched: its {width}x{height} pixels are no "
            f"screen's at a whole scale. {_SHARP}"
        )
    scale = max(
        scales, key=lambda s: ((width / s.x, height / s.y) in _FRAMES, s.x == s.y, s.x * s.y)
    )
    # A crop may cut through the outermost pixels.
    columns, rows = (
        np.unique(np.r_[0, (edges[0] if len(edges) else 0) % step : size : step])
        for edges, step, size in ((across, scale.x, width), (down, scale.y, height))
    )
    return scale, pixels[np.ix_(rows, columns)]


def _scales(edges: NDArray[np.intp], size: int, least: int, most: int) -> list[int]:
    """Those at which every change of colour lies between two whole pixels."""
    pitch = np.gcd.reduce(np.diff(edges))
    return [each for each in range(-(-size // most), size // least + 1) if pitch % each == 0]


def _best_fit(picture: Grid, other: Grid, origin: Point) -> Point:
    """The window's place at which most changes of colour fall on the other screen's."""
    shape = tuple(np.add(picture.shape[:2], other.shape[:2]))
    own, theirs = (np.fft.rfft2(_edges(each), shape, axes=(1, 2)) for each in (picture, other))
    met = np.fft.irfft2((own * theirs.conj()).sum(axis=0), shape, axes=(0, 1)).round()
    spare_rows, spare_columns = picture.shape[0] - _HEIGHT, picture.shape[1] - _WIDTH
    met = np.roll(met, origin[::-1], axis=(0, 1))[: spare_rows + 1, : spare_columns + 1]
    best = np.argwhere(met == met.max())
    y, x = best[np.abs(best - (spare_rows / 2, spare_columns / 2)).sum(axis=1).argmin()]
    return Point(int(x), int(y))


def _edges(picture: Grid) -> NDArray[np.bool_]:
    """Where a pixel differs from the one above it, and from the one before it."""
    cube = picture.reshape(*picture.shape[:2], -1)
    edges = np.zeros((2, *picture.shape[:2]), np.bool_)
    edges[0, 1:] = (cube[1:] != cube[:-1]).any(axis=2)
    edges[1, :, 1:] = (cube[:, 1:] != cube[:, :-1]).any(axis=2)
    return edges

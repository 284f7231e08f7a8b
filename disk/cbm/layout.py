"""Where the tracks, the header and the directory are on the disks of the 1541, 1571 and 1581.

The facts are from the drives' user guides and Peter Schepers' notes on D64, D71 and D81.
"""

from dataclasses import dataclass
from functools import cache
from itertools import accumulate

SECTOR_SIZE = 256
STANDARD_TRACKS = 35
MOST_TRACKS = 42

Place = tuple[int, int]
"""A track, counted from 1, and a sector, counted from 0."""


@dataclass(frozen=True)
class Layout:
    format: str
    sectors_on: tuple[int, ...]
    """By track, for any byte that a link can hold; 0 where there is no such track."""
    first_block: tuple[int, ...]
    """By track, how many sectors come before it."""
    tracks: int
    directory: Place
    bam: tuple[Place, ...]
    """The header, then any other sectors that the BAM takes."""

    @property
    def blocks(self) -> int:
        return self.first_block[-1]

    @property
    def size(self) -> int:
        return self.blocks * SECTOR_SIZE

    @property
    def header(self) -> Place:
        return self.bam[0]

    def has(self, track: int, sector: int) -> bool:
        return 0 < track <= self.tracks and 0 <= sector < self.sectors_on[track]

    def offset(self, track: int, sector: int) -> int:
        return (self.first_block[track] + sector) * SECTOR_SIZE

    def places(self) -> list[Place]:
        """Every sector, in the order of an image."""
        return [
            (track, sector)
            for track, count in enumerate(self.sectors_on)
            for sector in range(count)
        ]


def _layout(format: str, counts: list[int], directory: Place, *bam: Place) -> Layout:
    sectors_on = (0, *counts, *[0] * (255 - len(counts)))
    first_block = tuple(accumulate(sectors_on, initial=0))
    return Layout(format, sectors_on, first_block, len(counts), directory, bam)


def _zones(tracks: int) -> list[int]:
    return [21] * 17 + [19] * 7 + [18] * 6 + [17] * (tracks - 30)


@cache
def d64(tracks: int = STANDARD_TRACKS) -> Layout:
    return _layout("D64", _zones(tracks), (18, 1), (18, 0))


D71 = _layout("D71", _zones(STANDARD_TRACKS) * 2, (18, 1), (18, 0), (53, 0))
D81 = _layout("D81", [40] * 80, (40, 3), (40, 0), (40, 1), (40, 2))


@cache
def image_sizes() -> dict[int, Layout]:
    """The layout of each size of image, with and without an error byte a sector."""
    layouts = [*map(d64, range(STANDARD_TRACKS, MOST_TRACKS + 1)), D71, D81]
    return {each.size + extra: each for each in layouts for extra in (0, each.blocks)}

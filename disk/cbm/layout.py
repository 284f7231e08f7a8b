"""Where the tracks, the header and the directory are on the disks of the 1541, 1571 and 1581.

The facts are from the drives' user guides and Peter Schepers' notes on D64, D71 and D81.
"""

from functools import cache, cached_property
from itertools import count, islice

SECTOR_SIZE = 256
STANDARD_TRACKS = 35
MOST_TRACKS = 42

Place = tuple[int, int]
"""A track, counted from 1, and a sector, counted from 0."""


class Layout:
    """`bam` is the header, then any other sectors that the BAM takes."""

    def __init__(self, format: str, counts: list[int], directory: Place, *bam: Place) -> None:
        self.format, self.directory, self.bam, self.header = format, directory, bam, bam[0]
        self.tracks, self.blocks = len(counts), sum(counts)
        self.size = self.blocks * SECTOR_SIZE
        self.sectors_on = (0, *counts, *[0] * (255 - len(counts)))
        """By track, for any byte that a link can hold; 0 where there is no such track."""

    @cached_property
    def offsets(self) -> tuple[tuple[int, ...], ...]:
        """Where each sector starts in an image, by track and sector."""
        starts = count(0, SECTOR_SIZE)
        return tuple(tuple(islice(starts, sectors)) for sectors in self.sectors_on)

    @cached_property
    def places(self) -> tuple[Place, ...]:
        """Every sector, in the order of an image."""
        return tuple(
            (track, sector)
            for track, sectors in enumerate(self.sectors_on)
            for sector in range(sectors)
        )

    def has(self, track: int, sector: int) -> bool:
        return 0 < track <= self.tracks and 0 <= sector < self.sectors_on[track]

    def offset(self, track: int, sector: int) -> int:
        return self.offsets[track][sector]

    def place_at(self, offset: int) -> Place:
        return self.places[offset // SECTOR_SIZE]


def _zones(tracks: int) -> list[int]:
    return [21] * 17 + [19] * 7 + [18] * 6 + [17] * (tracks - 30)


@cache
def d64(tracks: int = STANDARD_TRACKS) -> Layout:
    return Layout("D64", _zones(tracks), (18, 1), (18, 0))


D71 = Layout("D71", _zones(STANDARD_TRACKS) * 2, (18, 1), (18, 0), (53, 0))
D81 = Layout("D81", [40] * 80, (40, 3), (40, 0), (40, 1), (40, 2))


@cache
def image_sizes() -> dict[int, Layout]:
    """The layout of each size of image, with and without an error byte a sector."""
    layouts = [*map(d64, range(STANDARD_TRACKS, MOST_TRACKS + 1)), D71, D81]
    return {each.size + extra: each for each in layouts for extra in (0, each.blocks)}

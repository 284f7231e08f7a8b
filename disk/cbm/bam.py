"""The block availability map: for each track, a count of free sectors and a bit for each."""

from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from disk.cbm.layout import STANDARD_TRACKS, Layout, Place
from disk.cbm.sectors import Sectors

DOS_VERSION = 2
DOUBLE_SIDED = 3
NAME = 0x90
# The speeders that use tracks 36-40 each keep those tracks' rows somewhere else in the header.
SPEED_DOS, DOLPHIN_DOS, PROLOGIC_DOS = 0xC0, 0xAC, 0x90
EXTRA_TRACKS = range(36, 41)
ROW_SIZE = 4
_SIDE_TWO_COUNTS = 0xDD


class Row(NamedTuple):
    """Where in the image one track's part of the BAM is."""

    count_at: int
    bits_at: int
    width: int = 3


def is_prologic(sectors: Sectors) -> bool:
    """Prologic DOS puts its extra rows where the name was, and moves the name after them."""
    header = sectors.stored(sectors.layout.header)
    return (
        sectors.layout.format == "D64"
        and header[DOS_VERSION] == ord("P")
        and header[0xB9:0xBB] == b"2P"
    )


def _extra_rows_at(sectors: Sectors) -> int | None:
    if sectors.layout.format != "D64" or sectors.layout.tracks < EXTRA_TRACKS[-1]:
        return None
    if is_prologic(sectors):
        return PROLOGIC_DOS
    header = sectors.stored(sectors.layout.header)
    for start in (SPEED_DOS, DOLPHIN_DOS):
        area = header[start : start + ROW_SIZE * len(EXTRA_TRACKS)]
        rows = [area[at : at + ROW_SIZE] for at in range(0, len(area), ROW_SIZE)]
        if any(area) and all(
            row[0] == int.from_bytes(row[1:], "little").bit_count() and row[3] <= 1 for row in rows
        ):
            return start
    return None


@cache
def _rows(layout: Layout, double_sided: bool, extra_rows_at: int | None) -> Mapping[int, Row]:
    header, *others = (layout.offset(*place) for place in layout.bam)
    rows = {}
    if layout.format == "D81":
        for track in range(1, layout.tracks + 1):
            side, index = divmod(track - 1, 40)
            at = others[side] + 0x10 + 6 * index
            rows[track] = Row(at, at + 1, width=5)
        return rows
    for track in range(1, STANDARD_TRACKS + 1):
        rows[track] = Row(header + ROW_SIZE * track, header + ROW_SIZE * track + 1)
    if layout.format == "D71" and double_sided:
        for index in range(STANDARD_TRACKS):
            rows[STANDARD_TRACKS + 1 + index] = Row(
                header + _SIDE_TWO_COUNTS + index, others[0] + 3 * index
            )
    if extra_rows_at:
        for index, track in enumerate(EXTRA_TRACKS):
            at = header + extra_rows_at + ROW_SIZE * index
            rows[track] = Row(at, at + 1)
    return rows


@lru_cache(maxsize=256)  # Most tracks are wholly free or wholly used.
def _set_bits(bits: int, count: int) -> frozenset[int]:
    return frozenset(place for place in range(count) if bits >> place & 1)


class Bam:
    """What the BAM says, true or not. It may not cover every track of the image."""

    def __init__(self, sectors: Sectors) -> None:
        self._data, self._layout = sectors.data, sectors.layout
        double_sided = sectors.stored(self._layout.header)[DOUBLE_SIDED] >= 0x80
        self.rows = _rows(self._layout, double_sided, _extra_rows_at(sectors))

    def count(self, track: int) -> int:
        return self._data[self.rows[track].count_at]

    def marked_free(self, track: int) -> frozenset[int]:
        _, at, width = self.rows[track]
        bits = int.from_bytes(self._data[at : at + width], "little")
        return _set_bits(bits, self._layout.sectors_on[track])

    def free_places(self) -> set[Place]:
        """A drive looks no further at a track whose count is 0, and loaders hide data so."""
        free: set[Place] = set()
        for track in filter(self.count, self.rows):
            free.update(product([track], self.marked_free(track)))
        return free

    def blocks_free(self) -> int:
        """The figure at the end of a listing."""
        reserved = {track for track, _ in self._layout.bam}
        return sum(self._data[row.count_at] for on, row in self.rows.items() if on not in reserved)


def write_row(image: bytearray, row: Row, free: set[int]) -> None:
    bits = sum(1 << sector for sector in free)
    image[row.count_at] = len(free)
    image[row.bits_at : row.bits_at + row.width] = bits.to_bytes(row.width, "little")

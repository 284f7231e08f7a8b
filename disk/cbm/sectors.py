"""A disk as numbered sectors, and the chains of links that join them into files."""

import struct
from collections.abc import Mapping
from typing import NamedTuple

from disk.cbm.layout import SECTOR_SIZE, Layout, Place
from disk.errors import Dos, SectorError

BLOCK_DATA = SECTOR_SIZE - 2
_SECTOR = struct.Struct(f"BB{BLOCK_DATA}s")

# An image's error bytes are the drive controller's codes; 0 and 1 both mean no error.
_ERROR_BYTES = {code: Dos(code + 18) for code in range(2, 12)}
_DAMAGE = {
    Dos.NO_HEADER: "no sector header",
    Dos.NO_SYNC: "no sync mark",
    Dos.NO_DATA: "no data block",
    Dos.DATA_CHECKSUM: "wrong data checksum",
    Dos.BAD_GCR: "bits that cannot be decoded",
    Dos.VERIFY: "failed to verify",
    Dos.WRITE_PROTECT: "write protected",
    Dos.HEADER_CHECKSUM: "wrong header checksum",
    Dos.LONG_DATA: "data block too long",
    Dos.ID_MISMATCH: "another disk's ID",
    Dos.NOT_READY: "drive not ready",
}


def spell(place: Place) -> str:
    return f"track {place[0]}, sector {place[1]}"


class Chain(NamedTuple):
    offsets: list[int]
    """Where each sector that was reached starts in the image."""
    fault: SectorError | None


def _cut_off(layout: Layout, data: bytes) -> frozenset[Place]:
    """The sectors that a short image lacks. Part of one will do if it ends a file."""
    if len(data) >= layout.size:
        return frozenset()
    whole, rest = divmod(len(data), SECTOR_SIZE)
    ends_a_file = rest >= 2 and data[-rest] == 0 and data[1 - rest] < rest
    return frozenset(layout.places[whole + ends_a_file :])


class Sectors:
    """`damage` has the sectors that a drive would refuse; `lost`, those whose data is gone."""

    def __init__(
        self, layout: Layout, data: bytes, damage: Mapping[Place, Dos], lost: frozenset[Place]
    ) -> None:
        self.layout, self.data, self.damage, self.lost = layout, data, damage, lost
        self.cut_off = _cut_off(layout, data)
        if self.cut_off:
            self.data = data.ljust(layout.size, b"\0")
            self.damage = {**damage, **dict.fromkeys(self.cut_off, Dos.NO_HEADER)}
            self.lost |= self.cut_off
        self._all_sound = not self.lost
        self.image = data
        """As it came, where `data` has been filled up."""

    @classmethod
    def of_image(cls, layout: Layout, data: bytes) -> "Sectors":
        """From the sectors in order, and the error bytes after them if there are any."""
        codes = data[layout.size : layout.size + layout.blocks]
        sound = codes.count(0) + codes.count(1)
        # In an image of the wrong size, they must look the part.
        are_codes = len(data) == layout.size + layout.blocks or 2 * sound > layout.blocks
        damage, lost = {}, []
        for index, code in enumerate(codes if are_codes and sound < len(codes) else b""):
            if code > 1:
                place, at = layout.places[index], index * SECTOR_SIZE
                damage[place] = _ERROR_BYTES.get(code, Dos.NOT_READY)
                # A copier often saves a bad sector's data all the same; otherwise it leaves filler.
                if data.startswith(data[at + 1 : at + SECTOR_SIZE - 1], at + 2):
                    lost.append(place)
        return cls(layout, data, damage, frozenset(lost))

    def read(self, track: int, sector: int) -> bytes:
        """A sector as a drive gives it, or the SectorError that a drive would report."""
        place = (track, sector)
        if not self.layout.has(track, sector):
            raise SectorError(f"{spell(place)} is not on the disk", track, sector)
        if place in self.damage:
            raise self.damage_at(place)
        return self.stored(place)

    def stored(self, place: Place) -> bytes:
        """What the image holds for a sector, damaged or not."""
        start = self.layout.offset(*place)
        return self.data[start : start + SECTOR_SIZE]

    def damage_at(self, place: Place) -> SectorError:
        code = self.damage[place]
        message = f"{spell(place)} is damaged (error {code:d}, {_DAMAGE[code]})"
        if place in self.cut_off:
            message = f"the image is cut off before {spell(place)}"
        return SectorError(message, *place, code)

    def follow(self, start: Place) -> Chain:
        """The chain from `start`, as far as it is sound."""
        data, offsets, lost = self.data, self.layout.offsets, self.lost
        track, sector = start
        reached: dict[int, None] = {}
        try:
            while (at := offsets[track][sector]) not in reached:
                if lost and (track, sector) in lost:
                    break
                reached[at] = None
                track, sector = data[at], data[at + 1]
                if not track:
                    return Chain([*reached], None)
        except IndexError:
            pass  # The link leads off the disk.
        previous = self.layout.place_at(next(reversed(reached))) if reached else None
        return Chain([*reached], self.fault(previous, (track, sector)))

    def quick_content(self, track: int, sector: int) -> bytes | None:
        """A chain's data, or None where `follow` must look closer.

        A loop shows only by outlasting the disk, so after the first this is not tried again.
        """
        data, offsets, unpack = self.data, self.layout.offsets, _SECTOR.unpack_from
        parts = []
        try:
            for _ in range(self.layout.blocks * self._all_sound):
                track, sector, part = unpack(data, offsets[track][sector])
                if not track:
                    parts.append(part[: max(sector - 1, 0)])
                    return b"".join(parts)
                parts.append(part)
        except IndexError:
            return None
        self._all_sound = False
        return None

    def fault(self, previous: Place | None, place: Place) -> SectorError:
        """Why a chain stops where `previous` links to `place`."""
        if place in self.lost:
            return self.damage_at(place)
        step = f"{spell(previous)} links to" if previous else "it starts at"
        why = "so the chain loops" if self.layout.has(*place) else "which is not on the disk"
        return SectorError(f"{step} {spell(place)}, {why}", *place)

    def content(self, offsets: list[int]) -> bytes:
        """The data of a whole chain. Its last link holds the index of the last byte used."""
        data, last = self.data, offsets[-1]
        parts = [data[offset + 2 : offset + SECTOR_SIZE] for offset in offsets]
        parts[-1] = data[last + 2 : last + data[last + 1] + 1]
        return b"".join(parts)

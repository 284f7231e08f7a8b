"""Who really uses each sector, found by following every chain and never by asking the BAM."""

from collections.abc import Iterable
from dataclasses import dataclass

from disk.cbm import directory, geos
from disk.cbm.directory import Entry
from disk.cbm.layout import Place
from disk.cbm.sectors import Sectors
from disk.errors import SectorError


@dataclass(eq=False)
class Claim:
    """One chain, or one other group of sectors that belong together."""

    part: str
    """What it is, such as "directory" or "side sectors"; empty for a file's own data."""
    entry: Entry | None = None
    fault: SectorError | None = None
    crossing: tuple[Place, "Claim"] | None = None
    """Where it first meets a sector that an earlier claim has."""

    def __str__(self) -> str:
        if self.entry is None:
            return f"the {self.part}"
        return f'the {self.part} of "{self.entry.name}"' if self.part else f'"{self.entry.name}"'


class Usage:
    """Each link is followed once, however many entries share it."""

    def __init__(self, sectors: Sectors) -> None:
        self._sectors = sectors
        self._followed: dict[Place, Claim] = {}
        self._indexes: set[Place] = set()
        self.owners: dict[Place, Claim] = {}
        """The first claim on each sector in use."""
        self.claims: list[Claim] = []

    def add_system(self) -> None:
        """Claim what belongs to no file."""
        sectors, layout = self._sectors, self._sectors.layout
        self._add_places(Claim("BAM"), layout.bam)
        self._add_chain(Claim("directory"), layout.directory)
        if border := geos.border(sectors):
            self._add_places(Claim("GEOS border block"), [border])
        if sectors.data.startswith(b"CBM"):
            self._add_places(Claim("C128 boot sector"), [(1, 0)])

    def add_files(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if directory.is_partition(self._sectors, entry):
                self._add_partition(entry)
                continue
            self._add_chain(Claim("", entry), entry.start)
            if entry.kind == "REL":
                self._add_chain(Claim("side sectors", entry), entry.side)
            elif geos.is_geos(entry):
                self._add_geos(entry)

    def _add_partition(self, entry: Entry) -> None:
        offsets, fault = directory.partition(self._sectors, entry)
        claim = Claim("", entry, fault)
        self.claims.append(claim)
        for offset in offsets:
            self._take(claim, self._sectors.layout.place_at(offset))
            if claim.crossing:
                break

    def _add_geos(self, entry: Entry) -> None:
        if self._sectors.layout.has(*entry.side):
            self._add_places(Claim("GEOS info block", entry), [entry.side])
        if entry.structure and entry.start not in self._indexes:
            self._indexes.add(entry.start)
            for number, start in enumerate(geos.records(self._sectors, entry)):
                if start[0]:
                    self._add_chain(Claim(f"GEOS record {number}", entry), start)

    def _add_places(self, claim: Claim, places: Iterable[Place]) -> None:
        self.claims.append(claim)
        for place in places:
            self._take(claim, place)

    def _take(self, claim: Claim, place: Place) -> None:
        owner = self.owners.setdefault(place, claim)
        if owner is not claim and not claim.crossing:
            claim.crossing = (place, owner)

    def _add_chain(self, claim: Claim, place: Place) -> None:
        self.claims.append(claim)
        sectors, previous = self._sectors, None
        while sectors.layout.has(*place) and self._followed.get(place) is not claim:
            self._take(claim, place)
            if earlier := self._followed.get(place):
                claim.fault = earlier.fault
                return
            self._followed[place] = claim
            if place in sectors.lost:
                break
            offset = sectors.layout.offset(*place)
            previous, place = place, (sectors.data[offset], sectors.data[offset + 1])
            if not place[0]:
                return
        claim.fault = sectors.fault(previous, place)


def all_entries(sectors: Sectors) -> list[Entry]:
    """The directory's entries, and those that GEOS has set aside on the border."""
    offsets = directory.directory_chain(sectors).offsets
    border = geos.border(sectors)
    if border and sectors.layout.offset(*border) not in offsets:
        offsets.append(sectors.layout.offset(*border))
    return directory.entries_in(sectors, offsets)

"""What GEOS adds to a disk: info blocks, files made of records, and a border of set-aside files."""

from disk.cbm.directory import Entry
from disk.cbm.layout import SECTOR_SIZE, Place
from disk.cbm.sectors import Sectors

_BORDER = 0xAB
_SIGNATURE = 0xAD


def is_geos(entry: Entry) -> bool:
    return entry.kind in ("SEQ", "PRG", "USR") and entry.geos_type != 0 and entry.structure <= 1


def border(sectors: Sectors) -> Place | None:
    """The extra directory sector of a GEOS disk."""
    header = sectors.stored(sectors.layout.header)
    place = (header[_BORDER], header[_BORDER + 1])
    is_geos_disk = header.startswith(b"GEOS format", _SIGNATURE)
    return place if is_geos_disk and sectors.layout.has(*place) else None


def records(sectors: Sectors, entry: Entry) -> list[Place]:
    """Where each record starts; track 0 for one that is empty. None unless the file has records."""
    if not (is_geos(entry) and entry.structure and sectors.layout.has(*entry.start)):
        return []
    index = sectors.stored(entry.start)
    return [(index[at], index[at + 1]) for at in range(2, SECTOR_SIZE, 2)]

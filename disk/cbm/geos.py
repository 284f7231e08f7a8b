"""What GEOS adds to a disk: info blocks, files made of records, and a border of set-aside files."""

from disk.cbm.directory import ENTRY_SIZE, TYPE, Entry
from disk.cbm.layout import SECTOR_SIZE, Place
from disk.cbm.sectors import BLOCK_DATA, Sectors, spell
from disk.errors import SectorError

_BORDER = 0xAB
_SIGNATURE = 0xAD
_ICON_SIZE = bytes([3, 21])
_CONVERT_SIGNATURE = b"PRG formatted GEOS file V1.0"


def is_geos(entry: Entry) -> bool:
    return entry.kind in ("SEQ", "PRG", "USR") and entry.geos_type != 0 and entry.structure <= 1


def border(sectors: Sectors) -> Place | None:
    """The extra directory sector of a GEOS disk."""
    header = sectors.stored(sectors.layout.header)
    place = (header[_BORDER], header[_BORDER + 1])
    is_geos_disk = header.startswith(b"GEOS format", _SIGNATURE)
    return place if is_geos_disk and sectors.layout.has(*place) else None


def records(sectors: Sectors, entry: Entry) -> list[Place]:
    """Where each record starts; track 0 for one that is empty. Most files have no records."""
    if not (is_geos(entry) and entry.structure and sectors.layout.has(*entry.start)):
        return []
    index = sectors.stored(entry.start)
    return [(index[at], index[at + 1]) for at in range(2, SECTOR_SIZE, 2)]


def has_info_block(sectors: Sectors, entry: Entry) -> bool:
    """Other programs use the same bytes of an entry, so only this shows a true GEOS file."""
    return (
        is_geos(entry)
        and sectors.layout.has(*entry.side)
        and sectors.stored(entry.side).startswith(_ICON_SIZE, 2)
    )


def convert(sectors: Sectors, entry: Entry) -> bytes:
    """The whole file in GEOS Convert's format (.cvt): entry, info block, index, then records."""
    fields = sectors.data[entry.offset + TYPE : entry.offset + ENTRY_SIZE]
    parts = [fields + _CONVERT_SIGNATURE, sectors.stored(entry.side)[2:]]
    if not entry.structure:
        parts.append(sectors.content(_whole_chain(sectors, entry.start)))
    else:
        index, contents = bytearray(), []
        for start in records(sectors, entry):
            if not start[0]:
                index += bytes(start)
                continue
            offsets = _whole_chain(sectors, start)
            if len(offsets) > 255:
                raise SectorError(f"the record at {spell(start)} is too long for Convert", *start)
            index += bytes([len(offsets), sectors.data[offsets[-1] + 1]])
            contents.append(sectors.content(offsets))
        parts += [bytes(index), *contents]
    padded = (part + bytes(-len(part) % BLOCK_DATA if part else BLOCK_DATA) for part in parts[:-1])
    return b"".join([*padded, parts[-1]])


def _whole_chain(sectors: Sectors, start: Place) -> list[int]:
    offsets, fault = sectors.follow(start)
    if fault:
        raise fault
    return offsets

"""The header and the directory of a Commodore disk, and reading the files that it lists."""

import struct
from functools import partial
from typing import NamedTuple

from disk import petscii
from disk.cbm import bam
from disk.cbm.layout import SECTOR_SIZE, Place
from disk.cbm.sectors import Chain, Sectors, spell
from disk.errors import SectorError
from disk.limits import Allowance, Budget
from disk.model import File, Volume

KINDS = ("DEL", "SEQ", "PRG", "USR", "REL", "CBM", "???", "???")
CLOSED, LOCKED = 0x80, 0x40
NAME_SIZE = 16
ENTRY_SIZE = 32
TYPE = 2
"""Where an entry's fields start: the first two bytes of a sector are its link."""
NAME = 5
FIELDS = struct.Struct("<BBB16sBBBB5xH")
_LISTED = struct.Struct("<16s2xB6xH")
PADDING = bytes([petscii.PAD])


class Entry(NamedTuple):
    offset: int
    type_byte: int
    track: int
    sector: int
    padded_name: bytes
    side_track: int
    side_sector: int
    structure: int
    """A REL file's record length; for GEOS, 1 if the file is an index of records."""
    geos_type: int
    blocks: int

    @property
    def kind(self) -> str:
        return KINDS[self.type_byte & 7]

    @property
    def raw_name(self) -> bytes:
        return self.padded_name.rstrip(PADDING)

    @property
    def name(self) -> str:
        return petscii.decode_name(self.raw_name)

    @property
    def start(self) -> Place:
        return (self.track, self.sector)

    @property
    def side(self) -> Place:
        """A REL file's first side sector, or a GEOS file's info block."""
        return (self.side_track, self.side_sector)

    @property
    def locked(self) -> bool:
        return bool(self.type_byte & LOCKED)

    @property
    def closed(self) -> bool:
        return bool(self.type_byte & CLOSED)


def directory_chain(sectors: Sectors) -> Chain:
    """A drive starts at the same sector whatever the header's link says."""
    return sectors.follow(sectors.layout.directory)


def slots(offsets: list[int]) -> list[int]:
    """Where each entry of these directory sectors starts."""
    return [slot for start in offsets for slot in range(start, start + SECTOR_SIZE, ENTRY_SIZE)]


def entries_in(sectors: Sectors, offsets: list[int]) -> list[Entry]:
    """Scratched entries have a type of 0 and are left out."""
    data = sectors.data
    return [
        Entry(slot, *FIELDS.unpack_from(data, slot + TYPE))
        for slot in slots(offsets)
        if data[slot + TYPE]
    ]


def entries(sectors: Sectors) -> list[Entry]:
    """One for each of the volume's files, in the same order."""
    return entries_in(sectors, directory_chain(sectors).offsets)


def label(sectors: Sectors) -> tuple[bytes, bytes]:
    """The disk's padded name, and its ID and DOS type as a listing shows them."""
    header = sectors.stored(sectors.layout.header)
    at = 4 if sectors.layout.format == "D81" else 0xA4 if bam.is_prologic(sectors) else bam.NAME
    return header[at : at + NAME_SIZE], header[at + NAME_SIZE + 2 : at + NAME_SIZE + 7]


def is_separator(sectors: Sectors, entry: Entry) -> bool:
    """A line drawn in the listing: of no blocks, and pointing nowhere or at the listing itself."""
    layout = sectors.layout
    return not entry.blocks and (
        not layout.has(*entry.start)
        or entry.start in layout.bam
        or layout.offset(*entry.start) in directory_chain(sectors).offsets
    )


def is_partition(sectors: Sectors, entry: Entry) -> bool:
    return entry.kind == "CBM" and sectors.layout.format == "D81"


def partition(sectors: Sectors, entry: Entry) -> Chain:
    """A 1581 partition is a run of sectors with no links."""
    layout = sectors.layout
    if not layout.has(*entry.start):
        return Chain([], sectors.fault(None, entry.start))
    start = layout.offset(*entry.start)
    end = start + entry.blocks * SECTOR_SIZE
    if end > layout.size:
        message = f"its {entry.blocks} blocks from {spell(entry.start)} run off the disk"
        return Chain([], SectorError(message, *entry.start))
    return Chain(list(range(start, end, SECTOR_SIZE)), None)


def unreadable(entry: Entry, source: str, fault: SectorError) -> SectorError:
    message = f'{source}: "{entry.name}" cannot be read: {fault}. Try another copy of the disk.'
    return SectorError(message, fault.track, fault.sector, fault.code)


class _Reader:
    """Charges the allowance once for each file, however often it is read."""

    def __init__(self, sectors: Sectors, source: str, allowance: Allowance) -> None:
        self._sectors, self._source, self._allowance = sectors, source, allowance
        self._paid: set[int] = set()

    def read(self, slot: int) -> bytes:
        sectors = self._sectors
        if self._allowance.left < 0:
            self._charge(slot, 0)  # refuses before any work is done
        type_byte, track, sector = sectors.data[slot + TYPE : slot + NAME]
        if KINDS[type_byte & 7] != "CBM" and (content := sectors.quick_content(track, sector)):
            self._charge(slot, len(content))
            return content
        entry = Entry(slot, *FIELDS.unpack_from(sectors.data, slot + TYPE))
        unlinked = is_partition(sectors, entry)
        offsets, fault = partition(sectors, entry) if unlinked else sectors.follow(entry.start)
        self._charge(slot, len(offsets) * SECTOR_SIZE)
        if fault:
            error = unreadable(entry, self._source, fault)
            error.partial = b"".join(sectors.data[at + 2 : at + SECTOR_SIZE] for at in offsets)
            raise error
        if unlinked:
            return b"".join(sectors.data[offset : offset + SECTOR_SIZE] for offset in offsets)
        return sectors.content(offsets)

    def _charge(self, slot: int, size: int) -> None:
        if slot not in self._paid:
            self._allowance.spend(size, self._source)
            self._paid.add(slot)


def _files(sectors: Sectors, offsets: list[int], source: str, allowance: Allowance) -> list[File]:
    """As `entries_in` finds them. Making each an Entry first would take twice as long."""
    read, data, files = _Reader(sectors, source, allowance).read, sectors.data, []
    for start in offsets:
        for slot in range(start, start + SECTOR_SIZE, ENTRY_SIZE):
            if type_byte := data[slot + TYPE]:
                padded_name, structure, blocks = _LISTED.unpack_from(data, slot + NAME)
                raw_name, kind = padded_name.rstrip(PADDING), KINDS[type_byte & 7]
                file = File(
                    petscii.decode_name(raw_name),
                    raw_name,
                    kind,
                    source,
                    partial(read, slot),
                    blocks,
                    None,
                    type_byte & LOCKED != 0,
                    type_byte & CLOSED != 0,
                )
                if kind == "REL":
                    file.record_length = structure
                files.append(file)
    return files


def read_volume(
    sectors: Sectors, format: str, source: str, budget: Budget, warnings: list[str]
) -> Volume:
    offsets, fault = directory_chain(sectors)
    files = tuple(_files(sectors, offsets, source, budget.read))
    budget.count_files(len(files), source)
    padded_name, raw_id = label(sectors)
    raw_name = padded_name.rstrip(PADDING)
    broken = f"{source}: the directory is broken, so files may be missing: {fault}."
    return Volume(
        source,
        format,
        files,
        name=petscii.decode_name(raw_name),
        raw_name=raw_name,
        raw_id=raw_id,
        blocks_free=bam.Bam(sectors).blocks_free(),
        problems=(broken,) if fault else (),
        sectors=sectors,
        warnings=tuple(warnings),
    )

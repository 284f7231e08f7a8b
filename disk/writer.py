"""Changing a D64 image: bytes in, new bytes out. A change is made whole or raises WriteError.

A sector is taken only if the BAM calls it free, no chain reaches it and it is not marked as
damaged. Files and the directory grow as a 1541 lays them out.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from operator import itemgetter

from disk import identify, petscii
from disk.cbm import bam, directory
from disk.cbm.directory import ENTRY_SIZE, FIELDS, NAME_SIZE, PADDING, TYPE, Entry, is_separator
from disk.cbm.layout import MOST_TRACKS, SECTOR_SIZE, STANDARD_TRACKS, Place, d64
from disk.cbm.sectors import BLOCK_DATA, Sectors, spell
from disk.cbm.usage import Claim, Usage, all_entries
from disk.errors import Dos, WriteError
from disk.model import blocks_for

WRITABLE_KINDS = ("SEQ", "PRG", "USR")
FILE_INTERLEAVE = 10
DIRECTORY_INTERLEAVE = 3
DIRECTORY_TRACK = 18
RESERVED_IN_NAMES = b'*?,:="'
"""A drive reads these as wildcards and separators, so it could not open such a name."""

_EMPTY_DIRECTORY_SECTOR = b"\x00\xff".ljust(SECTOR_SIZE, b"\0")
_EMPTY_RECORD = b"\xff"
_SIDE_SECTOR_LINKS, _MOST_SIDE_SECTORS = 120, 6
_COPY_INSTEAD = "Copy its files to a new disk and change that."


def is_d64(data: bytes) -> bool:
    """Of a usual size. Any other is only read."""
    layout = identify.sector_image(data)
    return layout is not None and layout.format == "D64"


def new(name: bytes = b"", disk_id: bytes = b"00", tracks: int = STANDARD_TRACKS) -> bytes:
    """A formatted, empty disk. Tracks 36-40 go in the BAM where SpeedDOS keeps them."""
    _check_length(name)
    if len(disk_id) != 2:
        raise WriteError("a disk's ID is two characters, such as 01.", Dos.BAD_NAME)
    if tracks != STANDARD_TRACKS and not bam.EXTRA_TRACKS[-1] <= tracks <= MOST_TRACKS:
        raise WriteError(f"a new D64 has 35, 40, 41 or 42 tracks, not {tracks}.")
    layout = d64(tracks)
    image = bytearray(layout.size)
    header = layout.offset(*layout.header)
    image[header : header + 3] = (*layout.directory, ord("A"))
    label = name.ljust(NAME_SIZE + 2, PADDING) + disk_id + PADDING + b"2A" + PADDING * 4
    image[header + bam.NAME : header + bam.NAME + len(label)] = label
    for track in range(1, min(tracks, bam.EXTRA_TRACKS[-1]) + 1):
        at = header + bam.ROW_SIZE * track
        if track in bam.EXTRA_TRACKS:
            at += bam.SPEED_DOS - bam.ROW_SIZE * bam.EXTRA_TRACKS[0]
        first = 2 if track == DIRECTORY_TRACK else 0
        bam.write_row(image, bam.Row(at, at + 1), set(range(first, layout.sectors_on[track])))
    image[header + SECTOR_SIZE : header + 2 * SECTOR_SIZE] = _EMPTY_DIRECTORY_SECTOR
    return bytes(image)


def put(
    image: bytes,
    name: bytes,
    data: bytes,
    kind: str = "SEQ",
    replace: bool = False,
    record_length: int = 0,
) -> bytes:
    """Add a file. With `replace`, it takes the place of those with its name in any case."""
    name = name.rstrip(PADDING)
    _check_name(name)
    if kind not in WRITABLE_KINDS and not (kind == "REL" and 0 < record_length <= BLOCK_DATA):
        raise WriteError(
            f"only SEQ, PRG and USR files can be written, and REL with a record length of 1 to "
            f"{BLOCK_DATA}, not {kind}.",
            Dos.WRONG_TYPE,
        )
    sectors = _sectors(image)
    same = [each for each in directory.entries(sectors) if _typed(each.raw_name) == _typed(name)]
    if same and not replace:
        raise WriteError(f'"{same[0].name}" is already on the disk.', Dos.EXISTS)
    change = _Change(sectors, removed=same)
    slot = same[0].offset if same else change.free_slot()
    # A drive cannot close a file with nothing in it, and writes one return.
    empty = _EMPTY_RECORD.ljust(record_length, b"\0") if kind == "REL" else b"\r"
    change.store(slot, name, kind, data or empty, record_length if kind == "REL" else 0)
    return change.finish()


def remove(image: bytes, *names: bytes) -> bytes:
    """Scratch every file with exactly one of these names."""
    sectors = _sectors(image)
    listed = directory.entries(sectors)
    wanted = {name.rstrip(PADDING) for name in names}
    if absent := wanted - {entry.raw_name for entry in listed}:
        raise WriteError(f'"{petscii.decode_name(min(absent))}" is not on the disk.', Dos.NOT_FOUND)
    return _Change(sectors, [entry for entry in listed if entry.raw_name in wanted]).finish()


def rename(image: bytes, old: bytes, new: bytes) -> bytes:
    """Rename the first file with exactly the name `old`, as a drive does. Nothing else moves."""
    _check_name(new := new.rstrip(PADDING))
    sectors = _sectors(image)
    listed = directory.entries(sectors)
    entry = next((each for each in listed if each.raw_name == old.rstrip(PADDING)), None)
    if entry is None:
        raise WriteError(f'"{petscii.decode_name(old)}" is not on the disk.', Dos.NOT_FOUND)
    for other in listed:
        if other != entry and _typed(other.raw_name) == _typed(new):
            raise WriteError(f'"{other.name}" is already on the disk.', Dos.EXISTS)
    at = entry.offset + directory.NAME
    renamed = image[:at] + new.ljust(NAME_SIZE, PADDING) + image[at + NAME_SIZE :]
    _Change(sectors, ()).check_spared(renamed)
    return renamed


def _typed(name: bytes) -> bytes:
    """What names are told apart by: a drive stops at the first shifted space."""
    return petscii.fold(name.partition(PADDING)[0])


def _check_length(name: bytes) -> None:
    if len(name) > NAME_SIZE:
        raise WriteError(
            f'the name "{petscii.decode_name(name)}" has {len(name)} characters. '
            f"Shorten it to {NAME_SIZE}.",
            Dos.BAD_NAME,
        )


def _check_name(name: bytes) -> None:
    _check_length(name)
    if not name:
        raise WriteError("a file needs a name.", Dos.BAD_NAME)
    if reserved := [chr(code) for code in name if code in RESERVED_IN_NAMES]:
        raise WriteError(
            f'a drive could not open the name "{petscii.decode_name(name)}". '
            f"Choose one without {reserved[0]} in it.",
            Dos.BAD_NAME,
        )


def _sectors(image: bytes) -> Sectors:
    """The disk, if its header and directory can be trusted with a change."""
    layout = identify.sector_image(image)
    if layout is None and identify.format_of(image) == "D64":
        message = f"no D64 has {len(image):,} bytes, so no write is safe. {_COPY_INSTEAD}"
        raise WriteError(message, Dos.WRITE_PROTECT)
    if layout is None or layout.format != "D64":
        raise WriteError("only D64 images can be changed.", Dos.WRITE_PROTECT)
    sectors = Sectors.of_image(layout, bytes(image))
    header = sectors.stored(sectors.layout.header)
    if not any(header):
        raise WriteError("the disk is not formatted. Make a new one.", Dos.NOT_READY)
    if header[bam.DOS_VERSION] not in (0, ord("A")) and not bam.is_prologic(sectors):
        raise WriteError(
            f"the disk is write protected by its DOS version, ${header[bam.DOS_VERSION]:02X}, "
            f"and a 1541 would not change it either. {_COPY_INSTEAD}",
            Dos.DOS_MISMATCH,
        )
    if fault := directory.directory_chain(sectors).fault:
        raise WriteError(f"the directory is broken, so no write is safe: {fault}. {_COPY_INSTEAD}")
    return sectors


def _can_be_freed(claim: Claim) -> bool:
    """An unclosed file's last link is stale, and may stray into data that only the BAM guards."""
    return not claim.fault or bool(claim.entry and claim.entry.closed)


def _side_sectors(blocks: list[Place], sides: list[Place], record_length: int) -> bytes:
    """A REL file's index. Each has its number, the record length, every side sector and links."""
    all_sides = b"".join(map(bytes, sides)).ljust(2 * _MOST_SIDE_SECTORS, b"\0")
    return b"".join(
        bytes([number, record_length])
        + all_sides
        + b"".join(map(bytes, blocks[number * _SIDE_SECTOR_LINKS :][:_SIDE_SECTOR_LINKS]))
        for number in range(len(sides))
    )


class _Change:
    """A copy of a disk without the `removed` files, to which one file can be added."""

    def __init__(self, sectors: Sectors, removed: Collection[Entry]) -> None:
        self._sectors, self._layout = sectors, sectors.layout
        self._image = bytearray(sectors.data)
        self._bam = bam.Bam(sectors)
        for entry in removed:
            if entry.locked:
                raise WriteError(f'"{entry.name}" is locked, so it stays.', Dos.WRITE_PROTECT)
            self._image[entry.offset + TYPE] = 0

        leaving = set(removed)
        staying = [entry for entry in all_entries(sectors) if entry not in leaving]
        # Art often points at the directory, and has no content to spoil.
        art = {each for each in staying if each.kind == "DEL" or is_separator(sectors, each)}
        used, freed = Usage(sectors), Usage(sectors)
        used.add_files(entry for entry in staying if entry not in art)
        self._content = dict(used.owners)
        used.add_files(art)
        used.add_system()
        freed.add_files(entry for entry in removed if entry.kind != "DEL" or entry.blocks)
        released = {place for place, claim in freed.owners.items() if _can_be_freed(claim)}
        self._free = (self._bam.free_places() | released) - used.owners.keys()

    def free_slot(self) -> int:
        offsets = directory.directory_chain(self._sectors).offsets
        for slot in directory.slots(offsets):
            if not self._image[slot + TYPE]:
                return slot
        _, last = self._layout.place_at(offsets[-1])
        if not self._usable(DIRECTORY_TRACK):
            raise WriteError("the directory is full. Remove a file or use another disk.", Dos.FULL)
        place = self._take(DIRECTORY_TRACK, self._step(DIRECTORY_TRACK, last, DIRECTORY_INTERLEAVE))
        self._image[offsets[-1] : offsets[-1] + 2] = place
        self._write(place, _EMPTY_DIRECTORY_SECTOR)
        return self._layout.offset(*place)

    def store(self, slot: int, name: bytes, kind: str, data: bytes, record_length: int) -> None:
        data_blocks = blocks_for(len(data))
        needed = data_blocks + (-(-data_blocks // _SIDE_SECTOR_LINKS) if record_length else 0)
        sound = self._free - self._sectors.damage.keys()
        tracks = Counter(map(itemgetter(0), sound))
        room = sum(tracks[track] for track in self._bam.rows if track != DIRECTORY_TRACK)
        if record_length:
            room = min(room, _MOST_SIDE_SECTORS * (_SIDE_SECTOR_LINKS + 1))
        if needed > room:
            raise WriteError(
                f'the disk is too full: "{petscii.decode_name(name)}" needs {needed} blocks and '
                f"there is room for {room}. Remove a file or use another disk.",
                Dos.FULL,
            )
        allocated = self._allocate()
        places = [next(allocated) for _ in range(data_blocks)]
        sides = [next(allocated) for _ in range(needed - data_blocks)]
        spare_records = _EMPTY_RECORD.ljust(record_length, b"\0") * BLOCK_DATA if sides else b""
        self._write_chain(places, data, spare_records)
        self._write_chain(sides, _side_sectors(places, sides, record_length))
        type_byte = directory.CLOSED | directory.KINDS.index(kind)
        side = sides[0] if sides else (0, 0)
        self._image[slot + TYPE : slot + ENTRY_SIZE] = FIELDS.pack(
            type_byte, *places[0], name.ljust(NAME_SIZE, PADDING), *side, record_length, 0, needed
        )

    def _write_chain(self, places: list[Place], data: bytes, tail: bytes = b"") -> None:
        """`tail` fills what is left of the last sector, and is no part of the file."""
        for index, place in enumerate(places):
            part = data[index * BLOCK_DATA : (index + 1) * BLOCK_DATA]
            link = places[index + 1] if index + 1 < len(places) else (0, len(part) + 1)
            self._write(place, (bytes(link) + part + tail)[:SECTOR_SIZE])

    def finish(self) -> bytes:
        """Bring the BAM up to date, and make sure that nothing else has suffered."""
        said_free = self._bam.free_places()
        for track in {track for track, _ in said_free ^ self._free} & self._bam.rows.keys():
            free = {
                each
                for each in range(self._layout.sectors_on[track])
                if (track, each) in self._free
            }
            bam.write_row(self._image, self._bam.rows[track], free)
        self.check_spared(self._image)
        return bytes(self._image)

    def check_spared(self, image: bytes | bytearray) -> None:
        for place in sorted(self._content.keys() | self._sectors.damage.keys()):
            start = self._layout.offset(*place)
            if image[start : start + SECTOR_SIZE] == self._sectors.stored(place):
                continue
            why = (
                f"{self._content[place]} runs through {spell(place)}"
                if place in self._content
                else self._sectors.damage_at(place)
            )
            raise WriteError(f"{why}, and that sector would have to change. {_COPY_INSTEAD}")

    def _write(self, place: Place, content: bytes) -> None:
        start = self._layout.offset(*place)
        self._image[start : start + SECTOR_SIZE] = content.ljust(SECTOR_SIZE, b"\0")

    def _usable(self, track: int) -> list[int]:
        return [
            sector
            for sector in range(self._layout.sectors_on[track])
            if (track, sector) in self._free and (track, sector) not in self._sectors.damage
        ]

    def _take(self, track: int, wanted: int) -> Place:
        """The first usable sector from `wanted` on, round the track."""
        place = (track, min(self._usable(track), key=lambda sector: (sector < wanted, sector)))
        self._free.remove(place)
        return place

    def _step(self, track: int, sector: int, interleave: int) -> int:
        """On passing the end of a track, a drive lands one sector short."""
        over = sector + interleave - self._layout.sectors_on[track]
        return sector + interleave if over < 0 else max(over - 1, 0)

    def _allocate(self) -> Iterator[Place]:
        """Start beside the directory and work outwards, one half of the disk after the other."""
        below = range(DIRECTORY_TRACK - 1, 0, -1)
        above = range(DIRECTORY_TRACK + 1, STANDARD_TRACKS + 1)
        extra = [track for track in bam.EXTRA_TRACKS if track in self._bam.rows]

        def distance(half: range) -> int:
            return next((at for at, track in enumerate(half) if self._usable(track)), len(half))

        for tracks in (*sorted((below, above), key=distance), extra):
            previous = None
            for track in tracks:
                while self._usable(track):
                    wanted = 0 if previous is None else self._step(track, previous, FILE_INTERLEAVE)
                    place = self._take(track, wanted)
                    previous = place[1]
                    yield place

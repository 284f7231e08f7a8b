"""G64: the bits of each track as the 1541's head meets them.

Standard sectors on whole tracks are decoded, wherever on the track they lie. Half tracks, speed
zones and loaders' own encodings are not. The facts are from Peter Schepers' notes on G64 and from
"Inside Commodore DOS".
"""

import re
import struct
from collections import Counter
from functools import reduce
from itertools import pairwise
from operator import xor

from disk.cbm.layout import MOST_TRACKS, SECTOR_SIZE, STANDARD_TRACKS, Place, d64
from disk.cbm.sectors import Sectors
from disk.errors import DiskError, Dos
from disk.limits import Budget

# Each four bits are written as five, so that no data looks like a sync mark of ten ones.
_GROUPS = (10, 11, 18, 19, 14, 15, 22, 23, 9, 25, 26, 27, 13, 29, 30, 21)
_BYTES = {f"{_GROUPS[byte >> 4]:05b}{_GROUPS[byte & 15]:05b}": byte for byte in range(256)}
_BYTE_BITS = 10
_SYNC = re.compile("1{10,}")
_HEADER_MARK, _DATA_MARK = b"\x08", b"\x07"
_HEADER_SIZE = 6
_HALF_TRACKS_AT, _TABLE_AT = 9, 12
_LONGEST_TRACK = 12_000
"""In bytes. A real track holds under 8,000."""
_TRIES = 4
"""How many copies of one sector are looked at."""


def decode(data: bytes, source: str, budget: Budget) -> Sectors:
    found: dict[Place, bytes] = {}
    damage: dict[Place, Dos] = {}
    for track in range(1, MOST_TRACKS + 1):
        bits = _bits(data, track)
        budget.unpacked.spend(len(bits) // 8, source)  # Tracks can share their bytes.
        _scan(bits, track, found, damage)
    if not found:
        raise DiskError(
            f"{source}: the G64 image has no standard sectors. It is cut off, blank, or in a "
            "loader's own format; try it in an emulator."
        )
    last = max(track for track, _ in found)
    layout = d64(STANDARD_TRACKS if last <= STANDARD_TRACKS else max(last, 40))
    places = layout.places
    image = b"".join(found.get(place, bytes(SECTOR_SIZE)) for place in places)
    lost = frozenset(place for place in places if place not in found)
    return Sectors(layout, image, {each: damage[each] for each in places if each in damage}, lost)


def _bits(data: bytes, track: int) -> str:
    half_track = 2 * (track - 1)
    try:
        (start,) = struct.unpack_from("<I", data, _TABLE_AT + 4 * half_track)
        (size,) = struct.unpack_from("<H", data, start)
    except struct.error:
        return ""
    if not start or half_track >= data[_HALF_TRACKS_AT]:
        return ""
    stored = data[start + 2 : start + 2 + min(size, _LONGEST_TRACK)]
    return f"{int.from_bytes(stored):0{8 * len(stored)}b}"


def _bytes_at(bits: str, start: int, count: int) -> bytes | None:
    starts = range(start, start + count * _BYTE_BITS, _BYTE_BITS)
    try:
        return bytes([_BYTES[bits[at : at + _BYTE_BITS]] for at in starts])
    except KeyError:
        return None


def _scan(bits: str, track: int, found: dict[Place, bytes], damage: dict[Place, Dos]) -> None:
    """Put each of the track's sectors in `found`, in `damage`, or if it is readable, in both."""
    ring = bits * 3  # A sync mark or a sector may lie across the end of the stored bits.
    blocks = [sync.end() for sync in _SYNC.finditer(ring)]
    count = d64(MOST_TRACKS).sectors_on[track]
    for sector in range(count):
        damage[track, sector] = Dos.NO_HEADER if blocks and "0" in bits else Dos.NO_SYNC
    tries: Counter[Place] = Counter()
    for header_at, data_at in pairwise(blocks):
        if header_at > len(bits) + _BYTE_BITS:
            break
        header = _bytes_at(ring, header_at, _HEADER_SIZE)
        if not header or not header.startswith(_HEADER_MARK):
            continue
        place = (header[3], header[2])
        if place[0] != track or place not in damage or tries[place] == _TRIES:
            continue
        tries[place] += 1
        block = _data_block(ring, data_at)
        if isinstance(block, Dos):
            damage[place] = block
        elif reduce(xor, header[1:]):
            found[place], damage[place] = block, Dos.HEADER_CHECKSUM
        else:
            found[place] = block
            del damage[place]


def _data_block(bits: str, start: int) -> bytes | Dos:
    if _bytes_at(bits, start, 1) != _DATA_MARK:
        return Dos.NO_DATA
    block = _bytes_at(bits, start + _BYTE_BITS, SECTOR_SIZE + 1)
    if block is None:
        return Dos.BAD_GCR
    return Dos.DATA_CHECKSUM if reduce(xor, block) else block[:SECTOR_SIZE]

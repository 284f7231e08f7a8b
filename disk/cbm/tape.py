"""Emulators' containers for files without a disk: T64, and PC64's P00, S00, U00 and R00."""

import re
import struct
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from disk import identify, petscii
from disk.errors import DiskError
from disk.limits import Budget, Meter
from disk.model import File, Volume, blocks_for

_PADDING = b"\0\xa0"
_T64_SLOTS_AT, _T64_NAME, _T64_DIRECTORY_AT = 0x22, slice(0x28, 0x40), 0x40
_T64_ENTRY = struct.Struct("<BBHH2xI4x16s")
_T64_KINDS = {0x81: "SEQ", 0x83: "USR"}
_MEMORY = 0x10000
_PC64_NAME, _PC64_RECORD_SIZE, _PC64_DATA_AT = slice(8, 24), 25, 26
_PC64_KINDS = {"p": "PRG", "s": "SEQ", "u": "USR", "r": "REL", "d": "DEL"}


class _TapeEntry(NamedTuple):
    in_use: int
    type_byte: int
    start: int
    end: int
    offset: int
    padded_name: bytes

    @property
    def size(self) -> int:
        """As listed, without the load address."""
        return (self.end - self.start) % _MEMORY


def read_pc64(data: bytes, name: str, source: str, budget: Budget) -> Volume:
    """Only the extension holds the file's type; without one, the content suggests it."""
    if len(data) < _PC64_DATA_AT:
        raise DiskError(f"{source}: the P00 file is cut off in its header. Copy it again.")
    budget.count_files(1, source)
    raw_name = data[_PC64_NAME].partition(b"\0")[0].rstrip(_PADDING)
    content = data[_PC64_DATA_AT:]
    if extension := re.fullmatch(r"\.([psurd])\d\d", identify.suffix(name)):
        kind = _PC64_KINDS[extension[1]]
    else:
        kind = "REL" if data[_PC64_RECORD_SIZE] else identify.loose_kind(content, "") or "PRG"
    shown, size = petscii.decode_name(raw_name), len(content)
    file = File(shown, raw_name, kind, source, lambda: content, blocks_for(size), size)
    file.record_length = data[_PC64_RECORD_SIZE] if kind == "REL" else 0
    return Volume(source, "P00", (file,), name=shown, raw_name=raw_name)


def read_t64(data: bytes, source: str, budget: Budget) -> Volume:
    if len(data) < _T64_DIRECTORY_AT + _T64_ENTRY.size:
        raise DiskError(f"{source}: the T64 image is cut off in its header. Copy it again.")
    slots = _tape_slots(data)
    entries = [entry for entry in slots if entry.in_use]
    budget.count_files(len(entries), source)
    # A deleted file's data may still lie where the one before it ends.
    deleted = {each.offset for each in slots} & {each.offset + each.size for each in entries}
    offsets = sorted(at for at in {each.offset for each in entries} | deleted if at < len(data))
    ends = dict(pairwise([*offsets, len(data)]))
    files = tuple(
        _tape_file(data, entry, ends.get(entry.offset), source, Meter(budget.read, source))
        for entry in entries
    )
    raw_name = data[_T64_NAME].rstrip(_PADDING + b" ")
    return Volume(source, "T64", files, name=petscii.decode_name(raw_name), raw_name=raw_name)


def _tape_slots(data: bytes) -> list[_TapeEntry]:
    """The header's counts are often wrong, so the directory ends where some file's data starts."""
    slots = max(int.from_bytes(data[_T64_SLOTS_AT : _T64_SLOTS_AT + 2], "little"), 1)
    entries, end = [], len(data)
    for slot in range(slots):
        at = _T64_DIRECTORY_AT + slot * _T64_ENTRY.size
        if at + _T64_ENTRY.size > end:
            break
        entry = _TapeEntry(*_T64_ENTRY.unpack_from(data, at))
        entries.append(entry)
        if entry.in_use and entry.offset > at:
            end = min(end, entry.offset)
    return entries


def _tape_file(data: bytes, entry: _TapeEntry, end: int | None, source: str, meter: Meter) -> File:
    raw_name = entry.padded_name.rstrip(_PADDING + b" ")
    name = petscii.decode_name(raw_name)
    label = f'{source}: "{name}"'
    kind = _T64_KINDS.get(entry.type_byte, "PRG")
    room = 0 if end is None else end - entry.offset
    load = partial(_read_tape_file, data, entry, kind, room, label, meter)
    return File(name, raw_name, kind, source, load, blocks_for(min(entry.size or room, room) + 2))


def _read_tape_file(
    data: bytes, entry: _TapeEntry, kind: str, room: int, label: str, meter: Meter
) -> bytes:
    listed = entry.size
    if entry.offset < _T64_DIRECTORY_AT or (listed and not room):
        raise DiskError(
            f"{label} cannot be read: it starts at byte {entry.offset:,}, outside the tape's data. "
            "Try another copy."
        )
    meter.charge(room)
    body = data[entry.offset : entry.offset + room]
    # End addresses are often wrong. One is believed if only padding follows it.
    if listed and len(set(body[listed:])) == 1 and body[listed] in b"\0\x1a\xff":
        body = body[:listed]
    address = entry.start.to_bytes(2, "little")
    # Only a program has a load address, but converters keep any file's first two bytes there.
    return address + body if kind == "PRG" or min(address) >= ord("\r") else body

"""LHA archives, with headers of levels 0 to 3.

The reader is our own because no library for it runs in a browser.
"""

import contextlib
import re
import struct
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import islice
from pathlib import PurePosixPath
from typing import NamedTuple

from disk.archives.lha_methods import METHODS, unpack
from disk.errors import DiskError
from disk.identify import LHA_SIGNATURE
from disk.limits import Budget
from disk.model import File, Volume, blocks_for, printable_name

_SIGNATURE = re.compile(LHA_SIGNATURE, re.DOTALL)
_FOLDER_OR_LINK = "-lhd-"
_NAME, _FOLDER = 1, 2  # kinds of extended header
_DEEPEST = 8
"""How many of the folders above a file are looked for among the empty files."""
_CRC_POLYNOMIAL = 0xA001
_CRC_PERIOD = 32_767


class _Member(NamedTuple):
    path: str
    method: str
    size: int
    crc: int
    start: int
    end: int
    """Of its packed data."""


@cache
def _crc_table() -> tuple[int, ...]:
    table = list(range(256))
    for _ in range(8):
        table = [crc >> 1 ^ (_CRC_POLYNOMIAL if crc & 1 else 0) for crc in table]
    return tuple(table)


def crc16(data: bytes) -> int:
    # The polynomial repeats, so bytes one period apart count alike and can be joined first.
    folded = 0
    for end in range(len(data), 0, -_CRC_PERIOD):
        folded ^= int.from_bytes(data[max(end - _CRC_PERIOD, 0) : end])
    crc, table = 0, _crc_table()
    for byte in folded.to_bytes(min(len(data), _CRC_PERIOD)):
        crc = crc >> 8 ^ table[(crc ^ byte) & 0xFF]
    return crc


def _member(data: bytes, start: int) -> _Member | None:
    """None if its header is damaged."""
    fields = struct.unpack_from("<BB5sII5xBB", data, start)
    length, check, method, packed, size, level, name_length = fields
    names, crc_at, link = {}, start + 21, struct.Struct("<I" if level == 3 else "<H")
    base_end = start + (2 + length, 2 + length, 26, 32)[level]
    if level < 2:
        crc_at = start + 22 + name_length
        if sum(data[start + 2 : base_end]) % 256 != check or crc_at + 2 > base_end:
            return None
        names[_NAME] = data[start + 22 : crc_at].replace(b"\\", b"/")
    end = base_end
    while level and (extension := link.unpack_from(data, end - link.size)[0]):
        if extension <= link.size or end + extension > len(data):
            return None
        names[data[end]] = data[end + 1 : end + extension - link.size]
        end += extension
    if level == 1:
        packed -= end - base_end
    elif level:
        end = start + link.unpack_from(data, start + (24 if level == 3 else 0))[0]
    if packed < 0 or end < base_end:
        return None
    folders = filter(None, names.get(_FOLDER, b"").split(b"\xff"))
    path = b"/".join([*folders, names.get(_NAME, b"")]).partition(b"\0")[0]  # a comment may follow
    (crc,) = struct.unpack_from("<H", data, crc_at)
    return _Member(path.decode("latin-1"), method.decode(), size, crc, end, end + packed)


def _members(data: bytes, source: str, budget: Budget) -> Iterator[_Member]:
    """Up to the first damaged header."""
    start = 0
    with contextlib.suppress(struct.error):
        while _SIGNATURE.match(data, start) and (member := _member(data, start)):
            budget.count_files(1, source)
            yield member
            start = member.end


def read_volume(data: bytes, source: str, budget: Budget) -> Volume:
    members = list(_members(data, source, budget))
    if not members:
        raise DiskError(f"{source}: the LHA archive is damaged at its start. Download it again.")
    budget.unpacked.spend(sum(member.size for member in members), source)

    # The Amiga's archiver stores a folder as an empty file.
    folders = _folders(member.path for member in members)
    files, end = [], members[-1].end
    for member in members:
        path, size = member.path, member.size
        is_folder = not size and (path.endswith("/") or PurePosixPath(path) in folders)
        if not (is_folder or member.method == _FOLDER_OR_LINK):
            name, raw_name = printable_name(path), path.encode("latin-1")
            load = partial(_read, data, member, f'{source}: "{name}"')
            files.append(
                File(name, raw_name, "FILE", source, load, blocks_for(size), size, loose=True)
            )
    problems = []
    if end > len(data) or data[end : end + 1].strip(b"\0\x1a"):
        problems.append(
            f"{source}: the archive is cut off or damaged after byte {min(end, len(data)):,}, "
            "so files may be missing."
        )
    return Volume(source, "LHA", tuple(files), problems=tuple(problems))


def _folders(paths: Iterable[str]) -> set[PurePosixPath]:
    found: set[PurePosixPath] = set()
    for path in paths:
        found.update(islice(PurePosixPath(path).parents, _DEEPEST))
    return found


def _read(data: bytes, member: _Member, label: str) -> bytes:
    if member.method not in METHODS:
        raise DiskError(
            f"{label} is packed by the method {member.method}, which cannot be read. "
            "Unpack the archive with another program."
        )
    content = unpack(member.method, data[member.start : member.end], member.size)
    if len(content) != member.size or crc16(content) != member.crc:
        fault = "its CRC is wrong" if len(content) == member.size else "it ends too soon"
        raise DiskError(f"{label} is damaged: {fault}. Download the archive again.")
    return content

"""LHA archives. pylhasa reads the headers and unpacks; sizes and CRCs are checked here."""

import importlib
import re
from collections.abc import Iterable
from functools import cache, partial
from itertools import islice
from pathlib import PurePosixPath
from typing import Any

from disk.errors import DiskError
from disk.identify import LHA_SIGNATURE
from disk.limits import Budget
from disk.model import File, Volume, blocks_for, printable_name

_PIECE = 256 * 1024
_DEEPEST = 8
"""How many of the folders above a file are looked for among the empty files."""
_CRC_POLYNOMIAL = 0xA001
_CRC_PERIOD = 32_767
_END_OF_ARCHIVE = bytes(32)
_READABLE_METHODS = re.compile("-l(h[014-7x]|z[45s])-")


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


def _library(source: str) -> Any:
    try:
        return importlib.import_module("pylhasa")
    except ImportError:
        raise DiskError(
            f"{source}: is an LHA archive, which needs the extra `lha`. Install it with "
            "`pip install pylhasa` (under pipx, `pipx inject retrodice pylhasa`), or unpack the "
            "archive with another program."
        ) from None


def _entries(library: Any, data: bytes) -> list[Any]:
    """The members up to the first damaged header."""
    try:
        return list(library.open_bytes(data))
    except (library.PylhasaError, ValueError, OSError, RuntimeError):
        return []


def _all_entries(library: Any, data: bytes, source: str, budget: Budget) -> list[Any]:
    """A piece at a time, so that the count is checked before millions of headers are held."""
    entries, at = [], 0
    while re.match(LHA_SIGNATURE, piece := data[at : at + _PIECE], re.DOTALL):
        if not (found := _entries(library, piece)):
            break
        budget.count_files(len(found), source)
        entries += found
        at += sum(map(_stored_size, found))
    return entries


def read_volume(data: bytes, source: str, budget: Budget) -> Volume:
    library = _library(source)
    entries = _all_entries(library, data, source, budget)
    if not entries:
        raise DiskError(f"{source}: the LHA archive is damaged at its start. Download it again.")
    budget.unpacked.spend(sum(entry.size for entry in entries), source)

    # The Amiga's archiver stores a folder as an empty file.
    folders = _folders(map(_path, entries))
    files, end = [], 0
    for entry in entries:
        start, end = end, end + _stored_size(entry)
        path = _path(entry)
        is_folder = not entry.size and (path.endswith("/") or PurePosixPath(path) in folders)
        if not (is_folder or entry.is_dir or entry.is_symlink):
            name = printable_name(path)
            load = partial(_read, library, data[start:end], entry, f'{source}: "{name}"')
            raw_name = path.encode("latin-1")
            blocks = blocks_for(entry.size)
            files.append(File(name, raw_name, "FILE", source, load, blocks, entry.size, loose=True))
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


def _stored_size(entry: Any) -> int:
    return len(entry.raw_header_bytes) + int(entry.compressed_size)


def _path(entry: Any) -> str:
    """A comment may follow the name, after a NUL."""
    raw: bytes = entry.raw_path_bytes
    return raw.partition(b"\0")[0].decode("latin-1")


def _read(library: Any, member: bytes, entry: Any, label: str) -> bytes:
    """Unpacks from the member alone, as pylhasa would walk all those before it each time."""
    if not _READABLE_METHODS.fullmatch(entry.method):
        raise DiskError(
            f"{label} is packed by the method {printable_name(entry.method)}, which cannot be "
            "read. Unpack the archive with another program."
        )
    content = b""
    if entry.size and len(member) == _stored_size(entry):
        for alone in _entries(library, member + _END_OF_ARCHIVE)[:1]:
            with alone.open() as stream:
                content = stream.read(entry.size)
    if len(content) != entry.size or crc16(content) != entry.crc:
        fault = "its CRC is wrong" if len(content) == entry.size else "it ends too soon"
        raise DiskError(f"{label} is damaged: {fault}. Download the archive again.")
    return content

"""AmigaDOS floppies: the old and the fast file system, at double and high density.

Directories are read from their hash tables, so the international and directory-cache modes need
nothing more. Soft links and links to directories are left out. The boot block is used only for its
file system byte, since its checksum and root pointer are often wrong. The facts are from Laurent
Clévy's ADF format FAQ.
"""

import struct
from collections.abc import Iterator
from functools import partial

from disk.errors import DiskError
from disk.limits import Budget, Meter
from disk.model import File, Volume, printable_name, wrong_size

BLOCK_SIZE = 512
DOUBLE_DENSITY = 1760 * BLOCK_SIZE
HIGH_DENSITY = 2 * DOUBLE_DENSITY
SIZES = {
    size // 80 * cylinders: size
    for size in (DOUBLE_DENSITY, HIGH_DENSITY)
    for cylinders in range(80, 85)
}
"""The disk's size for each size of image. Some copiers save a few cylinders more than 80."""

_LONGS = struct.Struct(">128i")
# A block's fields, as indexes of its longs.
_TYPE, _USED_POINTERS, _PROTECTION, _SIZE = 0, 2, 80, 81
_LINK_TARGET, _HASH_CHAIN, _EXTENSION, _SUBTYPE = 117, 124, 126, 127
_TABLE = slice(6, 78)
_BITMAP_PAGE = 79
_NAME_AT, _LONG_NAME_AT = 432, 328
_HEADER, _DATA, _LIST = 2, 8, 16
_ROOT, _DIRECTORY, _FILE, _FILE_LINK = 1, 2, -3, -4
_OFS_DATA_AT = 24
_NOT_DELETABLE = 1
_LONGEST_PATH = 1024
_BROKEN = "is broken, so files may be missing"

Block = tuple[int, ...]


def find_root(data: bytes) -> int | None:
    """The root block's number, also in an image that is cut off after it or a little too long."""
    for size in (DOUBLE_DENSITY, HIGH_DENSITY):
        if size // 2 + BLOCK_SIZE <= len(data) <= 1.1 * size:
            root = _LONGS.unpack_from(data, size // 2)
            if (root[_TYPE], root[_SUBTYPE]) == (_HEADER, _ROOT):
                return size // 2 // BLOCK_SIZE
    return None


def read_volume(data: bytes, source: str, budget: Budget) -> Volume:
    if not (root := find_root(data)):
        root = SIZES[len(data)] // 2 // BLOCK_SIZE
        raise DiskError(
            f"{source}: not an AmigaDOS disk: block {root} is no root block. A game "
            "with its own loader has no files to list; run it in an emulator."
        )
    return _Disk(data, root, source, budget).volume()


class _Disk:
    def __init__(self, data: bytes, root: int, source: str, budget: Budget) -> None:
        self._data, self._root, self._source, self._budget = data, root, source, budget
        self._size = 2 * root * BLOCK_SIZE
        self._mode = data[3] if data.startswith(b"DOS") and data[3] < 8 else None
        self._problems: list[str] = []

    def volume(self) -> Volume:
        files = tuple(self._files())
        self._budget.count_files(len(files), self._source)
        raw_name = self._string(self._root, _NAME_AT, 30)
        size = len(self._data)
        fits = SIZES.get(size) == self._size
        return Volume(
            self._source,
            "ADF",
            files,
            name=printable_name(raw_name.decode("latin-1")),
            raw_name=raw_name,
            blocks_free=self._blocks_free(),
            problems=tuple(self._problems),
            warnings=() if fits else (wrong_size(self._source, size, self._size),),
        )

    def _block(self, number: int) -> Block | None:
        if not 2 <= number < len(self._data) // BLOCK_SIZE:
            return None
        return _LONGS.unpack_from(self._data, number * BLOCK_SIZE)

    def _string(self, number: int, at: int, longest: int) -> bytes:
        start = number * BLOCK_SIZE + at
        return self._data[start + 1 : start + 1 + min(self._data[start], longest)]

    def _name(self, number: int) -> bytes:
        if self._mode in (6, 7):
            return self._string(number, _LONG_NAME_AT, 110)
        return self._string(number, _NAME_AT, 30)

    def _blocks_free(self) -> int | None:
        page = _LONGS.unpack_from(self._data, self._root * BLOCK_SIZE)[_BITMAP_PAGE]
        if not (bitmap := self._block(page)):
            return None
        bits = sum((long & 0xFFFFFFFF) << 32 * index for index, long in enumerate(bitmap[1:]))
        return (bits & ((1 << 2 * self._root - 2) - 1)).bit_count()

    def _files(self) -> Iterator[File]:
        seen = {self._root}
        folders = [(b"", _LONGS.unpack_from(self._data, self._root * BLOCK_SIZE))]
        for prefix, folder in folders:
            for number, header in self._children(prefix, folder, seen):
                path = prefix + (name := self._name(number))
                if not name or b"/" in name or b":" in name:
                    fault = "a name that AmigaDOS cannot open" if name else "no name"
                    self._report(prefix, f"the entry at block {number} has {fault}", "is damaged")
                if len(path) > _LONGEST_PATH:
                    self._report(prefix[:40] + b"...", "its folders are nested too deeply")
                elif header[_SUBTYPE] == _DIRECTORY:
                    folders.append((path + b"/", header))
                elif header[_SUBTYPE] == _FILE:
                    yield self._file(path, header)
                elif header[_SUBTYPE] == _FILE_LINK:
                    target = self._block(header[_LINK_TARGET])
                    if target and (target[_TYPE], target[_SUBTYPE]) == (_HEADER, _FILE):
                        yield self._file(path, target)
                    else:
                        self._report(prefix, f"the link at block {number} leads to no file")

    def _children(self, path: bytes, folder: Block, seen: set[int]) -> Iterator[tuple[int, Block]]:
        faults = []
        for number in folder[_TABLE]:
            while number:
                header = self._block(number)
                if number in seen:
                    faults.append(f"a hash chain loops back to block {number}")
                    break
                if len(self._data) < (number + 1) * BLOCK_SIZE <= self._size:
                    faults.append(f"the image is cut off before block {number}")
                    break
                if not header or header[_TYPE] != _HEADER:
                    faults.append(f"block {number} should be a file or a folder and is not")
                    break
                seen.add(number)
                yield number, header
                number = header[_HASH_CHAIN]
        if faults:
            self._report(path, faults[0])

    def _report(self, folder: bytes, fault: str, state: str = _BROKEN) -> None:
        name = printable_name(folder.decode("latin-1"))
        where = f'the folder "{name}"' if folder else "the root folder"
        self._problems.append(f"{self._source}: {where} {state}: {fault}.")

    def _file(self, path: bytes, header: Block) -> File:
        name = printable_name(path.decode("latin-1"))
        size = header[_SIZE] & 0xFFFFFFFF
        return File(
            name,
            path,
            "FILE",
            self._source,
            partial(self._read, name, header, size, Meter(self._budget.read, self._source)),
            blocks=-(-size // BLOCK_SIZE),
            size=size,
            locked=bool(header[_PROTECTION] & _NOT_DELETABLE),
        )

    def _read(self, name: str, header: Block, size: int, meter: Meter) -> bytes:
        meter.charge(min(size, len(self._data)))
        try:
            if size > max(len(self._data), self._size):
                raise DiskError(f"it claims {size:,} bytes, more than the disk holds")
            return self._content(header, size)
        except DiskError as fault:
            raise DiskError(
                f'{self._source}: "{name}" cannot be read: {fault}. Try another copy of the disk.'
            ) from None

    def _content(self, header: Block, size: int) -> bytes:
        content = bytearray()
        numbers = self._data_blocks(header)
        while len(content) < size:
            number = next(numbers, None)
            if number is None:
                raise DiskError(f"its blocks end after {len(content):,} of {size:,} bytes")
            start = number * BLOCK_SIZE
            if not 2 * BLOCK_SIZE <= start < max(len(self._data), self._size):
                raise DiskError(f"block {number} is not on the disk")
            stored = self._data[start : start + BLOCK_SIZE]
            block = _LONGS.unpack(stored.ljust(BLOCK_SIZE, b"\0"))
            sound = block[_TYPE] == _DATA and sum(block) & 0xFFFFFFFF == 0
            # Where a virus or a loader has replaced the boot block, the data block itself tells.
            is_old = sound if self._mode is None else self._mode % 2 == 0
            skipped = _OFS_DATA_AT * is_old
            if len(stored) < min(skipped + size - len(content), BLOCK_SIZE):
                raise DiskError(f"the image is cut off before the end of block {number}")
            if is_old and not sound:
                raise DiskError(f"block {number} is damaged (wrong type or checksum)")
            content += stored[skipped:]
        return bytes(content[:size])

    def _data_blocks(self, header: Block) -> Iterator[int]:
        """A header lists 72 blocks, last first, and extension blocks list the rest."""
        seen = set()
        while True:
            yield from header[_TABLE][::-1][: max(header[_USED_POINTERS], 0)]
            number = header[_EXTENSION]
            if not number or header[_USED_POINTERS] <= 0:
                return
            if number in seen:
                raise DiskError(f"its list of blocks loops back to block {number}")
            seen.add(number)
            extension = self._block(number)
            if not extension or extension[_TYPE] != _LIST:
                raise DiskError(f"block {number} should go on with its list of blocks")
            header = extension

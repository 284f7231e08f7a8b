"""What is in drive 8: any volume that `disk` can open, seen as a 1541 would see it.

A D64 can be changed, in memory. Anything else is write protected.
"""

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import NoReturn

import disk
from c64.computer.drive.status import DosError
from disk import petscii, writer
from disk.errors import Dos, SectorError, WriteError

NAME_LENGTH = 16
_PAD = bytes([petscii.PAD])
_HOST_SUFFIXES = (".prg", ".seq", ".usr")
_LISTING_ADDRESS = b"\x01\x04"


def drive_name(file: disk.File) -> bytes:
    """The name that a program opens the file by."""
    if not file.loose:
        return file.raw_name.partition(_PAD)[0]
    path = PurePosixPath(file.name)
    name = path.stem if path.suffix.lower() in _HOST_SUFFIXES else path.name
    typable = "".join(char if char.isascii() and petscii.can_encode(char) else "-" for char in name)
    return petscii.encode_name(typable)[:NAME_LENGTH]


def fits(name: bytes, pattern: bytes) -> bool:
    """`?` is any character. `*` is the rest of the name, and what follows it is ignored."""
    start, star, _ = pattern.partition(_PAD)[0].partition(b"*")
    start = start[:NAME_LENGTH]
    if len(name) < len(start) or (len(name) > len(start) and not star):
        return False
    return all(wanted in (ord("?"), found) for wanted, found in zip(start, name, strict=False))


@contextlib.contextmanager
def _as_dos_errors() -> Iterator[None]:
    try:
        yield
    except SectorError as error:
        raise DosError(error.code, error.track, error.sector) from error
    except WriteError as error:
        raise DosError(error.code) from error
    except disk.DiskError as error:
        raise DosError(Dos.DATA_CHECKSUM) from error


class Medium:
    def __init__(self, volume: disk.Volume, path: str | os.PathLike[str] | None) -> None:
        self.volume = volume
        self.path = path
        self.changes = 0
        self.first_image = self.image

    @property
    def image(self) -> bytes | None:
        """The D64 as it now is, if this is one."""
        sectors = self.volume.sectors
        return sectors.image if sectors and self.volume.format == "D64" else None

    def find(self, pattern: bytes) -> list[disk.File]:
        """The files that fit exactly, or else those that fit in another case."""
        files = self.volume.files
        exact = [file for file in files if fits(drive_name(file), pattern)]
        folded = petscii.fold(pattern)
        return exact or [file for file in files if fits(petscii.fold(drive_name(file)), folded)]

    def read(self, file: disk.File) -> bytes:
        with _as_dos_errors():
            return file.read()

    def read_sector(self, track: int, sector: int) -> bytes:
        if self.volume.sectors is None:
            raise DosError(Dos.ILLEGAL_SECTOR, track, sector)
        with _as_dos_errors():
            return self.volume.sectors.read(track, sector)

    def check_writable(self) -> bytes:
        if (image := self.image) is None or not writer.is_d64(image):
            raise DosError(Dos.WRITE_PROTECT)
        return image

    def change(self, change: Callable[[bytes], bytes]) -> None:
        with _as_dos_errors():
            changed = change(self.check_writable())
            self.volume = disk.open_image(changed, self.volume.source).volumes[0]
        self.changes += 1

    def raw_directory(self) -> bytes:
        """The header and the directory's sectors, as "$" gives them on a data channel."""
        sectors = self.volume.sectors
        if sectors is None:
            raise DosError(Dos.NOT_FOUND)
        offsets = sectors.follow(sectors.layout.directory).offsets
        blocks = [sectors.data[offset + 2 : offset + 256] for offset in offsets]
        return sectors.stored(sectors.layout.header)[2:] + b"".join(blocks)

    def listing(self, patterns: list[bytes], kind: bytes) -> bytes:
        """The directory as the BASIC program that LOAD "$" gives."""
        volume = self.volume
        title = volume.raw_name[:NAME_LENGTH].ljust(NAME_LENGTH)
        lines = [(0, (b'\x12"%b" %b' % (title, volume.raw_id.ljust(5))).replace(_PAD, b" "))]
        chosen = {file for pattern in patterns for file in self.find(pattern)}
        lines += [
            (min(file.blocks, 0xFFFF), _entry(file))
            for file in volume.files
            if file in chosen and file.kind.encode().startswith(kind)
        ]
        lines.append((volume.blocks_free or 0, b"BLOCKS FREE.".ljust(25)))
        program = (b"\x01\x01%b%b\0" % (n.to_bytes(2, "little"), text) for n, text in lines)
        return _LISTING_ADDRESS + b"".join(program) + b"\0\0"


class NoDisk(Medium):
    """An empty drive, which tells `on_use` when a program wants a disk."""

    def __init__(self, on_use: Callable[[], None]) -> None:
        super().__init__(disk.Volume("no disk", "FILE", ()), None)
        self._on_use = on_use

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        self._on_use()
        raise DosError(Dos.NOT_READY)

    find = read_sector = check_writable = raw_directory = _refuse


def _entry(file: disk.File) -> bytes:
    name = drive_name(file) if file.loose else file.raw_name[:NAME_LENGTH]
    # The closing quote takes the place of the first shifted space.
    quoted = b'"' + name.ljust(NAME_LENGTH + 1, _PAD).replace(_PAD, b'"', 1).replace(_PAD, b" ")
    indent = b" " * (4 - min(len(str(file.blocks)), 3))
    marks = f"{' ' if file.closed else '*'}{file.kind:3.3}{'<' if file.locked else ' '}"
    return (indent + quoted + marks.encode()).ljust(27)

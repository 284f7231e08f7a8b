"""Choosing the program on a disk, and telling how a person would start it."""

import enum
import os
from dataclasses import dataclass

import disk
from c64.computer.drive.medium import drive_name, fits
from c64.errors import C64Error
from c64.snapshot import Snapshot, is_snapshot, read_snapshot
from disk import identify, petscii
from disk.cbm.directory import is_separator
from disk.extract import with_entries
from disk.limits import read_limited
from disk.model import printable_name

BASIC_START = 0x0801
_STARTS_PROGRAMS = (range(0x0100, 0x02A7), range(0x0300, 0x0334))  # the stack, and the vectors
_NAMES_SHOWN = 8


class Start(enum.Enum):
    RUN = enum.auto()
    RUN_AFTER_MOVING = enum.auto()
    """BASIC that was saved from another address."""
    SYS = enum.auto()
    BY_ITSELF = enum.auto()
    """It loads over the stack or a vector."""


@dataclass(frozen=True)
class Program:
    volume: disk.Volume
    file: disk.File
    address: int
    content: bytes

    @property
    def label(self) -> str:
        """What messages call it."""
        source = self.volume.source
        return source if self.volume.format == "FILE" else f'{source}: "{self.file.name}"'

    @property
    def start(self) -> Start:
        end = self.address + len(self.content)
        if any(self.address < area.stop and end > area.start for area in _STARTS_PROGRAMS):
            return Start.BY_ITSELF
        if self.address == BASIC_START or self._has_line_at(BASIC_START):
            return Start.RUN
        if self.address & 0xFF == 0x01 and self._has_line_at(self.address):
            return Start.RUN_AFTER_MOVING
        return Start.SYS

    def _has_line_at(self, address: int) -> bool:
        """Whether there is a link there that leads past the end of a line."""
        offset = address - self.address
        line_end = self.content.find(0, offset + 4)
        if offset < 0 or line_end < 0:
            return False
        link = int.from_bytes(self.content[offset : offset + 2], "little")
        sys_token = self.content[offset + 4] == 0x9E
        return link == self.address + line_end + 1 or (sys_token and link > 0xFF)


def open_source(source: str | os.PathLike[str] | bytes, name: str | None) -> Program | Snapshot:
    """What there is to run: a snapshot, or a disk's program of this name."""
    if isinstance(source, str | os.PathLike):
        data, label = read_limited(source), printable_name(os.fspath(source))
    else:
        data, label = bytes(source), "the data"
    named_so = label.lower().endswith((".vsf", ".vsf.gz")) and identify.format_of(data) in (
        None,
        "GZIP",
    )
    if not (named_so or is_snapshot(data)):
        image = disk.open_image(data, label)
        zipped = [file for file in image.files if identify.suffix(file.name) == ".vsf"]
        if not zipped or any(file.kind == "PRG" for file in image.files):
            return choose_program(image, name)
        file = next((file for file in zipped if name and file.matches(name)), zipped[0])
        return read_snapshot(file.read(), f"{label}: {file.name}")
    if name is not None:
        raise C64Error(
            f'{label}: a snapshot goes on with its own program, so leave out "{name}"; '
            "to give it a disk, use a script's `insert` or drop the disk on the window"
        )
    return read_snapshot(data, label)


def choose_program(image: disk.Image, name: str | None) -> Program:
    """The first PRG file that has this name, which may hold wildcards. Art is passed over."""
    programs = [(volume, file) for volume in image.volumes for file in _programs_on(volume)]
    programs.sort(key=lambda each: not each[1].closed)
    if not programs:
        raise C64Error(f"{image.source}: holds no program; a PRG file or a disk with one is needed")
    if name is not None:
        exact = [each for each in programs if each[1].name == name]
        named = exact or [each for each in programs if _is_called(each[1], name)]
        if not named:
            names = ", ".join(f'"{file.name}"' for _, file in programs[:_NAMES_SHOWN])
            more = " and more" if len(programs) > _NAMES_SHOWN else ""
            raise C64Error(f'{image.source}: has no program called "{name}"; it has {names}{more}')
        programs = named
    volume, file = programs[0]
    if not file.closed:
        raise C64Error(
            f'{volume.source}: "{file.name}" was never closed, so a drive will not load it. '
            "Copy it out with `retrodice disk get`, and run the copy"
        )
    data = file.read()
    program = Program(volume, file, int.from_bytes(data[:2], "little"), data[2:])
    if not program.content:
        raise C64Error(f"{program.label}: is empty, so there is nothing to run")
    if program.address + len(program.content) > 0x10000:
        raise C64Error(
            f"{program.label}: {len(program.content)} bytes loaded at ${program.address:04X} "
            "run past the end of memory, so it is not a C64 program"
        )
    return program


def _programs_on(volume: disk.Volume) -> list[disk.File]:
    return [
        file
        for file, entry in with_entries(volume)
        if file.kind == "PRG"
        and not (volume.sectors and entry and is_separator(volume.sectors, entry))
    ]


def _is_called(file: disk.File, name: str) -> bool:
    try:
        return file.matches(name) or fits(petscii.fold(drive_name(file)), petscii.encode_name(name))
    except UnicodeEncodeError:
        return False

"""What a program can ask on drive 8's command channel.

Modelled: initialise, validate (which changes nothing), scratch, rename, copy, new, reset, and
reading sectors with U1, B-R and B-P. Writing or allocating sectors is refused as on a protected
disk. The drive's memory reads as zeros.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import disk
from c64.computer.drive import status
from c64.computer.drive.medium import NAME_LENGTH, Medium
from c64.computer.drive.status import DosError, status_line
from disk import petscii, writer
from disk.errors import Dos

_RUNS_CODE = re.compile(rb"M-[WE]|B[A-Z]*-E|U[3-8C-H]|&")
_SECTOR_COMMAND = re.compile(rb"(?:U([12AB])|B[A-Z]*-([RWPAF])[A-Z]*)(.*)", re.DOTALL)


class DriveCode(Exception):
    """A command that needs the drive's own processor. The argument is its name."""


@dataclass
class Buffer:
    """Bytes that a channel gives."""

    content: bytes
    position: int = 0

    def read(self) -> tuple[int | None, bool]:
        if self.position >= len(self.content):
            return None, True
        self.position += 1
        return self.content[self.position - 1], self.position == len(self.content)


def without_drive(text: bytes) -> bytes:
    """A name without the "0:" before it. A 1541 has no drive 1."""
    prefix, colon, name = text.partition(b":")
    if colon and prefix.endswith(b"1"):
        raise DosError(Dos.NOT_READY)
    return name if colon else text


def obey(command: bytes, medium: Medium, buffers: Mapping[int, Buffer]) -> bytes:
    """Carry out a command, and return what the error channel says next."""
    if code := _RUNS_CODE.match(command):
        raise DriveCode(code[0].decode())
    if command.startswith(b"M-R"):
        return bytes((command[5] or 256) if command[5:] not in (b"", b"\r") else 1) + b"\r"
    command = command.removesuffix(b"\r")
    if sector_command := _SECTOR_COMMAND.match(command):
        user, block, rest = sector_command.groups()
        _use_sector(user or block.lower(), re.findall(rb"\d+", rest), medium, buffers)
    elif command in (b"UI", b"U9") or command[:2] in (b"UJ", b"U:"):
        return status_line(status.SWITCHED_ON)
    elif command[:1] == b"S":
        return status_line(status.FILES_SCRATCHED, _scratch(_arguments(command), medium))
    elif command[:1] in (b"R", b"C"):
        _copy(_arguments(command), medium, moving=command[:1] == b"R")
    elif command[:1] == b"N":
        name, _, disk_id = _arguments(command).partition(b",")
        disk_id = (disk_id or medium.volume.raw_id)[:2].ljust(2)
        medium.change(lambda _: writer.new(name[:NAME_LENGTH], disk_id))
    elif command[:1] not in (b"", b"I", b"V") and command[:2] not in (b"UI", b"U9", b"U0"):
        raise DosError(status.UNKNOWN_COMMAND)
    return status_line(status.OK)


def _arguments(command: bytes) -> bytes:
    if b":" not in command or not (arguments := without_drive(command)):
        raise DosError(status.NO_NAME)
    return arguments


def _scratch(patterns: bytes, medium: Medium) -> int:
    files = {
        file
        for pattern in patterns.split(b",")
        for file in medium.find(without_drive(pattern))
        if not file.locked
    }
    if files:
        medium.change(lambda image: writer.remove(image, *{file.raw_name for file in files}))
    return len(files)


def _copy(arguments: bytes, medium: Medium, moving: bool) -> None:
    name, equals, old_names = arguments.partition(b"=")
    if not (name and equals and old_names):
        raise DosError(status.NO_NAME)
    if b"*" in arguments or b"?" in arguments:
        raise DosError(status.BAD_SYNTAX)
    files: list[disk.File] = []
    for old_name in old_names.split(b",")[: 1 if moving else None]:
        if not (found := medium.find(without_drive(old_name))):
            raise DosError(Dos.NOT_FOUND)
        files.append(found[0])
    only_case_changes = moving and petscii.fold(name) == petscii.fold(files[0].raw_name)
    if medium.find(name) and (name == files[0].raw_name or not only_case_changes):
        raise DosError(Dos.EXISTS)
    content = b"".join(medium.read(file) for file in files)

    def change(image: bytes) -> bytes:
        if moving:
            image = writer.remove(image, files[0].raw_name)
        return writer.put(image, name[:NAME_LENGTH], content, files[0].kind)

    medium.change(change)


def _use_sector(
    action: bytes, digits: list[bytes], medium: Medium, buffers: Mapping[int, Buffer]
) -> None:
    """`action` is what follows U, or in small letters what follows B-."""
    if action not in b"1Arp":
        raise DosError(Dos.WRITE_PROTECT)
    numbers = [int(each) & 0xFF for each in digits]
    if len(numbers) < (2 if action == b"p" else 4):
        raise DosError(status.BAD_SYNTAX)
    if (buffer := buffers.get(numbers[0])) is None:
        raise DosError(status.NO_CHANNEL)
    if action == b"p":
        buffer.position = numbers[1]
        return
    sector = medium.read_sector(*numbers[2:4])
    if action == b"r":  # takes the first byte for a count
        buffer.content, buffer.position = sector[: (sector[0] or 255) + 1], 1
    else:
        buffer.content, buffer.position = sector, 0

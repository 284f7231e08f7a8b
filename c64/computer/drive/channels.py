"""Drive 8: a 1541's channels and file names, with no processor behind them.

The facts are from the 1541 User's Manual and "Inside Commodore DOS". Modelled: reading, writing,
replacing and appending; wildcards; the directory; the error channel; the commands in
`commands`. A file reaches the disk when it is closed.

Not modelled: relative files' records, the limit on open files, and the time that a drive takes.
"""

from dataclasses import dataclass

import disk
from c64.computer.drive import commands, status
from c64.computer.drive.commands import Buffer, without_drive
from c64.computer.drive.medium import NAME_LENGTH, Medium
from c64.computer.drive.status import DosError, status_line
from disk import petscii, writer
from disk.errors import Dos

_LOAD, _SAVE, _COMMANDS = 0, 1, 15
_KINDS = {b"S": "SEQ", b"P": "PRG", b"U": "USR", b"L": "REL"}
_LONGEST_COMMAND = 58
_BLOCK = 254


@dataclass
class _NewFile:
    name: bytes
    kind: str
    replaces: bool
    content: bytearray
    room: int


class Drive:
    def __init__(self, medium: Medium) -> None:
        self.medium = medium
        self.last_program: disk.File | None = None
        """What LOAD "*" gives, as on a 1541."""
        self.last_loaded = b""
        """The content of the latest program, from whichever disk."""
        self.memory_read: int | None = None
        """The first address that a program asked for with M-R."""
        self._channels: dict[int, Buffer | _NewFile] = {}
        self._status = Buffer(status_line(status.SWITCHED_ON))
        self._command = bytearray()

    @property
    def unclosed(self) -> list[bytes]:
        """The names of files that are being written."""
        return [each.name for each in self._channels.values() if isinstance(each, _NewFile)]

    def insert(self, medium: Medium) -> None:
        self.medium, self.last_program = medium, None
        self._channels.clear()

    def open(self, channel: int, name: bytes) -> None:
        if channel == _COMMANDS:
            self._command[:] = name
            self.obey()
            return
        self._channels.pop(channel, None)
        self._status = Buffer(status_line(status.OK))
        try:
            self._channels[channel] = self._open(channel, name.removesuffix(b"\r"))
        except DosError as error:
            self._status = Buffer(error.line)

    def close(self, channel: int) -> None:
        """Closing the command channel closes all the others."""
        for number in list(self._channels) if channel == _COMMANDS else [channel]:
            if isinstance(file := self._channels.pop(number, None), _NewFile):
                self._store(file)

    def read(self, channel: int) -> tuple[int | None, bool]:
        """The next byte if there is one, and whether it is the last."""
        if channel == _COMMANDS:
            byte, last = self._status.read()
            if last:
                self._status = Buffer(status_line(status.OK))
            return byte, last
        source = self._channels.get(channel)
        return source.read() if isinstance(source, Buffer) else (None, True)

    def read_most(self, channel: int, limit: int) -> bytes:
        """Up to `limit` bytes, and never the last."""
        source = self._channels.get(channel)
        if not isinstance(source, Buffer):
            return b""
        taken = source.content[source.position : -1][:limit]
        source.position += len(taken)
        return taken

    def write(self, channel: int, byte: int) -> None:
        file = self._channels.get(channel)
        if channel == _COMMANDS:
            if len(self._command) <= _LONGEST_COMMAND:
                self._command.append(byte)
        elif isinstance(file, _NewFile):
            file.content.append(byte)
            if len(file.content) > file.room:
                del self._channels[channel]
                self._status = Buffer(status_line(Dos.FULL))
        elif self._status.content.startswith(b"00"):
            self._status = Buffer(status_line(status.NOT_OPEN))

    def obey(self) -> None:
        """Carry out what has been sent to the command channel."""
        command = bytes(self._command)
        self._command.clear()
        if not command:
            return
        if command.startswith(b"M-R") and self.memory_read is None:
            self.memory_read = int.from_bytes(command[3:5], "little")
        buffers = {n: each for n, each in self._channels.items() if isinstance(each, Buffer)}
        try:
            if len(command) > _LONGEST_COMMAND:
                raise DosError(status.LONG_COMMAND)
            self._status = Buffer(commands.obey(command, self.medium, buffers))
        except DosError as error:
            self._status = Buffer(error.line)

    def _open(self, channel: int, text: bytes) -> Buffer | _NewFile:
        if text.startswith(b"#"):
            return Buffer(bytes(256))
        if text.startswith(b"$"):
            return Buffer(self._listing(text) if channel == _LOAD else self.medium.raw_directory())
        name, *options = without_drive(text.removeprefix(b"@")).split(b",")
        letters = [petscii.fold(option[:1]) for option in options]
        kind = next((_KINDS[letter] for letter in letters if letter in _KINDS), None)
        if not name:
            raise DosError(status.NO_NAME)
        if channel == _SAVE or (channel != _LOAD and b"W" in letters):
            kind = kind or ("PRG" if channel == _SAVE else "SEQ")
            return self._create(name[:NAME_LENGTH], kind, replaces=text.startswith(b"@"))
        if channel == _LOAD and name == b"*" and self.last_program:
            return Buffer(self.medium.read(self.last_program))

        file = self._find(name, kind or ("PRG" if channel == _LOAD else None))
        if not file.closed and b"M" not in letters:
            raise DosError(status.BEING_WRITTEN)
        content = self.medium.read(file)
        if channel == _LOAD:
            self.last_program, self.last_loaded = file, content
        if channel != _LOAD and b"A" in letters:
            self.medium.check_writable()
            return _NewFile(file.raw_name, file.kind, True, bytearray(content), self._room([file]))
        return Buffer(content)

    def _find(self, pattern: bytes, kind: str | None) -> disk.File:
        files = [file for file in self.medium.find(pattern) if file.kind != "DEL"]
        if not files:
            raise DosError(status.BEING_WRITTEN if pattern in self.unclosed else Dos.NOT_FOUND)
        # A host's file has only a guess for a kind.
        for file in files:
            if file.loose or kind in (None, file.kind):
                return file
        raise DosError(Dos.WRONG_TYPE)

    def _create(self, name: bytes, kind: str, replaces: bool) -> _NewFile:
        if any(code in writer.RESERVED_IN_NAMES for code in name):
            raise DosError(Dos.BAD_NAME)
        if kind not in writer.WRITABLE_KINDS:
            raise DosError(Dos.WRONG_TYPE)
        self.medium.check_writable()
        existing = self.medium.find(name)
        if (existing and not replaces) or name in self.unclosed:
            raise DosError(Dos.EXISTS)
        return _NewFile(name, kind, replaces, bytearray(), self._room(existing))

    def _room(self, replaced: list[disk.File]) -> int:
        blocks = (self.medium.volume.blocks_free or 0) + sum(file.blocks for file in replaced)
        return blocks * _BLOCK

    def _store(self, file: _NewFile) -> None:
        content = bytes(file.content)
        try:
            self.medium.change(
                lambda image: writer.put(image, file.name, content, file.kind, file.replaces)
            )
        except DosError as error:
            self._status = Buffer(error.line)
        self.last_program = None

    def _listing(self, text: bytes) -> bytes:
        wanted = text[1:] if b":" in text or text[1:] not in (b"0", b"1") else text[1:] + b":"
        patterns, _, kind = without_drive(wanted).partition(b"=")
        return self.medium.listing((patterns or b"*").split(b","), kind[:1])

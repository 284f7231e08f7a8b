"""The serial bus a byte at a time, as LISTEN, TALK, CIOUT, ACPTR and their kin see it."""

from c64.computer import variables
from c64.computer.drive.channels import Drive

DRIVE = 8
READ_TIMEOUT, VERIFY_FAILED, END_OF_FILE, NOT_PRESENT = 0x02, 0x10, 0x40, 0x80
DATA, CLOSE, OPEN = 0x60, 0xE0, 0xF0
RETURN = 0x0D

_LONGEST_NAME = 255


class SerialBus:
    """What goes wrong is added to the KERNAL's status byte."""

    def __init__(self, drive: Drive, ram: bytearray) -> None:
        self._drive, self._ram = drive, ram
        self._listening = self._talking = False
        self._channel = 0
        self._name: bytearray | None = None

    def listen(self, device: int) -> None:
        self.unlisten()
        self._listening = self._answers(device)

    def talk(self, device: int) -> None:
        self.unlisten()
        self._talking = self._answers(device)

    def second(self, command: int) -> None:
        """Name the channel for what follows, or open or close it."""
        if not (self._listening or self._talking):
            return
        self._channel = command & 0x0F
        if command & 0xF0 == OPEN:
            self._name = bytearray()
        elif command & 0xF0 == CLOSE:
            self._drive.close(self._channel)

    def send(self, byte: int) -> None:
        if not self._listening:
            self._ram[variables.STATUS] |= NOT_PRESENT
        elif self._name is None:
            self._drive.write(self._channel, byte)
        elif len(self._name) < _LONGEST_NAME:
            self._name.append(byte)

    def unlisten(self) -> None:
        listening, name = self._listening, self._name
        self._listening, self._name = False, None
        if listening and name is not None:
            self._drive.open(self._channel, bytes(name))
        elif listening:
            self._drive.obey()

    def untalk(self) -> None:
        self._talking = False

    def receive(self) -> int:
        byte, last = self._drive.read(self._channel) if self._talking else (None, True)
        if last:
            self._ram[variables.STATUS] |= END_OF_FILE
        if byte is None:
            self._ram[variables.STATUS] |= READ_TIMEOUT
            return RETURN
        return byte

    def receive_most(self, limit: int) -> bytes:
        """A file at one go, but for its last byte, which `receive` must give to set the status."""
        return self._drive.read_most(self._channel, limit) if self._talking else b""

    def _answers(self, device: int) -> bool:
        self._channel = 0
        if device != DRIVE:
            self._ram[variables.STATUS] |= NOT_PRESENT
        return device == DRIVE

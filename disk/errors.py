"""What can be wrong with a disk."""

from enum import IntEnum

from engine.errors import Error


class Dos(IntEnum):
    """The numbers that a Commodore drive gives its errors."""

    NO_HEADER = 20
    NO_SYNC = 21
    NO_DATA = 22
    DATA_CHECKSUM = 23
    BAD_GCR = 24
    VERIFY = 25
    WRITE_PROTECT = 26
    HEADER_CHECKSUM = 27
    LONG_DATA = 28
    ID_MISMATCH = 29
    BAD_NAME = 33
    NOT_FOUND = 62
    EXISTS = 63
    WRONG_TYPE = 64
    ILLEGAL_SECTOR = 66
    DIRECTORY = 71
    FULL = 72
    DOS_MISMATCH = 73
    NOT_READY = 74


class DiskError(Error):
    """The base of every error about a disk's content."""


class LimitError(DiskError):
    """The input is past one of the limits in `disk.limits`."""


class UnknownFormatError(DiskError):
    """Something that is no disk at all, as against a damaged one."""


class SectorError(DiskError):
    """A sector that is missing or damaged, or that a chain should not have reached."""

    partial = b""
    """When a file was being read, its data up to the fault."""

    def __init__(
        self, message: str, track: int = 0, sector: int = 0, code: Dos = Dos.ILLEGAL_SECTOR
    ) -> None:
        super().__init__(message)
        self.track, self.sector, self.code = track, sector, code


class WriteError(DiskError):
    """A change to a disk that was refused."""

    def __init__(self, message: str, code: Dos = Dos.DIRECTORY) -> None:
        super().__init__(message)
        self.code = code

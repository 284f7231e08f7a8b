"""What a 1541 says on its error channel."""

from disk.errors import Dos

OK, FILES_SCRATCHED = 0, 1
BAD_SYNTAX, UNKNOWN_COMMAND, LONG_COMMAND, NO_NAME = 30, 31, 32, 34
BEING_WRITTEN, NOT_OPEN, NO_CHANNEL = 60, 61, 70
SWITCHED_ON = Dos.DOS_MISMATCH

_WORDS = {
    OK: " OK",
    FILES_SCRATCHED: " FILES SCRATCHED",
    **dict.fromkeys((20, 21, 22, 23, 24, 27, 28), "READ ERROR"),
    Dos.VERIFY: "WRITE ERROR",
    Dos.WRITE_PROTECT: "WRITE PROTECT ON",
    Dos.ID_MISMATCH: "DISK ID MISMATCH",
    **dict.fromkeys(range(BAD_SYNTAX, NO_NAME + 1), "SYNTAX ERROR"),
    BEING_WRITTEN: "WRITE FILE OPEN",
    NOT_OPEN: "FILE NOT OPEN",
    Dos.NOT_FOUND: "FILE NOT FOUND",
    Dos.EXISTS: "FILE EXISTS",
    Dos.WRONG_TYPE: "FILE TYPE MISMATCH",
    Dos.ILLEGAL_SECTOR: "ILLEGAL TRACK OR SECTOR",
    NO_CHANNEL: "NO CHANNEL",
    Dos.DIRECTORY: "DIR ERROR",
    Dos.FULL: "DISK FULL",
    SWITCHED_ON: "CBM DOS V2.6 1541",
    Dos.NOT_READY: "DRIVE NOT READY",
}


class DosError(Exception):
    """Ends what the drive was doing. The program finds it on the error channel."""

    def __init__(self, code: int, track: int = 0, sector: int = 0) -> None:
        super().__init__(code)
        self.line = status_line(code, track, sector)


def status_line(code: int, track: int = 0, sector: int = 0) -> bytes:
    return f"{code:02},{_WORDS[code]},{track:02},{sector:02}\r".encode()

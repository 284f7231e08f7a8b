"""How much input is taken, so that a damaged or hostile file cannot use up the machine."""

import os

from disk.errors import DiskError, LimitError

MAX_BYTES = 64 * 1024 * 1024
MAX_LAYERS = 2
MAX_FILES = 100_000
MAX_SIDE = 8192
MAX_QUESTIONS = 100_000

CHUNK = 1024 * 1024
_PIPE_STEP = 65_536
_MEGABYTES = f"{MAX_BYTES // CHUNK} MB"


def check_size(size: int, source: str) -> None:
    if size > MAX_BYTES:
        raise LimitError(f"{source}: larger than the limit of {_MEGABYTES} for one input file.")


def read_limited(path: str | os.PathLike[str]) -> bytes:
    """The bytes of a file, a pipe or a device, unless there are more than the limit."""
    file = os.fspath(path)
    try:
        if os.path.isdir(file):  # noqa: PTH112 - pathlib would add a tenth to listing a disk
            raise DiskError(f"{file}: is a folder, not a file. Name a file inside it.")
        with open(file, "rb", buffering=0) as stream:  # noqa: PTH123
            stated = os.fstat(stream.fileno()).st_size
            check_size(stated, file)
            chunks, size = [], 0
            while chunk := stream.read(max(stated - size, _PIPE_STEP)):
                chunks.append(chunk)
                size += len(chunk)
                check_size(size, file)
    except FileNotFoundError as error:
        raise DiskError(f"{file}: no such file. Check the name and the folder.") from error
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise DiskError(f"{file}: cannot be read: {reason.lower()}.") from error
    return b"".join(chunks)


class Allowance:
    """The bytes that one input may still grow to."""

    def __init__(self) -> None:
        self.left = MAX_BYTES

    def spend(self, size: int, source: str) -> None:
        self.left -= size
        if self.left < 0:
            raise LimitError(
                f"{source}: unpacks to more than the limit of {_MEGABYTES}. "
                "Take out the part that you need and open that."
            )


class Budget:
    """What is left of the limits while one input is opened and read."""

    def __init__(self) -> None:
        self.unpacked = Allowance()
        # Directory entries can share their data, so a small disk can list gigabytes.
        self.read = Allowance()
        self._files = 0

    def count_files(self, count: int, source: str) -> None:
        self._files += count
        if self._files > MAX_FILES:
            raise LimitError(
                f"{source}: holds more than the limit of {MAX_FILES:,} files. "
                "Take out the part that you need and open that."
            )


class Meter:
    """Charges an allowance for one file, once however often the file is read."""

    __slots__ = ("_allowance", "_paid", "_source")

    def __init__(self, allowance: Allowance, source: str) -> None:
        self._allowance, self._source, self._paid = allowance, source, False

    def charge(self, size: int) -> None:
        if not self._paid:
            self._allowance.spend(size, self._source)
            self._paid = True

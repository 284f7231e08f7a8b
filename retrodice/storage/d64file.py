"""Changing a D64 image on the host, all or nothing."""

import contextlib
import os
import stat
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from disk import identify, open_image
from disk.errors import Dos, WriteError
from disk.limits import read_limited
from retrodice.files import write_file


def check_writable(path: Path) -> None:
    """A file is replaced by renaming, which by itself would not heed its permissions."""
    may_write = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
    if not path.stat().st_mode & may_write or not os.access(path, os.W_OK):
        raise WriteError(
            f"{path}: the file is read-only. Make it writable, or change a copy.", Dos.WRITE_PROTECT
        )


def change_d64(path: str | os.PathLike[str], change: Callable[[bytes], bytes]) -> bytes:
    """Replace the image with what `change` makes of it, and return that."""
    file = Path(path)
    with _taking_turns(file):
        before = read_limited(file)
        if (format := identify.format_of(before)) != "D64":
            raise WriteError(f"{file}: {_why_not(before, format, file)}", Dos.WRITE_PROTECT)
        check_writable(file)
        try:
            after = change(before)
        except WriteError as error:
            raise WriteError(f"{file}: {error} The image is unchanged.", error.code) from None
        write_file(file, after)
    return after


def _why_not(data: bytes, format: str | None, file: Path) -> str:
    if format in ("GZIP", "ZIP"):
        return f"is packed with {format.lower()}. Only a plain D64 can be changed; unpack it first."
    open_image(data, str(file))  # Its own message is better for what is no disk at all.
    what = f"is in the {format} format" if format else "is not a disk image"
    return f"{what}, and only a D64 can be changed. Make one with `retrodice disk new`."


@contextlib.contextmanager
def _taking_turns(file: Path) -> Iterator[None]:
    """Keep two commands, as in a parallel build, from each losing the other's change.

    The lock is on the folder, since the file itself is replaced. Windows has no such lock.
    """
    with contextlib.ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            with contextlib.suppress(OSError):
                folder = os.open(Path(os.path.realpath(file)).parent, os.O_RDONLY)
                stack.callback(os.close, folder)
                fcntl.flock(folder, fcntl.LOCK_EX)
        yield

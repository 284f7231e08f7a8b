"""Changing a D64 image on the host, all or nothing."""

from collections.abc import Callable
from pathlib import Path

from disk import identify, open_image
from disk.errors import Dos, WriteError
from disk.limits import read_limited
from retrodice.files import DISK, FileName, check_output, locked, write_output


def change_d64(
    path: FileName, change: Callable[[bytes], bytes], blank: bytes | None = None
) -> bytes:
    """Replace the image with what `change` makes of it, and return that.

    An image that is missing or empty starts as `blank`, if that is given.
    """
    file = Path(path)
    with locked(file):
        is_new = not file.exists() or (file.is_file() and not file.stat().st_size)
        before = blank if blank and is_new else read_limited(file)
        if (format := identify.format_of(before)) != "D64":
            raise WriteError(f"{file}: {_why_not(before, format, file)}", Dos.WRITE_PROTECT)
        check_output(file, DISK, replace=True)
        try:
            after = change(before)
        except WriteError as error:
            outcome = "" if is_new else " The image is unchanged."
            raise WriteError(f"{file}: {error}{outcome}", error.code) from None
        write_output(file, after, DISK, replace=True)
    return after


def _why_not(data: bytes, format: str | None, file: Path) -> str:
    if format in ("GZIP", "ZIP"):
        return f"is packed with {format.lower()}. Only a plain D64 can be changed; unpack it first."
    open_image(data, str(file))  # Its own message is better for what is no disk at all.
    what = f"is in the {format} format" if format else "is not a disk image"
    return f"{what}, and only a D64 can be changed. Make one with `retrodice disk new`."

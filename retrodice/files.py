"""Reading text however it was saved, and writing files so that a crash never leaves half of one."""

import codecs
import contextlib
import itertools
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO


def read_text(path: Path) -> str:
    """UTF-8, UTF-16 or Windows-1252 text, with plain newlines."""
    from disk.limits import read_limited

    content = read_limited(path)
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", errors="replace")
    else:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = content.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextlib.contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A stream whose content replaces `path` if the block ends well.

    An existing file keeps its permissions, and a link keeps pointing at it.
    """
    if Path(path).exists() and not Path(path).is_file():
        # A device or a pipe cannot be renamed over; a folder fails here with the right error.
        with Path(path).open("wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        if error.errno and error.filename in (None, str(draft)):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from error
        raise
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write_file(path: str | os.PathLike[str], content: bytes | str) -> None:
    """Write all of `content`, text as UTF-8, or leave `path` as it was."""
    with replacing(path) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)


def claim_unused(path: Path) -> Path:
    """Create an empty file named `path`, or `stem-2.ext` and so on if that is taken."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    candidate = path
    while True:
        try:
            candidate.touch(exist_ok=False)
        except FileExistsError:
            candidate = next(numbered)
        else:
            return candidate

"""Replacing a file whole or not at all, whatever it held.

This is for retrodice's own storage. A file that the user named goes through `retrodice.files`.
"""

import contextlib
import errno
import os
import re
import stat
import time
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

FileName = str | os.PathLike[str]

_DRAFT = re.compile(r"\.(?P<name>.+)\.(?:retrodice-(?P<process>\d{1,9})-)?[0-9a-f]{8}\.tmp")
_ABANDONED_AFTER = 3600
_CROWD = 200
_swept_crowds: set[Path] = set()


def check_writable(path: FileName) -> None:
    """Renaming over a file would not heed its permissions, and root would not either."""
    file, may_write = Path(path), stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
    if file.exists() and not (file.stat().st_mode & may_write and os.access(file, os.W_OK)):
        raise PermissionError(errno.EACCES, "The file is read-only", os.fspath(path))


def write_file(path: FileName, content: bytes | str) -> None:
    """Write all of `content`, text as UTF-8, or leave `path` as it was."""
    with replacing(path) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)


@contextlib.contextmanager
def replacing(path: FileName) -> Iterator[BinaryIO]:
    """A stream whose content replaces `path` if the block ends well.

    An existing file keeps its permissions, and a link keeps pointing at it.
    """
    try:
        is_special = not stat.S_ISREG(Path(path).stat().st_mode)
    except FileNotFoundError:
        is_special = False
    if is_special:
        # A device or a pipe cannot be renamed over; a folder fails here with the right error.
        with Path(path).open("wb") as stream:
            yield stream
        return
    check_writable(path)
    target = Path(os.path.realpath(path))
    name = target.name[:40]
    draft = target.with_name(f".{name}.retrodice-{os.getpid()}-{os.urandom(4).hex()}.tmp")
    try:
        _sweep_drafts(target.parent, name)
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    except BaseException as error:
        _remove(draft)
        if isinstance(error, OSError) and error.errno and error.filename in (None, str(draft)):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from error
        raise


def _remove(draft: Path) -> None:
    with contextlib.suppress(OSError):
        if os.name == "nt":
            draft.chmod(stat.S_IWRITE)
        draft.unlink()


def _sweep_drafts(folder: Path, name: str) -> None:
    """Remove what killed programs left. A crowded folder is read once, not at every write."""
    if folder in _swept_crowds:
        return
    with contextlib.suppress(OSError):
        entries = os.listdir(folder)  # noqa: PTH208
        if len(entries) > _CROWD:
            _swept_crowds.add(folder)
        for draft in filter(None, map(_DRAFT.fullmatch, entries)):
            path, same_name = folder / draft[0], draft["name"] == name
            ended = _has_ended(int(draft["process"])) if draft["process"] else None
            old = time.time() - path.lstat().st_mtime > _ABANDONED_AFTER
            ours = same_name or draft["process"]
            # Another name's writer may be at work on another machine that shares the folder.
            if (same_name and ended) or (ours and old and ended is not False):
                _remove(path)


def _has_ended(process: int) -> bool | None:
    """None on Windows, which cannot be asked so, but keeps an open draft from being removed."""
    if os.name == "nt":
        return None
    try:
        os.kill(process, 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False

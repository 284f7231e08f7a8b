"""Writing files so that nothing is lost: not to a crash, a slip of the hand or a second writer."""

import contextlib
import errno
import itertools
import os
import re
import shutil
import stat
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from engine.errors import InputError

FileName = str | os.PathLike[str]

_HEAD = 65536
_DRAFT = re.compile(r"\.(?P<name>.+)\.(?:retrodice-(?P<process>\d{1,9})-)?[0-9a-f]{8}\.tmp")
_ABANDONED_AFTER = 3600
_CROWD = 200
_swept_crowds: set[Path] = set()


class Kind(NamedTuple):
    """A kind of output, known by a pattern that the start of such a file matches."""

    name: str
    pattern: bytes
    is_text: bool = False

    def fits(self, head: bytes) -> bool:
        if self.is_text:
            from disk.text import decode  # slow to load, and seldom needed

            head = decode(head).encode()
        return bool(re.match(self.pattern, head, re.DOTALL))


_STEP = (
    rb"(?:game|seed|option|file|press|down|up|type|move|click|insert|wait|until|screenshot|dump"
    rb"|expect|patience|act|seating|begin|unplug)[ \t]"
)
PNG = Kind("a PNG picture", rb"\x89PNG\r\n")
GIF = Kind("a GIF", rb"GIF8[79]a")
WEBP = Kind("a WebP", rb"RIFF....WEBP")
WAV = Kind("a WAV sound", rb"RIFF....WAVE")
ILBM = Kind("an IFF picture", rb"FORM....ILBM")
SVX = Kind("an 8SVX sound", rb"FORM....8SVX")
DUMP = Kind("a screen dump", rb"(?:[^\0\n]*\n){1,30}retrodice (?:c64|amiga) dump \d", is_text=True)
SAVED_GAME = Kind("a saved game", rb'\s*\{(?=.*"game"\s*:)(?=.*"moves"\s*:)', is_text=True)
# A recording has a header. A script written by hand has only steps and comments.
SCRIPT = Kind(
    "a script",
    rb"(?:\s*#[^\n]*\n)*+\s*(?:(?i:retrodice script) \d|%b(?:[^\n]*+\s*+(?:#|%b))*+[^\n]*+\s*+\Z)"
    % (_STEP, _STEP),
    is_text=True,
)


def check_output(path: FileName, kind: Kind | None, replace: bool = False) -> None:
    """Refuse an output that cannot be written, or that would replace a file of another kind.

    With no `kind`, any file that has content is of another kind. Nothing is changed.
    """
    file = Path(path)
    try:
        found = file.stat()
    except FileNotFoundError:
        found = None
    if found and stat.S_ISDIR(found.st_mode):
        raise _refusal(errno.EISDIR, path)
    if found and not stat.S_ISREG(found.st_mode):
        return  # a device or a pipe holds nothing to lose
    folder = Path(os.path.realpath(file)).parent
    if not folder.is_dir():
        raise _refusal(errno.ENOENT, path)
    if not os.access(folder, os.W_OK):
        raise _refusal(errno.EACCES, path)
    if found and os.name == "nt" and not os.access(file, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only", os.fspath(path))
    if replace or not found or not found.st_size:
        return
    with file.open("rb") as stream:
        if kind and kind.fits(stream.read(_HEAD)):
            return
    what = f" and is not {kind.name}" if kind else ""
    raise InputError(
        f"{file}: it exists already{what}. Give another name, or --replace to write over it."
    )


def write_output(
    path: FileName, content: bytes | str, kind: Kind | None, replace: bool = False
) -> None:
    check_output(path, kind, replace)
    write_file(path, content)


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
            shutil.copymode(target, draft)
        draft.replace(target)
    except BaseException as error:
        _remove(draft)
        if isinstance(error, OSError) and error.errno and error.filename in (None, str(draft)):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from error
        raise


@contextlib.contextmanager
def locked(path: FileName) -> Iterator[None]:
    """Take turns with other programs at `path`, which need not exist yet. Do not nest it."""
    target = Path(os.path.realpath(path))
    lock_file = target.with_name(f".{target.name[:40]}.lock")
    with contextlib.ExitStack() as stack:
        # Where no lock can be made nothing can be written, and the write says why.
        if target.parent.is_dir() and sys.platform != "emscripten":
            from filelock import FileLock

            with contextlib.suppress(OSError):
                stack.enter_context(FileLock(lock_file, poll_interval=0.01))
                if os.name != "nt":  # there the library removes it
                    stack.callback(lock_file.unlink, missing_ok=True)
        yield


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


def read_text(path: Path) -> str:
    """A user's text file however it was saved, with plain newlines."""
    from disk.limits import read_limited
    from disk.text import decode

    return decode(read_limited(path))


def _refusal(code: int, path: FileName) -> OSError:
    return OSError(code, os.strerror(code), os.fspath(path))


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

"""The user's files, and the one guard that every output passes.

Without `replace`, an output takes the place only of an empty file, or of an earlier picture,
sound, film, dump, recording or report of its own sort. A read-only file is never replaced.
"""

import contextlib
import errno
import io
import itertools
import os
import re
import stat
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from engine.errors import Error, InputError
from retrodice.atomic import FileName as FileName
from retrodice.atomic import check_writable, replacing

STANDARD_OUTPUT = Path("-")
_HEAD = 65536


class Sort(NamedTuple):
    """A sort of output. It may replace a file whose start matches `pattern`, if it has one."""

    name: str
    pattern: bytes | None = None
    is_text: bool = False

    def fits(self, path: Path) -> bool:
        if self.pattern is None:
            return False
        if self.is_text:
            try:
                content = read_text(path).encode()
            except Error:  # too large to be ours
                return False
        else:
            with path.open("rb") as stream:
                content = stream.read(_HEAD)
        return bool(re.match(self.pattern, content, re.DOTALL))


PNG = Sort("a PNG picture", rb"\x89PNG\r\n")
GIF = Sort("a GIF", rb"GIF8[79]a")
WEBP = Sort("a WebP", rb"RIFF....WEBP")
WAV = Sort("a WAV sound", rb"RIFF....WAVE")
ILBM = Sort("an IFF picture", rb"FORM....ILBM")
SVX = Sort("an 8SVX sound", rb"FORM....8SVX")
DUMP = Sort("a screen dump", rb"(?:[^\0\n]*\n){1,30}retrodice (?:c64|amiga) dump \d", is_text=True)
# Only as the recorder writes it. With a comment or any other step, it is someone's work.
RECORDING = Sort(
    "a recording",
    rb"retrodice script \d+\ngame \S+\nseed \S+\n(?:file \S+ [0-9a-f]{64} [^\n]+\n)++"
    rb"(?:option [^\n]+\n)*+\n(?:insert [^\n]+\n|"
    rb"(?:down|up|move|wait|act|seating|begin|unplug) \S+(?: [^\s#]\S*)*+\n)*+\Z",
    is_text=True,
)
# Someone made these, so they always need `replace`.
DISK = Sort("a disk")
DATA = Sort("a binary file")
TEXT = Sort("text", is_text=True)


class OccupiedError(InputError):
    """An output would replace a file that it may not."""

    def __init__(self, fact: str, advice: str) -> None:
        super().__init__(fact, advice)
        self.fact = fact

    def __str__(self) -> str:
        return " ".join(self.args)


@contextlib.contextmanager
def advising(advice: str) -> Iterator[None]:
    """For callers that have no `--replace`: the way out that a refusal is to name."""
    try:
        yield
    except OccupiedError as error:
        raise OccupiedError(error.fact, advice) from None


def check_output(path: FileName, sort: Sort, replace: bool = False) -> None:
    """Refuse now what `open_output` would refuse after the work is done. Nothing is changed."""
    file = Path(path)
    if file == STANDARD_OUTPUT:
        if sort.is_text:
            return
        raise _not_text(sort.name)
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
    check_writable(path)
    if found and found.st_size and not replace and not sort.fits(file):
        what = f" and is not {sort.name}" if sort.pattern else ""
        raise OccupiedError(
            f"{file}: it exists already{what}.", "Give another name, or --replace to write over it."
        )


@contextlib.contextmanager
def open_output(path: FileName, sort: Sort, replace: bool = False) -> Iterator[BinaryIO]:
    """A stream whose content becomes `path` if the block ends well. `-` is standard output."""
    check_output(path, sort, replace)
    if Path(path) == STANDARD_OUTPUT:
        import click

        yield (text := io.BytesIO())
        # A stream that is no console or file, such as a notebook's, takes no bytes.
        content = text.getvalue()
        click.echo(content if hasattr(sys.stdout, "buffer") else content.decode(), nl=False)
        return
    with replacing(path) as stream:
        yield stream
        check_output(path, sort, replace)  # a film takes long, and a file may have come meanwhile


def write_output(path: FileName, content: bytes | str, sort: Sort, replace: bool = False) -> None:
    """Write all of `content`, text as UTF-8, or leave `path` as it was."""
    with open_output(path, sort, replace) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)


def write_new(path: Path, content: bytes) -> Path:
    """Write to `path`, or to `stem-2.ext` and so on if that is taken. Gives the name used."""
    claimed = claim_unused(path.absolute())
    try:
        write_output(claimed, content, DATA)
    except OSError:
        claimed.unlink()
        raise
    return path.with_name(claimed.name)


def check_folder(folder: Path) -> None:
    """Refuse a name that cannot be a folder of outputs."""
    if folder == STANDARD_OUTPUT:
        raise _not_text("a folder")
    for each in (folder, *folder.parents):
        if each.exists() and not each.is_dir():
            raise InputError(f"{each}: is a file. Name a folder to write into.")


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
    if path == STANDARD_OUTPUT:
        return path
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


def _not_text(what: str) -> InputError:
    return InputError(f"- is standard output, which takes only text. Give {what} a name.")

"""Converting many files into a folder. One that fails does not stop the rest."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from engine.errors import InputError
from retrodice.convert.conversions import Options, Result, convert, usual_suffix
from retrodice.convert.source import open_source
from retrodice.errors import REPORTED
from retrodice.files import check_folder


def convert_all(
    paths: Sequence[Path],
    folder: Path,
    suffix: str | None,
    options: Options,
    member: str | None,
    overwrite: bool,
) -> Iterator[tuple[Path, Path | None, Result | Exception]]:
    """Each input with its output and how it went. An output has its input's name and `suffix`."""
    check_folder(folder)
    taken = {_identity(path): "that is an input" for path in paths}
    for path in dict.fromkeys(paths):
        target = None
        try:
            source = open_source(path, member)
            stem = Path(path.name.removesuffix(".gz")).stem
            target = folder / f"{stem}{suffix or usual_suffix(source)}"
            if reason := taken.get(_identity(target)):
                raise InputError(f"{path}: would become {target}, but {reason}; convert it alone")
            folder.mkdir(parents=True, exist_ok=True)
            result = convert(source, target, options, overwrite)
            taken[_identity(target)] = f"{path} did"
            yield path, target, result
        except REPORTED as error:
            yield path, target, error


def _identity(path: Path) -> object:
    """The same for two names of one file, as where a file system ignores case."""
    try:
        found = path.stat()
    except OSError:
        return os.path.realpath(path)
    return found.st_dev, found.st_ino

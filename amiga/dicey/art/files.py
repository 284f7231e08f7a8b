"""The files of a folder, disk or archive, found by name in any case and any subfolder."""

import contextlib
import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import disk
from amiga.errors import AmigaError
from disk.limits import read_limited

MOST_ENTRIES = 20_000
_AMIGA_CONTAINERS = ("ADF", "LHA", "ZIP")
_ADDED_ENDINGS = ("", ".iff", ".ilbm", ".lbm", ".8svx")
_USUAL_FOLDERS = ("pictures", "sounds")


class ArtFile(NamedTuple):
    label: str
    """What a message calls it."""
    read: Callable[[], bytes]


class ArtFiles:
    def __init__(self, source: Path) -> None:
        self.problems: tuple[str, ...] = ()
        """What kept parts of a disk or archive from being listed."""
        if source.is_dir():
            listed = _in_folder(source)
        elif _is_iff(source):
            raise AmigaError(f"{source} is one picture or sound: name the folder that holds it")
        else:
            image = disk.open_image(source)
            listed, self.problems = _in_image(image, source), image.warnings + image.problems
        self._files = {_folded(path): file for path, file in listed}

    def find(self, name: str) -> ArtFile | None:
        """Of several, the one in Pictures or Sounds, or else the one nearest the top."""
        for ending in _ADDED_ENDINGS:
            wanted = _folded(name + ending)
            if paths := [path for path in self._files if path[-len(wanted) :] == wanted]:
                return self._files[min(paths, key=_preference)]
        return None

    def namesakes(self, name: str) -> list[str]:
        """Files that were probably meant for `name` but have another ending, such as PNG's."""
        stem = _folded(name)[-1].partition(".")[0]
        return [
            re.split(r"[/\\]|: ", file.label)[-1]
            for path, file in self._files.items()
            if path[-1].partition(".")[0] == stem and not path[-1].endswith(".info")
        ]


def _is_iff(path: Path) -> bool:
    with contextlib.suppress(OSError):  # opening it as a disk will say what is wrong
        if path.is_file():
            with path.open("rb") as file:
                return file.read(4) == b"FORM"
    return False


def _folded(path: str) -> tuple[str, ...]:
    plain = unicodedata.normalize("NFC", path).casefold().rpartition(":")[2]
    return tuple(plain.replace("\\", "/").split("/"))


def _preference(path: tuple[str, ...]) -> tuple[bool, int, tuple[str, ...]]:
    return len(path) < 2 or path[-2] not in _USUAL_FOLDERS, len(path), path


def _in_folder(folder: Path) -> Iterator[tuple[str, ArtFile]]:
    visited, entries = set(), 0
    next(folder.iterdir(), None)  # a folder that may not be read is an error, not an empty one
    for parent, folders, names in os.walk(folder, followlinks=True):
        visited.add(os.path.realpath(parent))
        entries += len(folders) + len(names)
        if entries > MOST_ENTRIES:
            raise AmigaError(
                f"{folder} holds more than {MOST_ENTRIES:,} files: name the Arts folder itself"
            )
        folders[:] = [
            name
            for name in sorted(folders)
            if not name.startswith(".") and os.path.realpath(Path(parent, name)) not in visited
        ]
        for path in (Path(parent, name) for name in sorted(names)):
            if path.is_file():
                inner = path.relative_to(folder).as_posix()
                yield inner, ArtFile(str(path), partial(read_limited, path))


def _in_image(image: disk.Image, path: Path) -> Iterator[tuple[str, ArtFile]]:
    if image.format not in _AMIGA_CONTAINERS:
        found = "a single file" if image.format == "FILE" else f"a Commodore {image.format} image"
        raise AmigaError(f"{path} is {found}: Arts come in a folder, an ADF or an LHA archive")
    for file in image.files:
        yield file.name, ArtFile(f"{path}: {file.name}", file.read)

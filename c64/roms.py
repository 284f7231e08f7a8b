"""The three ROMs of a C64: ours, or a user's own from a folder."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from c64.errors import C64Error


class Roms(NamedTuple):
    kernal: bytes
    basic: bytes
    chargen: bytes


_SIZES = {"kernal": 8192, "basic": 8192, "chargen": 4096}

# Where a folder holds several of a kind, as VICE's does, these are the usual C64's.
_USUAL = {
    "kernal": ("901227-03", "generic"),
    "basic": ("901226-01", "generic"),
    "chargen": ("901225-01", "openroms"),
}
_WORDS = {"kernal": "kernal|kernel", "basic": "basic", "chargen": "chargen|characters"}


def load_roms(folder: str | os.PathLike[str]) -> Roms:
    return Roms(*(_load(Path(folder), kind) for kind in Roms._fields))


def load_chargen(folder: str | os.PathLike[str]) -> bytes:
    return _load(Path(folder), "chargen")


def _load(folder: Path, kind: str) -> bytes:
    try:
        path = _find(folder, kind)
        size = path.stat().st_size
        if size != _SIZES[kind]:
            raise C64Error(
                f"{path}: a C64's {kind} ROM has {_SIZES[kind]} bytes and this has {size}; "
                "use a plain copy of the chip, with no header"
            )
        return path.read_bytes()
    except OSError as error:
        raise C64Error(f"{error.filename or folder}: cannot be read ({error.strerror})") from error


def _find(folder: Path, kind: str) -> Path:
    if not folder.is_dir():
        problem = "is not a folder" if folder.exists() else "no such folder"
        raise C64Error(f"{folder}: {problem}; give --roms the folder that holds the {kind} ROM")
    name = re.compile(rf"({_WORDS[kind]})([-_.].*)?", re.IGNORECASE)
    # VICE and Open ROMs both keep these ROMs in a folder called C64.
    for place in (folder, folder / "C64"):
        found = [path for path in place.glob("*") if name.fullmatch(path.name) and path.is_file()]
        if found:
            return min(found, key=lambda path: _rank(path, kind))
    raise C64Error(
        f"{folder}: holds no {kind} ROM; expected a file named {kind}, "
        f"{kind}-{_USUAL[kind][0]}.bin or {kind}_{_USUAL[kind][1]}.rom"
    )


def _rank(path: Path, kind: str) -> tuple[bool, bool, bool, int, str]:
    name = path.name.lower()
    plain = name in (kind, f"{kind}.bin", f"{kind}.rom")
    usual = any(mark in name for mark in _USUAL[kind])
    return not plain, not usual, path.stat().st_size != _SIZES[kind], len(name), name

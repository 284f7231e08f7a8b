"""The three ROMs of a C64: ours, or a user's own from a folder."""

import contextlib
import os
import re
import shutil
from collections.abc import Iterator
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

_VICE = Path("vice")
# Where VICE's installers and packages put its data, under the root, the home folder or Windows's
# folder of programs.
_VICE_FOLDERS = (
    ".local/share/vice",
    ".config/vice",
    ".vice",
    "usr/local/share/vice",
    "usr/local/lib/vice",
    "usr/share/vice",
    "usr/lib*/vice",
    "opt/*/share/vice",
    "var/lib/flatpak/app/net.sf.VICE/current/active/files/share/vice",
    ".local/share/flatpak/app/net.sf.VICE/current/active/files/share/vice",
    "Applications/*[Vv][Ii][Cc][Ee]*/VICE.app/Contents/Resources/share/vice",
    "Applications/VICE.app/Contents/Resources/share/vice",
    "AppData/Roaming/vice",
    "*VICE*",
    "Downloads/*VICE*",
)


def load_roms(folder: str | os.PathLike[str]) -> Roms:
    found = rom_folder(folder)
    return Roms(*(_load(found, kind) for kind in Roms._fields))


def load_chargen(folder: str | os.PathLike[str]) -> bytes:
    return _load(rom_folder(folder), "chargen")


def rom_folder(folder: str | os.PathLike[str]) -> Path:
    """`folder`, unless it is the word "vice" and no folder of that name has ROMs."""
    if Path(folder) != _VICE or _files(_VICE, "chargen"):
        return Path(folder)
    for place in _vice_folders():
        if all(_files(place / "C64", kind) for kind in Roms._fields):
            return place / "C64"
    raise C64Error(
        "--roms vice: none of VICE's usual folders holds a C64's kernal, basic and chargen, and "
        "some packages of VICE come without them; give --roms the folder that does"
    )


def _vice_folders() -> Iterator[Path]:
    if data_home := os.environ.get("XDG_DATA_HOME"):
        yield Path(data_home, "vice")
    home = Path.home()
    for root in filter(None, (str(home), os.environ.get("PROGRAMFILES"), home.anchor)):
        for pattern in _VICE_FOLDERS:
            yield from sorted(Path(root).glob(pattern), reverse=True)
    for program in filter(None, map(shutil.which, ("x64sc", "x64"))):
        programs = Path(program).resolve().parent
        yield from (programs, programs.parent, programs.parent / "share" / "vice")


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
    if found := _files(folder, kind):
        return min(found, key=lambda path: _rank(path, kind))
    raise C64Error(
        f"{folder}: holds no {kind} ROM; expected a file named {kind}, "
        f"{kind}-{_USUAL[kind][0]}.bin or {kind}_{_USUAL[kind][1]}.rom"
    )


def _files(folder: Path, kind: str) -> list[Path]:
    name = re.compile(rf"({_WORDS[kind]})([-_.].*)?", re.IGNORECASE)
    # VICE and Open ROMs both keep these ROMs in a folder called C64.
    for place in (folder, folder / "C64"):
        with contextlib.suppress(OSError):
            found = [path for path in place.glob("*") if name.fullmatch(path.name)]
            if found := [path for path in found if path.is_file()]:
                return found
    return []


def _rank(path: Path, kind: str) -> tuple[bool, bool, bool, int, str]:
    name = path.name.lower()
    plain = name in (kind, f"{kind}.bin", f"{kind}.rom")
    usual = any(mark in name for mark in _USUAL[kind])
    return not plain, not usual, path.stat().st_size != _SIZES[kind], len(name), name

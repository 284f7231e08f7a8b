"""Finding the file to convert, loose or inside a disk image, and telling what it is."""

import enum
from pathlib import Path
from typing import NamedTuple

import disk
from amiga.dump import is_dump as is_amiga_dump
from amiga.formats import iff
from amiga.formats.ilbm import is_deep
from c64 import koala
from c64.dump import is_dump
from c64.snapshot import is_snapshot
from disk import identify
from disk.extract import matching
from disk.limits import read_limited
from engine.errors import InputError
from engine.wording import first_few

PICTURE_SUFFIXES = (".iff", ".ilbm", ".lbm", ".br", ".bbm", ".pic", ".ham")
SOUND_SUFFIXES = (".8svx", ".svx", ".iff")

_NAMES_LISTED = 8
_WAY_OUT = "save a picture as PNG, or a sound as WAV"


class Kind(enum.Enum):
    PICTURE = "an IFF picture"
    SOUND = "an 8SVX sound"
    DEEP = "a true-colour IFF picture"
    PNG = "a PNG picture"
    WAV = "a WAV sound"
    DUMP = "a C64 screen dump"
    AMIGA_DUMP = "an Amiga screen dump"
    SNAPSHOT = "a VICE snapshot"
    KOALA = "a Koala picture"
    SEQ = "a SEQ file"


class Source(NamedTuple):
    name: str
    data: bytes
    kind: Kind
    warnings: tuple[str, ...] = ()
    path: Path = Path()
    """The file that was read, which may be a disk or an archive."""


_CLAIMS = {".png": Kind.PNG, ".wav": Kind.WAV, ".pbm": Kind.PICTURE, ".vsf": Kind.SNAPSHOT}
_CLAIMS |= dict.fromkeys(SOUND_SUFFIXES, Kind.SOUND) | dict.fromkeys(PICTURE_SUFFIXES, Kind.PICTURE)


def open_source(path: Path, member: str | None = None) -> Source:
    """`member` names a file in a disk image or an archive. An only file needs no name."""
    data, name = read_limited(path), str(path)
    if _by_signature(data) or not identify.format_of(data):
        if member is not None:
            raise InputError(f"{name}: not a disk image or an archive; leave out --file")
        return _identified(name, data, identify.suffix(path.name))._replace(path=path)
    image = disk.open_image(data, name)
    file = _choose(image, member)
    on_commodore_disk = not file.loose and file.kind != "FILE"
    suffix = f".{file.kind.lower()}" if on_commodore_disk else identify.suffix(file.name)
    return _identified(f"{name}: {file.name}", file.read(), suffix)._replace(
        warnings=image.warnings, path=path
    )


def _choose(image: disk.Image, member: str | None) -> disk.File:
    if member is None:
        found = [file for file in image.files if file.kind == "SEQ" and not file.loose]
        found = found or list(image.files)
    else:
        found = matching(image.files, member) or matching(image.files, f"*/{member}")
    if len(found) == 1:
        return found[0]
    names = first_few([file.name for file in found or image.files], _NAMES_LISTED) or "no files"
    if member is None:
        raise InputError(f"{image.source}: it holds {names}; choose one with --file NAME")
    if found:
        raise InputError(
            f'{image.source}: "{member}" could be {names}; '
            "name one exactly, or take it out with `retrodice disk get`"
        )
    raise InputError(f'{image.source}: no file is called "{member}"; it holds {names}')


def _by_signature(data: bytes) -> Kind | None:
    form = iff.form_of(data)
    if form == iff.SOUND_FORM:
        return Kind.SOUND
    if form and data[4] < 8:  # a length, where text that starts with FORM has a letter
        return Kind.DEEP if is_deep(data) else Kind.PICTURE
    if is_snapshot(data):
        return Kind.SNAPSHOT
    if data.startswith(b"\x89PNG"):
        return Kind.PNG
    return Kind.WAV if data.startswith(b"RIFF") and data[8:12] == b"WAVE" else None


def _identified(name: str, data: bytes, suffix: str) -> Source:
    """A SEQ file has no signature, so it is known by its type or by being nothing else."""
    if kind := _by_signature(data):
        return Source(name, data, kind)
    if is_dump(data):
        return Source(name, data, Kind.DUMP)
    if is_amiga_dump(data):
        return Source(name, data, Kind.AMIGA_DUMP)
    if suffix in (".seq", ".usr"):
        return Source(name, data, Kind.SEQ)
    if koala.is_koala(data) or suffix in koala.SUFFIXES:
        return Source(name, data, Kind.KOALA)
    if suffix in _CLAIMS:
        return Source(name, data, _CLAIMS[suffix])  # its reader will say what is wrong with it
    if not data or (data[:4] == b"FORM" and len(data) < 12):
        raise iff.cut_off(name, f"it has only {len(data)} bytes")
    refusal = identify.refusal(data, suffix, name)
    if suffix in identify.IMAGE_SUFFIXES and refusal:
        raise refusal
    if known := identify.stranger(data):
        raise InputError(f"{name}: seems to be {known[0]}, which cannot be converted; {_WAY_OUT}")
    if not refusal and identify.is_text(data) and suffix not in (".prg", *identify.IMAGE_SUFFIXES):
        return Source(name, data, Kind.SEQ)
    raise InputError(
        f"{name}: not an IFF, PNG, Koala, WAV, screen dump, snapshot or SEQ file; {_WAY_OUT}"
    )

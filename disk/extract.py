"""Choosing files from an image, and what each is called and holds once it is off the disk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from disk import petscii
from disk.cbm import directory, geos
from disk.cbm.directory import Entry
from disk.cbm.layout import SECTOR_SIZE
from disk.cbm.sectors import Sectors
from disk.errors import DiskError, LimitError, SectorError
from disk.hostnames import UniqueNames, safe_name
from disk.limits import Allowance
from disk.model import File, Image, Volume


@dataclass(frozen=True)
class Extracted:
    file: File
    path: PurePosixPath
    """Relative, safe on any host, and unlike every other."""
    content: bytes | DiskError
    warning: str | None = None
    is_art: bool = False
    """A separator in the listing, or a DEL entry with nothing behind it."""


def matching(files: Sequence[File], pattern: str) -> list[File]:
    """The files with exactly this name if there are any, so that `*` and `?` can be meant."""
    return (
        [file for file in files if pattern == file.name]
        or [file for file in files if file.matches(pattern)]
        or [file for file in files if pattern.casefold() in _other_names(file)]
    )


def _other_names(file: File) -> list[str]:
    """What stands between the quotes of a listing, or the last part of a path."""
    if file.loose or file.kind == "FILE":
        return [PurePosixPath(file.name).name.casefold()]
    quoted = file.raw_name.partition(directory.PADDING)[0]
    return [petscii.decode(quoted, mixed).strip().casefold() for mixed in (False, True)]


def extract(image: Image, chosen: set[File]) -> Iterator[Extracted]:
    """Where several disks give files, each disk's go in a folder of its name."""
    volumes = [volume for volume in image.volumes if chosen.intersection(volume.files)]
    names, allowance = UniqueNames(), Allowance()
    for volume in volumes:
        folder = PurePosixPath()
        if len(volumes) > 1 and volume.format != "ZIP":
            member = PurePosixPath(volume.source.rpartition(": ")[2])
            folder = names.take(PurePosixPath(safe_name(member.stem)))
        for file, entry in with_entries(volume):
            if file not in chosen:
                continue
            sectors = volume.sectors
            is_geos = bool(sectors and entry and geos.has_info_block(sectors, entry))
            path = names.take(folder / _host_path(file, is_geos))
            is_art = bool(sectors and entry and directory.is_separator(sectors, entry))
            try:
                content = file.read()
                if sectors and entry and is_geos:
                    content = _convert(sectors, entry, file, allowance)
            except LimitError:
                raise
            except DiskError as error:
                yield Extracted(file, path, error, is_art=is_art or file.kind == "DEL")
            else:
                warning = _doubt(sectors, entry, file) if sectors and entry else None
                is_art |= file.kind == "DEL" and not file.blocks
                yield Extracted(file, path, content, warning, is_art)


def with_entries(volume: Volume) -> Iterator[tuple[File, Entry | None]]:
    if volume.sectors:
        return zip(volume.files, directory.entries(volume.sectors), strict=True)
    return ((file, None) for file in volume.files)


def _host_path(file: File, is_geos: bool) -> PurePosixPath:
    if file.loose or file.kind == "FILE":
        return PurePosixPath(*[safe_name(part) for part in file.name.split("/") if part] or "_")
    if is_geos:  # GEOS writes its names in ASCII.
        return PurePosixPath(safe_name(file.raw_name.decode("ascii", "replace")) + ".cvt")
    extension = file.kind.lower() if file.kind.isalpha() else "bin"
    return PurePosixPath(f"{safe_name(file.name)}.{extension}")


def _convert(sectors: Sectors, entry: Entry, file: File, allowance: Allowance) -> bytes:
    for start in geos.records(sectors, entry):
        if start[0]:
            allowance.spend(len(sectors.follow(start).offsets) * SECTOR_SIZE, file.source)
    try:
        return geos.convert(sectors, entry)
    except SectorError as fault:
        raise directory.unreadable(entry, file.source, fault) from None


def _doubt(sectors: Sectors, entry: Entry, file: File) -> str | None:
    """Why data that could be read may yet be wrong."""
    label = f'{file.source}: "{file.name}"'
    if sectors.damage:
        for place in map(sectors.layout.place_at, sectors.follow(entry.start).offsets):
            if place in sectors.damage:
                return f"{label} may be wrong: {sectors.damage_at(place)}."
    return None if file.closed else f"{label} was never closed, and may be incomplete."

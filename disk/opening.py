"""From a path or some bytes to an image, whatever it is and however it is wrapped.

Each format's reader is imported when it is met, since a game that starts from a D64 needs none.
"""

import os
import re

from disk import identify
from disk.cbm import directory
from disk.cbm.layout import image_sizes
from disk.cbm.sectors import Sectors
from disk.errors import DiskError, LimitError, UnknownFormatError
from disk.limits import MAX_LAYERS, Budget, check_size, read_limited
from disk.model import File, Image, Volume, blocks_for, printable_name, wrong_size

_X64_HEADER_SIZE = 64
_NOTES = r"(?i)(.*/)?(read.?me[^/]*|[^/]*\.(nfo|diz))"


def open_image(
    path_or_bytes: str | os.PathLike[str] | bytes | bytearray | memoryview, name: str | None = None
) -> Image:
    """Open a disk image, an archive or a loose file, by its content and through gzip and zip.

    `name` is what messages call it. Raises DiskError if nothing in it can be listed.
    """
    if isinstance(path_or_bytes, bytes | bytearray | memoryview):
        source = printable_name(name or "the data")
        check_size(len(path_or_bytes), source)
        data = bytes(path_or_bytes)
    else:
        source = printable_name(name or os.fspath(path_or_bytes))
        data = read_limited(path_or_bytes)
    opened = _Opener().open(data, os.path.basename(source), source, layers=0)  # noqa: PTH119
    if isinstance(opened, Image):
        return opened
    name, data = opened
    if refusal := identify.refusal(data, name, source):
        raise refusal
    return Image(source, "FILE", (Volume(source, "FILE", (_loose_file(name, data, source),)),))


class _TooManyLayersError(LimitError):
    """Unlike the other limits, this spoils only one member of an archive."""


def _loose_file(name: str, data: bytes, source: str) -> File:
    kind = identify.loose_kind(data, name) or "FILE"
    raw_name = name.encode(errors="replace")
    size = len(data)
    return File(
        printable_name(name),
        raw_name,
        kind,
        source,
        lambda: data,
        blocks_for(size),
        size,
        loose=True,
    )


class _Opener:
    def __init__(self) -> None:
        self._budget = Budget()

    def open(self, data: bytes, name: str, source: str, layers: int) -> Image | tuple[str, bytes]:
        """An image, or the name and the bytes of a plain file."""
        format = identify.format_of(data)
        if format is None:
            return name, data
        if format not in ("GZIP", "ZIP"):
            return Image(source, format, (self._volume(format, data, name, source),))
        if layers == MAX_LAYERS:
            raise _TooManyLayersError(
                f"{source}: is wrapped in more than the limit of {MAX_LAYERS} layers of gzip and "
                "zip. Unpack it once and open that."
            )
        if format == "ZIP":
            return self._zip(data, source, layers + 1)
        from disk.archives.gunzip import gunzip, gunzipped_name

        inner = gunzip(data, source, self._budget)
        return self.open(inner, gunzipped_name(name), source, layers + 1)

    def _volume(self, format: str, data: bytes, name: str, source: str) -> Volume:
        warnings: list[str] = []
        match format:
            case "ADF":
                from disk import adf

                return adf.read_volume(data, source, self._budget)
            case "LHA":
                from disk.archives import lha

                return lha.read_volume(data, source, self._budget)
            case "T64":
                from disk.cbm import tape

                return tape.read_t64(data, source, self._budget)
            case "P00":
                from disk.cbm import tape

                return tape.read_pc64(data, name, source, self._budget)
            case "G64":
                from disk.cbm import g64

                sectors = g64.decode(data, source, self._budget)
            case _:
                sectors, warnings = _plain_sectors(format, data, source)
        return directory.read_volume(sectors, format, source, self._budget, warnings)

    def _zip(self, data: bytes, source: str, layers: int) -> Image:
        """The disks in the archive, then its plain files as one more volume."""
        from disk.archives.unzip import unzip

        volumes: list[Volume] = []
        plain: list[File] = []
        errors: list[DiskError] = []
        for name, content in unzip(data, source, self._budget):
            try:
                opened = self._member(name, content, source, layers)
            except DiskError as error:
                if type(error) is LimitError:
                    raise
                errors.append(error)
            else:
                if isinstance(opened, Image):
                    volumes += opened.volumes
                else:
                    plain.append(opened)
        if volumes or errors:
            plain = [file for file in plain if not re.fullmatch(_NOTES, file.name)]
        if not volumes and not plain:
            raise errors[0] if errors else DiskError(f"{source}: the zip archive has no files.")
        if plain or errors:
            volumes.append(Volume(source, "ZIP", tuple(plain), problems=tuple(map(str, errors))))
        return Image(source, "ZIP", tuple(volumes))

    def _member(
        self, name: str, content: bytes | DiskError, archive: str, layers: int
    ) -> Image | File:
        if isinstance(content, DiskError):
            raise content
        source = f"{archive}: {printable_name(name)}"
        try:
            opened = self.open(content, name, source, layers)
        except UnknownFormatError:
            opened = name, content
        if isinstance(opened, Image):
            return opened
        name, data = opened
        if identify.suffix(name) in identify.IMAGE_SUFFIXES and (
            refusal := identify.refusal(data, name, source)
        ):
            raise refusal
        return _loose_file(name, data, archive)


def _plain_sectors(format: str, data: bytes, source: str) -> tuple[Sectors, list[str]]:
    header_size = _X64_HEADER_SIZE if format == "X64" else 0
    data = data[header_size:]
    if layout := image_sizes().get(len(data)) or identify.sector_image(data):
        return Sectors.of_image(layout, data), []
    if layout := identify.odd_sized_image(data):
        warning = wrong_size(source, header_size + len(data), header_size + layout.size)
        return Sectors.of_image(layout, data), [warning]
    raise DiskError(
        f"{source}: the X64 image is cut off or damaged: no disk has {len(data):,} bytes. "
        "Copy or download it again."
    )

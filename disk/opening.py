"""From a path or some bytes to an image, whatever it is and however it is wrapped."""

import os
from pathlib import Path

from disk import identify
from disk.cbm.directory import read_volume
from disk.cbm.sectors import Sectors
from disk.errors import DiskError
from disk.limits import Budget, check_size, read_limited
from disk.model import File, Image, Volume, blocks_for, printable_name


def open_image(
    path_or_bytes: str | os.PathLike[str] | bytes | bytearray | memoryview, name: str | None = None
) -> Image:
    """Open a disk image, an archive or a loose file. `name` is what messages call it."""
    if isinstance(path_or_bytes, bytes | bytearray | memoryview):
        source = name or "the data"
        data = bytes(path_or_bytes)
    else:
        source = name or os.fspath(path_or_bytes)
        data = read_limited(path_or_bytes)
    check_size(len(data), source)
    if layout := identify.sector_image(data):
        volume = read_volume(Sectors.of_image(layout, data), layout.format, source, Budget())
        return Image(source, layout.format, (volume,))
    if refusal := identify.refusal(data, source):
        raise DiskError(f"{source}: {refusal}")
    name = Path(source).name
    kind = identify.loose_kind(data, name) or "SEQ"
    file = File(
        printable_name(name),
        os.fsencode(name),
        kind,
        source,
        lambda: data,
        blocks_for(len(data)),
        len(data),
        loose=True,
    )
    return Image(source, "FILE", (Volume(source, "FILE", (file,)),))

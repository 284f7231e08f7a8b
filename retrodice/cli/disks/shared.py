"""What the `disk` commands share."""

from collections.abc import Sequence

import click

from disk import DiskError, File, Image, Volume, petscii
from disk.extract import matching
from retrodice.console import PATH

image_argument = click.argument("path", metavar="IMAGE", type=PATH)


def choose(image: Image, patterns: Sequence[str]) -> list[File]:
    chosen: dict[File, None] = {}
    for pattern in patterns:
        if not (found := matching(image.files, pattern)):
            raise DiskError(
                f'{image.source}: no file is called "{pattern}". '
                "`retrodice disk ls` lists the names; * and ? are wildcards."
            )
        chosen |= dict.fromkeys(found)
    return list(chosen)


def file_json(file: File) -> dict[str, object]:
    fields = ("kind", "blocks", "size", "locked", "closed", "source")
    names = {"name": file.name, "name_hex": file.raw_name.hex()}
    records = {"record_length": file.record_length} if file.kind == "REL" else {}
    return names | {field: getattr(file, field) for field in fields} | records


def volume_json(volume: Volume) -> dict[str, object]:
    return {
        "source": volume.source,
        "format": volume.format,
        "name": volume.name,
        "id": petscii.decode_name(volume.raw_id),
        "blocks_free": volume.blocks_free,
    }

"""`disk put`, `rm`, `mv` and `new`."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click

from disk import DiskError, File, identify, open_image, petscii, writer
from disk.cbm.directory import PADDING
from disk.errors import Dos, WriteError
from disk.hostnames import disk_name
from disk.limits import read_limited
from engine.wording import counted
from retrodice.cli.disks.shared import choose, file_json, image_argument, volume_json
from retrodice.console import PATH, json_option, print_json, say
from retrodice.files import DISK, locked, write_output
from retrodice.storage.d64file import change_d64


def _petscii_name(text: str, path: Path) -> bytes:
    try:
        return petscii.encode_name(text)
    except UnicodeEncodeError as error:
        raise DiskError(
            f'{path}: a C64 has no "{text[error.start]}", which is in "{text}". Leave it out.'
        ) from None


def _report_change(path: Path, image: bytes, files: list[dict[str, object]], as_json: bool) -> None:
    volume = open_image(image, str(path)).volumes[0]
    if as_json:
        print_json(volume_json(volume) | {"files": files})
    else:
        say(f"{path}: {counted(volume.blocks_free or 0, 'block')} free.")


@click.command("put")
@image_argument
@click.argument("sources", metavar="FILE...", nargs=-1, required=True, type=PATH)
@click.option("--name", help="The name on the disk. Default: the file's, in capitals.")
@click.option(
    "--type",
    "kind",
    type=click.Choice([*writer.WRITABLE_KINDS, "REL"], case_sensitive=False),
    help="Default: by the extension; else SEQ for text and PRG for the rest.",
)
@click.option("--record-length", type=click.IntRange(1, 254), help="Makes a REL file.")
@click.option("--replace", is_flag=True, help="Replace a file of the same name.")
@json_option
def put_command(
    path: Path,
    sources: Sequence[Path],
    name: str | None,
    kind: str | None,
    record_length: int | None,
    replace: bool,
    as_json: bool,
) -> None:
    """Copy files onto a D64, byte for byte. If one cannot be added, none is."""
    if name is not None and len(sources) > 1:
        raise click.UsageError("--name is for one FILE at a time.")
    if record_length and kind not in (None, "REL"):
        raise click.UsageError(f"--record-length is for REL files, not {kind}.")
    added: list[dict[str, object]] = []

    def add_all(image: bytes) -> bytes:
        origins: dict[bytes, Path] = {}
        for source in sources:
            file = _to_put(source, kind, record_length)
            raw_name = file.name if name is None else _petscii_name(name, path)
            shown = petscii.decode_name(raw_name)
            if raw_name in origins:
                both = f'{origins[raw_name]} and {source} would both be "{shown}"'
                raise WriteError(f"{both}. Put one by itself, with --name.", Dos.EXISTS)
            origins[raw_name] = source
            image = _put(image, file._replace(name=raw_name), replace)
            blocks = next(
                f.blocks for f in open_image(image).files if f.raw_name == raw_name.rstrip(PADDING)
            )
            added.append({"name": shown, "kind": file.kind, "blocks": blocks, "path": str(source)})
        return image

    changed = change_d64(path, add_all)
    for each in () if as_json else added:
        say('{path} -> "{name}" {kind}'.format_map(each))
    _report_change(path, changed, added, as_json)


class _NewFile(NamedTuple):
    name: bytes
    data: bytes
    kind: str
    record_length: int = 0


def _to_put(source: Path, kind: str | None, record_length: int | None) -> _NewFile:
    data, name = read_limited(source), disk_name(source.name)
    if kind in (None, "REL") and identify.format_of(data) == "P00":
        inner = open_image(data, str(source)).files[0]
        if inner.kind == "REL":
            length = record_length or inner.record_length
            return _NewFile(inner.raw_name, inner.read(), "REL", length)
    if record_length:
        return _NewFile(disk_name(source.name, ("REL",)), data, "REL", record_length)
    if kind == "REL" or (not kind and identify.suffix(source.name) == ".rel"):
        raise DiskError(
            f"{source}: a REL file needs --record-length, which `retrodice disk ls --json` gives "
            "for the disk that it came from. --type seq would store its bytes without records."
        )
    return _NewFile(name, data, kind or identify.loose_kind(data or b"\r", source.name) or "PRG")


def _put(image: bytes, file: _NewFile, replace: bool) -> bytes:
    try:
        return writer.put(image, file.name, file.data, file.kind, replace, file.record_length)
    except WriteError as error:
        if error.code != Dos.EXISTS:
            raise
        raise WriteError(f"{error} Add --replace, or give another --name.", error.code) from None


@click.command("rm")
@image_argument
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@json_option
def rm_command(path: Path, names: Sequence[str], as_json: bool) -> None:
    """Remove files from a D64 (* and ? are wildcards). If one cannot be removed, none is."""
    removed: list[File] = []

    def remove_all(image: bytes) -> bytes:
        opened = open_image(image, str(path))
        raw_names = {file.raw_name for file in choose(opened, names)}
        removed.extend(file for file in opened.files if file.raw_name in raw_names)
        return writer.remove(image, *raw_names)

    changed = change_d64(path, remove_all)
    for file in () if as_json else removed:
        say(f'Removed "{file.name}" {file.kind}')
    _report_change(path, changed, [file_json(file) for file in removed], as_json)


@click.command("mv")
@image_argument
@click.argument("old")
@click.argument("new")
@json_option
def mv_command(path: Path, old: str, new: str, as_json: bool) -> None:
    """Rename one file on a D64."""
    renamed: list[File] = []

    def rename(image: bytes) -> bytes:
        opened = open_image(image, str(path))
        first, *others = choose(opened, [old])
        if other := next((file for file in others if file.raw_name != first.raw_name), None):
            raise DiskError(f'{path}: "{old}" could be "{first.name}" or "{other.name}". Name one.')
        changed = writer.rename(image, first.raw_name, _petscii_name(new, path))
        renamed.extend([first, open_image(changed).files[opened.files.index(first)]])
        return changed

    changed = change_d64(path, rename)
    before, after = renamed
    if as_json:
        file = file_json(after) | {"source": before.source, "old_name": before.name}
        _report_change(path, changed, [file], as_json)
    else:
        say(f'{path}: "{before.name}" -> "{after.name}"')


@click.command("new")
@image_argument
@click.option("--name", help="The disk's name. Default: the image's, in capitals.")
@click.option("--id", "disk_id", default="00", show_default=True, help="Two characters.")
@click.option("--tracks", type=click.Choice([35, 40]), default=35, show_default=True)
@click.option("--replace", is_flag=True, help="Overwrite the image if it exists.")
@json_option
def new_command(
    path: Path, name: str | None, disk_id: str, tracks: int, replace: bool, as_json: bool
) -> None:
    """Make an empty D64."""
    if identify.suffix(path.name) in {*identify.IMAGE_SUFFIXES, ".gz", ".zip"} - {".d64"}:
        raise DiskError(f"{path}: only D64 images can be made. End the name with .d64.")
    raw_name = disk_name(path.stem) if name is None else _petscii_name(name, path)
    try:
        image = writer.new(raw_name, _petscii_name(disk_id, path), tracks)
    except WriteError as error:
        raise DiskError(f"{path}: {error}") from None
    with locked(path):
        write_output(path, image, DISK, replace)
    _report_change(path, image, [], as_json)

"""`retrodice disk`: listing, copying and checking the files of disk images."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

from disk import DiskError, File, Image, Volume, identify, open_image, petscii, writer
from disk.cbm import listing
from disk.cbm.directory import PADDING
from disk.check import check
from disk.errors import Dos, WriteError
from disk.extract import Extracted, extract, matching
from disk.hostnames import disk_name
from disk.limits import read_limited
from retrodice.console import counted, json_option, print_json, say, warn
from retrodice.errors import describe
from retrodice.files import check_output, claim_unused, locked, write_file
from retrodice.storage.d64file import change_d64, check_writable

# A missing or unreadable file is bad input and not wrong usage, so click is not to check it.
_PATH = click.Path(path_type=Path, readable=False)
_Report = tuple[dict[str, object], bool]
"""What --json prints of one image, and whether it passed."""
_images_argument = click.argument("paths", metavar="IMAGE...", nargs=-1, required=True, type=_PATH)
_image_argument = click.argument("path", metavar="IMAGE", type=_PATH)


@click.group("disk")
def disk_command() -> None:
    """List, copy and check the files on disk images.

    Reads D64, D71, D81, X64, G64, T64, P00, ADF and LHA, also inside gzip and zip. Writes D64.
    """


def _open(path: Path) -> Image:
    image = open_image(path)
    if image.format == "FILE" and identify.suffix(image.files[0].name) in identify.IMAGE_SUFFIXES:
        raise DiskError(f"{path}: seems to be text, not a disk image. Copy or download it again.")
    return image


def _choose(image: Image, patterns: Sequence[str]) -> list[File]:
    chosen: dict[File, None] = {}
    for pattern in patterns:
        if not (found := matching(image.files, pattern)):
            raise DiskError(
                f'{image.source}: no file is called "{pattern}". '
                "`retrodice disk ls` lists the names; * and ? are wildcards."
            )
        chosen |= dict.fromkeys(found)
    return list(chosen)


def _file_json(file: File) -> dict[str, object]:
    fields = ("kind", "blocks", "size", "locked", "closed", "source")
    names = {"name": file.name, "name_hex": file.raw_name.hex()}
    records = {"record_length": file.record_length} if file.kind == "REL" else {}
    return names | {field: getattr(file, field) for field in fields} | records


def _volume_json(volume: Volume) -> dict[str, object]:
    return {
        "source": volume.source,
        "format": volume.format,
        "name": volume.name,
        "id": petscii.decode_name(volume.raw_id),
        "blocks_free": volume.blocks_free,
    }


def _for_each(
    paths: Sequence[Path], as_json: bool, report: Callable[[Path, bool], _Report]
) -> None:
    """One image that cannot be opened does not stop the others."""
    results, passed = [], True
    for path in paths:
        try:
            result, is_sound = report(path, as_json)
        except DiskError as error:
            if len(paths) == 1:
                raise
            result, is_sound = {"error": describe(error)}, False
            warn(describe(error))
        results.append({"path": str(path)} | result)
        passed &= is_sound
    if as_json:
        print_json(results[0] if len(paths) == 1 else {"images": results})
    if not passed:
        raise click.exceptions.Exit(1)


@disk_command.command("ls")
@_images_argument
@click.option("--mixed", is_flag=True, help="Use the C64's character set with small letters.")
@json_option
def ls_command(paths: Sequence[Path], mixed: bool, as_json: bool) -> None:
    """List the files of each image."""
    _for_each(paths, as_json, partial(_list, mixed=mixed, titled=len(paths) > 1))


def _list(path: Path, as_json: bool, mixed: bool, titled: bool) -> _Report:
    image = _open(path)
    if as_json:
        return {
            "format": image.format,
            "volumes": [_volume_json(volume) for volume in image.volumes],
            "files": [_file_json(file) for file in image.files],
            "problems": image.problems,
            "warnings": image.warnings,
        }, True
    for index, volume in enumerate(v for v in image.volumes if v.files or v.format != "ZIP"):
        if titled or image.format == "ZIP":
            if index:
                say()
            say(volume.source)
        if volume.format in ("ADF", "LHA", "ZIP", "FILE"):
            _list_paths(volume)
        else:
            _list_as_c64(volume, mixed)
    for message in image.warnings + image.problems:
        warn(message)
    if titled:
        say()
    return {}, True


def _list_as_c64(volume: Volume, mixed: bool) -> None:
    click.echo("0 " + click.style(listing.header(volume, mixed), reverse=True))
    for file in volume.files:
        say(listing.line(file, mixed))
    if volume.blocks_free is not None:
        say(listing.footer(volume, mixed))


def _list_paths(volume: Volume) -> None:
    if volume.name:
        say(f"{volume.name}:")
    for file in sorted(volume.files, key=lambda file: file.name.casefold()):
        say(f"{file.size:>10,}  {file.name}")
    total = sum(file.size or 0 for file in volume.files)
    free = "" if volume.blocks_free is None else f", {counted(volume.blocks_free, 'block')} free"
    say(f"{counted(len(volume.files), 'file')}, {counted(total, 'byte')}{free}")


@disk_command.command("get")
@_image_argument
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--to", "-o", "folder", type=_PATH, default=".", help="The folder to copy into.")
@click.option("--replace", is_flag=True, help="Overwrite files there, instead of numbering.")
@json_option
def get_command(
    path: Path, names: Sequence[str], folder: Path, replace: bool, as_json: bool
) -> None:
    """Copy files out of an image: those named (* and ? are wildcards), or all."""
    image = _open(path)
    if folder.is_file():
        raise DiskError(f"{folder}: is a file, and --to names a folder to copy into.")
    chosen = _choose(image, names) if names else image.files
    # All is read first, so that passing a limit leaves nothing behind.
    wanted = [
        each for each in extract(image, set(chosen)) if each.file.name in names or not each.is_art
    ]
    copied, warnings = [], list(image.warnings)
    problems = [] if names else list(image.problems)
    for each in wanted:
        try:
            target, size = _save(each, folder, path if replace else None)
        except (DiskError, OSError) as error:
            problems.append(describe(error))
            continue
        copied.append(_file_json(each.file) | {"size": size, "path": str(target)})
        warnings += [each.warning] if each.warning else []
        if each.file.kind == "REL":
            length = each.file.record_length
            warnings.append(
                f"{target}: has the records of a REL file, without their length. "
                f"To put it on a disk again, give --record-length {length}."
            )
        if not as_json:
            taken = "" if target.name == each.path.name else f", as {each.path.name} exists"
            say(f'"{each.file.name}" -> {target} ({counted(size, "byte")}{taken})')
    if as_json:
        print_json({"files": copied, "warnings": warnings, "problems": problems})
    elif not wanted:
        say(f"{path}: no files to copy.")
    for message in warnings + problems:
        warn(message)
    if problems:
        raise click.exceptions.Exit(1)


def _save(each: Extracted, folder: Path, replace_all_but: Path | None) -> tuple[Path, int]:
    if isinstance(each.content, DiskError):
        raise each.content
    target = folder / each.path
    if any((folder / parent).is_symlink() for parent in each.path.parents[:-1]):
        raise DiskError(f"{target}: a link there could lead out of {folder}. Use another folder.")
    target.parent.mkdir(parents=True, exist_ok=True)
    plain_file = target.is_file() and not target.is_symlink()
    if replace_all_but and plain_file and not target.samefile(replace_all_but):
        check_writable(target)
        write_file(target, each.content)
    else:
        target = claim_unused(target)
        try:
            write_file(target, each.content)
        except OSError:
            target.unlink()
            raise
    return target, len(each.content)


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
        print_json(_volume_json(volume) | {"files": files})
    else:
        say(f"{path}: {counted(volume.blocks_free or 0, 'block')} free.")


@disk_command.command("put")
@_image_argument
@click.argument("sources", metavar="FILE...", nargs=-1, required=True, type=_PATH)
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


@disk_command.command("rm")
@_image_argument
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@json_option
def rm_command(path: Path, names: Sequence[str], as_json: bool) -> None:
    """Remove files from a D64 (* and ? are wildcards). If one cannot be removed, none is."""
    removed: list[File] = []

    def remove_all(image: bytes) -> bytes:
        opened = open_image(image, str(path))
        raw_names = {file.raw_name for file in _choose(opened, names)}
        removed.extend(file for file in opened.files if file.raw_name in raw_names)
        return writer.remove(image, *raw_names)

    changed = change_d64(path, remove_all)
    for file in () if as_json else removed:
        say(f'Removed "{file.name}" {file.kind}')
    _report_change(path, changed, [_file_json(file) for file in removed], as_json)


@disk_command.command("mv")
@_image_argument
@click.argument("old")
@click.argument("new")
@json_option
def mv_command(path: Path, old: str, new: str, as_json: bool) -> None:
    """Rename one file on a D64."""
    renamed: list[File] = []

    def rename(image: bytes) -> bytes:
        opened = open_image(image, str(path))
        first, *others = _choose(opened, [old])
        if other := next((file for file in others if file.raw_name != first.raw_name), None):
            raise DiskError(f'{path}: "{old}" could be "{first.name}" or "{other.name}". Name one.')
        changed = writer.rename(image, first.raw_name, _petscii_name(new, path))
        renamed.extend([first, open_image(changed).files[opened.files.index(first)]])
        return changed

    changed = change_d64(path, rename)
    before, after = renamed
    if as_json:
        file = _file_json(after) | {"source": before.source, "old_name": before.name}
        _report_change(path, changed, [file], as_json)
    else:
        say(f'{path}: "{before.name}" -> "{after.name}"')


@disk_command.command("new")
@_image_argument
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
        check_output(path, None, replace)
        if path.is_file():
            check_writable(path)
        write_file(path, image)
    _report_change(path, image, [], as_json)


@disk_command.command("check")
@_images_argument
@json_option
def check_command(paths: Sequence[Path], as_json: bool) -> None:
    """Name each broken chain, cross-link and false BAM entry. Changes nothing."""
    _for_each(paths, as_json, _check)


def _check(path: Path, as_json: bool) -> _Report:
    image = _open(path)
    if image.format == "FILE":
        raise DiskError(
            f"{path}: is a single file, not a disk image. "
            "`retrodice quest check` checks a file of questions."
        )
    findings = [finding for volume in image.volumes for finding in check(volume)]
    problems = [finding for finding in findings if finding.is_problem]
    notes = [finding for finding in findings if not finding.is_problem]
    if not as_json:
        for finding in problems:
            say(finding.message)
        for finding in notes:
            say(f"Note: {finding.message}")
        verdict = counted(len(problems), "problem") if problems else "no problems"
        say(f"{path}: {counted(len(image.files), 'file')}, {verdict}.")
    return {"problems": [*map(asdict, problems)], "notes": [*map(asdict, notes)]}, not problems

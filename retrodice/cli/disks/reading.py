"""`disk ls`, `get` and `check`."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from disk import DiskError, Image, Volume, identify, open_image
from disk.cbm import listing
from disk.check import check
from disk.extract import Extracted, extract
from engine.wording import counted
from retrodice.cli.disks.shared import choose, file_json, image_argument, volume_json
from retrodice.console import PATH, json_option, print_json, say, warn
from retrodice.errors import describe
from retrodice.files import DATA, check_folder, write_new, write_output

_Report = tuple[dict[str, object], bool]
"""What --json prints of one image, and whether it passed."""
_images_argument = click.argument("paths", metavar="IMAGE...", nargs=-1, required=True, type=PATH)


def _open(path: Path) -> Image:
    image = open_image(path)
    if image.format == "FILE" and identify.suffix(image.files[0].name) in identify.IMAGE_SUFFIXES:
        raise DiskError(f"{path}: seems to be text, not a disk image. Copy or download it again.")
    return image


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


@click.command("ls")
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
            "volumes": [volume_json(volume) for volume in image.volumes],
            "files": [file_json(file) for file in image.files],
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


@click.command("get")
@image_argument
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--to", "-o", "folder", type=PATH, default=".", help="The folder to copy into.")
@click.option("--replace", is_flag=True, help="Overwrite files there, instead of numbering.")
@json_option
def get_command(
    path: Path, names: Sequence[str], folder: Path, replace: bool, as_json: bool
) -> None:
    """Copy files out of an image: those named (* and ? are wildcards), or all."""
    image = _open(path)
    check_folder(folder)
    chosen = choose(image, names) if names else image.files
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
        copied.append(file_json(each.file) | {"size": size, "path": str(target)})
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
        write_output(target.absolute(), each.content, DATA, replace=True)
    else:
        target = write_new(target, each.content)
    return target, len(each.content)


@click.command("check")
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

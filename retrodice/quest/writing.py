"""Writing question disks to the host."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from disk import identify, open_image
from disk.limits import read_limited
from disk.quest.records.manual import PREFIX
from engine.errors import InputError
from retrodice.files import DISK, check_output, locked, write_output
from retrodice.quest.build import EDITOR_NAME, FilePart, add_parts, new_disk, spread
from retrodice.quest.names import Names, stem_of
from retrodice.storage.d64file import change_d64


class Written(NamedTuple):
    disks: dict[Path, Sequence[FilePart]]
    leftovers: list[str]
    """Files, or with `--spread` disks, that look like further parts of what was replaced."""


def write_disk(path: Path, parts: Sequence[FilePart], replace: bool) -> Written:
    """Add `parts` to the disk at `path`, which is made if need be, or else change nothing."""
    image = change_d64(path, lambda image: add_parts(image, parts, replace), blank=new_disk())
    names = Names(part.name for part in parts)
    stems = {stem_of(part.origin) for part in parts} if replace else set()
    following = {names.claim(stem) for stem in stems}
    return Written({path: parts}, [f.name for f in open_image(image).files if f.name in following])


def write_spread(first: Path, parts: Sequence[FilePart], replace: bool) -> Written:
    """Write new disks called `first`, then FIRST-2 and so on. Each is checked before any is."""
    numbered = (first.with_stem(f"{first.stem}-{number}") for number in itertools.count(2))
    paths = itertools.chain([first], numbered)
    disks: dict[Path, Sequence[FilePart]] = {next(paths): each for each in spread(parts)}
    with locked(first):
        for path in disks:
            check_output(path, DISK, replace)
            if path.is_file() and path.stat().st_size:
                _refuse_to_lose_files(path)
        for path, each in disks.items():
            write_output(path, add_parts(new_disk(), each, replace=False), DISK, replace)
    return Written(disks, [path.name for path in itertools.takewhile(Path.exists, paths)])


def _refuse_to_lose_files(path: Path) -> None:
    """`--replace` is about questions, so it gives no leave to drop a disk's other files."""
    data = read_limited(path)
    for file in open_image(data).files if identify.format_of(data) else ():
        if file.raw_name != EDITOR_NAME and not file.name.upper().startswith(PREFIX):
            raise InputError(
                f"{path}: it also holds {file.name}, and --spread writes whole disks; "
                "give another name."
            )

"""Putting questions on a disk that keeps every limit of the manual."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from disk import petscii, writer
from disk.errors import Dos, WriteError
from disk.model import blocks_for
from disk.opening import open_image
from disk.quest import Question, QuestionFile
from disk.quest.manual import MAX_FILE_BYTES, MAX_STEM, PREFIX
from disk.quest.records import record, to_seq
from retrodice.errors import InputError
from retrodice.files import write_file
from retrodice.quest.names import stem_of, unused_name
from retrodice.storage.d64file import change_d64
from roms_free import editor

DISK_NAME = b"HIGH ROLLERS"
DISK_ID = b"HR"
EDITOR_NAME = b"EDITOR"

_PROBLEMS_LISTED = 20


@dataclass(frozen=True)
class Part:
    """One QUEST. file to be written."""

    name: str
    questions: Sequence[Question]
    origin: QuestionFile

    @property
    def size(self) -> int:
        return _size(self.questions)


def require_storable(files: Sequence[QuestionFile], skip_bad: bool) -> None:
    """Stop the build if anything would be lost unasked, or if nothing is left."""
    found = [
        f"{file.place(each.record)}: {each.message}" for file in files for each in file.problems
    ]
    anything = any(file.questions for file in files)
    if anything and (skip_bad or not found):
        return
    if len(found) > _PROBLEMS_LISTED:
        more = len(found) - _PROBLEMS_LISTED
        found[_PROBLEMS_LISTED:] = [f"... and {more:,} more; retrodice quest check lists them."]
    advice = "Mend that, or say --skip-bad to leave it out." if anything else "No question is left."
    raise InputError("\n".join([*found, f"Nothing was written. {advice}"]))


def plan(files: Sequence[QuestionFile]) -> list[Part]:
    """The files to write, each within the manual's size and under a name of its own."""
    files = [file for file in files if file.questions]
    # First parts are named first, so that splitting pub.csv never takes the name of pub-2.csv.
    taken: set[str] = set()

    def claim(file: QuestionFile) -> str:
        name = unused_name(stem_of(file), taken)
        taken.add(name)
        return name

    first_names = [claim(file) for file in files]
    return [
        Part(claim(file) if place else first_name, questions, file)
        for file, first_name in zip(files, first_names, strict=True)
        for place, questions in enumerate(_split(file.questions))
    ]


def naming_changes(file: QuestionFile, parts: Sequence[Part]) -> Iterator[str]:
    """How `file` was renamed or split."""
    names = [part.name for part in parts if part.origin is file]
    stem = stem_of(file)
    if names and names[0] != PREFIX + stem:
        too_long = f"at most {MAX_STEM} characters may follow {PREFIX}"
        why = too_long if len(stem) > MAX_STEM else f"another source became {PREFIX}{stem}"
        yield f"named {names[0]}, as {why}"
    if len(names) > 1:
        yield f"split into {', '.join(names)}, as a file holds {MAX_FILE_BYTES:,} bytes"


def write_disk(path: Path, parts: Sequence[Part], replace: bool) -> list[str]:
    """Add `parts` to the disk at `path`, which is made if need be, or else change nothing.

    Returns the files there that look like further parts of what was replaced.
    """
    if path.exists() and (path.is_dir() or path.stat().st_size):
        change_d64(path, lambda image: add_parts(image, parts, replace))
    else:
        try:
            write_file(path, add_parts(new_disk(), parts, replace))
        except WriteError as error:
            raise InputError(f"{path}: {error}") from None
    written = {part.name for part in parts}
    following = {unused_name(stem_of(part.origin), written) for part in parts} if replace else set()
    return [file.name for file in open_image(path).files if file.name in following]


def new_disk() -> bytes:
    """An empty disk but for the editor, which comes first so that LOAD"*",8 finds it."""
    return writer.put(writer.new(DISK_NAME, DISK_ID), EDITOR_NAME, editor.program(), "PRG")


def add_parts(image: bytes, parts: Sequence[Part], replace: bool) -> bytes:
    """`image` with all of `parts` on it. Raises WriteError, whose message names no image."""
    names = {part.name for part in parts}
    present = [file for file in open_image(image).files if file.name.upper() in names]
    if present and not replace:
        raise WriteError(
            f"{', '.join(file.name for file in present)} is already on the disk; "
            "say --replace to write over it, or rename the source.",
            Dos.EXISTS,
        )
    if present:
        image = writer.remove(image, *(file.raw_name for file in present))
    needed = sum(blocks_for(part.size) for part in parts)
    free = open_image(image).volumes[0].blocks_free or 0
    if needed > free:
        raise WriteError(
            f"the disk is too full: the questions need {needed:,} blocks and {free} are free; "
            "spread them over several disks.",
            Dos.FULL,
        )
    for part in parts:
        image = writer.put(image, petscii.encode_name(part.name), to_seq(part.questions))
    return image


def _size(questions: Sequence[Question]) -> int:
    return sum(len(record(question)) + 1 for question in questions)


def _split(questions: Sequence[Question]) -> list[list[Question]]:
    """As few parts as will do, and of like size, so that the last is not a handful of questions."""
    fewest = _fill(questions, MAX_FILE_BYTES)
    longest = max(_size([question]) for question in questions)
    even = _fill(questions, min(MAX_FILE_BYTES, _size(questions) // len(fewest) + longest))
    return even if len(even) == len(fewest) else fewest


def _fill(questions: Sequence[Question], limit: int) -> list[list[Question]]:
    parts: list[list[Question]] = []
    room = 0
    for question in questions:
        size = _size([question])
        if size > room:
            parts.append([])
            room = limit
        parts[-1].append(question)
        room -= size
    return parts

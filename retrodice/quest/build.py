"""Putting questions on a disk that keeps every limit of the manual."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import sub

from disk import petscii, writer
from disk.errors import Dos, WriteError
from disk.model import blocks_for
from disk.opening import open_image
from disk.quest import Level, Note, NoteKind, Question, QuestionFile
from disk.quest.records.manual import MAX_FILE_BYTES, MAX_STEM, PREFIX, size_of, to_seq
from engine.errors import InputError
from retrodice.quest.names import Names, stem_of
from roms_free import editor

DISK_NAME = b"HIGH ROLLERS"
DISK_ID = b"HR"
EDITOR_NAME = b"EDITOR"

_RENAMED = NoteKind("renamed", Level.CHANGE, "named {name}, as {why}")
_SPLIT = NoteKind(
    "split", Level.CHANGE, f"split into {{names}}, as a file holds {MAX_FILE_BYTES:,} bytes"
)

_PROBLEMS_LISTED = 20
_MOST_FILES = 144


@dataclass(frozen=True)
class FilePart:
    """All or some of a source, as one QUEST. file to be written."""

    name: str
    questions: Sequence[Question]
    origin: QuestionFile

    @cached_property
    def size(self) -> int:
        return size_of(self.questions)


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
        found[_PROBLEMS_LISTED:] = [
            f"... and {more:,} more; retrodice quest check --json lists them."
        ]
    advice = "Mend that, or say --skip-bad to leave it out." if anything else "No question is left."
    raise InputError("\n".join([*found, f"Nothing was written. {advice}"]))


def plan(files: Sequence[QuestionFile]) -> list[FilePart]:
    """The files to write, each within the manual's size and under a name of its own."""
    files = [file for file in files if file.questions]
    # First parts are named first, so that splitting pub.csv never takes the name of pub-2.csv.
    names = Names()
    first_names = [names.claim(stem_of(file)) for file in files]
    return [
        FilePart(names.claim(stem_of(file)) if place else first_name, questions, file)
        for file, first_name in zip(files, first_names, strict=True)
        for place, questions in enumerate(_split(file.questions))
    ]


def naming_changes(file: QuestionFile, parts: Sequence[FilePart]) -> Iterator[Note]:
    """How `file` was renamed or split into `parts`."""
    names = [part.name for part in parts]
    stem = stem_of(file)
    if names and names[0] != PREFIX + stem:
        too_long = f"at most {MAX_STEM} characters may follow {PREFIX}"
        why = too_long if len(stem) > MAX_STEM else f"another source became {PREFIX}{stem}"
        yield _RENAMED.at(name=names[0], why=why)
    if len(names) > 1:
        yield _SPLIT.at(names=", ".join(names))


def spread(parts: Sequence[FilePart]) -> list[list[FilePart]]:
    """The parts for each of as few new disks as will do, one source's together where they fit."""
    blank = open_image(new_disk())
    room = (blank.volumes[0].blocks_free or 0, _MOST_FILES - len(blank.files))
    disks: list[list[FilePart]] = []
    left: list[tuple[int, int]] = []
    for _, same_origin in itertools.groupby(parts, lambda part: id(part.origin)):
        group = list(same_origin)
        for batch in [group] if _blocks(group) * 2 <= room[0] else [[part] for part in group]:
            need = _blocks(batch), len(batch)
            fitting = (at for at, free in enumerate(left) if min(map(sub, free, need)) >= 0)
            if (at := next(fitting, len(disks))) == len(disks):
                disks.append([])
                left.append(room)
            disks[at] += batch
            left[at] = left[at][0] - need[0], left[at][1] - need[1]
    return disks


def disk_images(files: Sequence[QuestionFile]) -> list[bytes]:
    """As many new disks as the files take, which must have been through `fit_to_disk`."""
    return [add_parts(new_disk(), parts, replace=False) for parts in spread(plan(files))]


def _blocks(parts: Sequence[FilePart]) -> int:
    return sum(blocks_for(part.size) for part in parts)


def new_disk() -> bytes:
    """An empty disk but for the editor, which comes first so that LOAD"*",8 finds it."""
    return writer.put(writer.new(DISK_NAME, DISK_ID), EDITOR_NAME, editor.program(), "PRG")


def add_parts(image: bytes, parts: Sequence[FilePart], replace: bool) -> bytes:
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
    needed = _blocks(parts)
    free = open_image(image).volumes[0].blocks_free or 0
    if needed > free:
        raise WriteError(
            f"the disk is too full: the questions need {needed:,} blocks and {free} are free; "
            "say --spread to fill several new disks.",
            Dos.FULL,
        )
    for part in parts:
        image = writer.put(image, petscii.encode_name(part.name), to_seq(part.questions))
    return image


def _split(questions: Sequence[Question]) -> list[list[Question]]:
    """As few parts as will do, and of like size, so that the last is not a handful of questions."""
    fewest = _fill(questions, MAX_FILE_BYTES)
    longest = max(size_of([question]) for question in questions)
    even = _fill(questions, min(MAX_FILE_BYTES, size_of(questions) // len(fewest) + longest))
    return even if len(even) == len(fewest) else fewest


def _fill(questions: Sequence[Question], limit: int) -> list[list[Question]]:
    parts: list[list[Question]] = []
    room = 0
    for question in questions:
        size = size_of([question])
        if size > room:
            parts.append([])
            room = limit
        parts[-1].append(question)
        room -= size
    return parts

"""What reading a source gives: the questions that play, and all that is to be said of the rest."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from disk.errors import DiskError, LimitError
from disk.limits import MAX_QUESTIONS
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.question import Question
from disk.quest.table.rows import Row

UNREAD = NoteKind("unread", Level.PROBLEM, "{cause}")
_UNCLEAR = NoteKind("unclear", Level.PROBLEM, "{cause}", flags="--columns {roles} may do")

_LISTED = 10


class Sample(NamedTuple):
    """The top of a table, for someone who is to say what each column holds."""

    headings: tuple[str, ...]
    """Each is empty if the table has no header."""
    rows: tuple[tuple[str, ...], ...]
    roles: tuple[str, ...]
    """As each column was read, or else as it most likely should be: one of `ROLES`."""


class QuestionError(DiskError):
    """A source that holds no questions, or that cannot be understood at all."""

    def __init__(self, plain: str, with_flags: str = "", sample: Sample | None = None) -> None:
        super().__init__(with_flags or plain)
        self.plain = plain
        """The message for a page: it names no flag and no command."""
        self.sample = sample
        """Given where saying what the columns hold may help."""


@dataclass(frozen=True)
class QuestionFile:
    name: str
    questions: tuple[Question, ...]
    notes: tuple[Note, ...] = ()
    size: int = 0
    """The bytes that a file of records takes."""
    disk: str | None = None
    """The image, archive or table that holds the file, unless it stands alone."""
    has_disk_name: bool = False
    """Whether `name` is a Commodore name, in which a full stop starts no extension."""
    unit: str = "record"
    """What `Note.record` counts: a "record", a "row", a "line" or a JSON "question"."""
    sample: Sample | None = field(default=None, compare=False, repr=False)
    sheet: Sequence[Row] = field(default=(), compare=False, repr=False)
    """Every row of the table that it was read from, with the header and any titles."""

    @property
    def problems(self) -> tuple[Note, ...]:
        """Why each record that does not play was left out."""
        return tuple(each for each in self.noted(Level.PROBLEM) if not each.kind.real_c64)

    @property
    def rows(self) -> list[Question]:
        """Every question as its author has it and in order, with those that do not play."""
        left_out = [each.question for each in self.problems if each.question]
        rows = sorted([*self.questions, *left_out], key=lambda each: each.record)
        return [each.as_written() for each in rows]

    def noted(self, level: Level) -> list[Note]:
        return [each for each in self.notes if each.kind.level is level]

    def with_notes(self, *notes: Note) -> "QuestionFile":
        return replace(self, notes=(*self.notes, *notes))

    def place(self, record: int | None = None) -> str:
        """Where a record is, as messages say it: `quiz.d64: QUEST.PUB, record 3`."""
        file = f"{self.disk}: {self.name}" if self.disk else self.name
        return file if record is None else f"{file}, {self.unit} {record}"


def unread(name: str, cause: str, sample: Sample | None = None) -> QuestionFile:
    """In place of a file or a sheet that could not be read, so that it stops no other."""
    roles = ",".join(sample.roles) if sample else ""
    note = (_UNCLEAR if sample else UNREAD).at(cause=cause, roles=roles)
    return QuestionFile(name, (), (note,), sample=sample)


def problem_lines(
    files: Sequence[QuestionFile], most: int | None = _LISTED, flags: bool = True
) -> list[str]:
    """What a player is told: up to `most` problems, what to do, and each file's own warnings."""
    found = [(file, problem) for file in files for problem in file.problems]
    lines = [
        f"{file.place(each.record)}{' is skipped' if each.record else ''}: {each.worded(flags)}"
        for file, each in found[:most]
    ]
    if len(found) > len(lines):
        advice = "; retrodice quest check lists them" if flags else ""
        lines.append(f"... and {len(found) - len(lines):,} more{advice}.")
    if flags and (helped := sum("lenient_helps" in each.facts for _, each in found)):
        lines.append(f"--lenient would play {helped:,} of the skipped questions.")
    elif flags and any(each.record and file.unit == "record" for file, each in found):
        lines.append("Mend what is skipped to play it; --lenient does not help here.")
    return lines + [
        f"{file.place()}: {each.worded(flags)}"
        for file in files
        for each in file.noted(Level.WARNING)
        if each.record is None and not each.kind.real_c64
    ]


def distinct_names(files: Sequence[QuestionFile]) -> list[str]:
    """A disk may hold two files of one name, which must not come back as one."""
    names: dict[str, None] = {}
    tries: Counter[str] = Counter()
    for file in files:
        name = file.name
        while name in names:
            tries[file.name] += 1
            name = f"{file.name}-{tries[file.name] + 1}"
        names[name] = None
    return list(names)


def check_count(count: int, source: str) -> None:
    if count > MAX_QUESTIONS:
        raise LimitError(
            f"{source}: more than {MAX_QUESTIONS:,} questions, which is the limit for one source; "
            "split it into smaller files"
        )

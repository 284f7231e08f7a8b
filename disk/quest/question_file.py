"""What reading a source gives: the questions that play, and all that is to be said of the rest."""

from dataclasses import dataclass, field
from typing import NamedTuple

from disk.errors import DiskError
from disk.quest.question import Question


class QuestionError(DiskError):
    """A source that holds no questions, or that cannot be understood at all."""


class Topic(NamedTuple):
    category: str = ""
    difficulty: str = ""


class Draft(NamedTuple):
    """A question as its author has it, which need not be one that plays."""

    text: str
    answers: tuple[str, ...] = ()
    correct: int | None = None
    file: str = ""
    problem: str = ""


@dataclass(frozen=True)
class Problem:
    record: int | None
    """The record or row, counted from 1 with the blank ones; None for the file as a whole."""
    message: str
    lenient_helps: bool = False
    draft: Draft | None = field(default=None, compare=False, repr=False)
    """As much as could be read of a record that was left out."""


@dataclass(frozen=True)
class QuestionFile:
    name: str
    questions: tuple[Question, ...]
    problems: tuple[Problem, ...] = ()
    """Why each record that does not play was left out."""
    size: int = 0
    """The bytes that the file takes, or would take, on a disk."""
    disk: str | None = None
    """The image, archive or table that holds the file, unless it stands alone."""
    has_disk_name: bool = False
    """Whether `name` is a Commodore name, in which a full stop starts no extension."""
    unit: str = "record"
    """What `Problem.record` counts: a "record", a "row", a "line" or a JSON "question"."""
    records: tuple[int, ...] = ()
    """Where each of `questions` was found."""
    changes: tuple[Problem, ...] = ()
    """How the questions differ from what was typed."""
    breaches: tuple[Problem, ...] = ()
    """Limits of the manual that the file breaks, although it plays here."""
    oddities: tuple[Problem, ...] = ()
    """Harmless here, but worth a warning to someone with a real C64."""
    doubts: tuple[Problem, ...] = field(default=(), kw_only=True)
    """Signs that the file was misread, which a player should hear of too."""
    topics: dict[int, Topic] = field(default_factory=dict, compare=False, repr=False)
    """For each record that has a category or a difficulty."""

    def place(self, record: int | None = None) -> str:
        """Where a record is, as messages say it: `quiz.d64: QUEST.PUB, record 3`."""
        file = f"{self.disk}: {self.name}" if self.disk else self.name
        return file if record is None else f"{file}, {self.unit} {record}"

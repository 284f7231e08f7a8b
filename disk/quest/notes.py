"""What there is to say of a source, as data that the command line and a page each put in words.

Each kind of note is declared beside the code that raises it.
"""

import enum
import string
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from disk.quest.question import MAX_LENGTH, Question

_EXCERPT = 72


class Level(enum.Enum):
    PROBLEM = "problem"
    """Something is left out."""
    WARNING = "warning"
    """It plays, but perhaps not as its author meant."""
    CHANGE = "changed"
    """It differs from what was typed."""
    REMARK = "note"
    """How the file was understood."""


@dataclass(frozen=True, eq=False)
class NoteKind:
    name: str
    level: Level
    sentence: str
    """Names facts in braces; `{answer:q}` quotes one. It names no flag and no command."""
    flags: str = ""
    """What the command line adds to that."""
    real_c64: bool = False
    """Whether the file plays here all the same, so that only a real C64 would mind."""

    def at(self, record: int | None = None, /, **facts: Any) -> "Note":
        return Note(self, record, facts)

    def of(self, question: Question, /, **facts: Any) -> "Note":
        return Note(self, question.record, facts, question)


@dataclass(frozen=True)
class Note:
    kind: NoteKind
    record: int | None
    """The record or row, counted from 1 with the blank ones; None for the file as a whole."""
    facts: Mapping[str, Any] = field(default_factory=dict, hash=False)
    question: Question | None = field(default=None, compare=False, repr=False)
    """What it is about. For a problem, that is as much of the row as could be read."""

    @property
    def plain(self) -> str:
        """For a page, which shows the row beside it."""
        return _WORDING.format(self.kind.sentence, **self.facts)

    @property
    def message(self) -> str:
        """For the command line."""
        return self.worded(flags=True)

    def worded(self, flags: bool) -> str:
        advice = _WORDING.format(self.kind.flags, **self.facts) if flags else ""
        words = f"{self.plain}; {advice}" if advice else self.plain
        if self.question is None:
            return words
        return f"{words}: {excerpt(self.facts.get('typed', self.question.text))}"


class _Wording(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return excerpt(value) if format_spec == "q" else format(value, format_spec)


_WORDING = _Wording()


def excerpt(text: str, most: int = _EXCERPT) -> str:
    """The start of `text` in quotes, with control codes spelled out."""
    start = " ".join(filter(None, text[:MAX_LENGTH].replace("\n", " ").split(" ")))
    shown = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in start[: most + 1])
    return f'"{shown}"' if len(shown) <= most else f'"{shown[: most - 3]}..."'

"""Gathering one file's questions, with what was changed and what was left out."""

from dataclasses import dataclass, field

from disk.errors import LimitError
from disk.limits import MAX_QUESTIONS, Allowance
from disk.quest.manual import LENIENT, STRICT, Limits
from disk.quest.question import Question
from disk.quest.question_file import Draft, Problem, QuestionFile, Topic

# Far more than eight lines hold. Longer text is refused before any work is spent on it.
MAX_RECORD = 2_000
# As many as a table or JSON may offer, to be cut to three.
MAX_ANSWERS = 12
_EXCERPT = 72


@dataclass(frozen=True)
class ReadOptions:
    lenient: bool = False
    encoding: str | None = None
    seed: int = 0
    """Shuffles the answers of sources that list the right one apart from the wrong ones."""
    correct: str | None = None
    """How a table gives its right answers: one of `right_answer.FORMS`, or None to tell."""
    for_disk: bool = False
    """Whether to use only what the manual's format can hold."""
    unpacked: Allowance = field(default_factory=Allowance)
    """Shared by the workbooks of one source."""

    @property
    def limits(self) -> Limits:
        return LENIENT if self.lenient else STRICT


class Collector:
    def __init__(self) -> None:
        self.questions: list[Question] = []
        self._records: list[int] = []
        self._problems: list[Problem] = []
        self._changes: list[Problem] = []
        self._topics: dict[int, Topic] = {}

    def keep(self, record: int, question: Question, replaced: dict[str, str]) -> None:
        self.questions.append(question)
        self._records.append(record)
        for old, new in replaced.items():
            shown = old if old.isprintable() else f"U+{ord(old[0]):04X}"
            result = {"": "was dropped", " ": "became a space"}.get(new, f"became {new}")
            self.note_change(record, f"{shown} {result}")

    def skip(
        self, record: int, cause: str, text: str, draft: Draft, lenient_helps: bool = False
    ) -> None:
        draft = draft._replace(problem=cause)
        self._problems.append(Problem(record, f"{cause}: {excerpt(text)}", lenient_helps, draft))

    def note_topic(self, record: int, topic: Topic) -> None:
        if any(topic):
            self._topics[record] = topic

    def note_change(self, record: int, change: str) -> None:
        self._changes.append(Problem(record, change))

    def file(self, name: str, size: int, unit: str = "record") -> QuestionFile:
        return QuestionFile(
            name,
            tuple(self.questions),
            tuple(self._problems),
            size,
            unit=unit,
            records=tuple(self._records),
            changes=tuple(self._changes),
            topics=self._topics,
        )


def excerpt(text: str) -> str:
    """The start of `text` in quotes, with control codes spelled out."""
    start = " ".join(filter(None, text[:MAX_RECORD].replace("\n", " ").split(" ")))
    shown = "".join(
        each if each.isprintable() else ascii(each)[1:-1] for each in start[: _EXCERPT + 1]
    )
    return f'"{shown}"' if len(shown) <= _EXCERPT else f'"{shown[: _EXCERPT - 3]}..."'


def check_count(count: int, source: str) -> None:
    if count > MAX_QUESTIONS:
        raise LimitError(
            f"{source}: more than {MAX_QUESTIONS:,} questions, which is the limit for one source; "
            "split it into smaller files"
        )

"""What a user may say about how a source is to be read."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from disk.limits import Allowance
from disk.quest.encoding import codec_name
from disk.quest.question_file import QuestionError

ROLES = ("question", "answer", "correct", "wrong", "category", "difficulty", "explanation", "skip")
KEY_FORMS = ("letter", "number", "index", "text")


@dataclass
class ReadOptions:
    """Raises QuestionError for a value that means nothing."""

    lenient: bool = False
    """Whether a record may have four answers and eight lines."""
    encoding: str | None = None
    correct: str | None = None
    """How a table gives its right answers: one of `KEY_FORMS`, or None to tell."""
    columns: Sequence[str] | None = None
    """One of `ROLES` for each column of a table, as a list or with commas between."""
    category: Sequence[str] = ()
    """Only questions of this category, or of any of these."""
    difficulty: Sequence[str] = ()
    seed: int = 0
    """Varies how wrong answers are borrowed, and shuffled with a right one that stands apart."""
    unpacked: Allowance = field(default_factory=Allowance, compare=False, repr=False)
    """Shared by the workbooks of one source."""

    def __post_init__(self) -> None:
        self.encoding = codec_name(self.encoding) if self.encoding else None
        if self.correct not in (None, *KEY_FORMS):
            raise QuestionError(f"correct must be one of {', '.join(KEY_FORMS)}")
        self.columns = _roles(self.columns) if self.columns else None
        self.category, self.difficulty = _names(self.category), _names(self.difficulty)


def _names(given: Sequence[str] | None) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given or ())


def _roles(given: Sequence[str]) -> tuple[str, ...]:
    names = given.split(",") if isinstance(given, str) else given
    roles = tuple(each.strip().lower() or "skip" for each in names)
    if unknown := [each for each in roles if each not in ROLES]:
        raise QuestionError(f"no column can be {unknown[0]!r:.40}; choose from {', '.join(ROLES)}")
    if roles.count("question") != 1:
        raise QuestionError("exactly one column must be the question")
    if "correct" not in roles and "answer" not in roles:
        raise QuestionError("one column must be the correct answer")
    return roles

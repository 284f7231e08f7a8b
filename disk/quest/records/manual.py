"""The limits that the High Rollers manual sets, and the wider ones of a lenient reading."""

from collections.abc import Iterable
from typing import NamedTuple

from disk import petscii
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.question import COLUMNS, Question, letter_of

PREFIX = "QUEST."
MAX_STEM = 10
MAX_FILE_BYTES = 16_000

NO_QUESTION = NoteKind("no-question", Level.PROBLEM, "the question is empty")
LONG_ANSWER = NoteKind(
    "long-answer", Level.PROBLEM, "answer {letter} has {length} characters and a line holds 40"
)
LONG_QUESTION = NoteKind(
    "long-question",
    Level.PROBLEM,
    "the question takes {length} characters, and {lines} lines with {count} answers leave {room}; "
    "shorten it",
)
_FEW_ANSWERS = NoteKind("few-answers", Level.PROBLEM, "it has {count} and needs two or three")
_MANY_ANSWERS = NoteKind(
    "many-answers",
    Level.PROBLEM,
    "it has {count} answers and at most {most} are allowed; a colon may only separate answers",
)
_KEY_PAST_END = NoteKind(
    "key-past-end",
    Level.PROBLEM,
    "the right answer is given as {letter}, but there are only {count}",
)
_EMPTY_ANSWER = NoteKind("empty-answer", Level.PROBLEM, "answer {letter} is empty")


class Limits(NamedTuple):
    answers: int
    lines: int

    def room(self, question: Question) -> int:
        """The characters that its answers leave for its text."""
        return (self.lines - len(question.answers)) * COLUMNS


STRICT = Limits(answers=3, lines=6)
LENIENT = Limits(answers=4, lines=8)


def fault(question: Question, limits: Limits) -> Note | None:
    """How `question` breaks `limits`, if it does."""
    count = len(question.answers)
    if count < 2:
        return _FEW_ANSWERS.of(question, count="only one answer" if count else "no answers")
    if count > limits.answers:
        return _MANY_ANSWERS.of(question, count=count, most=limits.answers)
    if question.correct >= count:
        return _KEY_PAST_END.of(question, letter=letter_of(question.correct), count=count)
    for at, answer in enumerate(question.answers):
        if not 0 < len(answer) <= COLUMNS:
            kind = LONG_ANSWER if answer else _EMPTY_ANSWER
            return kind.of(question, letter=letter_of(at), length=len(answer))
    if not question.text:
        return NO_QUESTION.of(question)
    if (length := len(question.text)) > (room := limits.room(question)):
        return LONG_QUESTION.of(question, length=length, lines=limits.lines, count=count, room=room)
    return None


def record(question: Question) -> str:
    return ":".join((letter_of(question.correct) + question.text, *question.answers))


def size_of(questions: Iterable[Question]) -> int:
    """The bytes that they take on a disk."""
    return sum(len(record(question)) + 1 for question in questions)


def to_seq(questions: Iterable[Question]) -> bytes:
    """The SEQ file that holds `questions`, which have been fitted to a disk."""
    return b"".join(petscii.encode(record(question)) + b"\r" for question in questions)

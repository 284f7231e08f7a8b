"""The limits that the High Rollers manual sets, and the wider ones of `--lenient`."""

from typing import NamedTuple

from disk.quest.characters import SHOWN, STORED, describe_character, first_outside
from disk.quest.question import COLUMNS, LETTERS, Question

PREFIX = "QUEST."
MAX_STEM = 10
MAX_FILE_BYTES = 16_000


class Limits(NamedTuple):
    answers: int
    lines: int


STRICT = Limits(answers=3, lines=6)
LENIENT = Limits(answers=4, lines=8)


def fault(question: Question, limits: Limits, for_disk: bool = True) -> str | None:
    """Why `question` cannot be stored, or else shown, within `limits`, if it cannot."""
    return _answers_fault(question, limits) or _text_fault(question, limits, for_disk)


def _answers_fault(question: Question, limits: Limits) -> str | None:
    count = len(question.answers)
    if count < 2:
        return f"it has {'only one answer' if count else 'no answers'} and needs two or three"
    if count > limits.answers:
        return (
            f"it has {count} answers and at most {limits.answers} are allowed; "
            "a colon may only separate answers"
        )
    if question.correct >= count:
        return (
            f"the right answer is given as {LETTERS[question.correct]}, but there are only {count}"
        )
    for letter, answer in zip(LETTERS, question.answers, strict=False):
        if not answer:
            return f"answer {letter} is empty"
        if len(answer) > COLUMNS:
            return f"answer {letter} has {len(answer)} characters and a line holds {COLUMNS}"
    return None


def _text_fault(question: Question, limits: Limits, for_disk: bool) -> str | None:
    if not question.text:
        return "the question is empty"
    everything = "".join((question.text, *question.answers))
    if for_disk and ":" in everything:
        return (
            "it has a colon, which the format keeps for separating answers; use a dash or a comma"
        )
    if character := first_outside(everything, STORED if for_disk else SHOWN):
        return f"it has {describe_character(character)}"
    room = (limits.lines - len(question.answers)) * COLUMNS
    if len(question.text) > room:
        return (
            f"the question takes {len(question.text)} characters, and {limits.lines} lines "
            f"with {len(question.answers)} answers leave {room}; shorten it"
        )
    return None

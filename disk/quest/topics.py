"""Choosing questions by category and difficulty."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

from disk.quest.notes import Note
from disk.quest.question import Question
from disk.quest.question_file import QuestionError, QuestionFile
from disk.quest.records.manual import PREFIX

_NAMES_LISTED = 40


class Topic(NamedTuple):
    category: str
    difficulty: str


def chosen(
    files: Sequence[QuestionFile], categories: Sequence[str], difficulties: Sequence[str]
) -> list[QuestionFile]:
    """Only the questions of those categories and difficulties. None named means any."""
    if not (categories or difficulties):
        return list(files)
    topics = {topic for file in files for topic in _topics(file).values()}
    named = _matching("category", categories, {each.category for each in topics})
    levels = _matching("difficulty", difficulties, {each.difficulty for each in topics})
    wanted = {each for each in topics if each.category in named and each.difficulty in levels}
    if not wanted:
        raise QuestionError("no question has both that category and that difficulty")
    return [part for file in files if (part := groups(file, wanted.__contains__).get(True))]


def groups(file: QuestionFile, key: Callable[[Topic], Hashable]) -> dict[Hashable, QuestionFile]:
    """`file` taken apart by topic. What concerns the whole of it goes with the first part."""
    keys = {record: key(topic) for record, topic in _topics(file).items()}
    first = next(filter(None, keys.values()), None)
    questions: dict[Hashable, list[Question]] = {each: [] for each in keys.values()}
    notes: dict[Hashable, list[Note]] = defaultdict(list)
    for question in file.questions:
        questions[keys[question.record]].append(question)
    for note in file.notes:
        notes[keys.get(note.record or 0, first)].append(note)
    return {
        each: replace(file, questions=tuple(held), notes=tuple(notes[each]))
        for each, held in questions.items()
    }


def _topics(file: QuestionFile) -> dict[int, Topic]:
    """By record. In a file with no categories, such as a disk's, its name is the category."""
    rows = file.rows
    name = "" if any(row.category for row in rows) else file.name.removeprefix(PREFIX)
    return {row.record: Topic(row.category or name, row.difficulty) for row in rows}


def _matching(what: str, wanted: Sequence[str], present: set[str]) -> set[str]:
    """A name fits in any case: whole, or else as what follows a colon, or else as a part."""
    found = set() if wanted else present
    for name in wanted:
        typed = name.casefold().strip()
        fitting = (
            {each for each in present if each.casefold() == typed}
            or {each for each in present if each.casefold().endswith(f": {typed}")}
            or {each for each in present if typed in each.casefold()}
        )
        if not fitting:
            listed = ", ".join(sorted(filter(None, present))[:_NAMES_LISTED])
            choice = f"there are {listed}" if listed else f'no column is headed "{what}"'
            raise QuestionError(f"no question has the {what} {name}; {choice}")
        found |= fitting
    return found

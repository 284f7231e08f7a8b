"""Choosing questions by category and difficulty, and making a file of each category."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from disk.quest import QuestionFile
from disk.quest.manual import PREFIX
from disk.quest.question_file import Topic
from disk.quest.records import size_of
from engine.errors import InputError
from retrodice.quest.names import short_name

_NAMES_LISTED = 40


def chosen(
    files: Sequence[QuestionFile], categories: Sequence[str], difficulties: Sequence[str]
) -> list[QuestionFile]:
    """Only the records of those categories and difficulties. None named means any."""
    if not (categories or difficulties):
        return list(files)
    topics = {_topic(file, record) for file in files for record in _records(file)}
    named = _matching("category", categories, {each.category for each in topics})
    levels = _matching("difficulty", difficulties, {each.difficulty for each in topics})
    wanted = {each for each in topics if each.category in named and each.difficulty in levels}
    if not wanted:
        raise InputError("no question has both that category and that difficulty")
    return [part for file in files for key, part in _groups(file, wanted.__contains__) if key]


def by_category(files: Iterable[QuestionFile]) -> list[QuestionFile]:
    """A file for each category. Files that came from a disk stay whole."""
    result = []
    for file in files:
        if file.has_disk_name or not any(each.category for each in file.topics.values()):
            result.append(file)
            continue
        for category, part in _groups(file, lambda topic: topic.category.casefold()):
            name = PREFIX + short_name(str(category))
            named = replace(part, name=name, disk=file.place(), has_disk_name=True)
            result.append(named if category else part)
    return result


def _records(file: QuestionFile) -> list[int]:
    return [*file.records, *(each.record for each in file.problems if each.record)]


def _topic(file: QuestionFile, record: int) -> Topic:
    """In a file with no categories, such as a disk's or a sheet, its name is the category."""
    topic = file.topics.get(record, Topic())
    return topic if file.topics else Topic(file.name.removeprefix(PREFIX))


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
            raise InputError(f"no question has the {what} {name}; {choice}")
        found |= fitting
    return found


def _groups(
    file: QuestionFile, key: Callable[[Topic], object]
) -> list[tuple[object, QuestionFile]]:
    """`file` taken apart by topic. What concerns the whole of it goes with the first part."""
    keys = {record: key(_topic(file, record)) for record in _records(file)}
    first = next(filter(None, keys.values()), None)
    parts: dict[object, dict[str, list]] = defaultdict(lambda: defaultdict(list))  # type: ignore[type-arg]
    for record, question in zip(file.records, file.questions, strict=True):
        parts[keys[record]]["records"].append(record)
        parts[keys[record]]["questions"].append(question)
    for field in ("problems", "changes", "doubts"):
        for each in getattr(file, field):
            parts[keys.get(each.record, first)][field].append(each)
    return [
        (
            group,
            replace(
                file,
                questions=tuple(part["questions"]),
                records=tuple(part["records"]),
                problems=tuple(part["problems"]),
                changes=tuple(part["changes"]),
                doubts=tuple(part["doubts"]),
                size=size_of(part["questions"]),
            ),
        )
        for group, part in parts.items()
    ]

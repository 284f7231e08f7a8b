"""Where every reader ends: its rows become files, of questions that play and notes on the rest."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from disk.errors import LimitError
from disk.model import printable_name
from disk.quest.characters import describe_character
from disk.quest.choices import (
    NO_RIGHT_ANSWER,
    UNKNOWN_KEY,
    cut,
    in_label_order,
    is_pointer,
    pointers,
)
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.question import LETTERS, MAX_LENGTH, NO_KEY, Question
from disk.quest.question_file import QuestionFile, check_count
from disk.quest.records.manual import NO_QUESTION, PREFIX

NO_ANSWERS = NoteKind("no-answers", Level.PROBLEM, "it has no answers")
_ALL_RIGHT = NoteKind("all-right", Level.PROBLEM, "every answer is right; add a wrong one")
_TOO_LONG = NoteKind("too-long", Level.PROBLEM, "it has {length:,} characters; shorten it")
_BAD_CHARACTER = NoteKind("bad-character", Level.PROBLEM, "it has {character}")
_UNREADABLE = NoteKind(
    "unreadable",
    Level.PROBLEM,
    "it has a character that could not be read; type it again",
    flags="or try --encoding",
)
_GAP = NoteKind(
    "gap", Level.PROBLEM, "an answer names others by their letters; close the gap between them"
)
_SPARE = NoteKind("spare", Level.WARNING, "it has {count} answers, and six of them are offered")

_MOST_FILES = 1_000
# Compiled on first use, so that a game's first frame does not wait for it.
_UNSHOWABLE = "[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffd]"


def gather(
    rows: Iterable[Question | Note], name: str, unit: str = "row", seed: int = 0
) -> list[QuestionFile]:
    """One file called `name`, or several if the rows say which file each belongs to.

    A reader gives a note for a row that it could not read, and for whatever else it has to say.
    A question with only its right answer borrows wrong ones.
    """
    checked: list[Question | Note] = []
    for count, row in enumerate(rows, 1):
        check_count(count, name)
        checked.append(row if isinstance(row, Note) else _checked(row))
    if any(isinstance(each, Question) and len(each.answers) == 1 for each in checked):
        from disk.quest.borrowing import with_wrong_answers  # a disk's first frame needs none

        checked = with_wrong_answers(checked, seed)

    questions: dict[str, list[Question]] = {}
    notes: dict[str | None, list[Note]] = defaultdict(list)
    for row in checked:
        if isinstance(row, Question):
            questions.setdefault(row.file, []).append(row)
            if row.spare:
                notes[row.file].append(_SPARE.of(row, count=len(row.answers + row.spare)))
        elif row.question:
            questions.setdefault(row.question.file, [])
            notes[row.question.file].append(row)
        else:
            notes[None].append(row)
    if len(questions) > _MOST_FILES:
        raise LimitError(f"{name}: more than {_MOST_FILES:,} files are named, which is the limit")

    files = []
    for own_name, held in (questions or {"": []}).items():
        file = QuestionFile(name, tuple(held), (*notes.pop(None, ()), *notes[own_name]), unit=unit)
        from_disk = own_name.upper().startswith(PREFIX)
        if from_disk or (own_name and len(questions) > 1):
            file = replace(file, name=printable_name(own_name), disk=name, has_disk_name=from_disk)
        files.append(file)
    return files


def _checked(row: Question) -> Question | Note:
    """The question as it plays, or why it does not."""
    answers = row.answers
    whole = "".join((row.text, *answers))
    if len(whole) > MAX_LENGTH:
        return _TOO_LONG.of(row, length=len(whole))
    if not row.text:
        return NO_QUESTION.of(row)
    if not 0 <= row.correct < len(answers) or not answers[row.correct]:
        if row.correct == NO_KEY and row.key_cell:
            return UNKNOWN_KEY.of(row, key=row.key_cell, forms="letter")
        return (NO_RIGHT_ANSWER if any(answers) else NO_ANSWERS).of(row)
    whole += row.explanation
    if (not whole.isprintable() or "\ufffd" in whole) and (note := bad_character(row)):
        return note

    question = row
    if "" in answers:
        question = row.picked([at for at, answer in enumerate(answers) if answer])
        has_gap = "" in answers[: len(question.answers)]
        if has_gap and (any(map(is_pointer, question.answers)) or pointers(question.answers)):
            return _GAP.of(row)
    if question.also_correct and len(question.answers) <= len(question.also_correct) + 1:
        return _ALL_RIGHT.of(row)
    if ")" in question.answers[0][:3]:
        question = in_label_order(question)
    return question if len(question.answers) <= len(LETTERS) else _with_spares(question)


def bad_character(row: Question) -> Note | None:
    found = re.search(_UNSHOWABLE, "".join((row.text, *row.answers, row.explanation)))
    if found and found[0] > "\x9f":
        return _UNREADABLE.of(row)
    return _BAD_CHARACTER.of(row, character=describe_character(found[0])) if found else None


def _with_spares(question: Question) -> Question | Note:
    result = cut(question, len(LETTERS))
    if isinstance(result, Note):
        return result
    fewer, dropped = result
    if any(map(question.is_right, dropped)):
        return _ALL_RIGHT.of(question)
    return replace(fewer, spare=tuple(question.answers[at] for at in dropped), written=question)

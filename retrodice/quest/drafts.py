"""Questions as a list to edit, in which a row may be unfinished: for the site's question page."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from disk.quest import Question, QuestionFile, load
from disk.quest.collector import ReadOptions
from disk.quest.entries import PADDED, Entry, one_line, read_entries
from disk.quest.question_file import Draft
from retrodice.quest.check import check
from retrodice.quest.export import as_table, distinct_names, unpadded

__all__ = ["Draft", "Verdict", "as_csv", "drafts", "files_of", "judge"]

_NAME = "quiz"


class Verdict(NamedTuple):
    question: Question | None
    """As it plays, if it does."""
    problems: list[str]
    """Why it does not play, or cannot go on a disk."""
    warnings: list[str]
    changes: list[str]
    """How a disk will differ from what was typed."""


def drafts(data: bytes, name: str) -> list[Draft]:
    """Every record of a source in its order, with those that do not play."""
    files = load(data, name=name)
    rows = []
    for file, own_name in zip(files, distinct_names(files), strict=True):
        found = {each.record: each.draft for each in file.problems if each.record and each.draft}
        for record, question in zip(file.records, file.questions, strict=True):
            found[record] = Draft(unpadded(question).text, question.answers, question.correct)
        rows += [found[record]._replace(file=own_name) for record in sorted(found)]
    return rows


def files_of(rows: Sequence[Draft], for_disk: bool = False) -> list[QuestionFile]:
    """The files that the rows make. A record's number is its row's, counted from 1."""
    entries = [
        Entry(
            number,
            row.text,
            tuple(map(one_line, row.answers)),
            "" if row.correct is None else chr(ord("a") + row.correct),
            row.file,
            flaw=(row.problem or None) if row.correct is None else None,
        )
        for number, row in enumerate(rows, 1)
    ]
    if not entries:
        return []
    files = read_entries(entries, _NAME, "row", ReadOptions(correct="letter", for_disk=for_disk))
    return files if len(files) > 1 else [replace(files[0], name=rows[0].file or _NAME)]


def judge(rows: Sequence[Draft]) -> list[Verdict]:
    played = {
        record: question
        for file in files_of(rows)
        for record, question in zip(file.records, file.questions, strict=True)
    }
    verdicts = [Verdict(played.get(at + 1), [], [], []) for at in range(len(rows))]
    for found in check(files_of(rows, for_disk=True)):
        for each in found.problems:
            if each.record and each.draft:
                verdicts[each.record - 1].problems.append(each.draft.problem)
        for each in found.warnings:
            if each.record:
                verdicts[each.record - 1].warnings.append(each.message.rpartition(': "')[0])
        for each in found.file.changes:
            if each.record and each.message != PADDED:
                verdicts[each.record - 1].changes.append(each.message)
    return verdicts


def as_csv(rows: Sequence[Draft]) -> bytes:
    return as_table([(row, {"quest file": row.file}) for row in rows], ",")

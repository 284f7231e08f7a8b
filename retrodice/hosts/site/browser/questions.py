"""The question page's work. Its rows are those of static/question-list.js."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from c64.highrollers.preview import question_pixels
from disk.limits import MAX_QUESTIONS
from disk.quest import (
    NO_KEY,
    Level,
    Note,
    NoteKind,
    Question,
    QuestionError,
    QuestionFile,
    fit_to_disk,
    gather,
    load,
)
from disk.quest.formats import write
from disk.quest.question import letter_of
from disk.quest.question_file import distinct_names
from disk.quest.records.fitting import PADDED
from engine.errors import InputError
from engine.wording import one_line
from retrodice.hosts.site.browser import sharing
from retrodice.hosts.site.browser.sheets import written_back
from retrodice.quest.build import disk_images
from retrodice.quest.check import check, for_play

Row = dict[str, Any]

_AS_THEY_ARE = ("text", "explanation", "category", "difficulty", "file", "key_cell", "is_record")
_MOST_REMARKS = 6
_AS_READ = NoteKind("as-read", Level.PROBLEM, "{cause}")
_UNTICKED = NoteKind("unticked", Level.PROBLEM, "tick the right answer, which was given as {key:q}")


class Page:
    def read(self, name: str, reading: dict[str, Any]) -> dict[str, Any]:
        """A file's rows, and what they cannot show, such as damage to the file."""
        files = load(name, **reading)
        if any("lenient_helps" in each.facts for file in files for each in file.problems):
            files = list(map(_taken_apart, files, load(name, lenient=True, **reading)))
        held = [file for file in files if file.rows]
        rows = []
        for file, own_name in zip(held, distinct_names(held), strict=True):
            causes = {each.record: each.plain for each in file.problems if each.question}
            own = {"file": own_name} if len(held) > 1 else {}
            rows += [_row(each, causes.get(each.record, "")) | own for each in file.rows]
        notes = [
            (file, each)
            for file in files
            for each in file.notes
            if not (each.question or each.kind.real_c64)
        ]
        notes.sort(key=lambda pair: pair[1].kind.level is not Level.PROBLEM)
        remarks = _few([f"{file.place(each.record)}: {each.plain}" for file, each in notes])
        if not rows:
            raise InputError("\n".join([f"{name} holds no questions.", *remarks]))
        sheet = held[0].sheet if all(file.sheet is held[0].sheet for file in held) else ()
        sample = files[0].sample
        if sample and not reading and all(each["key_cell"] for each in rows):
            raise QuestionError(f"{name}: its right answers are unclear", sample=sample)
        return {
            "rows": rows,
            "remarks": remarks,
            "lossy": any(each.kind.level is Level.PROBLEM for _, each in notes),
            "sample": sample and sample._asdict(),
            "sheet": [[row.number, list(row.cells), row.runs_on] for row in sheet],
        }

    def judge(self, name: str, rows: list[Row | None]) -> dict[str, dict[str, list[str]]]:
        """By each row's place: why it does not play, what to check, and what a disk changes."""
        verdicts: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))

        def say(record: int | None, heading: str, words: str) -> None:
            if record:
                verdicts[str(record - 1)][heading].append(words)

        for found in check(_files(name, rows), play=True):
            file = found.file
            for note in file.problems:
                say(note.record, "problems", note.plain)
            for note in found.warnings:
                say(note.record, "warnings", note.plain.replace(f"{name}.csv, row", "question"))
            for each in file.questions:
                if lent := ", ".join(f'"{each.answers[at]}"' for at in each.borrowed):
                    say(each.record, "warnings", f"wrong answers are borrowed, such as {lent}")
                for words in _on_a_disk(each, each.is_record, each.spare):
                    say(each.record, "disk", words)
        return {
            place: {heading: _few(said) for heading, said in verdict.items()}
            for place, verdict in verdicts.items()
        }

    def preview(self, row: Row) -> dict[str, Any] | None:
        (file,) = _files("", [row])
        if not file.questions:
            return None
        pixels = question_pixels(file.questions[0])
        return {"width": pixels.shape[1], "rgba": np.insert(pixels, 3, 255, axis=2).tobytes()}

    def to_play(self, name: str, rows: list[Row]) -> dict[str, Any]:
        """A `Quiz` of static/links.js."""
        files = _playable(_files(name, rows))
        questions = [each for file in files for each in file.questions]
        remarks = sharing.shortness(len(questions))
        if unmended := len(rows) - len(questions):
            remarks.append(f"Left out: {unmended:,} still to mend.")
        packed = sharing.pack(name, questions)
        file = None if packed else {"name": f"{name}.json", "bytes": sharing.handed_out(files)}
        quiz = {"name": name, "count": len(questions), "remarks": remarks}
        return quiz | {"packed": packed, "file": file, "longest": sharing.LONGEST_LINK}

    def for_players(self, name: str, rows: list[Row]) -> bytes:
        return sharing.handed_out(_playable(_files(name, rows)), "xlsx")

    def qr_code(self, address: str) -> str | None:
        import segno

        try:
            # Choosing the best mask takes seconds, and compressed text needs none in particular.
            return str(segno.make_qr(address, error="l", mask=0).png_data_uri(scale=4))
        except segno.DataOverflowError:
            return None

    def disks(self, name: str, rows: list[Row]) -> dict[str, Any]:
        files = [fit_to_disk(each) for each in _playable(_files(name, rows))]
        if not (count := sum(len(each.questions) for each in files)):
            raise InputError("A 1987 disk can hold none of these questions. Each row says why.")
        return {"images": disk_images(files), "left_out": len(rows) - count}

    def table(
        self, name: str, rows: list[Row], form: str, sheet: dict[str, Any] | None = None
    ) -> dict[str, Any]:
        """Every row as it stands, in the columns of the `sheet` that they came from if possible."""
        questions = tuple(_question(*each) for each in enumerate(rows, 1))
        if any(each.file for each in questions):
            questions = tuple(replace(each, file=each.file or name) for each in questions)
        edited = list(zip((row.get("record") for row in rows), questions, strict=True))
        own = sheet and written_back(sheet["rows"], sheet["reading"], edited, form)
        return {"bytes": own or write([QuestionFile(name, questions)], form), "is_own": bool(own)}


@lru_cache(MAX_QUESTIONS)  # the list is judged at each pause in typing, and this is most of that
def _on_a_disk(question: Question, *_uncompared: object) -> list[str]:
    return [
        f"it is left out: {each.plain}" if each.kind.level is Level.PROBLEM else each.plain
        for each in fit_to_disk(QuestionFile("", (question,))).notes
        if each.kind is not PADDED
    ]


def _few(remarks: list[str]) -> list[str]:
    more = len(remarks) - _MOST_REMARKS
    return [*remarks[:_MOST_REMARKS], f"and {more:,} more"] if more > 1 else remarks


def _taken_apart(file: QuestionFile, leniently: QuestionFile) -> QuestionFile:
    """A record with a fourth answer gets its fields, and no tick: that colon may be a stray one."""
    apart = {each.record: each for each in leniently.questions}
    notes = list(file.notes)
    for at, note in enumerate(notes):
        if note.question and not note.question.answers and (row := apart.get(note.question.record)):
            key = letter_of(row.correct)
            notes[at] = _UNTICKED.of(replace(row, correct=NO_KEY, key_cell=key), key=key)
    return replace(file, notes=tuple(notes))


def _row(question: Question, problem: str) -> Row:
    if problem and question.is_record and question.answers:  # too much for a disk, but not to play
        question = replace(question, text=one_line(question.text), is_record=False)
        problem = ""
    right = [] if question.correct == NO_KEY else list(question.right_places)
    cells = [list(each) for each in question.cells]
    row = {"answers": list(question.answers), "right": right, "cells": cells, "problem": problem}
    return row | {name: getattr(question, name) for name in (*_AS_THEY_ARE, "record")}


def _question(number: int, row: Row) -> Question:
    correct, *also_correct = row["right"] or [NO_KEY]
    question = Question(
        answers=tuple(row["answers"]),
        correct=correct,
        also_correct=tuple(also_correct),
        cells=tuple(map(tuple, row["cells"])),
        record=number,
        **{name: row[name] for name in _AS_THEY_ARE},
    )
    if question.is_record:
        return question
    answers = tuple(each.strip() for each in question.answers)
    return replace(question, text=question.text.strip(), answers=answers)


def _files(name: str, rows: Sequence[Row | None]) -> list[QuestionFile]:
    """As the rows play. A question's record is its row's number; None is a blank row."""
    read: list[Question | Note] = []
    for number, row in enumerate(rows, 1):
        if not row:
            continue
        question = _question(number, row)
        if row["problem"]:
            read.append(_AS_READ.of(question, cause=row["problem"]))
        else:
            read.append(_UNTICKED.of(question, key=key) if (key := row["key_cell"]) else question)
    return [for_play(file) for file in gather(read, f"{name}.csv")]


def _playable(files: Sequence[QuestionFile]) -> list[QuestionFile]:
    if not any(file.questions for file in files):
        raise InputError("No question is ready yet. Each needs answers, with a right one marked.")
    return [file for file in files if file.questions]

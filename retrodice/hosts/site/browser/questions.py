"""The question page's work. Its rows are questions as JSON."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from c64.highrollers.preview import question_pixels
from disk.limits import read_limited
from disk.quest import NO_KEY, Level, Question, QuestionFile, fit_to_disk, formats, gather, load
from disk.quest.question_file import distinct_names
from disk.quest.records.fitting import PADDED
from engine.errors import InputError
from retrodice.quest.build import disk_images
from retrodice.quest.check import check

Rows = list[dict[str, Any]]


class Page:
    def read(self, file: str) -> dict[str, Any]:
        """Its rows, and what they cannot show."""
        files = load(read_limited(Path(file)), name=file)
        rows = [
            {
                "text": row.text,
                "answers": row.answers,
                "correct": None if row.correct == NO_KEY else row.correct,
                "file": name,
            }
            for each, name in zip(files, distinct_names(files), strict=True)
            for row in each.rows
        ]
        notes = [(each, note) for each in files for note in each.notes if not note.question]
        remarks = [f"{each.place(note.record)}: {note.plain}" for each, note in notes]
        return {"rows": rows, "remarks": remarks[:50]}

    def judge(self, rows: Rows) -> list[dict[str, list[str]]]:
        verdicts: list[dict[str, list[str]]] = [
            {"problems": [], "warnings": [], "changes": []} for _ in rows
        ]
        for file, problems, warnings in check([fit_to_disk(each) for each in _files(rows)]):
            found = {
                "problems": problems,
                "warnings": warnings,
                "changes": file.noted(Level.CHANGE),
            }
            for name, notes in found.items():
                for note in notes:
                    if note.record and note.kind is not PADDED:
                        verdicts[note.record - 1][name].append(note.plain)
        return verdicts

    def preview(self, row: dict[str, Any]) -> dict[str, Any] | None:
        for question in _files([row])[0].questions:
            pixels = question_pixels(question)
            return {"width": pixels.shape[1], "rgba": np.insert(pixels, 3, 255, axis=2).tobytes()}
        return None

    def to_play(self, rows: Rows) -> bytes:
        return formats.write([replace(each, notes=()) for each in _playable(_files(rows))], "csv")

    def disks(self, rows: Rows) -> list[bytes]:
        return disk_images(_playable([fit_to_disk(each) for each in _files(rows)]))

    def table(self, rows: Rows) -> bytes:
        return formats.write(_files(rows), "csv")


def _files(rows: Rows) -> list[QuestionFile]:
    questions = [
        Question(
            row["text"],
            tuple(row["answers"]),
            NO_KEY if row.get("correct") is None else row["correct"],
            record=number,
            file=row.get("file", ""),
        )
        for number, row in enumerate(rows, 1)
    ]
    return gather(questions, (questions[0].file if questions else "") or "quiz")


def _playable(files: list[QuestionFile]) -> list[QuestionFile]:
    if not any(file.questions for file in files):
        raise InputError("No question is ready yet. Each needs answers, with the right one marked.")
    return [file for file in files if file.questions]

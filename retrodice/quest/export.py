"""Questions as text, CSV, TSV or JSON that `quest build` reads back to the same questions."""

import codecs
import csv
import io
import json
from collections.abc import Sequence
from pathlib import Path

from disk.quest import Question, QuestionFile
from disk.quest.cells import guard
from disk.quest.encoding import PETSCII, detect
from disk.quest.entries import AS_TYPED, padded
from disk.quest.json_source import FORMAT, VERSION
from disk.quest.manual import STRICT
from disk.quest.question import LETTERS
from disk.quest.records import record
from retrodice.quest.names import stem_of, unused_name

FORMATS = {".txt": "text", ".csv": "csv", ".tsv": "tsv", ".json": "json"}


def export(files: Sequence[QuestionFile], form: str) -> bytes:
    if form == "text":
        return _as_text(files)
    if form == "json":
        return _as_json(files)
    return _as_table(files, "\t" if form == "tsv" else ",")


def destinations(
    files: Sequence[QuestionFile], folder: Path, form: str
) -> dict[Path, list[QuestionFile]]:
    """A file in `folder` for each question file, named so that `quest build` restores its name."""
    ending = next(ending for ending, each in FORMATS.items() if each == form)
    names: dict[str, QuestionFile] = {}
    for file in files:
        names[unused_name(stem_of(file), names)] = file
    return {folder / f"{name}{ending}": [file] for name, file in names.items()}


def question_json(question: Question) -> dict[str, object]:
    return {"text": question.text, "answers": list(question.answers), "correct": question.correct}


def _as_text(files: Sequence[QuestionFile]) -> bytes:
    data = "".join(f"{record(each)}\n" for file in files for each in file.questions).encode()
    # Text that is mostly capitals would be taken for PETSCII without the mark.
    return codecs.BOM_UTF8 + data if detect(data) == PETSCII else data


def _as_json(files: Sequence[QuestionFile]) -> bytes:
    listed = [
        {
            "name": name,
            "questions": [
                question_json(each) | ({"layout": AS_TYPED} if _has_own_layout(each) else {})
                for each in file.questions
            ],
        }
        for name, file in zip(distinct_names(files), files, strict=True)
    ]
    document = {"format": FORMAT, "version": VERSION, "files": listed}
    return f"{json.dumps(document, indent=2, ensure_ascii=False)}\n".encode()


def _as_table(files: Sequence[QuestionFile], delimiter: str) -> bytes:
    questions = [each for file in files for each in file.questions]
    letters = LETTERS[: max(STRICT.answers, *(len(each.answers) for each in questions))]
    header = ["question", *letters, "correct letter"]
    header += ["quest file"] * (len(files) > 1) + ["layout"] * any(map(_has_own_layout, questions))
    table = io.StringIO()
    rows = csv.DictWriter(table, header, delimiter=delimiter, extrasaction="ignore")
    rows.writeheader()
    for name, file in zip(distinct_names(files), files, strict=True):
        for each in file.questions:
            cells = dict(zip(letters, each.answers, strict=False)) | {
                "question": each.text,
                "correct letter": LETTERS[each.correct],
                "quest file": name,
                "layout": AS_TYPED if _has_own_layout(each) else "",
            }
            rows.writerow({column: guard(cell) for column, cell in cells.items()})
    text = table.getvalue()
    # Excel takes a table for UTF-8 only if it starts with the mark.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def distinct_names(files: Sequence[QuestionFile]) -> list[str]:
    """A disk may hold two files of one name, which must not come back as one."""
    names: dict[str, None] = {}
    for file in files:
        name, number = file.name, 1
        while name in names:
            number += 1
            name = f"{file.name}-{number}"
        names[name] = None
    return list(names)


def _has_own_layout(question: Question) -> bool:
    """Whether reading it from a table would space it differently."""
    return padded(question) != question or any("  " in answer for answer in question.answers)

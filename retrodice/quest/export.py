"""Questions as text, CSV, TSV or JSON that `quest build` reads back to the same questions."""

import codecs
import csv
import io
import itertools
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, replace
from pathlib import Path

from disk.model import printable_name
from disk.quest import Question, QuestionFile
from disk.quest.cells import guard
from disk.quest.encoding import PETSCII, detect
from disk.quest.entries import AS_TYPED, one_line, padded
from disk.quest.json_source import FORMAT, VERSION
from disk.quest.manual import LENIENT, STRICT
from disk.quest.question_file import Draft, Topic
from disk.quest.records import record
from retrodice.quest.names import Names, stem_of

FORMATS = {".txt": "text", ".csv": "csv", ".tsv": "tsv", ".json": "json"}

_FURTHER = ("quest file", *Topic._fields, "layout")


def export(files: Sequence[QuestionFile], form: str) -> bytes:
    """For "text", which is the manual's format, the files must have been loaded `for_disk`."""
    if form == "text":
        return _as_text(files)
    if form == "json":
        return _as_json(files)
    rows = []
    for name, file in zip(distinct_names(files), files, strict=True):
        own = {"quest file": name if file.has_disk_name or len(files) > 1 else ""}
        rows += [(Draft(*astuple(each)[:3]), own | notes) for each, notes in _with_notes(file)]
    return as_table(rows, "\t" if form == "tsv" else ",")


def destinations(
    files: Sequence[QuestionFile], folder: Path, form: str
) -> dict[Path, list[QuestionFile]]:
    """A file in `folder` for each question file, named so that `quest build` restores its name."""
    ending = next(ending for ending, each in FORMATS.items() if each == form)
    names = Names()
    return {folder / f"{names.claim(stem_of(file))}{ending}": [file] for file in files}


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
            "questions": [question_json(each) | notes for each, notes in _with_notes(file)],
        }
        for name, file in zip(distinct_names(files), files, strict=True)
    ]
    document = {"format": FORMAT, "version": VERSION, "files": listed}
    return f"{json.dumps(document, indent=2, ensure_ascii=False)}\n".encode()


def as_table(rows: Sequence[tuple[Draft, dict[str, str]]], delimiter: str) -> bytes:
    """Each row has the cells of its further columns, which are left out where all are empty."""
    most = max((len(row.answers) for row, _ in rows), default=0)
    letters = "abcdefgh"[: max(STRICT.answers, most)]
    further = [each for each in _FURTHER if any(notes.get(each) for _, notes in rows)]
    table = io.StringIO()
    writer = csv.writer(table, delimiter=delimiter)
    writer.writerow(["question", *letters, "correct letter", *further])
    for row, notes in rows:
        answers = (*row.answers, *[""] * len(letters))[: len(letters)]
        key = "" if row.correct is None else letters[row.correct : row.correct + 1]
        cells = (row.text, *answers, key, *(notes.get(each, "") for each in further))
        writer.writerow(guard(printable_name(cell.replace("\n", " "))) for cell in cells)
    text = table.getvalue()
    # Excel takes a table for UTF-8 only if it starts with the mark.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def distinct_names(files: Sequence[QuestionFile]) -> list[str]:
    """A disk may hold two files of one name, which must not come back as one."""
    names: dict[str, None] = {}
    tries: Counter[str] = Counter()
    for file in files:
        name = file.name
        while name in names:
            tries[file.name] += 1
            name = f"{file.name}-{tries[file.name] + 1}"
        names[name] = None
    return list(names)


def unpadded(question: Question) -> Question:
    return replace(question, text=one_line(question.text))


def _with_notes(file: QuestionFile) -> list[tuple[Question, dict[str, str]]]:
    """Each question without its padding, unless reading it back would space it differently."""
    result = []
    for question, at in itertools.zip_longest(file.questions, file.records):
        topic = file.topics.get(at, Topic())._asdict()
        notes = {field: printable_name(value) for field, value in topic.items() if value}
        limits = STRICT if len(question.lines) <= STRICT.lines else LENIENT
        if padded(question, limits) != question or any("  " in each for each in question.answers):
            result.append((question, notes | {"layout": AS_TYPED}))
        else:
            result.append((unpadded(question), notes))
    return result

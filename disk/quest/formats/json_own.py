"""The JSON that `quest export` writes, and how it is read back."""

import json
from collections.abc import Sequence
from typing import Any

from disk.quest.formats.json_cells import cell_of, text_of
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.question import NO_KEY, Question
from disk.quest.question_file import QuestionFile, distinct_names
from disk.quest.records.layout import unpadded
from disk.quest.table.reading import AS_TYPED
from disk.quest.table.writing import harmless, rows_of

VERSION = 1
FORMAT = "retrodice-questions"
_OWN_FIELDS = (
    *("text", "answers", "correct", "also_correct", "explanation", "category", "difficulty"),
    *("layout", "key_cell", "cells"),
)
_NOT_OURS = NoteKind("other-shape", Level.PROBLEM, 'it lacks "text", "answers" or "correct"')


def question_json(question: Question) -> dict[str, object]:
    further = ("also_correct", "explanation", "category", "difficulty")
    return {
        "text": question.text,
        "answers": list(question.answers),
        "correct": None if question.correct == NO_KEY else question.correct,
        **{name: value for name in further if (value := getattr(question, name))},
    }


def write_json(files: Sequence[QuestionFile]) -> bytes:
    def whole(row: Question) -> dict[str, object]:
        further = {"layout": AS_TYPED * row.is_record, "key_cell": row.key_cell}
        listed = {**further, "cells": dict(row.cells)}
        return question_json(row) | {name: value for name, value in listed.items() if value}

    listed = [
        {"name": name, "questions": [whole(row) for row in rows_of([file])]}
        for name, file in zip(distinct_names(files), files, strict=True)
    ]
    document = {"format": FORMAT, "version": VERSION, "files": listed}
    return harmless(f"{json.dumps(document, indent=2, ensure_ascii=False)}\n").encode()


def is_own_question(item: Any) -> bool:
    """Whether it is what `quest export` and `show --json` write, where places count from 0."""
    if not (isinstance(item, dict) and "text" in item and isinstance(item.get("answers"), list)):
        return False
    key = item.get("correct", "")
    return key is None or text_of(key).removeprefix("-").removesuffix(".0").isdecimal()


def counts_from_one(items: Sequence[dict[str, Any]]) -> bool:
    """Other programs use our names too: then no key is 0, and one is past the end."""
    keys = [(text_of(each["correct"]).removesuffix(".0"), len(each["answers"])) for each in items]
    return all(key != "0" for key, _ in keys) and any(key == str(count) for key, count in keys)


def own_question(number: int, item: Any, file: str) -> Question | Note:
    if not is_own_question(item):
        return _NOT_OURS.of(
            Question(json.dumps(item, ensure_ascii=False), record=number, file=file)
        )
    answers = tuple(map(text_of, item["answers"]))
    also = item["also_correct"] if isinstance(item.get("also_correct"), list) else []
    named = [*dict.fromkeys(text_of(each).removesuffix(".0") for each in (item["correct"], *also))]
    places = [at for each in named[: len(answers)] for at in range(len(answers)) if str(at) == each]
    places = places if len(places) == len(named) else [NO_KEY]
    cells = item["cells"] if isinstance(item.get("cells"), dict) else {}
    cells = cells | {key: value for key, value in item.items() if key not in _OWN_FIELDS}
    is_record = item.get("layout") == AS_TYPED
    text = item["text"].rstrip() if isinstance(item["text"], str) else text_of(item["text"])
    return Question(
        text if is_record else unpadded(text),
        answers,
        places[0],
        tuple(places[1:]),
        explanation=text_of(item.get("explanation")),
        category=text_of(item.get("category")),
        difficulty=text_of(item.get("difficulty")),
        is_record=is_record,
        record=number,
        file=file,
        key_cell=(text_of(item.get("key_cell")) or named[0]) * (places[0] == NO_KEY),
        cells=tuple([(key, str(cell_of(value))) for key, value in cells.items()]),
    )

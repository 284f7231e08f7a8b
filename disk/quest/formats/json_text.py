"""JSON of any shape, flattened to rows for the table code to judge; and our own."""

import base64
import itertools
import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any
from urllib.parse import unquote_plus

from disk.errors import LimitError
from disk.limits import MAX_QUESTIONS
from disk.quest.gathering import gather
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.options import ReadOptions
from disk.quest.question import NO_KEY, Question, letter_of
from disk.quest.question_file import QuestionError, QuestionFile, check_count, distinct_names
from disk.quest.records.layout import unpadded
from disk.quest.table.headings import heading
from disk.quest.table.judging import asks
from disk.quest.table.keys import is_place
from disk.quest.table.reading import AS_TYPED, read_rows
from disk.quest.table.rows import MOST_COLUMNS, Items, Row
from disk.quest.table.writing import harmless, rows_of

VERSION = 1
FORMAT = "retrodice-questions"

_VALUES_PER_QUESTION = 30
_DEEPEST = 12
_START = re.compile(r'\s*(?:\[\s*)*\{\s*["}]|\s*\[\s*\[\s*"')
_SPACE = re.compile(r"\s*")
_BASE64_TYPES = ("bXVsdGlwbGU=", "Ym9vbGVhbg==")
_URL_ENCODED = re.compile(r"[^ ]*%[0-9A-F]{2}[^ ]*")
_TRUTHS = {"true": True, "false": False}
_SHAPE = '{"question": ..., "answers": [...], "correct": "b"}'
_OWN_FIELDS = (
    *("text", "answers", "correct", "also_correct", "explanation", "category", "difficulty"),
    *("layout", "key_cell", "cells"),
)
_NOT_OURS = NoteKind("other-shape", Level.PROBLEM, 'it lacks "text", "answers" or "correct"')

Fields = dict[str, str]


def looks_like_json(start: str) -> bool:
    return bool(_START.match(start))


def read_json(text: str, name: str, options: ReadOptions) -> list[QuestionFile]:
    # Parsing takes many times a value's bytes in memory, so they are counted first.
    if sum(map(text.count, ",[{")) > MAX_QUESTIONS * _VALUES_PER_QUESTION:
        raise LimitError(
            f"{name}: more JSON than {MAX_QUESTIONS:,} questions take, which is the limit for one "
            "source; split it into smaller files"
        )
    found: list[tuple[str, Any]] = []
    documents = list(_documents(text, name))
    for document in documents:
        if isinstance(document, dict):
            _check_heading(document, name)
        found += itertools.islice(_questions(document, "", 0), MAX_QUESTIONS + 1)
        check_count(len(found), name)
    if found and all(isinstance(item, list) for _, item in found):
        rows = (Row(at, tuple(map(_cell, item))) for at, (_, item) in enumerate(found, 1))
        return read_rows(rows, name, options)

    has_files = any(isinstance(each, dict) and "files" in each for each in documents)
    is_ours = sum(_is_ours(item) for _, item in found) * 2 > len(found)
    if is_ours and not (options.columns or options.correct):
        own = (
            _own_question(at, item, file * has_files) for at, (file, item) in enumerate(found, 1)
        )
        return gather(own, name, "question", options.seed)
    grouping = "quest file" if has_files else "category" if len({g for g, _ in found}) > 1 else ""
    flat = [_fields(item) if isinstance(item, dict) else {} for _, item in found]
    headings = list(dict.fromkeys(itertools.chain.from_iterable(flat)))[: MOST_COLUMNS - 1]
    if len(headings) < 2:
        raise QuestionError(f"{name}: the JSON holds no questions, which look like {_SHAPE}")
    if any(heading(each).kind == heading(grouping).kind for each in headings):
        grouping = ""
    if grouping:
        headings.append(grouping)
        for fields, (group, _) in zip(flat, found, strict=True):
            fields[grouping] = group
    rows = (
        Row(at, tuple([fields.get(each, "") for each in headings]))
        for at, fields in enumerate(flat, 1)
    )
    return read_rows(rows, name, options, Row(0, tuple(headings)))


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


def _documents(text: str, name: str) -> Iterator[Any]:
    """Each value in `text`: downloads get pasted one after another, or saved one to a line."""
    decoder = json.JSONDecoder(strict=False, parse_float=str)
    at = 0
    for count in itertools.count():
        check_count(count, name)
        at = space.end() if (space := _SPACE.match(text, at)) else at
        if at == len(text):
            return
        try:
            document, at = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise QuestionError(
                f"{name}, line {error.lineno}, column {error.colno}: not valid JSON "
                f"({error.msg.removesuffix(' at').lower()}); mend it or download it again"
            ) from None
        except (RecursionError, ValueError):
            raise QuestionError(
                f"{name}: the JSON nests too deeply or has too long a number to be questions"
            ) from None
        yield document


def _check_heading(document: dict[str, Any], name: str) -> None:
    ours = document.get("format") == FORMAT or "files" in document
    if ours and _text(document.get("version", VERSION)).removesuffix(".0") != str(VERSION):
        raise QuestionError(
            f"{name}: this export is version {_text(document['version'])[:20]}, and only version "
            f"{VERSION} can be read here; upgrade retrodice"
        )
    if _text(document.get("response_code", 0)) != "0" and not document.get("results"):
        raise QuestionError(
            f"{name}: the Open Trivia Database sent no questions (response_code "
            f"{_text(document['response_code'])[:20]}); ask for fewer, or try again later"
        )


def _questions(value: Any, group: str, depth: int) -> Iterator[tuple[str, Any]]:
    """The innermost values that look like questions, each after the name of what holds it."""
    if isinstance(value, list):
        for each in value:
            is_row = isinstance(each, list) and not any(isinstance(cell, dict) for cell in each)
            if is_row or not isinstance(each, dict | list) or depth > _DEEPEST:
                yield group, each
            else:
                yield from _questions(each, group, depth + 1)
    elif not isinstance(value, dict):
        return
    elif value and all(map(asks, value)):
        yield from ((group, {"question": key, "answer": each}) for key, each in value.items())
    elif (rank := _rank(value)) == 2 or not (inner := _holders(value, max(rank, 1), depth)):
        if rank or depth:
            yield group, value
    else:
        titles = (
            v for k, v in value.items() if k in ("name", "title") or heading(k).kind == "category"
        )
        title = _text(next(titles, ""))
        for key in inner:
            is_question = isinstance(value[key], dict) and not _holders(value[key], 1, depth + 1)
            own = "" if is_question or heading(key).kind == "question" or len(inner) == 1 else key
            yield from _questions(value[key], own or title or group, depth + 1)


def _rank(item: dict[str, Any]) -> int:
    """2 if a field is named as the question, 1 if its values look like one, and else 0."""
    for key, value in item.items():
        if heading(key).kind == "question" and _text(value):
            return 2
    texts = [each for each in item.values() if isinstance(each, str)]
    has_list = any(isinstance(each, list | dict) and len(each) > 1 for each in item.values())
    return int(bool(texts) and (has_list or len(texts) > 3 or any(map(asks, texts))))


def _holders(item: dict[str, Any], rank: int, depth: int) -> list[str]:
    """The fields that hold something as like a question as `rank`."""

    def holds(value: Any, depth: int) -> bool:
        if depth > _DEEPEST or not isinstance(value, dict | list):
            return False
        if isinstance(value, list):
            return any(holds(each, depth + 1) for each in value[:MOST_COLUMNS])
        return _rank(value) >= rank or bool(_holders(value, rank, depth + 1))

    return [
        key
        for key, value in item.items()
        if key != "problems"
        and (
            key.isdigit() or len(key) < 3 or heading(key).kind not in ("option", "answer", "wrong")
        )
        and (holds(value, depth) or (heading(key).kind == "question" and isinstance(value, list)))
    ]


def _fields(item: dict[str, Any], depth: int = 0) -> Fields:
    fields: Fields = {}
    for key, value in item.items():
        if type(value) is str:
            fields[key] = value.strip()
        elif isinstance(value, dict) and depth < _DEEPEST and _is_nested(value):
            for inner, cell in _fields(value, depth + 1).items():
                is_title = inner in ("name", "title") and heading(key).kind
                fields[key if is_title else f"{key} {inner}" if inner in item else inner] = cell
        else:
            fields[key] = _cell(value)
    if fields.get("type") in _BASE64_TYPES:
        return {key: _decoded(cell, _from_base64) for key, cell in fields.items()}
    if "incorrect_answers" in fields and _URL_ENCODED.fullmatch(fields.get("question", "")[:1000]):
        return {key: _decoded(cell, unquote_plus) for key, cell in fields.items()}
    return fields


def _is_ours(item: Any) -> bool:
    """Whether it is what `quest export` and `show --json` write, where places count from 0."""
    if not (isinstance(item, dict) and "text" in item and isinstance(item.get("answers"), list)):
        return False
    key = item.get("correct", "")
    return key is None or _text(key).removeprefix("-").removesuffix(".0").isdecimal()


def _own_question(number: int, item: Any, file: str) -> Question | Note:
    if not _is_ours(item):
        return _NOT_OURS.of(
            Question(json.dumps(item, ensure_ascii=False), record=number, file=file)
        )
    answers = tuple(map(_text, item["answers"]))
    also = item["also_correct"] if isinstance(item.get("also_correct"), list) else []
    named = [*dict.fromkeys(_text(each).removesuffix(".0") for each in (item["correct"], *also))]
    places = [at for each in named[: len(answers)] for at in range(len(answers)) if str(at) == each]
    places = places if len(places) == len(named) else [NO_KEY]
    cells = item["cells"] if isinstance(item.get("cells"), dict) else {}
    cells = cells | {key: value for key, value in item.items() if key not in _OWN_FIELDS}
    is_record = item.get("layout") == AS_TYPED
    text = item["text"].rstrip() if isinstance(item["text"], str) else _text(item["text"])
    return Question(
        text if is_record else unpadded(text),
        answers,
        places[0],
        tuple(places[1:]),
        explanation=_text(item.get("explanation")),
        category=_text(item.get("category")),
        difficulty=_text(item.get("difficulty")),
        is_record=is_record,
        record=number,
        file=file,
        key_cell=(_text(item.get("key_cell")) or named[0]) * (places[0] == NO_KEY),
        cells=tuple([(key, str(_cell(value))) for key, value in cells.items()]),
    )


def _is_nested(value: dict[str, Any]) -> bool:
    """Whether an object has fields of its own, rather than being a text or a list by labels."""
    kinds = [heading(key).kind for key in value]
    if "text" in value:
        return any(isinstance(each, list | dict) for each in value.values())
    is_list = all(kind == "option" or len(key) < 3 for key, kind in zip(value, kinds, strict=True))
    return not is_list and _flags(list(value.values())) is None


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return _items(value, [])
    if not isinstance(value, dict) or "text" in value:
        return _text(value)
    if (right := _flags(list(value.values()))) is not None and len(value) > 1:
        if all(heading(key).label for key in value):  # as in {"answer_a_correct": "true"}
            return ", ".join(map(letter_of, right))
        if all(isinstance(each, bool) for each in value.values()) and not all(map(is_place, value)):
            return Items(list(value), right=right)
    keys = sorted(value, key=lambda key: heading(key).label or 0)
    return _items([value[key] for key in keys], [key.lower() for key in keys])


def _items(values: list[Any], names: list[str]) -> Items:
    """Answers may be objects, each with its text and perhaps a flag, a key or an id."""
    objects = [each for each in values if isinstance(each, dict)]
    if not objects:
        return Items([_text(each) for each in values], names)
    keys = list(dict.fromkeys(key for each in objects for key in each))[:MOST_COLUMNS]
    columns = {
        key: [each.get(key) if isinstance(each, dict) else None for each in values] for key in keys
    }
    flags = [
        key
        for key in keys
        if heading(key).kind == "correct" and _flags(columns[key], True) is not None
    ]
    flags = flags or [
        key
        for key in keys
        if len(keys) > 1
        and heading(key).kind in ("", "wrong")
        and any(isinstance(each, bool) for each in columns[key])
        and key != "value"
    ]

    def as_text(key: str) -> tuple[bool, bool, int]:
        kind, length = heading(key).kind, sum(len(_text(each)) for each in columns[key])
        is_label = all(is_place(_text(each)) and _text(each).isalpha() for each in columns[key])
        return kind in ("text", "answer", "option") and not is_label, not (kind or is_label), length

    text = max((key for key in keys if key not in flags), key=as_text, default="")
    texts = [_text(each.get(text) if isinstance(each, dict) else each) for each in values]
    ids = [key for key in keys if key != text and key not in flags]
    ids = [key for key in ids if len({_text(each) for each in columns[key]}) == len(values)]
    ids.sort(key=lambda key: (key.lower().lstrip("_") not in ("id", "key"), len(str(columns[key]))))
    names = names or ([_text(each).lower() for each in columns[ids[0]]] if ids else [])
    right = _flags(columns[flags[0]], True) if len(flags) == 1 else None
    if right is not None and heading(flags[0]).kind == "wrong":
        right = [at for at in range(len(values)) if at not in right]
    return Items(texts, names, right)


def _flags(values: list[Any], numbers: bool = False) -> list[int] | None:
    """The places that are true, if all are truth values."""
    truths = _TRUTHS | ({"1": True, "0": False, "": False} if numbers else {})
    found = [truths.get(_text(each).lower()) for each in values]
    return None if None in found else [at for at, each in enumerate(found) if each]


def _text(value: Any) -> str:
    if isinstance(value, dict):
        value = value.get("text")
    return "" if value is None or isinstance(value, list | dict) else str(value).strip()


def _decoded(cell: str, decode: Callable[[str], str]) -> str:
    """Undoes the encoding that the Open Trivia Database was asked for."""
    if isinstance(cell, Items):
        return Items([decode(each).strip() for each in cell.items])
    return decode(cell).strip()


def _from_base64(text: str) -> str:
    try:
        return base64.b64decode(text, validate=True).decode(errors="replace")
    except ValueError:
        return "\ufffd"

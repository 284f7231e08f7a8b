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
from disk.quest.formats.moodle import credit
from disk.quest.gathering import gather
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.options import ReadOptions
from disk.quest.question import NO_KEY, Question
from disk.quest.question_file import QuestionError, QuestionFile, check_count, distinct_names
from disk.quest.records.layout import unpadded
from disk.quest.records.manual import PREFIX
from disk.quest.table.headings import heading
from disk.quest.table.judging import asks
from disk.quest.table.keys import is_place
from disk.quest.table.reading import AS_TYPED, read_rows
from disk.quest.table.rows import MOST_COLUMNS, Items, Row, flagged
from disk.quest.table.writing import harmless, rows_of

VERSION = 1
FORMAT = "retrodice-questions"

_VALUES_PER_QUESTION = 30
_DEEPEST = 12
_START = re.compile(r'\s*(?:\[\s*)*\{\s*["}]|\s*\[\s*\[\s*"')
_SPACE = re.compile(r"\s*")
_BASE64_TYPES = ("bXVsdGlwbGU=", "Ym9vbGVhbg==")
_URL_ENCODED = re.compile(r"[^ ]*%[0-9A-F]{2}[^ ]*")
_CREDITS = ("fraction", "weight", "score", "points", "credit")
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

    is_export = any(isinstance(each, dict) and "files" in each for each in documents)
    groups = {group for group, _ in found}
    # An export of one loose file names it, but its rows belong to no file.
    are_files = len(groups) > 1 or any(each.upper().startswith(PREFIX) for each in groups)
    has_files = is_export and are_files
    is_ours = sum(_is_ours(item) for _, item in found) * 2 > len(found)
    is_ours &= is_export or not _counts_from_one([item for _, item in found if _is_ours(item)])
    if is_ours and not (options.columns or options.correct):
        own = (
            _own_question(at, item, file * has_files) for at, (file, item) in enumerate(found, 1)
        )
        return gather(own, name, "question", options.seed)
    grouping = "quest file" if has_files else "category" if len(groups) > 1 else ""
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
    value = _by_rows(value) or value
    if isinstance(value, list):
        for each in value:
            is_row = isinstance(each, list) and not any(isinstance(cell, dict) for cell in each)
            if is_row or not isinstance(each, dict | list) or depth > _DEEPEST:
                yield group, each
            else:
                yield from _questions(each, group, depth + 1)
    elif not isinstance(value, dict):
        return
    elif _is_ours(value):
        yield group, value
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
            own = "" if is_question or _is_question(key) or len(inner) == 1 else key
            yield from _questions(value[key], own or title or group, depth + 1)


def _by_rows(value: Any) -> list[dict[str, Any]]:
    """The rows of a table that is stored a column at a time, as pandas does; or else nothing."""
    if not isinstance(value, dict | list) or not 1 < len(value) <= _DEEPEST:
        return []
    if isinstance(value, dict) and str in map(type, value.values()):  # as in nearly any question
        return []
    named = value.items() if isinstance(value, dict) else zip("qwxyz", value, strict=False)
    columns = {
        name: each if isinstance(each, dict) else dict(enumerate(each))
        for name, each in named
        if (isinstance(each, dict) and all(map(str.isdigit, each)))
        or (isinstance(each, list) and isinstance(value, dict))
    }
    first = next(iter(columns.values()), {})
    if not first or sum(each.keys() == first.keys() for each in columns.values()) < len(value):
        return []
    is_asked = (
        all(isinstance(cell, str) for cell in cells.values())
        and sum(map(asks, cells.values())) * 2 + len(cells) * _is_question(name) > len(cells) * 0.9
        for name, cells in columns.items()
    )
    if sum(is_asked) != 1:
        return []
    return [{name: cells[at] for name, cells in columns.items()} for at in first]


def _is_question(name: str) -> bool:
    return heading(name).kind == "question"


def _rank(item: dict[str, Any]) -> int:
    """2 if a field is named as the question, 1 if its values look like one, and else 0."""
    for key, value in item.items():
        if _is_question(key) and _text(value):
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
        and (holds(value, depth) or (_is_question(key) and isinstance(value, list)))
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


def _counts_from_one(items: Sequence[dict[str, Any]]) -> bool:
    """Other programs use our names too: then no key is 0, and one is past the end."""
    keys = [(_text(each["correct"]).removesuffix(".0"), len(each["answers"])) for each in items]
    return all(key != "0" for key, _ in keys) and any(key == str(count) for key, count in keys)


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
    if "text" in value:
        return any(isinstance(each, list | dict) for each in value.values())
    is_list = all(
        (heading(key).kind == "option" and not heading(key).is_plural) or len(key) < 3
        for key in value
    )
    return not is_list and flagged([_text(each) or "?" for each in value.values()]) is None


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return _items(value, [])
    if not isinstance(value, dict) or "text" in value:
        return _text(value)
    are_labels = all(heading(key).label or "correct" in key.lower() for key in value)
    if not are_labels and all(isinstance(each, bool) for each in value.values()):
        return Items(list(value), right=[at for at, each in enumerate(value.values()) if each])
    keys = sorted(value, key=lambda key: heading(key).label or 0)
    return _items([value[key] for key in keys], [key.lower() for key in keys])


def _items(values: list[Any], names: list[str]) -> Items:
    """Answers may be objects, each with its text and perhaps a flag, a key or an id."""
    if {dict, list}.isdisjoint(map(type, values)):
        return Items([_text(each) for each in values], names)
    objects = [_as_object(each) for each in values[:MOST_COLUMNS]]
    keys = list(dict.fromkeys(key for each in objects for key in each))[:MOST_COLUMNS]
    columns = {key: [_text(each.get(key)) for each in objects] for key in keys}

    # A flag is headed "correct", or else is the only field of truth values.
    flags = [key for key in keys if heading(key).kind == "correct"]
    flags = flags or [key for key in keys if any(type(each.get(key)) is bool for each in objects)]
    flag = flags[0] if len(flags) == 1 < len(keys) else ""
    right = flagged(columns[flag], loosely=True) if flag else None
    if right is not None:
        del columns[flag]
        if heading(flag).kind == "wrong":
            right = [at for at in range(len(objects)) if at not in right]

    for key in (each for each in columns if right is None and each.lower() in _CREDITS):
        earning = [at for at, cell in enumerate(columns[key]) if credit(cell) > 0]
        right = earning if 0 < len(earning) < len(objects) else None

    def likeness_to_text(key: str) -> tuple[bool, bool, int]:
        is_named = heading(key).kind in ("text", "answer", "option")
        is_name = heading(key).kind == "skip" or key == "key"
        is_name |= all(is_place(each) and each.isalpha() for each in columns[key])
        is_name |= key.lower().endswith("id") and all(map(str.isdigit, columns[key]))
        is_remark = heading(key).kind == "explanation"
        return is_named and not is_name, not (is_name or is_remark), len("".join(columns[key]))

    texts = columns.pop(max(columns, key=likeness_to_text, default=""), [])
    ids = [cells for cells in columns.values() if len(set(cells)) == len(cells)]
    shortest = min(ids, key=lambda cells: len("".join(cells)), default=[])
    cell = Items(texts, names or [each.lower() for each in shortest], right)
    cell.further = [(key, " | ".join(cells)) for key, cells in columns.items() if any(cells)]
    return cell


def _as_object(value: Any) -> dict[str, Any]:
    if isinstance(value, list):
        return {f"field {at}": each for at, each in enumerate(value, 1)}
    return value if isinstance(value, dict) else {"text": value}


def _text(value: Any) -> str:
    if type(value) is str:
        return value.strip()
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

"""JSON of any shape, flattened to rows for the table code to judge."""

import itertools
import json
import re
from collections.abc import Iterator
from typing import Any

from disk.errors import LimitError
from disk.limits import MAX_QUESTIONS
from disk.quest.formats.json_cells import DEEPEST, cell_of, fields_of, text_of
from disk.quest.formats.json_own import (
    FORMAT,
    VERSION,
    counts_from_one,
    is_own_question,
    own_question,
)
from disk.quest.gathering import gather
from disk.quest.options import ReadOptions
from disk.quest.question_file import QuestionError, QuestionFile, check_count
from disk.quest.records.manual import PREFIX
from disk.quest.table.evidence import asks
from disk.quest.table.headings import heading
from disk.quest.table.reading import read_rows
from disk.quest.table.rows import MOST_COLUMNS, Row

_VALUES_PER_QUESTION = 30
_START = re.compile(r'\s*(?:\[\s*)*\{\s*["}]|\s*\[\s*\[\s*"')
_SPACE = re.compile(r"\s*")
_SHAPE = '{"question": ..., "answers": [...], "correct": "b"}'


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
        rows = (Row(at, tuple(map(cell_of, item))) for at, (_, item) in enumerate(found, 1))
        return read_rows(rows, name, options)

    is_export = any(isinstance(each, dict) and "files" in each for each in documents)
    groups = {group for group, _ in found}
    # An export of one loose file names it, but its rows belong to no file.
    are_files = len(groups) > 1 or any(each.upper().startswith(PREFIX) for each in groups)
    has_files = is_export and are_files
    is_ours = sum(is_own_question(item) for _, item in found) * 2 > len(found)
    is_ours &= is_export or not counts_from_one(
        [item for _, item in found if is_own_question(item)]
    )
    if is_ours and not (options.columns or options.correct):
        own = (own_question(at, item, file * has_files) for at, (file, item) in enumerate(found, 1))
        return gather(own, name, "question", options.seed)
    grouping = "quest file" if has_files else "category" if len(groups) > 1 else ""
    flat = [fields_of(item) if isinstance(item, dict) else {} for _, item in found]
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
    if ours and text_of(document.get("version", VERSION)).removesuffix(".0") != str(VERSION):
        raise QuestionError(
            f"{name}: this export is version {text_of(document['version'])[:20]}, and only version "
            f"{VERSION} can be read here; upgrade retrodice"
        )
    if text_of(document.get("response_code", 0)) != "0" and not document.get("results"):
        raise QuestionError(
            f"{name}: the Open Trivia Database sent no questions (response_code "
            f"{text_of(document['response_code'])[:20]}); ask for fewer, or try again later"
        )


def _questions(value: Any, group: str, depth: int) -> Iterator[tuple[str, Any]]:
    """The innermost values that look like questions, each after the name of what holds it."""
    value = _by_rows(value) or value
    if isinstance(value, list):
        for each in value:
            is_row = isinstance(each, list) and not any(isinstance(cell, dict) for cell in each)
            if is_row or not isinstance(each, dict | list) or depth > DEEPEST:
                yield group, each
            else:
                yield from _questions(each, group, depth + 1)
    elif not isinstance(value, dict):
        return
    elif is_own_question(value):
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
        title = text_of(next(titles, ""))
        for key in inner:
            is_question = isinstance(value[key], dict) and not _holders(value[key], 1, depth + 1)
            own = "" if is_question or _is_question(key) or len(inner) == 1 else key
            yield from _questions(value[key], own or title or group, depth + 1)


def _by_rows(value: Any) -> list[dict[str, Any]]:
    """The rows of a table that is stored a column at a time, as pandas does; or else nothing."""
    if not isinstance(value, dict | list) or not 1 < len(value) <= DEEPEST:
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
        if _is_question(key) and text_of(value):
            return 2
    texts = [each for each in item.values() if isinstance(each, str)]
    has_list = any(isinstance(each, list | dict) and len(each) > 1 for each in item.values())
    return int(bool(texts) and (has_list or len(texts) > 3 or any(map(asks, texts))))


def _holders(item: dict[str, Any], rank: int, depth: int) -> list[str]:
    """The fields that hold something as like a question as `rank`."""

    def holds(value: Any, depth: int) -> bool:
        if depth > DEEPEST or not isinstance(value, dict | list):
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

"""Questions from JSON: the Open Trivia Database's, our own export's, and lists like them."""

import base64
import itertools
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from disk.errors import LimitError
from disk.limits import MAX_QUESTIONS
from disk.quest.collector import MAX_ANSWERS, ReadOptions, check_count, excerpt
from disk.quest.entries import AS_TYPED, Entry, read_entries, without_entities
from disk.quest.headings import Role, form_hint, label_order, role
from disk.quest.pairs import with_wrong_answers
from disk.quest.question_file import QuestionError, QuestionFile, Topic
from disk.quest.right_answer import Clues, readings

VERSION = 1
FORMAT = "retrodice-questions"

_VALUES_PER_QUESTION = 30
_MOST_FIELDS = 64
_LISTS = ("results", "questions", "data", "items", "quiz")
_KEYS = (Role.CORRECT, Role.ANSWER)
_IDS = ("id", "key", "letter", "label")
_SPACE = re.compile(r"\s*")
_BASE64_TYPES = ("bXVsdGlwbGU=", "Ym9vbGVhbg==")
_URL_ENCODED = re.compile(r"[^ ]*%[0-9A-F]{2}[^ ]*")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_SHAPE = '{"question": ..., "answers": [...], "correct": "b"}'


def read_json(text: str, name: str, options: ReadOptions) -> list[QuestionFile]:
    # Parsing takes many times a value's bytes in memory, so they are counted first.
    if sum(map(text.count, ",[{")) > MAX_QUESTIONS * _VALUES_PER_QUESTION:
        raise LimitError(
            f"{name}: more JSON than {MAX_QUESTIONS:,} questions take, which is the limit for one "
            "source; split it into smaller files"
        )
    objects: list[tuple[str, Any]] = []
    for document in _documents(text, name):
        for file, questions in _question_lists(document, name):
            check_count(len(objects) + len(questions), name)
            objects += [(file, each) for each in questions]
    if not objects:
        raise QuestionError(f"{name}: the JSON holds no questions, which look like {_SHAPE}")
    reader = _Reader()
    entries = [
        replace(reader.entry(number, each), file=file)
        for number, (file, each) in enumerate(objects, 1)
    ]
    options = replace(options, correct=options.correct or reader.form)
    if not any(entry.answers for entry in entries):
        entries = with_wrong_answers(entries, options.seed)
    clues = Clues(reader.hint, from_program=True, holds_answers=True)
    return read_entries(entries, name, "question", options, clues)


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


def _question_lists(document: Any, name: str) -> Iterator[tuple[str, list[Any]]]:
    """Each list of questions, with the name of its file if it has one."""
    if isinstance(document, list):
        if document and all(_list_in(each) is not None for each in document):
            yield from (("", _list_in(each) or []) for each in document)
        else:
            yield "", document
    elif isinstance(document, dict):
        _check_heading(document, name)
        if isinstance(document.get("files"), list):
            for file in document["files"]:
                if (questions := _list_in(file)) is not None:
                    yield _text(file.get("name")), questions
        elif (questions := _list_in(document)) is not None:
            yield "", questions
        elif any(role(key) in (Role.QUESTION, Role.TEXT) for key in document):
            yield "", [document]


def _list_in(holder: Any) -> list[Any] | None:
    fields = holder.items() if isinstance(holder, dict) else ()
    return next((v for key, v in fields if key.lower() in _LISTS and isinstance(v, list)), None)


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


class _Reader:
    """Reads objects by the names that a table's columns go by."""

    def __init__(self) -> None:
        self.hint: str | None = None
        self.form: str | None = None

    def entry(self, number: int, item: Any) -> Entry:
        fields: dict[Role | None, list[Any]] = {each: [] for each in (None, *Role)}
        keys = itertools.islice(item, _MOST_FIELDS) if isinstance(item, dict) else ()
        labels: list[str] = []
        for key in sorted(keys, key=label_order):
            if (
                key == "key"
                and sum(role(each) in _KEYS for each in itertools.islice(item, _MOST_FIELDS)) > 1
            ):
                continue  # it names the question
            fields[role(key)] += _values(item[key])[: MAX_ANSWERS + 1]
            if role(key) in (Role.OPTION, Role.OPTIONS):
                labels += _labels(key, item[key])
            if role(key) is Role.CORRECT:
                self.hint = self.hint or form_hint(key)
        texts = fields[Role.QUESTION] + fields[Role.TEXT]
        if not texts:
            return Entry(number, _text(item), flaw=f"it has no question, as in {_SHAPE}")
        text = _text(texts[0])
        given = (_text(each).strip() for kind in _KEYS for each in fields[kind])
        correct, *others = dict.fromkeys(filter(None, given)) or [""]
        about = [_text(next(iter(fields[each]), None)) for each in (Role.CATEGORY, Role.DIFFICULTY)]

        if fields[Role.WRONG]:
            is_base64 = item.get("type") in _BASE64_TYPES
            parts = _web_decoded(
                [text, correct, *map(_text, fields[Role.WRONG]), *about], is_base64
            )
            flaw = None if parts[1] else "no right answer is given"
            return Entry(number, parts[0], tuple(parts[1:-2]), flaw=flaw, topic=Topic(*parts[-2:]))
        if "text" in item and "answers" in item and _text(item.get("correct"))[:1].isdigit():
            self.form = "index"  # as `quest show --json` counts
        options = fields[Role.OPTION] or fields[Role.OPTIONS]
        answers = tuple(_text(each).strip() for each in options)
        meant = {*readings(correct, answers).values()}
        if correct.lower() in labels and correct not in answers and len(labels) == len(answers):
            at = labels.index(correct.lower())
            correct, meant = correct if at in meant else f"option {chr(ord('a') + at)}", {at}
        flaw = None
        for other in others:
            found = readings(other, answers).values()
            if (found and meant and meant.isdisjoint(found)) or not answers:
                flaw = f"its right answer is given as both {excerpt(correct)} and {excerpt(other)}"
        if not correct:
            correct = ", ".join(
                letter
                for letter, each in zip("abcdefgh", options, strict=False)
                if _is_marked(each)
            )
            self.hint = self.hint or ("letter" if correct else None)
        as_typed = AS_TYPED in fields[Role.LAYOUT]
        return Entry(number, text, answers, correct, "", as_typed, flaw, Topic(*about))


def _is_marked(option: Any) -> bool:
    """As in {"text": "Plum", "correct": true}."""
    fields = itertools.islice(option.items(), _MOST_FIELDS) if isinstance(option, dict) else ()
    return any(value is True and role(key) is Role.CORRECT for key, value in fields)


def _labels(field: str, value: Any) -> list[str]:
    """What a right answer may call each of a field's `_values`: its name, or its "id"."""
    if isinstance(value, dict) and "text" not in value:
        return [key.lower() for key in sorted(value)]
    if not isinstance(value, list):
        return [field.lower()]
    holders = (each if isinstance(each, dict) else {} for each in value[: MAX_ANSWERS + 1])
    return [
        _text(next((each[key] for key in _IDS if key in each), "?")).lower() for each in holders
    ]


def _values(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [value[key] for key in (["text"] if "text" in value else sorted(value))]
    return value if isinstance(value, list) else [value]


def _text(value: Any) -> str:
    if isinstance(value, dict):
        value = value.get("text")
    if value is None or isinstance(value, list | dict):
        return ""
    return _HALF_CHARACTER.sub("\ufffd", str(value))


def _web_decoded(parts: list[str], is_base64: bool) -> list[str]:
    """Undo whichever of its three encodings the Open Trivia Database was asked for."""
    if is_base64:
        return [_from_base64(part).strip() for part in parts]
    if _URL_ENCODED.fullmatch(parts[0][:1000]):
        return [unquote(part.replace("+", " ")).strip() for part in parts]
    return [without_entities(part) for part in parts]


def _from_base64(text: str) -> str:
    try:
        return base64.b64decode(text, validate=True).decode(errors="replace")
    except ValueError:
        return "\ufffd"

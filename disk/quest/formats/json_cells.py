"""JSON values as the cells of a table."""

import base64
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote_plus

from disk.quest.formats.moodle import credit
from disk.quest.table.headings import heading
from disk.quest.table.keys import is_place
from disk.quest.table.rows import MOST_COLUMNS, Items, flagged

DEEPEST = 12
_BASE64_TYPES = ("bXVsdGlwbGU=", "Ym9vbGVhbg==")
_URL_ENCODED = re.compile(r"[^ ]*%[0-9A-F]{2}[^ ]*")
_CREDITS = ("fraction", "weight", "score", "points", "credit")
Fields = dict[str, str]


def fields_of(item: dict[str, Any], depth: int = 0) -> Fields:
    fields: Fields = {}
    for key, value in item.items():
        if type(value) is str:
            fields[key] = value.strip()
        elif isinstance(value, dict) and depth < DEEPEST and _is_nested(value):
            for inner, cell in fields_of(value, depth + 1).items():
                is_title = inner in ("name", "title") and heading(key).kind
                fields[key if is_title else f"{key} {inner}" if inner in item else inner] = cell
        else:
            fields[key] = cell_of(value)
    if fields.get("type") in _BASE64_TYPES:
        return {key: _decoded(cell, _from_base64) for key, cell in fields.items()}
    if "incorrect_answers" in fields and _URL_ENCODED.fullmatch(fields.get("question", "")[:1000]):
        return {key: _decoded(cell, unquote_plus) for key, cell in fields.items()}
    return fields


def _is_nested(value: dict[str, Any]) -> bool:
    """Whether an object has fields of its own, rather than being a text or a list by labels."""
    if "text" in value:
        return any(isinstance(each, list | dict) for each in value.values())
    is_list = all(
        (heading(key).kind == "option" and not heading(key).is_plural) or len(key) < 3
        for key in value
    )
    return not is_list and flagged([text_of(each) or "?" for each in value.values()]) is None


def cell_of(value: Any) -> str:
    if isinstance(value, list):
        return _items(value, [])
    if not isinstance(value, dict) or "text" in value:
        return text_of(value)
    are_labels = all(heading(key).label or "correct" in key.lower() for key in value)
    if not are_labels and all(isinstance(each, bool) for each in value.values()):
        return Items(list(value), right=[at for at, each in enumerate(value.values()) if each])
    keys = sorted(value, key=lambda key: heading(key).label or 0)
    return _items([value[key] for key in keys], [key.lower() for key in keys])


def _items(values: list[Any], names: list[str]) -> Items:
    """Answers may be objects, each with its text and perhaps a flag, a key or an id."""
    if {dict, list}.isdisjoint(map(type, values)):
        return Items([text_of(each) for each in values], names)
    objects = [_as_object(each) for each in values[:MOST_COLUMNS]]
    keys = list(dict.fromkeys(key for each in objects for key in each))[:MOST_COLUMNS]
    columns = {key: [text_of(each.get(key)) for each in objects] for key in keys}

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


def text_of(value: Any) -> str:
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

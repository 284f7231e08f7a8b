"""The words of a script, and how their arguments are spelled."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

VERSION = 1
MOUSE = "mouse"
"""Stands where a key would, for the pointer's button."""


class Step(NamedTuple):
    line: int
    verb: str
    arguments: tuple[Any, ...]


class UsedFile(NamedTuple):
    """A file that a recording was made with."""

    role: str
    sha256: str
    """Empty if it may be any, as for a program that is built anew."""
    path: Path


INSERTED, BUILT_IN = "inserted", "built-in"
"""The roles that files have besides those of a game's options."""


_QUOTED = re.compile(r"""(".*?"|'.*?')(?:\s+#.*)?""")


def as_json(value: object) -> str:
    return json.dumps(value).replace("#", "\\u0023")  # which would start a comment


def quoted(text: str) -> str:
    """`text` as the rest of a line, in quotes where it would not read back without."""
    plain = text and text.isprintable() and text == text.strip() == unquoted(text)
    return text if plain else as_json(text)


def unquoted(words: str) -> str:
    """The rest of a line without its quotes or comment. "Team #1" has no comment."""
    if not (found := _QUOTED.fullmatch(words)):
        return re.split(r"\s#(?:\s|$)", words, maxsplit=1)[0].rstrip()
    inside = found[1][1:-1]
    if words[0] == "'" or re.match(r"[A-Za-z]:\\", inside):
        return inside
    try:
        return str(json.loads(found[1]))
    except ValueError:
        return inside  # such as a Windows path, whose backslashes are no escapes

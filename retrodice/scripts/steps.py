"""The words of a script, and how their arguments are spelled."""

import json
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
    path: Path


ROLES = ("disk", "arts", "program", "roms", "inserted", "built-in")


def quoted(text: str) -> str:
    """`text` as the rest of a line, in quotes where it would not read back without."""
    plain = text == text.strip() and text.isprintable() and not text.startswith('"')
    return text if plain and text else json.dumps(text)


def unquoted(words: str) -> str:
    if len(words) < 2 or words[0] != '"' or words[-1] != '"':
        return words
    try:
        return str(json.loads(words))
    except ValueError:
        return words[1:-1]  # such as a Windows path, whose backslashes are no escapes

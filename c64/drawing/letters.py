"""The letters and signs that we can draw beyond the character ROM's."""

import re
import unicodedata
from functools import cache
from pathlib import Path

from c64.characters import LOWER_CASE
from c64.drawing.artwork import pictures

_SHEET = Path(__file__).parent.parent / "highrollers" / "art" / "accents.txt"
_UNSEEN = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")


def in_cells(text: str) -> str:
    """`text` with one character for each cell: accents joined on, and what has no width gone."""
    return text if text.isascii() else unicodedata.normalize("NFC", _UNSEEN.sub("", text))


def lacking(text: str) -> str:
    """The characters of `text` that cannot be drawn, once each."""
    if text.isascii() and text.isprintable():
        return ""
    known = _drawable()
    return "".join(c for c in dict.fromkeys(in_cells(text)) if c not in known and not c.isspace())


@cache
def _drawable() -> frozenset[str]:
    own = (picture.glyphs[0][0].stand_in for picture in pictures(_SHEET).values())
    return frozenset([*LOWER_CASE, *own])

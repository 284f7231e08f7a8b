"""The letters and signs that we can draw: the character ROM's, and our own in `letters.txt`."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

import roms_free
from c64.characters import LOWER_CASE, UPPER_CASE

MISSING = "▯"
"""Drawn for a character that we lack."""

_SHEET = Path(__file__).with_name("letters.txt")
_BITS = str.maketrans(".#", "01")
_UNSEEN = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
_LOWERED = dict(zip("₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢₖₘₙₒᵣₛₜₓ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵉʰⁱᵏᵐⁿᵒʳˢᵗˣ", strict=True))
_DOTTED = "ij\N{CYRILLIC SMALL LETTER BYELORUSSIAN-UKRAINIAN I}"
_MARK_ROWS = 2


def in_cells(text: str) -> str:
    """`text` with one character for each cell: accents joined on, and what has no width gone."""
    return text if text.isascii() else unicodedata.normalize("NFC", _UNSEEN.sub("", text))


def lacking(text: str) -> str:
    """The characters of `text` that cannot be drawn, once each."""
    if text.isascii() and text.isprintable():
        return ""
    return "".join(char for char in dict.fromkeys(in_cells(text)) if pattern(char) is None)


def drawn_as(char: str) -> str:
    return char if pattern(char) else MISSING


@lru_cache(maxsize=4096)
def pattern(char: str) -> bytes | None:
    """The eight rows of a character's glyph, if we have one."""
    if char.isspace():
        return bytes(8)
    if char in _LOWERED:
        return bytes(3) + _glyphs()[_LOWERED[char]][:5]
    return _glyphs().get(char) or _with_marks(*unicodedata.normalize("NFD", char))


def _with_marks(letter: str, *marks: str) -> bytes | None:
    """There is room for one mark above a letter, and one in the row below it."""
    glyphs = _glyphs()
    if letter not in glyphs or not all("◌" + mark in glyphs for mark in marks):
        return None
    rows = glyphs[letter]
    for mark in (glyphs["◌" + each] for each in marks):
        if any(mark[:_MARK_ROWS]):
            tall = any(rows[:_MARK_ROWS]) and letter not in _DOTTED
            rows = mark[:_MARK_ROWS] + (_squat(rows) if tall else rows[_MARK_ROWS:])
        elif rows[-1]:
            return None
        else:
            rows = rows[:-1] + mark[-1:]
    marks_above = sum(any(glyphs["◌" + mark][:_MARK_ROWS]) for mark in marks)
    return rows if marks_above <= 1 else None


def _squat(rows: bytes) -> bytes:
    """A tall letter in six rows: without the last row that repeats, or else its second."""
    spare = max((row for row in range(1, 7) if rows[row] == rows[row - 1]), default=1)
    return rows[:spare] + rows[spare + 1 : 7]


@cache
def _glyphs() -> Mapping[str, bytes]:
    rom = roms_free.chargen()
    places = [*enumerate(UPPER_CASE), *enumerate(LOWER_CASE, 256)]
    glyphs = {char: rom[8 * place : 8 * place + 8] for place, char in places}
    for paragraph in _SHEET.read_text(encoding="utf-8").split("\n\n"):
        lines = [line.split() for line in paragraph.splitlines() if not line.startswith(";")]
        if lines and lines[0][0] == "=":
            alike = (word for line in lines for word in line[1:])
            glyphs |= {char: glyphs[word[0]] for word in alike for char in word}
            continue
        for heading, *rows in zip(*lines, strict=True):
            drawn = int("".join(rows).translate(_BITS), 2).to_bytes(8)
            glyphs |= dict.fromkeys([heading] if "◌" in heading else heading, drawn)
    return glyphs

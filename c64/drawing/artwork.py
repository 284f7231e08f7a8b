"""Reads sheets of art. `c64/highrollers/art/README.md` describes their format."""

from collections.abc import Mapping
from functools import cache, reduce
from pathlib import Path
from typing import NamedTuple

PENS = ".o+#"
"""A multicolour pixel's characters, in the order of its bit pair."""

_HIRES_BITS = str.maketrans(".#", "01")
_MULTICOLOUR_BITS = str.maketrans({pen: f"{pair:02b}" for pair, pen in enumerate(PENS)})
_SPRITE_PENS = ".#scw"
_SPRITE_PAIRS = {"#": 0b01, "w": 0b11, "c": 0b10}
_SPRITE_BYTES = 63
_LOW_BIT_OF_EACH_PAIR = int("01" * 4 * _SPRITE_BYTES, 2)


class Glyph(NamedTuple):
    pattern: bytes
    stand_in: str
    pens: tuple[int, int] = (3, 0)
    """The bit pairs whose colours a terminal takes for ink and paper."""


BLANK = Glyph(bytes(8), " ")


class Picture(NamedTuple):
    glyphs: tuple[tuple[Glyph, ...], ...]
    multicolour: bool
    sign: str = ""
    """The character that writes it among text, if one does."""


class Figure(NamedTuple):
    """Two sprites: a hires one, of skin or else of a black outline, over a multicolour filling."""

    top: bytes
    filling: bytes


@cache
def pictures(sheet: Path) -> Mapping[str, Picture]:
    return {name: _picture(options, lines) for name, (options, lines) in _entries(sheet).items()}


@cache
def figure(sheet: Path, *layers: str) -> Figure:
    """The sheet's entries of these names, each laid over the one before."""
    pixels = reduce(_overlaid, ("".join(_entries(sheet)[name][1]) for name in layers))

    def where(pen: str) -> int:
        return int(pixels.translate({ord(each): "01"[each == pen] for each in _SPRITE_PENS}), 2)

    skin, filling, filled = where("s"), 0, 0
    for pen, bit_pair in _SPRITE_PAIRS.items():
        if skin or pen != "#":
            pairs = (where(pen) | where(pen) >> 1) & _LOW_BIT_OF_EACH_PAIR & ~filled
            filling |= pairs * bit_pair
            filled |= pairs * 0b11
    # An outline also hides the half of a wide pixel that sticks out.
    top = skin or where("#") | where(".") & filled
    return Figure(top.to_bytes(_SPRITE_BYTES), filling.to_bytes(_SPRITE_BYTES))


def _overlaid(below: str, above: str) -> str:
    return "".join([old if new == "." else new for old, new in zip(below, above, strict=True)])


def cut(
    rows: list[str], text: list[str], multicolour: bool, pens: tuple[int, int] = (3, 0)
) -> Picture:
    """Cut rows of pixels into cells, with a character of `text` standing in for each."""
    table = _MULTICOLOUR_BITS if multicolour else _HIRES_BITS
    width = len(text[0])
    packed = b"".join(int(row.translate(table), 2).to_bytes(width) for row in rows)
    strips = (packed[top : top + 8 * width] for top in range(0, len(packed), 8 * width))
    glyphs = tuple(
        tuple(Glyph(strip[column::width], char, pens) for column, char in enumerate(line))
        for strip, line in zip(strips, text, strict=True)
    )
    return Picture(glyphs, multicolour)


@cache
def _entries(sheet: Path) -> Mapping[str, tuple[list[str], list[str]]]:
    entries = {}
    for paragraph in sheet.read_text(encoding="utf-8").split("\n\n"):
        if lines := [line for line in paragraph.splitlines() if not line.startswith(";")]:
            name, _, options = lines[0].removeprefix("[").partition("]")
            entries[name] = options.split(), lines[1:]
    return entries


def _picture(options: list[str], lines: list[str]) -> Picture:
    text = [line[1:-1] for line in lines if line.startswith("|")]
    chosen = {"ink": "#", "paper": "."} | dict(each.split("=") for each in options if "=" in each)
    pens = PENS.index(chosen["ink"]), PENS.index(chosen["paper"])
    picture = cut(lines[len(text) :], text, "multicolour" in options, pens)
    return picture._replace(sign=text[0] if "sign" in options else chosen.get("sign", ""))

"""The character sets that a game copies to RAM. Raster splits show several on one screen."""

import string
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import roms_free
from c64.characters import LOWER_CASE
from c64.drawing.artwork import BLANK, Glyph, Picture, cut, pictures
from c64.drawing.wording import unaccented
from c64.vic.frame import StandIn

GLYPHS = 256
BLANK_CODE = 32
_LOWER_CASE_SET = 0x800
HEADLINE_CHARACTERS = string.ascii_uppercase + string.digits + "!?.,-'$"


class Contents(NamedTuple):
    sheets: tuple[Path, ...]
    rom_glyphs: int = 0
    """How many of the ROM's mixed-case set it starts with, at their own codes."""
    multicolour: bool = True
    headline: bool = False


class Stamp(NamedTuple):
    """A picture as rows of screen codes."""

    rows: tuple[bytes, ...]
    multicolour: bool


class Charset:
    def __init__(self, contents: Contents, chargen: bytes) -> None:
        self.multicolour = contents.multicolour
        self._codes = {BLANK: BLANK_CODE}
        self.glyphs = {BLANK_CODE: BLANK}
        self._free = (code for code in range(contents.rom_glyphs, GLYPHS) if code != BLANK_CODE)
        self._by_character = {" ": BLANK_CODE}
        for code, char in enumerate(LOWER_CASE[: contents.rom_glyphs]):
            self.glyphs[code] = Glyph(_rom_pattern(chargen, code), char)
            self._by_character.setdefault(char, code)

        wanted = dict(_headline_letters()) if contents.headline else {}
        for sheet in contents.sheets:
            wanted |= pictures(sheet)
        self.stamps = {name: self._stamp(picture) for name, picture in wanted.items()}
        for name, picture in wanted.items():
            if picture.is_sign:
                self._by_character[picture.glyphs[0][0].stand_in] = self.stamps[name].rows[0][0]
        self.patterns = b"".join(self.glyphs.get(code, BLANK).pattern for code in range(GLYPHS))
        self.stand_ins = {
            code: StandIn(glyph.stand_in, *glyph.pens)
            for code, glyph in self.glyphs.items()
            if code >= contents.rom_glyphs
        }

    def encode(self, text: str) -> bytes:
        """One code for each character. Names from outside may hold any character at all."""
        known = self._by_character
        return bytes(
            known[char] if char in known else known.get(unaccented(char)[:1], known["?"])
            for char in text
        )

    def _stamp(self, picture: Picture) -> Stamp:
        rows = tuple(bytes(map(self._code, row)) for row in picture.glyphs)
        return Stamp(rows, picture.multicolour)

    def _code(self, glyph: Glyph) -> int:
        if glyph not in self._codes:
            code = next(self._free, None)
            if code is None:
                raise ValueError(f"the art needs more than {GLYPHS} glyphs in one character set")
            self._codes[glyph] = code
            self.glyphs[code] = glyph
        return self._codes[glyph]


@lru_cache(maxsize=32)
def charset(contents: Contents, chargen: bytes | None = None) -> Charset:
    return Charset(contents, chargen or roms_free.chargen())


def _rom_pattern(chargen: bytes, code: int) -> bytes:
    return chargen[_LOWER_CASE_SET + 8 * code :][:8]


def _headline_letters() -> Mapping[str, Picture]:
    """Our own font at twice the size, with the logo's shaded sides."""
    letters = {}
    for char in HEADLINE_CHARACTERS:
        pattern = _rom_pattern(roms_free.chargen(), LOWER_CASE.index(char))
        face = [0, *(bits for bits in pattern for _ in range(2))][:16]
        sides = [(a | b) >> 1 for a, b in zip([0, *face], [0, 0, *face], strict=False)]
        rows = [
            "".join("o" if front >> x & 1 else ".+"[side >> x & 1] for x in range(7, -1, -1))
            for front, side in zip(face, sides, strict=False)
        ]
        letters[f"headline {char}"] = cut(rows, [char + " ", "  "], multicolour=True)
    return letters

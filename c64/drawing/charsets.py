"""The character sets that a game copies to RAM. Raster splits show several on one screen."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import roms_free
from c64.characters import LOWER_CASE
from c64.drawing.artwork import BLANK, Glyph, Picture, cut, pictures
from c64.drawing.letters import MISSING, pattern
from c64.vic.frame import StandIn

GLYPHS = 256
BLANK_CODE = 32
_LOWER_CASE_SET = 0x800


class Contents(NamedTuple):
    sheets: tuple[Path, ...]
    rom_glyphs: int = 0
    """How many of the ROM's mixed-case set it starts with, at their own codes."""
    multicolour: bool = True
    headline: str = ""
    """The characters that it has at twice the size."""
    letters: str = ""
    """Those of our own that keep one code, as screen dumps show, and need no loading."""


class Stamp(NamedTuple):
    """A picture as rows of screen codes."""

    rows: tuple[bytes, ...]
    multicolour: bool


class Charset:
    def __init__(self, contents: Contents, chargen: bytes) -> None:
        self.multicolour = contents.multicolour
        self._by_glyph = {BLANK: BLANK_CODE}
        self.glyphs = {BLANK_CODE: BLANK}
        self._free = (code for code in range(contents.rom_glyphs, GLYPHS) if code != BLANK_CODE)
        self.codes = {" ": BLANK_CODE}
        for code, char in enumerate(LOWER_CASE[: contents.rom_glyphs]):
            self.glyphs[code] = Glyph(_rom_pattern(chargen, code), char)
            self.codes.setdefault(char, code)

        wanted = {f"headline {char}": _headline_letter(char) for char in contents.headline}
        for sheet in contents.sheets:
            wanted |= pictures(sheet)
        self.stamps = {name: self._stamp(picture) for name, picture in wanted.items()}
        for name, picture in wanted.items():
            if picture.sign:
                self.codes[picture.sign] = self.stamps[name].rows[0][0]
        for char in contents.letters:
            self.codes[char] = self._code(Glyph(pattern(char) or bytes(8), char))
        self.patterns = b"".join(self.glyphs.get(code, BLANK).pattern for code in range(GLYPHS))
        self.stand_ins = {
            code: StandIn(glyph.stand_in, *glyph.pens)
            for code, glyph in self.glyphs.items()
            if code >= contents.rom_glyphs
        }

    def room_for(self, letters: Iterable[str], in_use: Collection[int]) -> Mapping[str, int]:
        """Codes for more letters: spare ones, then those of glyphs that the screen does not use.

        The last code goes to `MISSING` if there are more letters than that.
        """
        free = [code for code in range(GLYPHS) if code not in in_use and code != BLANK_CODE]
        free.sort(key=lambda code: (code in self.glyphs, -code))
        wanted = list(dict.fromkeys(letters))
        if len(wanted) > len(free):
            wanted = [*wanted[: len(free) - 1], MISSING]
        return dict(zip(wanted, free, strict=False))

    def _stamp(self, picture: Picture) -> Stamp:
        rows = tuple(bytes(map(self._code, row)) for row in picture.glyphs)
        return Stamp(rows, picture.multicolour)

    def _code(self, glyph: Glyph) -> int:
        if glyph not in self._by_glyph:
            code = next(self._free, None)
            if code is None:
                raise ValueError(f"the art needs more than {GLYPHS} glyphs in one character set")
            self._by_glyph[glyph] = code
            self.glyphs[code] = glyph
        return self._by_glyph[glyph]


@lru_cache(maxsize=32)
def charset(contents: Contents, chargen: bytes | None = None) -> Charset:
    return Charset(contents, chargen or roms_free.chargen())


def _rom_pattern(chargen: bytes, code: int) -> bytes:
    return chargen[_LOWER_CASE_SET + 8 * code :][:8]


def _headline_letter(char: str) -> Picture:
    """Our own font at twice the size, with the logo's shaded sides."""
    face = [0, *(bits for bits in pattern(char) or bytes(8) for _ in range(2))][:16]
    sides = [(a | b) >> 1 for a, b in zip([0, *face], [0, 0, *face], strict=False)]
    rows = [
        "".join("o" if front >> x & 1 else ".+"[side >> x & 1] for x in range(7, -1, -1))
        for front, side in zip(face, sides, strict=False)
    ]
    return cut(rows, [char + " ", "  "], multicolour=True)

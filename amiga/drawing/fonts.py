"""Bitmap fonts, and the two that come with the project."""

import functools
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from roms_free.amiga_fonts import INK, MISSING, glyphs_with_names


class Font:
    """Glyphs of one height. Each includes the gap that follows it."""

    def __init__(self, glyphs: Mapping[str, Sequence[str]]) -> None:
        self.height = len(glyphs[MISSING])
        # Column after column, so that joining glyphs' bytes sets them side by side.
        self._columns = {
            character: "".join(map("".join, zip(*rows, strict=True))).encode()
            for character, rows in glyphs.items()
        }

    def covers(self, text: str) -> bool:
        return all(character in self._columns for character in text)

    def width(self, text: str) -> int:
        return len(self._joined(text)) // self.height

    def template(self, text: str) -> NDArray[np.bool_]:
        """The (height, width) pixels of a line. A character with no glyph is a box."""
        ink: NDArray[np.bool_] = np.frombuffer(self._joined(text), np.uint8) == ord(INK)
        return ink.reshape(-1, self.height).T

    def _joined(self, text: str) -> bytes:
        missing = self._columns[MISSING]
        return b"".join([self._columns.get(character, missing) for character in text])


@functools.cache
def standard_font() -> Font:
    """Eight pixels square."""
    return Font(glyphs_with_names("standard"))


@functools.cache
def narrow_font() -> Font:
    """Eight pixels high and at most six wide; every digit is five wide."""
    return Font(glyphs_with_names("narrow"))

"""Our two Amiga fonts, drawn as text in the files beside this one. Both cover Latin-1.

A file is bands of glyphs with blank lines between. A band's first line names its characters,
and the eight lines below draw them side by side.
"""

from pathlib import Path

INK = "#"
MISSING = "\ufffd"

_NAMED = {"SP": " \xa0", "-": "-\xad", "NONE": MISSING}


def read_glyphs(name: str) -> dict[str, tuple[str, ...]]:
    """Each character of the font "standard" or "narrow", as rows of "#" and "."."""
    art = Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8")
    glyphs = {}
    for band in art.strip().split("\n\n"):
        for label, *rows in zip(*(line.split() for line in band.split("\n")), strict=True):
            for character in _NAMED.get(label, label):
                glyphs[character] = tuple(rows)
    return glyphs

"""Our two Amiga fonts, drawn as text in the files beside this one. Both cover Latin-1.

Each has a second file for people's names, with Greek, Cyrillic and the other Latin letters.

A file is bands of glyphs with blank lines between. A band's first line names its characters,
and the eight lines below draw them side by side.
"""

from pathlib import Path

INK = "#"
MISSING = "\ufffd"

_NAMED = {"SP": " \xa0", "-": "-\xad", "NONE": MISSING}
_ALIKE = (
    "АВЕЁЅІЇЈКМНОРСТХаеёѕіїјорсухΑΒΕΖΗΙΚΜΝΟΡΤΥΧνοόμ",
    "ABEËSIÏJKMHOPCTXaeësiïjopcyxABEZHIKMNOPTYXvoóµ",
)


def read_glyphs(name: str) -> dict[str, tuple[str, ...]]:
    """Each character of the font "standard" or "narrow", as rows of "#" and "."."""
    art = Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8")
    glyphs = {}
    for band in art.strip().split("\n\n"):
        for label, *rows in zip(*(line.split() for line in band.split("\n")), strict=True):
            for character in _NAMED.get(label, label):
                glyphs[character] = tuple(rows)
    return glyphs


def glyphs_with_names(name: str) -> dict[str, tuple[str, ...]]:
    glyphs = read_glyphs(name) | read_glyphs(f"{name}_names")
    return glyphs | {letter: glyphs[latin] for letter, latin in zip(*_ALIKE, strict=True)}

"""The C64's character ROM, put together from the art in upper_case.txt and lower_case.txt."""

import functools
from pathlib import Path

_BITS = str.maketrans(".#", "01")
_INVERSE = bytes(range(255, -1, -1))
_LETTERS = range(0x01, 0x1B)
_SHIFT = 0x40


@functools.cache
def chargen() -> bytes:
    """4096 bytes: capitals and graphics, then both cases, each followed by its reverse."""
    upper = _glyphs("upper_case.txt")
    lower = upper | {code + _SHIFT: upper[code] for code in _LETTERS} | _glyphs("lower_case.txt")
    sets = [b"".join(glyphs[code] for code in range(128)) for glyphs in (upper, lower)]
    return b"".join(plain + plain.translate(_INVERSE) for plain in sets)


def _glyphs(name: str) -> dict[int, bytes]:
    glyphs = {}
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    for index, heading in enumerate(lines):
        if heading.startswith("$"):
            codes = [int(word[1:], 16) for word in heading.split() if len(word) == len("$00")]
            rows = [row.translate(_BITS).split() for row in lines[index + 1 : index + 9]]
            for code, *bits in zip(codes, *rows, strict=True):
                glyphs[code] = int("".join(bits), 2).to_bytes(8)
    return glyphs

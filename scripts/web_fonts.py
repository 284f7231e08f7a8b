"""Make the pages' fonts from our Amiga fonts: `python -m scripts.web_fonts`. Needs fonttools."""

import re

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from retrodice.hosts.web import STATIC
from roms_free.amiga_fonts import INK, MISSING, read_glyphs

PIXEL = 128
ASCENT = 7  # rows above the baseline, of eight
LOOK_ALIKES = {"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-"}


def outline(rows):
    pen = TTGlyphPen(None)
    for line, row in enumerate(rows):
        top, bottom = (ASCENT - line) * PIXEL, (ASCENT - line - 1) * PIXEL
        for run in re.finditer(f"{INK}+", row):
            left, right = run.start() * PIXEL, run.end() * PIXEL
            pen.moveTo((left, bottom))
            for corner in ((left, top), (right, top), (right, bottom)):
                pen.lineTo(corner)
            pen.closePath()
    return pen.glyph()


def proportional(character, rows):
    """Without blank columns, but for one gap after it. Digits keep one width."""
    inked = [x for row in rows for x, pixel in enumerate(row) if pixel == INK]
    if character.isdigit() or not inked:
        return rows if inked else [row[:5] for row in rows]
    return [row[min(inked) : max(inked) + 1] + "." for row in rows]


def build(name):
    drawn = {key: proportional(key, rows) for key, rows in read_glyphs(name).items()}
    drawn |= {fancy: drawn[plain] for fancy, plain in LOOK_ALIKES.items()}
    glyphs = {".notdef": drawn[MISSING]} | {f"uni{ord(key):04X}": drawn[key] for key in drawn}
    outlines = {key: outline(rows) for key, rows in glyphs.items()}
    font = FontBuilder(8 * PIXEL)
    font.updateHead(created=0, modified=0)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(key): f"uni{ord(key):04X}" for key in drawn})
    font.setupGlyf(outlines)
    font.setupHorizontalMetrics(
        {key: (len(rows[0]) * PIXEL, outlines[key].xMin) for key, rows in glyphs.items()}
    )
    font.setupHorizontalHeader(ascent=ASCENT * PIXEL, descent=-PIXEL)
    font.setupNameTable({"familyName": f"Retrodice {name}", "styleName": "Regular"})
    font.setupOS2(usWinAscent=ASCENT * PIXEL, usWinDescent=PIXEL, fsType=0)
    font.setupPost()
    font.font.flavor = "woff"
    font.save(STATIC / f"{name}.woff")


if __name__ == "__main__":
    build("standard")
    build("narrow")

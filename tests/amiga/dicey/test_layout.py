import codecs

import pytest

from amiga import AmigaError
from amiga.dicey import BUILT_IN_ARTS
from amiga.dicey.art.layout import Gradient, Place, read_layout
from amiga.drawing.geometry import Box

OURS = read_layout((BUILT_IN_ARTS / "Layout.txt").read_bytes(), "ours")
TEXT = """# Mine
version = 1
[brushes]
hand = Händchen #2.br
[MROLL]
hand = 1 2 30 40 painted
copper = 3 0 100 $00F $F00
plates = no
""".replace(" #2", "#2")


def read(text):
    return read_layout(text if isinstance(text, bytes) else text.encode(), "Layout.txt", OURS)


@pytest.mark.parametrize(
    "saved",
    [
        TEXT,
        TEXT.encode("utf-8-sig"),
        TEXT.encode("latin-1"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n") + "\x1a",
        TEXT.replace("\n", "\r").strip(),
        TEXT.replace("\n", " \t; why\n\n  "),
        TEXT.replace(" = ", "\t=").replace("1 2 30 40", "1,2, 30\xa040"),
        TEXT.replace("[MROLL]", "[ mroll ]").replace("hand", "HAND").replace("painted", "Painted"),
    ],
    ids=range(11),
)
def test_a_layout_reads_the_same_however_it_was_saved(saved):
    layout = read(saved)
    assert layout.brushes == {"hand": ("Händchen#2.br",)}
    section = layout.pictures["MROLL"]
    assert section.places == {"hand": Place(Box(1, 2, 30, 40), painted=True)}
    assert (section.copper, section.plates) == (Gradient(3, 0, 100, (0x00F, 0xF00)), False)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("hand = 1 2 30 40", "needs a section"),
        ("[MROL]", "no section '[MROL]'"),
        ("[MROLL]\nhand 1 2 30 40", "expected 'name = value'"),
        ("[MROLL]\nhnad = 1 2 30 40", "did you mean hand?"),
        ("[MROLL]\nhand = 1 2 30", "takes 4 numbers"),
        ("[MROLL]\nhand = 1 2 30 4O", "'4o' is not a whole number"),
        ("[MROLL]\nhand = -1 2 30 40", "'-1' is not a whole number"),
        ("[MROLL]\nhand = 1 2 0 40", "at least 6 pixels"),
        ("[MROLL]\nhand = 300 2 30 40", "off the 320x200 screen"),
        ("[MROLL]\nhand = 1 2 30 40\nHand = 1 2 30 40", "already given on line 3"),
        ("[MROLL]\nplates = maybe", "yes or no"),
        ("[MTITLE]\ncopper = 0 0 100 $F00", "2 or more colours"),
        ("[MTITLE]\ncopper = 32 0 100 $F00 $00F", "no register 32"),
        ("[MTITLE]\ncopper = 0 90 10 $F00 $00F", "must go down the screen"),
        ("[MTITLE]\ncopper = 0 0 100 red blue", "three hex digits"),
        ("[brushes]\ndice = a.br, b.br", "one file or 6, not 2"),
        ("[brushes]\nzzz = a.br", "choose from dice, landing"),
    ],
)
def test_an_error_names_the_file_the_line_and_the_cause(lines, cause):
    with pytest.raises(AmigaError) as caught:
        read(f"version = 1\n{lines}")
    assert str(caught.value).startswith(f"Layout.txt, line {lines.count(chr(10)) + 2}: ")
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "is empty"), ("[MROLL]", "starts with 'version = 1'"), ("version = 2", "upgrade")],
)
def test_a_layout_needs_a_version_that_we_read(text, cause):
    with pytest.raises(AmigaError, match=cause):
        read(text)

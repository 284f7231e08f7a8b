"""A frame as rows of coloured characters, fitted to the terminal's height."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from engine.machine import COLUMNS, Pixels

FEWEST_ROWS = 22

Colour = tuple[int, ...]


class Cell(NamedTuple):
    character: str
    ink: Colour
    paper: Colour


Row = list[Cell]

_CARD_INK, _CARD_PAPER = (255, 255, 255), (16, 16, 40)


def cells_of(text: str, ink_colours: Pixels, paper_colours: Pixels) -> list[Row]:
    inks, papers = ink_colours.tolist(), paper_colours.tolist()
    return [
        [Cell(char, tuple(ink), tuple(paper)) for char, ink, paper in zip(*row, strict=True)]
        for row in zip(text.split("\n"), inks, papers, strict=True)
    ]


def fitted(rows: list[Row], height: int) -> list[Row]:
    """The usual terminal has 24 rows, so leave out those that say least, the lowest first.

    Only whether a row has words counts, so that blinking ornaments do not shift the picture.
    """

    def worth(index: int) -> tuple[int, bool, int]:
        text = "".join(cell.character for cell in rows[index])
        return sum(map(str.isalnum, text)), not text.isspace(), -index

    kept = sorted(range(len(rows)), key=worth)[max(len(rows) - height, 0) :]
    return [rows[index] for index in sorted(kept)]


def overlaid(rows: list[Row], card: Sequence[str], banner: Sequence[str]) -> list[Row]:
    rows = list(rows)
    if card:
        lines = ["", *card, ""][: len(rows)]
        _write(rows, (len(rows) - len(lines)) // 2, lines)
    if banner:
        _write(rows, len(rows) - len(banner), banner)
    return rows


def _write(rows: list[Row], top: int, lines: Sequence[str]) -> None:
    indent = " " * ((COLUMNS - max(map(len, lines))) // 2)
    for index, line in enumerate(lines, start=top):
        rows[index] = [
            Cell(char, _CARD_INK, _CARD_PAPER) for char in (indent + line).ljust(COLUMNS)
        ]


def colourless(rows: list[Row]) -> list[Row]:
    """Black and white only: white paper where it was much lighter than the screen's usual one."""
    usual = Counter(cell.paper for row in rows for cell in row).most_common(1)[0][0]

    def plain(cell: Cell) -> Cell:
        stands_out = abs(lightness(cell.paper) - lightness(usual)) > 64
        character = " " if cell.ink == cell.paper else cell.character
        return Cell(character, (), (255,) if stands_out else ())

    return [[plain(cell) for cell in row] for row in rows]


def lightness(colour: Colour) -> float:
    red, green, blue = colour
    return 0.3 * red + 0.59 * green + 0.11 * blue

"""The parts of the set that many screens share: lights, headlines, bars and the key hints."""

from collections.abc import Sequence

from c64 import vic
from c64.highrollers.screens.artwork import figures
from c64.highrollers.screens.canvas import FACE_PEN, SIDE_PEN, Canvas, Run
from c64.highrollers.screens.charsets import HEADLINE
from c64.palette import Colour

Hints = tuple[tuple[str, str], ...]
"""The keys that act now, each with its meaning."""

_ON_A_GAMEPAD = {
    "RETURN": "FIRE",
    "ESC": "BACK",
    "TAB": "B",
    "DEL": "B",
    "Z X": "FIRE",
    "Z X > /": "FIRE",
    "1-9": "PAD",
    "1-6": "▲▼",
    "A B": "▲▼ FIRE",
    "A B C": "▲▼ FIRE",
    "A B C D": "▲▼ FIRE",
    "R P": "◄► FIRE",
}

_CHASE = (Colour.WHITE, Colour.YELLOW, Colour.RED, Colour.RED)
_CONFETTI = (Colour.YELLOW, Colour.CYAN, Colour.WHITE, Colour.GREEN, Colour.PURPLE)
_GOLD = (
    *(Colour.WHITE, Colour.WHITE, Colour.YELLOW, Colour.WHITE),
    *[Colour.YELLOW] * 6,
    *(Colour.LIGHT_RED, Colour.YELLOW, Colour.LIGHT_RED, Colour.LIGHT_RED),
)
_EDGES = {
    Colour.BLUE: Colour.LIGHT_BLUE,
    Colour.RED: Colour.LIGHT_RED,
    Colour.GREEN: Colour.LIGHT_GREEN,
}


def lights(canvas: Canvas, top: int, left: int, bottom: int, right: int) -> None:
    """A frame of bulbs that chase clockwise."""
    cells = [
        *((top, column) for column in range(left, right)),
        *((row, right) for row in range(top, bottom)),
        *((bottom, column) for column in range(right, left, -1)),
        *((row, left) for row in range(bottom, top, -1)),
    ]
    for place, (row, column) in enumerate(cells):
        canvas.stamp(row, column, "bulb", _CHASE[(canvas.beat - place) % len(_CHASE)])


def gild(canvas: Canvas, row: int, lines: int) -> None:
    """Shade large lettering that is `lines` high, from white down to copper."""
    shades = [_GOLD[line * len(_GOLD) // lines] for line in range(lines)]
    canvas.raster(FACE_PEN, vic.row_line(row), shades)
    canvas.raster(SIDE_PEN, vic.row_line(row), [Colour.RED] * (-(-lines // 8) * 8))


def headline(canvas: Canvas, text: str) -> None:
    """The top four rows: up to 19 large capitals in a frame of lights."""
    canvas.use(HEADLINE, range(4))
    lights(canvas, 0, 0, 3, vic.COLUMNS - 1)
    gild(canvas, 1, 14)
    for place, char in enumerate(text):
        if canvas.has_picture(1, name := f"headline {char}"):
            canvas.stamp(1, vic.COLUMNS // 2 - len(text) + 2 * place, name, Colour.WHITE)
    canvas.label(1, 1, text.center(vic.COLUMNS - 2), Colour.YELLOW)


def twinkle(canvas: Canvas, cells: Sequence[tuple[int, int]]) -> None:
    for place, (row, column) in enumerate(cells):
        bright = (canvas.beat // 3 + place) % 3 == 0
        colour = Colour.WHITE if bright else Colour.CYAN
        canvas.stamp(row, column, "sparkle" if bright else "glint", colour)


def confetti(canvas: Canvas, rows: range, columns: range) -> None:
    """Paper that falls behind whatever has been drawn."""
    for column in columns:
        fallen = column * column * 7 + column * 3 + canvas.beat * (2 + column % 2) // 3
        for row in rows[fallen % 6 :: 6]:
            if canvas.is_blank(row, column):
                name = f"confetti {(row + column) % 2}"
                canvas.stamp(row, column, name, _CONFETTI[column % len(_CONFETTI)])


def die(canvas: Canvas, x: int, y: int, shape: str) -> None:
    canvas.figure(x, y, figures("dice")[shape], Colour.LIGHT_GREY)


def band(canvas: Canvas, rows: range, colour: Colour = Colour.BLUE, margin: int = 3) -> None:
    """A bar across the whole frame behind `rows`, with bright edges."""
    edge = [_EDGES[colour]] * bool(margin)
    inside = [colour] * (8 * len(rows) + 2 * (margin - len(edge)))
    canvas.bars(vic.row_line(rows.start) - margin, [*edge, *inside, *edge])


def bar(canvas: Canvas, row: int, column: int, cells: int, eighths: int, colour: Colour) -> None:
    for cell in range(cells):
        filled = min(max(eighths - 8 * cell, 0), 8)
        canvas.stamp(row, column + cell, f"bar {filled}", colour if filled else Colour.DARK_GREY)


def footer(canvas: Canvas, top: int, hints: Hints) -> None:
    """The blue band from row `top` down, with the keys that act now on the last row."""
    line = vic.row_line(top) - 3
    canvas.bars(line, [Colour.LIGHT_BLUE, *[Colour.BLUE] * (vic.PAL.lines - line - 1)])
    if canvas.gamepad:
        hints = tuple((_ON_A_GAMEPAD.get(keys, keys), meaning) for keys, meaning in hints)
    needed = sum(len(keys) + 1 + len(meaning) for keys, meaning in hints)
    gap = " " * min(3, (vic.COLUMNS - needed) // max(len(hints) - 1, 1))
    runs: list[Run] = []
    for keys, meaning in hints:
        runs += [(gap * bool(runs) + keys, Colour.YELLOW), (f" {meaning}", Colour.CYAN)]
    canvas.centre(vic.ROWS - 1, *runs)


def buttons(canvas: Canvas, row: int, names: Sequence[str], cursor: int | None) -> None:
    """Choices side by side, with pointers round the one under the cursor."""
    runs: list[Run] = [
        (f" ►{name}◄ ", Colour.WHITE) if place == cursor else (f"  {name}  ", Colour.CYAN)
        for place, name in enumerate(names)
    ]
    canvas.centre(row, *runs)

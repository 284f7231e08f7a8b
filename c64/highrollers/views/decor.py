"""The parts of the set that many screens share: lights, headlines, bars and lists."""

from collections.abc import Sequence
from typing import NamedTuple

from c64.drawing.artwork import figure
from c64.drawing.canvas import FACE_PEN, SIDE_PEN, Canvas
from c64.drawing.letters import drawn_as, in_cells
from c64.highrollers.controls import BUTTON, OPTION
from c64.highrollers.views.charsets import ART, HEADLINE
from c64.vic import registers as vic
from c64.vic.palette import Colour
from engine.prompts import Action


class Die(NamedTuple):
    """A die at a pixel of the screen. In the air it has a `spin` and no `value`."""

    x: int
    y: int
    value: int | None
    spin: int = 0


_HEADLINE_LENGTH = 19
_CHASE = (Colour.WHITE, Colour.YELLOW, Colour.YELLOW, Colour.RED)
_CONFETTI = (Colour.YELLOW, Colour.CYAN, Colour.WHITE, Colour.GREEN, Colour.PURPLE)
_GOLD = (
    *(Colour.WHITE, Colour.WHITE, Colour.YELLOW, Colour.WHITE),
    *[Colour.YELLOW] * 6,
    *(Colour.LIGHT_RED, Colour.YELLOW, Colour.LIGHT_RED, Colour.LIGHT_RED),
)
_RAINBOW = (
    *(Colour.BLUE, Colour.PURPLE, Colour.LIGHT_BLUE, Colour.CYAN, Colour.LIGHT_BLUE, Colour.PURPLE),
    *(Colour.BLUE, Colour.BLACK, Colour.BROWN, Colour.RED, Colour.LIGHT_RED, Colour.YELLOW),
    *(Colour.LIGHT_RED, Colour.RED, Colour.BROWN, Colour.BLACK),
)
_EDGES = {
    Colour.BLUE: Colour.LIGHT_BLUE,
    Colour.RED: Colour.LIGHT_RED,
    Colour.GREEN: Colour.LIGHT_GREEN,
    Colour.PURPLE: Colour.LIGHT_BLUE,
}


def lights(
    canvas: Canvas, top: int, left: int, bottom: int, right: int, large: bool = True
) -> None:
    """A frame of bulbs that chase clockwise."""
    cells = [
        *((top, column) for column in range(left, right)),
        *((row, right) for row in range(top, bottom)),
        *((bottom, column) for column in range(right, left, -1)),
        *((row, left) for row in range(bottom, top, -1)),
    ]
    light_strip(canvas, cells, large)


def light_strip(canvas: Canvas, cells: Sequence[tuple[int, int]], large: bool = True) -> None:
    for phase, colour in enumerate(_CHASE):
        in_phase = cells[(canvas.beat - phase) % len(_CHASE) :: len(_CHASE)]
        canvas.dot(in_phase, "bulb lit" if large and phase < 2 else "bulb", colour)


def gild(canvas: Canvas, row: int, lines: int, sides: Colour = Colour.RED) -> None:
    """Shade large lettering that is `lines` high, from white down to copper."""
    shades = [_GOLD[line * len(_GOLD) // lines] for line in range(lines)]
    canvas.raster(FACE_PEN, vic.row_line(row), shades)
    canvas.raster(SIDE_PEN, vic.row_line(row), [sides] * (lines + 5))


def headline(canvas: Canvas, text: str, top: int = 0) -> None:
    """Four rows: large capitals on a band, in a frame of lights."""
    rows = range(top, top + 4)
    text = "".join(map(drawn_as, in_cells(text.upper())[:_HEADLINE_LENGTH]))
    letters = "".join(sorted(set(text) - {" "}))
    usual = set(letters) <= set(HEADLINE.headline)
    canvas.use(HEADLINE if usual else HEADLINE._replace(headline=letters), rows)
    band(canvas, rows, margin=1)
    if top == 0:
        dusk(canvas, rows)
    lights(canvas, top, 0, rows[-1], vic.COLUMNS - 1, large=False)
    gild(canvas, top + 1, 16, sides=Colour.BLACK)
    for place, char in enumerate(text):
        if char != " ":
            column = vic.COLUMNS // 2 - len(text) + 2 * place
            canvas.stamp(top + 1, column, f"headline {char}", Colour.WHITE)
    canvas.label(top + 1, 1, text.center(vic.COLUMNS - 2), Colour.YELLOW)


def twinkle(canvas: Canvas, cells: Sequence[tuple[int, int]]) -> None:
    for place, (row, column) in enumerate(cells):
        bright = (canvas.beat // 3 + place) % 3 == 0
        colour = Colour.WHITE if bright else Colour.CYAN
        canvas.stamp(row, column, "sparkle" if bright else "glint", colour)


def confetti(canvas: Canvas, rows: range, columns: range) -> None:
    """Paper that falls behind whatever has been drawn, each column at its own pace."""
    for column in columns:
        scatter = pow(column + 2, 5, 43)
        fallen = scatter + canvas.beat * (2 + scatter % 2) // 3
        for row in rows[(fallen - rows.start) % 7 :: 7]:
            if canvas.is_blank(row, column):
                name = f"confetti {(row + column) % 2}"
                canvas.stamp(row, column, name, _CONFETTI[scatter % len(_CONFETTI)])


def rainbow(canvas: Canvas) -> None:
    """Raster bars that roll through the top and bottom borders, as a C64 celebrates."""
    shades = [colour for colour in _RAINBOW for _ in range(4)]
    for lines in (range(vic.row_line(0) - 4), range(vic.row_line(vic.ROWS) + 4, vic.PAL.lines)):
        rolled = [shades[(line - 4 * canvas.beat) % len(shades)] for line in lines]
        canvas.raster(vic.BORDER, lines.start, rolled)


def die(canvas: Canvas, x: int, y: int, shape: str) -> None:
    canvas.figure(x, y, figure(ART / "dice.txt", shape), Colour.BLACK, Colour.LIGHT_GREY)


def dice(canvas: Canvas, table_row: int, thrown: Sequence[Die]) -> None:
    """Dice over the table, where the frame's text shows their values."""
    for place, each in enumerate(thrown):
        die(canvas, each.x, each.y, f"die {each.value}" if each.value else f"tumble {each.spin}")
        for row, text in enumerate(("┌───┐", f"│ {each.value or '?'} │", "└───┘"), table_row + 1):
            canvas.label(row, 14 + 7 * place, text, Colour.WHITE)


def dusk(canvas: Canvas, rows: range) -> None:
    """A blue sky behind `rows` that thins out, line by line, into the black above."""
    thinning = [Colour.BLUE if line == "#" else Colour.BLACK for line in "#....#...#..#.##.###."]
    sky = [*thinning, *[Colour.BLUE] * (8 * len(rows) + 3), Colour.LIGHT_BLUE]
    canvas.bars(vic.row_line(rows.stop) + 1 - len(sky), sky)


def band(canvas: Canvas, rows: range, colour: Colour = Colour.BLUE, margin: int = 3) -> None:
    """A bar across the whole frame behind `rows`, with bright edges."""
    edge = [_EDGES[colour]] * bool(margin)
    inside = [colour] * (8 * len(rows) + 2 * (margin - len(edge)))
    canvas.bars(vic.row_line(rows.start) - margin, [*edge, *inside, *edge])


def plate(canvas: Canvas, rows: range, margin: int) -> None:
    """A grey bar behind `rows` that stops at the border."""
    edge = [Colour.GREY] * bool(margin)
    inside = [Colour.DARK_GREY] * (8 * len(rows) + 2 * (margin - len(edge)))
    canvas.raster(vic.BACKGROUND, vic.row_line(rows.start) - margin, [*edge, *inside])


def bar(canvas: Canvas, row: int, column: int, cells: int, eighths: int, colour: Colour) -> None:
    full, rest = divmod(min(max(eighths, 0), 8 * cells), 8)
    places = [(row, column + cell) for cell in range(cells)]
    canvas.dot(places[:full], "bar 8", colour)
    canvas.dot(places[full:], "bar 0", Colour.DARK_GREY)
    if rest:
        canvas.dot([places[full]], f"bar {rest}", colour)


def caption(canvas: Canvas, message: str, rows: range = range(22, 23)) -> None:
    """The host's words on a band."""
    crowded = rows.stop == vic.ROWS - 1
    band(canvas, range(rows.start, vic.ROWS) if crowded else rows, margin=2 if crowded else 3)
    canvas.centre(rows.start, (message, Colour.WHITE))


def buttons(canvas: Canvas, row: int, names: Sequence[str], cursor: int | None) -> None:
    """Choices side by side, with pointers round the one under the cursor."""
    gap = 4 if len(names) < 4 else 2
    left = (vic.COLUMNS - sum(len(name) + gap for name in names) + gap) // 2 - 1
    for place, name in enumerate(names):
        button(canvas, row, left, name, Action(BUTTON, place), place == cursor)
        left += len(name) + gap


def button(canvas: Canvas, row: int, left: int, name: str, action: Action, chosen: bool) -> None:
    text, colour = (f"►{name}◄", Colour.WHITE) if chosen else (f" {name} ", Colour.CYAN)
    canvas.write(row, left, text, colour)
    canvas.target(action, row, left, len(text), margin=4)


def options(
    canvas: Canvas,
    rows: Sequence[int],
    left: int,
    names: Sequence[str],
    cursor: int | None,
    banded: bool = True,
) -> None:
    """Choices down `rows`, the first nine with their digits. A name in brackets is dimmed."""
    for place, (row, name) in enumerate(zip(rows, names, strict=False)):
        margin = margin_of(row, rows)
        ink = Colour.GREY if name.startswith("(") else Colour.CYAN
        if place == cursor:
            ink = Colour.WHITE
            if banded:
                band(canvas, range(row, row + 1), Colour.RED, margin)
            canvas.write(row, left, "►", ink)
        canvas.write(row, left + 2, str(place + 1) * (place < 9), Colour.YELLOW)
        canvas.write(row, left + 4, name, ink)
        first = 0 if banded else left
        canvas.target(Action(OPTION, place), row, first, vic.COLUMNS - first, margin=margin)


def margin_of(row: int, rows: Sequence[int]) -> int:
    """The raster lines that a row of a list can take above and below it."""
    return 0 if row - 1 in rows or row + 1 in rows else 3


def spaced(rows: range, *groups: int) -> list[int]:
    """Rows for groups of lines. The groups stand apart, and so do their lines if there is room."""
    found, top = list[int](), rows.start
    spare = len(rows) + 1 - sum(groups) - len(groups)
    for count in groups:
        step = 2 if count - 1 <= spare else 1
        spare -= (count - 1) * (step - 1)
        found += range(top, top + step * count, step)
        top += step * (count - 1) + 2
    return found

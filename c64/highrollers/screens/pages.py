"""The screens outside a match: title, menu, instructions, question files and high scores."""

from dataclasses import dataclass
from typing import NamedTuple

from c64 import vic
from c64.highrollers.screens import decor
from c64.highrollers.screens.canvas import Canvas
from c64.highrollers.screens.charsets import FLOOR, LOGO
from c64.highrollers.screens.decor import Hints
from c64.highrollers.screens.stage import NAME_LENGTH, Contestant, Mood, podium
from c64.highrollers.screens.wording import dollars, shorten
from c64.palette import Colour

FILES_ON_A_PAGE = 7
SCORES_SHOWN = 10

_LOGO_ROWS = 14
_LOGO_STARS = ((2, 2), (5, 9), (1, 8), (2, 30), (5, 37), (1, 36))


def _logo(canvas: Canvas) -> None:
    canvas.use(LOGO, range(_LOGO_ROWS))
    decor.lights(canvas, 0, 0, _LOGO_ROWS - 1, vic.COLUMNS - 1)
    decor.twinkle(canvas, _LOGO_STARS)
    for row, column, word in ((2, 11, "high"), (7, 2, "rollers")):
        canvas.stamp(row, column, word, Colour.WHITE)
        decor.gild(canvas, row, 35)
    decor.die(canvas, 36, 22, f"tumble {(canvas.beat + 1) % 8}")
    decor.die(canvas, 260, 22, f"tumble {(6 - canvas.beat) % 8}")


@dataclass(frozen=True, slots=True)
class TitleScreen:
    hints: Hints

    def draw(self, canvas: Canvas) -> None:
        _logo(canvas)
        canvas.use(FLOOR, range(_LOGO_ROWS, 23))
        canvas.stamp(17, 12, "table", Colour.GREEN)
        decor.die(canvas, 132, 144, "die 5")
        decor.die(canvas, 164, 147, "die 6")
        canvas.centre(15, ("Buzz in. Roll. Clear the board.", Colour.CYAN))
        for left, lines in (
            (0, ("WIN UP TO", "$10,000", "AT A TIME")),
            (28, ("ONE OR TWO", "PLAYERS", "Z X  > /")),
        ):
            canvas.stamp(17, left, "podium", Colour.YELLOW)
            for row, line in enumerate(lines, 18):
                canvas.centre(row, (line, Colour.WHITE), left=left, width=12)
        decor.footer(canvas, 23, self.hints)
        canvas.centre(23, ("HIGH ROLLERS, after Box Office's of 1987", Colour.WHITE))


@dataclass(frozen=True, slots=True)
class MenuScreen:
    """Numbered options under the logo. Those in `unavailable` are dimmed and bracketed."""

    options: tuple[str, ...]
    cursor: int | None
    message: str
    hints: Hints
    unavailable: frozenset[int] = frozenset()
    heading: tuple[str, ...] = ()

    def draw(self, canvas: Canvas) -> None:
        _logo(canvas)
        top = _LOGO_ROWS + 1
        for row, line in enumerate(self.heading, top):
            canvas.centre(row, (line, Colour.YELLOW))
        top += len(self.heading) + 1 if self.heading else 0
        left = (vic.COLUMNS - max(map(len, self.options)) - 3) // 2
        for place, option in enumerate(self.options):
            row, chosen = top + place, place == self.cursor
            dim = place in self.unavailable
            if chosen:
                decor.band(canvas, range(row, row + 1), Colour.RED, margin=0)
                canvas.write(row, left - 2, "►", Colour.WHITE)
            canvas.write(row, left, str(place + 1), Colour.GREY if dim else Colour.YELLOW)
            ink = Colour.WHITE if chosen else Colour.GREY if dim else Colour.CYAN
            canvas.write(row, left + 3 - dim, f"({option})" if dim else option, ink)
        decor.footer(canvas, 23, self.hints)
        canvas.centre(23, (self.message, Colour.WHITE))


@dataclass(frozen=True, slots=True)
class TextScreen:
    """A page of text. Whatever stands between asterisks is picked out."""

    title: str
    text: str
    message: str
    hints: Hints

    def draw(self, canvas: Canvas) -> None:
        decor.headline(canvas, self.title)
        for row, line in enumerate(self.text.splitlines(), 5):
            colours = (Colour.LIGHT_GREY, Colour.YELLOW)
            runs = [(part, colours[place % 2]) for place, part in enumerate(line.split("*"))]
            canvas.write_runs(row, 1, runs)
        decor.footer(canvas, 23, self.hints)
        canvas.centre(23, (self.message, Colour.WHITE))


class FileRow(NamedTuple):
    name: str
    questions: int
    skipped: int
    loaded: bool


@dataclass(frozen=True, slots=True)
class FilesScreen:
    """One page of the question files. `first` is the index of its first row."""

    rows: tuple[FileRow, ...]
    first: int
    count: int
    cursor: int
    message: str
    hints: Hints

    def draw(self, canvas: Canvas) -> None:
        decor.headline(canvas, "QUESTION FILES")
        canvas.write(5, 4, "Load Question File", Colour.LIGHT_GREY)
        canvas.write(5, 23, "Questions Skipped", Colour.LIGHT_GREY)
        canvas.write(6, 0, "┄" * vic.COLUMNS, Colour.GREY)
        for place, file in enumerate(self.rows):
            row, chosen = 8 + 2 * place, self.first + place == self.cursor
            ink = Colour.WHITE if chosen else Colour.CYAN if file.questions else Colour.GREY
            if chosen:
                decor.band(canvas, range(row, row + 1), Colour.RED)
                canvas.write(row, 0, "►", Colour.WHITE)
            canvas.write(row, 2, str(place + 1), Colour.YELLOW)
            canvas.write(row, 4, shorten(file.name, 20) + " ✓" * file.loaded, ink)
            canvas.write(row, 26, f"{file.questions:6}{file.skipped or '-':>7}", ink)
        if self.count > FILES_ON_A_PAGE:
            last = self.first + len(self.rows)
            pages = f" ◄ {self.first + 1}-{last} of {self.count} ► "
            canvas.centre(6, (pages, Colour.YELLOW))
        decor.footer(canvas, 23, self.hints)
        canvas.centre(23, (self.message, Colour.WHITE))


class ScoreRow(NamedTuple):
    rank: int
    name: str
    points: int
    coached: bool
    new: bool


@dataclass(frozen=True, slots=True)
class ScoresScreen:
    rows: tuple[ScoreRow, ...]
    hints: Hints

    def draw(self, canvas: Canvas) -> None:
        decor.headline(canvas, "HIGH SCORES")
        canvas.use(FLOOR, range(4, 22))
        if self.rows:
            best = self.rows[0]
            name = shorten(best.name, NAME_LENGTH)
            champion = Contestant(0, name, False, best.points, games=2, lit=True, mood=Mood.GLAD)
            podium(canvas, 13, champion)
        else:
            podium(canvas, 13, Contestant(0, "YOU?", computer=False))
        decor.twinkle(canvas, ((6, 2), (7, 9), (9, 0), (10, 11)))
        for place in range(SCORES_SHOWN):
            row = 7 + place + (place > 0) + (place > 2)
            if place >= len(self.rows):
                canvas.write(row, 14, f"{place + 1:2} " + "┄" * 21, Colour.BLUE)
                continue
            score = self.rows[place]
            ink = Colour.WHITE if score.new else Colour.YELLOW if place < 3 else Colour.CYAN
            rank = "►" * score.new + str(min(score.rank, 999))
            name = shorten(score.name, NAME_LENGTH)
            line = f"{rank:>4} {name:10} {dollars(score.points):>10}{'*' * score.coached}"
            canvas.write(row, 12, line, ink)
        decor.footer(canvas, 23, self.hints)
        coached = any(score.coached for score in self.rows)
        note = "* won with the coach" if coached else "A run of matches counts as one score"
        canvas.centre(23, (note if self.rows else "Win a game to see your name here", Colour.WHITE))

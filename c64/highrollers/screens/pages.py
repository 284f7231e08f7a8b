"""The screens outside a match: title, menu, instructions, question files and high scores."""

from dataclasses import dataclass
from typing import NamedTuple

from c64 import vic
from c64.highrollers.screens import decor
from c64.highrollers.screens.canvas import Canvas
from c64.highrollers.screens.charsets import FLOOR, LOGO
from c64.highrollers.screens.decor import Hints
from c64.highrollers.screens.stage import NAME_LENGTH, Contestant, Mood, podium, prize_sign, sign
from c64.highrollers.screens.wording import dollars, shorten
from c64.palette import Colour

FILES_ON_A_PAGE = 7

_LOGO_ROWS = 14
_LOGO_STARS = ((2, 2), (5, 9), (1, 8), (2, 30), (5, 37), (1, 36))
_OWN_QUESTIONS = (
    "Any question disk plays.",
    "",
    "To make one of your own:",
    "",
    "retrodice quest build",
)
_SCORE_ROWS = (6, 8, 10, *range(12, 19))
SCORES_SHOWN = len(_SCORE_ROWS)


def _logo(canvas: Canvas) -> None:
    canvas.use(LOGO, range(_LOGO_ROWS))
    decor.dusk(canvas, range(_LOGO_ROWS))
    decor.lights(canvas, 0, 0, _LOGO_ROWS - 1, vic.COLUMNS - 1)
    decor.twinkle(canvas, _LOGO_STARS)
    for row, column, word in ((2, 11, "high"), (7, 2, "rollers")):
        canvas.stamp(row, column, word, Colour.WHITE)
        decor.gild(canvas, row, 35, sides=Colour.BLACK)
    decor.die(canvas, 36, 22, f"tumble {(canvas.beat + 1) % 8}")
    decor.die(canvas, 260, 22, f"tumble {(6 - canvas.beat) % 8}")


@dataclass(frozen=True)
class TitleScreen:
    hints: Hints

    def draw(self, canvas: Canvas) -> None:
        _logo(canvas)
        canvas.use(FLOOR, range(_LOGO_ROWS, 21))
        sign(canvas, 15, 0, "BUZZ IN,", "ROLL THEM,", "WIN BIG!")
        prize_sign(canvas, 15, 28)
        canvas.stamp(15, 12, "table", Colour.GREEN)
        decor.dice(canvas, 15, (decor.Die(132, 128, 5), decor.Die(164, 130, 6)))
        decor.caption(canvas, "High Rollers, after the game of 1987", self.hints)


@dataclass(frozen=True)
class MenuScreen:
    options: tuple[str, ...]
    cursor: int | None
    message: str
    hints: Hints
    heading: str = ""

    def draw(self, canvas: Canvas) -> None:
        _logo(canvas)
        rows = range(_LOGO_ROWS + 1, 21)
        if self.heading:
            canvas.centre(rows.start, (self.heading, Colour.YELLOW))
            rows = rows[2::2]
        decor.options(canvas, rows, 8, self.options, self.cursor)
        decor.caption(canvas, self.message, self.hints)


@dataclass(frozen=True)
class TextScreen:
    """A page of text. Whatever stands between asterisks is picked out."""

    title: str
    text: str
    message: str
    hints: Hints

    def draw(self, canvas: Canvas) -> None:
        decor.headline(canvas, self.title)
        colours = (Colour.CYAN, Colour.WHITE)
        for row, line in enumerate(self.text.splitlines(), 5):
            runs = [(part, colours[place % 2]) for place, part in enumerate(line.split("*"))]
            canvas.write_runs(row, 1, runs)
        decor.caption(canvas, self.message, self.hints)


class FileRow(NamedTuple):
    name: str
    questions: int
    skipped: int
    loaded: bool


@dataclass(frozen=True)
class FilesScreen:
    """One page of the question files. `first` is the index of its first row."""

    rows: tuple[FileRow, ...]
    first: int
    count: int
    cursor: int
    message: str
    hints: Hints

    def draw(self, canvas: Canvas) -> None:
        decor.headline(canvas, "LOAD QUESTION FILE")
        files = "File"
        if self.count > FILES_ON_A_PAGE:
            files = f"◄ {self.first + 1}-{self.first + len(self.rows)} of {self.count} ►"
        canvas.write(5, 0, f"{shorten(files, 22):23}Questions Skipped", Colour.LIGHT_GREY)
        lines = [
            f"{'✓' if file.loaded else ' '} {shorten(file.name, 20):20}"
            f"{file.questions:6}{file.skipped or '-':>7}"
            for file in self.rows
        ]
        decor.options(canvas, range(7, 21, 2), 0, lines, self.cursor - self.first)
        if self.count <= 3:
            canvas.stamp(13, 4, "disk", Colour.GREY)
            canvas.stamp(14, 5, "disk label", Colour.WHITE)
            for row, line in enumerate(_OWN_QUESTIONS, 14):
                canvas.write(row, 14, line, Colour.WHITE if row == 18 else Colour.LIGHT_GREY)
        decor.caption(canvas, self.message, self.hints)


class ScoreRow(NamedTuple):
    rank: int
    name: str
    points: int
    coached: bool
    new: bool


@dataclass(frozen=True)
class ScoresScreen:
    rows: tuple[ScoreRow, ...]
    hints: Hints

    def draw(self, canvas: Canvas) -> None:
        decor.headline(canvas, "HIGH SCORES")
        canvas.use(FLOOR, range(5, 21))
        decor.twinkle(canvas, ((6, 2), (7, 9), (9, 0), (10, 11)))
        podium(canvas, 14, self._leader())
        for rank, row in enumerate(_SCORE_ROWS, 1):
            canvas.write(row, 14, f"{rank:2} ", Colour.CYAN)
            canvas.write(row, 17, "┄" * 21, Colour.BLUE)
        for score, row in zip(self.rows, _SCORE_ROWS, strict=False):
            ink = Colour.WHITE if score.new else Colour.YELLOW if score.rank <= 3 else Colour.CYAN
            place = "►" * score.new + str(min(score.rank, 999))
            name, money = shorten(score.name, NAME_LENGTH), dollars(score.points)
            canvas.write(row, 12, f"{place:>4} {name:10} {money:>10}{'*' * score.coached}", ink)
        note = "A run of matches counts as one score"
        if any(score.coached for score in self.rows):
            note = "* won with the coach"
        decor.caption(canvas, note if self.rows else "Win a game to see your name here", self.hints)

    def _leader(self) -> Contestant:
        if not self.rows:
            return Contestant(0, "YOU?", computer=False)
        name, points = shorten(self.rows[0].name, NAME_LENGTH), self.rows[0].points
        return Contestant(0, name, False, points, games=2, lit=True, mood=Mood.GLAD)

"""The screens outside a match: menu, instructions, question files and high scores."""

from dataclasses import dataclass
from typing import NamedTuple

from c64.drawing.canvas import Canvas
from c64.drawing.wording import shorten
from c64.highrollers.controls import LESS, NEXT_PAGE, OPTION, PREVIOUS_PAGE
from c64.highrollers.views import decor
from c64.highrollers.views.charsets import FLOOR
from c64.highrollers.views.stage import Contestant, Mood, podium
from c64.highrollers.views.title import logo
from c64.highrollers.views.wording import dollars
from c64.vic import registers as vic
from c64.vic.palette import Colour
from engine.prompts import Action

FILES_IN_A_COLUMN = 7
FILES_ON_A_PAGE = 2 * FILES_IN_A_COLUMN
SCORES_ON_A_PAGE = 8
_VALUE_WIDTH = 16

_OWN_QUESTIONS = (
    "Any question disk plays.",
    "",
    "To make one of your own:",
    "",
    "retrodice quest build",
)


@dataclass(frozen=True)
class MenuScreen:
    options: tuple[str, ...]
    cursor: int
    message: str
    is_news: bool = False
    """Or else the message describes the option under the cursor."""

    def draw(self, canvas: Canvas) -> None:
        logo(canvas, framed=False)
        for column in (4, 35):
            decor.light_strip(canvas, [(row, column) for row in range(11, 22)])
        decor.options(canvas, range(11, 22, 2), 9, self.options, self.cursor)
        decor.band(canvas, range(23, vic.ROWS))
        canvas.centre(23, (self.message, Colour.WHITE))


@dataclass(frozen=True)
class ResumeScreen:
    heading: str
    options: tuple[str, ...]
    cursor: int | None
    message: str

    def draw(self, canvas: Canvas) -> None:
        logo(canvas)
        canvas.centre(15, (self.heading, Colour.YELLOW))
        decor.options(canvas, range(17, 21, 2), 8, self.options, self.cursor)
        decor.caption(canvas, self.message)


@dataclass(frozen=True)
class TextScreen:
    """A page of text. Whatever stands between asterisks is picked out."""

    title: str
    text: str
    message: str

    def draw(self, canvas: Canvas) -> None:
        decor.headline(canvas, self.title)
        colours = (Colour.CYAN, Colour.WHITE)
        for row, line in enumerate(self.text.splitlines(), 5):
            runs = [(part, colours[place % 2]) for place, part in enumerate(line.split("*"))]
            canvas.write_runs(row, 1, runs)
        decor.caption(canvas, self.message)


@dataclass(frozen=True)
class SetupScreen:
    rows: tuple[tuple[str, str], ...]
    """Each is a label, and a value unless it is a button."""
    people: int
    """How many rows, above the last three, belong to one person each."""
    cursor: int
    message: str

    def draw(self, canvas: Canvas) -> None:
        decor.headline(canvas, "SET-UP")
        groups = len(self.rows) - self.people - 3, self.people, 2, 1
        height = min(len(self.rows) + len(groups) - 1, 16)
        room = range(13 - (height + 1) // 2, 13 + height // 2)
        crowded = len(self.rows) + len(groups) - 1 > height
        rows = decor.spaced(room, *((len(self.rows),) if crowded else groups))
        decor.options(canvas, rows, 0, [label for label, _ in self.rows], self.cursor)
        for place, (row, (_, value)) in enumerate(zip(rows, self.rows, strict=False)):
            chosen = place == self.cursor
            text = shorten(value, _VALUE_WIDTH).center(_VALUE_WIDTH)
            canvas.write(row, 22, text, Colour.WHITE if chosen else Colour.YELLOW)
            if chosen and value:
                canvas.write(row, 21, "◄", Colour.YELLOW)
                canvas.write(row, 22 + _VALUE_WIDTH, "►", Colour.YELLOW)
            canvas.target(Action(LESS, place), row, 20, 3, margin=decor.margin_of(row, rows))
        decor.caption(canvas, self.message)


class FileRow(NamedTuple):
    name: str
    questions: int
    skipped: int
    loaded: bool
    key: str

    def line(self, with_skipped: bool) -> str:
        questions = min(self.questions, 99_999)
        counts = f"{questions:5}{self.skipped or '-':>9}" if with_skipped else f"{questions:13}"
        return f"{'✓' if self.loaded else ' '} {shorten(self.name, 20):20}{counts}"


@dataclass(frozen=True)
class FilesScreen:
    """One page of the question files. `first` is the index of its first row."""

    rows: tuple[FileRow, ...]
    first: int
    count: int
    cursor: int
    message: str
    advises: bool = True
    """Whether to name the command that makes a disk."""

    def draw(self, canvas: Canvas) -> None:
        decor.headline(canvas, "LOAD QUESTION FILE")
        if self.count > FILES_IN_A_COLUMN:
            self._draw_columns(canvas)
        else:
            self._draw_table(canvas)
        decor.caption(canvas, self.message)

    def _draw_columns(self, canvas: Canvas) -> None:
        """Only the file under the cursor shows its figures."""
        shown = self.rows[self.cursor - self.first]
        figures = f"{min(shown.questions, 99_999)} question{'s' * (shown.questions != 1)}"
        figures += f", {min(shown.skipped, 999)} skipped" * bool(shown.skipped)
        if self.count > FILES_ON_A_PAGE:
            page = f"◄ Page {self.first // FILES_ON_A_PAGE + 1} ►"
            canvas.write(5, 0, page, Colour.YELLOW)
            canvas.target(PREVIOUS_PAGE, 5, 0, 5, margin=4)
            canvas.target(NEXT_PAGE, 5, 5, 6, margin=4)
        canvas.write(5, vic.COLUMNS - 1 - len(figures), figures, Colour.LIGHT_GREY)
        for place, file in enumerate(self.rows):
            across, down = divmod(place, FILES_IN_A_COLUMN)
            row, left, chosen = 7 + 2 * down, 20 * across, place == self.cursor - self.first
            name = shorten(file.name, 16) + "✓" * file.loaded
            digit = f"{file.key:2}"
            ink = Colour.WHITE if chosen else Colour.CYAN
            canvas.write_runs(
                row, left, [("►" if chosen else " ", ink), (digit, Colour.YELLOW), (name, ink)]
            )
            canvas.target(Action(OPTION, place), row, left, 20, margin=4)

    def _draw_table(self, canvas: Canvas) -> None:
        skipping = any(file.skipped for file in self.rows)
        heading = f"{'File':22}{'Questions  Skipped' if skipping else 'Questions':>17}"
        canvas.write(5, 0, heading, Colour.LIGHT_GREY)
        lines = [file.line(skipping) for file in self.rows]
        decor.options(canvas, range(7, 21, 2), 0, lines, self.cursor - self.first)
        if self.count <= 3 and self.advises:
            canvas.stamp(13, 4, "disk", Colour.GREY)
            canvas.stamp(14, 5, "disk label", Colour.WHITE)
            for row, line in enumerate(_OWN_QUESTIONS, 14):
                canvas.write(row, 14, line, Colour.WHITE if row == 18 else Colour.LIGHT_GREY)


class ScoreRow(NamedTuple):
    name: str
    points: int
    coached: bool
    new: bool


@dataclass(frozen=True)
class ScoresScreen:
    rows: tuple[ScoreRow, ...]
    """The whole table."""
    page: int
    face: int
    """The leader's."""

    @property
    def message(self) -> str:
        if any(
            score.coached for score in self.rows[SCORES_ON_A_PAGE * self.page :][:SCORES_ON_A_PAGE]
        ):
            return "* won with the coach"
        return (
            "A run of matches counts as one score"
            if self.rows
            else "Win a game to see your name here"
        )

    def draw(self, canvas: Canvas) -> None:
        decor.headline(canvas, "HIGH SCORES")
        canvas.use(FLOOR, range(5, 21))
        decor.twinkle(canvas, ((6, 2), (7, 9), (9, 0), (10, 11), (8, 5)))
        podium(canvas, 15, self._leader())
        first = SCORES_ON_A_PAGE * self.page
        for place in range(SCORES_ON_A_PAGE):
            self._draw_line(canvas, 6 + 2 * place, first + place)
        decor.caption(canvas, self.message)

    def _draw_line(self, canvas: Canvas, row: int, index: int) -> None:
        if index >= len(self.rows):
            canvas.write(row, 12, f"{index + 1:4} {'┄' * 21}", Colour.CYAN)
            return
        score = self.rows[index]
        ink = Colour.WHITE if score.new else Colour.YELLOW if index < 3 else Colour.CYAN
        place = "►" * score.new + str(min(index + 1, 999))
        name, money = score.name, dollars(score.points)
        canvas.write(row, 12, f"{place:>4} {name:10} {money:>10}{'*' * score.coached}", ink)

    def _leader(self) -> Contestant:
        if not self.rows:
            return Contestant(0, "YOU?", 0)
        name, points = self.rows[0].name, self.rows[0].points
        return Contestant(0, name, self.face, points, games=2, lit=True, mood=Mood.GLAD)

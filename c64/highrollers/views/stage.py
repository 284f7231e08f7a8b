"""How the match stands, as the cameras see it, and the contestants at their podiums."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from c64.drawing.canvas import Canvas
from c64.highrollers.faces import LIGHT, face
from c64.highrollers.views.wording import NAME_LENGTH, dollars
from c64.vic.palette import Colour
from rules.highrollers import Numbers, Session
from rules.highrollers.bonus import JACKPOT
from rules.highrollers.match import GAMES_TO_WIN

PODIUM_WIDTH = NAME_LENGTH + 2
PODIUM_COLUMNS = (0, 28)
SEAT_COLOURS = (Colour.CYAN, Colour.GREEN)
BONUS_COLUMNS = ((1, 4, 7), (2, 5, 8), (3, 6, 9))


class Mood(StrEnum):
    CALM = "calm"
    GLAD = "glad"
    GLUM = "glum"


_FACES_IN_TEXT = {Mood.CALM: ":)", Mood.GLAD: ":D", Mood.GLUM: ":("}


@dataclass(frozen=True)
class Contestant:
    seat: int
    name: str
    face: int | None
    """None for the computer."""
    winnings: int = 0
    markers: int = 0
    games: int = 0
    lit: bool = False
    mood: Mood = Mood.CALM
    sign: str = ""
    """Shown in place of the winnings."""
    locked: bool = False


@dataclass(frozen=True)
class Column:
    numbers: tuple[int, ...]
    amount: int = 0
    hot: bool = False
    holder: int | None = None


@dataclass(frozen=True)
class Stage:
    title: str
    contestants: tuple[Contestant, ...]
    columns: tuple[Column, ...]
    numbers: Numbers
    bonus_money: int | None = None
    """What the bonus round pays so far. None in a game."""

    @classmethod
    def of(
        cls, session: Session, names: Sequence[str], faces: Sequence[int | None] = (0, 1)
    ) -> "Stage":
        match = session.match
        game, bonus = match.game, match.bonus
        assert game is not None
        markers = game.markers
        if bonus:
            markers = (0, bonus.markers) if match.player else (bonus.markers, 0)
        contestants = tuple(
            Contestant(
                seat,
                name,
                faces[seat],
                session.total(seat),
                markers[seat],
                match.games_won[seat],
            )
            for seat, name in enumerate(names)
        )
        if bonus:
            columns = tuple(map(Column, BONUS_COLUMNS))
            return cls("BONUS ROUND", contestants, columns, bonus.numbers, bonus.money)
        board = game.board
        columns = tuple(map(Column, board.columns, board.amounts, board.hot, game.holders))
        return cls(f"GAME {match.game_number}", contestants, columns, game.numbers)

    def name(self, seat: int) -> str:
        return self.contestants[seat].name

    def changing(self, seat: int, **changes: Any) -> "Stage":
        changed = (
            replace(each, **changes) if each.seat == seat else each for each in self.contestants
        )
        return replace(self, contestants=tuple(changed))

    def spotlight(self, seat: int, mood: Mood = Mood.CALM, other: Mood = Mood.CALM) -> "Stage":
        """With only `seat`'s lamp lit."""
        contestants = tuple(
            replace(each, lit=each.seat == seat, mood=mood if each.seat == seat else other)
            for each in self.contestants
        )
        return replace(self, contestants=contestants)


def head(canvas: Canvas, x: int, y: int, number: int | None, mood: Mood = Mood.CALM) -> None:
    shown = face(number)
    canvas.figure(x, y, shown.figure(mood), shown.skin, shown.hair)


def podium(canvas: Canvas, row: int, contestant: Contestant, left: int | None = None) -> None:
    """A desk in the five rows from `row`, with its contestant in the five above."""
    left = PODIUM_COLUMNS[contestant.seat] if left is None else left
    colour = SEAT_COLOURS[contestant.seat]
    glad = contestant.mood is Mood.GLAD
    canvas.stamp(row - 3, left + 3, "body cheering" if glad else "body", colour)
    for column in (left + 3, left + 8) if glad else ():
        tone = "light" if face(contestant.face).skin in (LIGHT, Colour.BLACK) else "dark"
        canvas.stamp(row - 3, column, f"{tone} hand", Colour.RED)
    head(canvas, 8 * left + 36, 8 * row - 37, contestant.face, contestant.mood)
    canvas.label(row - 3, left + 5, _FACES_IN_TEXT[contestant.mood], Colour.WHITE)

    canvas.stamp(row, left, "podium", Colour.YELLOW if contestant.lit else colour)
    if contestant.lit:
        bulbs = [(row, column) for column in range(left, left + PODIUM_WIDTH)]
        for phase, shade in enumerate((Colour.YELLOW, Colour.WHITE)):
            canvas.dot(bulbs[(phase + left + canvas.beat // 2) % 2 :: 2], "bulb lit", shade)
        canvas.stamp(row, left + 4, "lamp on", Colour.YELLOW)
    else:
        canvas.stamp(row, left + 4, "lamp off", Colour.RED)
    canvas.centre(row + 1, (contestant.name, Colour.WHITE), left=left, width=PODIUM_WIDTH)
    money = (dollars(contestant.winnings), Colour.YELLOW)
    if contestant.sign:
        money = contestant.sign, Colour.WHITE if canvas.beat % 2 else Colour.YELLOW
    canvas.centre(row + 2, money, left=left, width=PODIUM_WIDTH)
    markers = Colour.WHITE if contestant.markers else colour
    canvas.write(row + 3, left + 2, f"◆{contestant.markers}", markers)
    stars = [
        ("★" * contestant.games, Colour.YELLOW),
        ("☆" * (GAMES_TO_WIN - contestant.games), colour),
    ]
    canvas.write_runs(row + 3, left + PODIUM_WIDTH - 2 - GAMES_TO_WIN, stars)


def booth(canvas: Canvas, row: int, contestant: Contestant) -> None:
    """A podium in front of a sunburst, which blazes while the contestant's lamp is lit."""
    colour = Colour.YELLOW if contestant.lit else Colour.RED if contestant.locked else Colour.BLUE
    canvas.stamp(row - 5, PODIUM_COLUMNS[contestant.seat], "booth", colour)
    podium(canvas, row, contestant)


def sign(canvas: Canvas, row: int, left: int, *lines: str) -> None:
    """A podium with nobody at it and three lines of text, the last in gold."""
    canvas.stamp(row, left, "podium", Colour.YELLOW)
    colours = (Colour.WHITE, Colour.WHITE, Colour.YELLOW)
    for down, line in enumerate(zip(lines, colours, strict=True), 1):
        canvas.centre(row + down, line, left=left, width=PODIUM_WIDTH)


def prize_sign(canvas: Canvas, row: int, left: int) -> None:
    sign(canvas, row, left, "ALL NINE", "PAYS OUT", dollars(JACKPOT) + "!")

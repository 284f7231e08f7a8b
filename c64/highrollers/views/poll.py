"""The screens of Everyone answers: the teams, the count, the bars and the best five."""

from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

from c64.drawing.canvas import Canvas
from c64.drawing.wording import shorten
from c64.highrollers.card import LETTERS, card_of
from c64.highrollers.views import decor
from c64.highrollers.views.charsets import BOOTHS, CHART
from c64.highrollers.views.question import QuestionScreen
from c64.highrollers.views.question_card import UNDER_PODIUMS, room_for
from c64.highrollers.views.stage import PODIUM_WIDTH, Contestant, Mood, booth, podium
from c64.highrollers.views.wording import ordinal
from c64.vic import registers as vic
from c64.vic.palette import Colour

GROWTH = 16
"""The steps in which the bars grow."""
_CHART, _BAR_LEFT, _BAR_CELLS = range(5, 22), 4, 31
_BAR_COLOURS = (
    *(Colour.CYAN, Colour.YELLOW, Colour.LIGHT_RED),
    *(Colour.LIGHT_GREEN, Colour.LIGHT_BLUE, Colour.LIGHT_GREY),
)
_ON_A_PLATE = (Colour.CYAN, Colour.LIGHT_GREEN)
_ROSTRUM = ((9, 14), (11, 1), (12, 27))
"""The row and column of the podiums for first, second and third place."""
HOW_IT_GOES = (
    "Everyone answers on their phone.",
    "The team with the larger share right",
    "wins control of the dice.",
    "Be right and quick for your own points!",
)


@dataclass(frozen=True)
class TeamsScreen:
    contestants: tuple[Contestant, ...]
    sizes: tuple[int, ...]
    message: str

    def draw(self, canvas: Canvas) -> None:
        decor.headline(canvas, "EVERYONE ANSWERS")
        canvas.use(BOOTHS, range(4, 15))
        for each, size in zip(self.contestants, self.sizes, strict=True):
            sign = f"{size} PLAYER{'S' * (size != 1)}"
            booth(canvas, 10, replace(each, sign=sign, mood=Mood.GLAD))
        decor.lights(canvas, 7, 14, 11, 25)
        canvas.centre(9, ("VERSUS", Colour.YELLOW))
        for row, line in zip((16, 18, 19, 21), HOW_IT_GOES, strict=True):
            canvas.centre(row, (line, Colour.CYAN if row in (18, 19) else Colour.WHITE))
        decor.caption(canvas, self.message, range(23, 24))


@dataclass(frozen=True)
class PollScreen(QuestionScreen):
    """The count is no part of `message`, so that one guest's answer is no news to the others."""

    counts: tuple[tuple[int, int], ...] = ()
    """For each team, how many have answered and how many may."""

    def draw(self, canvas: Canvas) -> None:
        assert self.question
        stage = self.stage
        if room_for(card_of(self.question)) == UNDER_PODIUMS:
            for side, (answered, team) in enumerate(self.counts):
                stage = stage.changing(side, sign=f"{answered} OF {team}", lit=0 < answered == team)
        answered, room = map(sum, zip(*self.counts, strict=True))
        message = f"{answered} of {room} {'has' if answered == 1 else 'have'} answered"
        QuestionScreen(stage, message, self.question, self.timer).draw(canvas)


@dataclass(frozen=True)
class BarsScreen(QuestionScreen):
    votes: tuple[int, ...] = ()
    grown: int = GROWTH

    def draw(self, canvas: Canvas) -> None:
        assert self.question
        decor.headline(canvas, "THE ROOM SAYS")
        card, count = card_of(self.question), len(self.votes)
        # Each answer has a bar and a row of text. Gaps come next, then the question, then the rest.
        gap = int(3 * count <= len(_CHART) - 2)
        spare = len(_CHART) - (2 + gap) * count + gap - 1
        text = _cut(card.text, min(spare, 4))
        most = 1 + (spare - len(text)) // count
        answers = [_cut(rows, most) for rows in card.answers]
        spare -= len(text) + sum(map(len, answers)) - count
        top = _CHART.start + spare // 3
        for row, line in enumerate(text, top):
            canvas.write(row, 0, line, Colour.CYAN)
        top += len(text) + 1 + spare // 3
        for place, rows in enumerate(answers):
            self._draw_answer(canvas, place, top, rows, gap)
            top += len(rows) + 1 + gap
        decor.caption(canvas, self.message, range(22, 23) if top < 22 else range(23, 24))

    def _draw_answer(
        self, canvas: Canvas, place: int, top: int, rows: tuple[str, ...], gap: int
    ) -> None:
        assert self.question
        right = self.revealed and self.question.is_right(place)
        ink, bottom = Colour.WHITE, top + len(rows)
        if right:
            decor.band(canvas, range(top, bottom + 1), Colour.GREEN, 3 * gap)
        elif gap or not place % 2:
            decor.plate(canvas, range(top, bottom + 1), 3 * gap)
        label = "" if self.question.self_labelled else f"{LETTERS[place]}:"
        canvas.write_runs(
            top, 0, [("✓" if right else " ", ink), (label, ink if right else Colour.YELLOW)]
        )
        left = _BAR_LEFT if label else 2
        for row, line in enumerate(rows, top):
            canvas.write(row, left, shorten(line, vic.COLUMNS - left), ink)
        # All grow at one pace, so the longest is the last to stop.
        votes = min(self.votes[place], max(self.votes) * self.grown / GROWTH)
        lit = ceil(_BAR_CELLS * votes / max(*self.votes, 1))
        colour = Colour.WHITE if right else _BAR_COLOURS[place]
        canvas.use(CHART, range(bottom, bottom + 1))
        for cell in range(_BAR_CELLS):
            lamp = ("segment lit", colour) if cell < lit else ("segment", Colour.BLACK)
            canvas.stamp(bottom, _BAR_LEFT + cell, *lamp)
        canvas.write(bottom, _BAR_LEFT + _BAR_CELLS, f"{int(votes):4}", ink)


def _cut(rows: tuple[str, ...], most: int) -> tuple[str, ...]:
    if len(rows) <= most:
        return rows
    return (*rows[: most - 1], f"{rows[most - 1][: vic.COLUMNS - _BAR_LEFT - 1].rstrip()}…")


class Placed(NamedTuple):
    place: int
    who: Contestant
    points: int


@dataclass(frozen=True)
class BestScreen:
    """The best three on a rostrum, and the next two below it."""

    title: str
    best: tuple[Placed, ...]
    message: str
    final: bool = False

    def draw(self, canvas: Canvas) -> None:
        decor.headline(canvas, self.title)
        canvas.use(BOOTHS, range(4, 18))
        if self.final:
            decor.rainbow(canvas)
            decor.confetti(canvas, range(4, 18), range(vic.COLUMNS))
        for (row, left), (place, who, points) in zip(_ROSTRUM, self.best, strict=False):
            leads = place == 1 and points > 0
            canvas.stamp(row - 5, left, "booth", Colour.YELLOW if leads else Colour.BLUE)
            mood = Mood.GLAD if leads or self.final else Mood.CALM
            podium(canvas, row, replace(who, sign=f"{points:,}", lit=leads, mood=mood), left)
            stars = "★" * leads
            rank = f"{stars}{ordinal(place).upper()}{stars}".center(PODIUM_WIDTH - 4)
            canvas.write(row + 3, left + 2, rank, Colour.WHITE)
        for row, (place, who, points) in zip((18, 20), self.best[len(_ROSTRUM) :], strict=False):
            decor.plate(canvas, range(row, row + 1), 3)
            canvas.write(row, 8, ordinal(place), Colour.WHITE)
            canvas.write(row, 13, who.name, _ON_A_PLATE[who.seat])
            canvas.write(row, 24, f"{points:8,}", Colour.YELLOW)
        decor.caption(canvas, self.message)

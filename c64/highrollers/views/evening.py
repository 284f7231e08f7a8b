"""The screens of an evening: who has come, how they stand between matches, and who won."""

from dataclasses import dataclass
from typing import NamedTuple

from c64.drawing.canvas import Canvas
from c64.highrollers.views import decor
from c64.highrollers.views.charsets import BOOTHS
from c64.highrollers.views.results import ResultsScreen
from c64.highrollers.views.stage import SEAT_COLOURS, Contestant, booth, podium
from c64.highrollers.views.wording import dollars
from c64.vic.palette import Colour
from rules.highrollers.evening import Standing

LINES_ON_A_PAGE = 8
_HEADING_ROW, _TABLE = 10, range(12, 20)
_QUEUE = range(3, 9)


@dataclass(frozen=True)
class RosterScreen:
    options: tuple[str, ...]
    people: int
    """How many of the options, from the first, are names."""
    cursor: int | None
    shown: Contestant
    message: str

    def draw(self, canvas: Canvas) -> None:
        decor.headline(canvas, "GAME NIGHT")
        canvas.use(BOOTHS, range(4, 21))
        canvas.stamp(7, 0, "booth", Colour.YELLOW if self.shown.lit else Colour.BLUE)
        podium(canvas, 12, self.shown, left=0)
        rows = decor.spaced(
            range(5 + (self.people < 5), 21), self.people, len(self.options) - self.people
        )
        decor.options(canvas, rows, 13, self.options, self.cursor, banded=False)
        decor.caption(canvas, self.message)


class Line(NamedTuple):
    """A person in the standings."""

    place: int
    name: str
    standing: Standing
    keys: str = ""


@dataclass(frozen=True)
class EveningScreen:
    """The next match's podiums, over one table of standings or one for each team."""

    contestants: tuple[Contestant, ...]
    tables: tuple[tuple[Line, ...], ...]
    queue: tuple[str, ...]
    team_wins: tuple[int, ...]
    with_tally: bool
    message: str
    buttons: tuple[str, ...] = ()
    button: int | None = None
    page: str = ""
    """Which of several this is."""

    def draw(self, canvas: Canvas) -> None:
        canvas.use(BOOTHS, range(10))
        for contestant in self.contestants:
            booth(canvas, 5, contestant)
        decor.lights(canvas, 0, 12, 9, 27)
        decor.band(canvas, range(_HEADING_ROW, _HEADING_ROW + 1), margin=1)
        if len(self.tables) > 1:
            self._draw_teams(canvas)
        else:
            self._draw_queue(canvas)
            self._draw_standings(canvas)
        if self.page:
            canvas.centre(9, (f" {self.page} ", Colour.WHITE))
        lines = max(map(len, self.tables))
        top = 22 if not self.buttons else 20 if lines < LINES_ON_A_PAGE else 21
        decor.caption(canvas, self.message, range(top, 23))
        decor.buttons(canvas, 22, self.buttons, self.button)

    def _rows(self) -> list[int]:
        return decor.spaced(_TABLE, max(map(len, self.tables)))

    def _draw_queue(self, canvas: Canvas) -> None:
        names = [f"{place} {name}" for place, name in enumerate(self.queue, 1)]
        if len(names) > len(_QUEUE):
            names[len(_QUEUE) - 1 :] = [f"and {len(names) - len(_QUEUE) + 1} more"]
        canvas.centre(1 if names else 4, ("WAITING" if names else "VERSUS", Colour.YELLOW))
        for row, name in zip(decor.spaced(_QUEUE, len(names)), names, strict=False):
            canvas.write(row, 14, name, Colour.WHITE if row == _QUEUE.start else Colour.CYAN)

    def _draw_standings(self, canvas: Canvas) -> None:
        heading = f"{'':3}{'Standings':11}{'Won':>7}{'Money':>11}{'Tally' * self.with_tally:>7}"
        left = 0 if self.with_tally else 3
        canvas.write(_HEADING_ROW, left, heading.rstrip(), Colour.WHITE)
        for row, (place, name, standing, _) in zip(self._rows(), self.tables[0], strict=False):
            won = f"{min(standing.wins, 99)} of {min(standing.matches, 99)}"
            text = f"{place:2} {name}"
            text += f"{won if standing.matches else '-':>{21 - len(text)}}"
            text += f"{dollars(standing.winnings):>11}"
            text += f"{min(standing.tally, 9999):7}" * self.with_tally
            leads = place == 1 and standing.wins
            canvas.write(row, left, text, Colour.YELLOW if leads else Colour.CYAN)

    def _draw_teams(self, canvas: Canvas) -> None:
        canvas.centre(3, ("MATCHES WON", Colour.YELLOW))
        canvas.centre(6, ("{} to {}".format(*self.team_wins), Colour.WHITE), left=13, width=14)
        for side, lines in enumerate(self.tables):
            left, colour = 21 * side, SEAT_COLOURS[side]
            keys = "Key" * any(line.keys for line in lines)
            canvas.write(_HEADING_ROW, left, f"{keys:14}Right", Colour.WHITE)
            for row, line in zip(self._rows(), lines, strict=False):
                text = f"{line.name:10}{min(line.standing.tally, 9999):5}"
                canvas.write_runs(row, left, [(f"{line.keys:4}", Colour.YELLOW), (text, colour)])


class WinnerScreen(ResultsScreen):
    """The end of the evening."""

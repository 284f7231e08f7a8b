"""One name's record, and the result of a daily match."""

from dataclasses import dataclass, replace
from math import ceil

from c64.drawing.canvas import Canvas
from c64.drawing.wording import shorten
from c64.highrollers.views import decor
from c64.highrollers.views.charsets import BOOTHS
from c64.highrollers.views.stage import Contestant, Mood, booth
from c64.highrollers.views.wording import LETTERING
from c64.vic.palette import Colour
from engine.career import Career
from engine.names import whole

TOPIC_ROWS = range(16, 21, 2)
_LEFT, _RIGHT = 14, 39


@dataclass(frozen=True)
class CareerScreen:
    career: Career | None
    face: int
    more: int
    """How often the topics have been turned over."""

    @property
    def message(self) -> str:
        if not self.career:
            return "Adding up the matches"
        if self.career.left:
            return f"Adding up {self.career.left:,} more"
        if not self.career.pages:
            return "Play a match to start your record"
        return f"Record {self.career.place}"

    @property
    def in_words(self) -> str:
        if not (self.career and self.career.pages) or self.career.left:
            return self.message
        lines = [f"{label}: {figure}" for label, figure in _figures(self.career)]
        lines += (f"{topic}: {right} of {given} right" for topic, right, given in self._topics())
        return ". ".join([f"{self.message}: {self.career.name}", *lines])

    def draw(self, canvas: Canvas) -> None:
        decor.headline(canvas, "ON THE RECORD")
        canvas.use(BOOTHS, range(4, 15))
        career = self.career or Career()
        name = LETTERING.names([career.name or "YOU?"])[0]
        mood = Mood.GLAD if career.won > career.lost else Mood.CALM
        booth(canvas, 10, Contestant(0, name, self.face, career.best, mood=mood))
        for row, (label, figure) in zip(range(5, 15, 2), _figures(career), strict=True):
            canvas.write(row, _LEFT, label, Colour.CYAN)
            canvas.write(row, _RIGHT - len(figure), figure, Colour.YELLOW)
        decor.plate(canvas, range(16, 21), 3)
        topics = self._topics()
        first = len(TOPIC_ROWS) * (self.more % max(ceil(len(topics) / len(TOPIC_ROWS)), 1))
        for row, (topic, right, given) in zip(TOPIC_ROWS, topics[first:], strict=False):
            canvas.write(row, 1, shorten(topic, 20), Colour.WHITE)
            decor.bar(canvas, row, 22, 6, 48 * right // max(given, 1), Colour.GREEN)
            figure = f"{min(right, 99_999)}/{min(given, 99_999)}"
            canvas.write(row, _RIGHT - len(figure), figure, Colour.YELLOW)
        if not career.topics:
            canvas.centre(18, ("No answers yet", Colour.WHITE))
        decor.caption(canvas, self.message)

    def _topics(self) -> list[tuple[str, int, int]]:
        topics = self.career.topics if self.career else ()
        return [(topic or "Earlier matches", right, given) for topic, right, given in topics]


def _figures(career: Career) -> list[tuple[str, str]]:
    share = f"{career.right / career.answered:.0%}" if career.answered else "-"
    costs = [f"{each:.2f} games" for each in career.trend]
    return [
        ("Won, lost", f"{career.won}, {career.lost}"),
        ("Right answers", share),
        ("Buzzes after", f"{career.buzz_seconds:.1f} s" if career.buzz_seconds else "-"),
        ("Mistakes cost", costs[-1] if costs else "-"),
        ("Used to cost", costs[0] if costs[1:] else "-"),
    ]


@dataclass(frozen=True)
class DailyScreen:
    contestant: Contestant
    date: str
    lines: tuple[str, ...]
    won: bool

    @property
    def message(self) -> str:
        return self.lines[4] if self.lines[4:] else "The first try counts. See you tomorrow"

    @property
    def in_words(self) -> str:
        return ". ".join(
            [f"{whole(self.contestant.name)}, {self.date}", *self.lines[:4], self.message]
        )

    def draw(self, canvas: Canvas) -> None:
        decor.headline(canvas, "DAILY MATCH")
        canvas.use(BOOTHS, range(4, 15))
        mood = Mood.GLAD if self.won else Mood.CALM
        booth(canvas, 10, replace(self.contestant, markers=0, mood=mood, lit=self.won))
        decor.lights(canvas, 6, 15, 13, 38)
        canvas.centre(8, (self.date, Colour.YELLOW), left=15, width=24)
        canvas.centre(11, ("".join(self.lines[:1]), Colour.WHITE), left=15, width=24)
        if self.won:
            decor.rainbow(canvas)
        for row, line in zip(range(16, 21, 2), self.lines[1:], strict=False):
            canvas.centre(row, (line, Colour.CYAN))
        decor.caption(canvas, self.message)

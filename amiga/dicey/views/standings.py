"""The final ranking and the high scores, on MSETUP's table."""

from typing import NamedTuple

from amiga.dicey.geometry import Box
from amiga.dicey.page import PROCEED, Align, Page, Style, shown_name
from amiga.dicey.pens import Pen
from amiga.dicey.sitting import TABLE_LENGTH, Score
from amiga.dicey.views import motion, widgets
from amiga.dicey.views.table import LOOK
from amiga.dicey.views.widgets import MENU_BUTTON, Button, button
from rules.dicey import Game
from rules.players import Player

HEADING = Box(48, 8, 224, 20)
PANEL = Box(48, 29, 224, 148)
LEFT_BUTTON = Box(16, 180, 68, 15)
MIDDLE_BUTTON = Box(104, 180, 88, 15)
RIGHT_BUTTON = Box(208, 180, 96, 15)

_PLACES = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th"}
_TROPHY = Box(56, 35, 60, 72)


class Results(NamedTuple):
    players: tuple[Player, ...]
    game: Game
    remark: str
    confetti: tuple[motion.Scrap, ...]
    frame: int | None
    """None once the celebration is over."""
    demo: bool


def draw_results(page: Page, results: Results) -> None:
    names = [shown_name(player.name) for player in results.players]
    ranking = results.game.ranking()
    widgets.heading(page, HEADING, "results", "RESULTS")
    widgets.panel(page, PANEL)
    page.image(_TROPHY, "trophy")
    winners = [names[each.player] for each in ranking if each.place == 1]
    verdict = "Game over" if len(names) == 1 else "The winner is" if not winners[1:] else "A tie!"
    lines = [(verdict, widgets.ON_PANEL), *((name, widgets.GOLD_ON_PANEL) for name in winners)]
    top = 72 - len(lines) * 4 - 8
    for number, (text, style) in enumerate(lines):
        page.say(Box(120, top + number * 10 - 4 * (not number), 144, 10), text, style)
    page.say(Box(120, 101, 144, 8), results.remark, widgets.NOTE_ON_PANEL)

    top = 112 + (4 - len(ranking)) // 2 * 16
    for number, (place, seat, total) in enumerate(ranking):
        row = Box(58, top + number * 15, 204, 15)
        style = Style(Pen.EBONY, Pen.GOLD) if place == 1 else Style(Pen.PAPER, Pen.EBONY)
        page.stretch(row, "plaque", place == 1)
        tied = sum(each.place == place for each in ranking) > 1
        _entry(page, row.grown(-4), f"{_PLACES[place]}{'=' * tied}", names[seat], total, style)

    button(page, LEFT_BUTTON, MENU_BUTTON)
    if not results.demo:
        button(page, MIDDLE_BUTTON, Button(LOOK, "View card", ("v",)))
        button(page, RIGHT_BUTTON, Button(PROCEED, "Go on", ("space",), "red-button"))
    if results.frame is not None:
        for scrap in results.confetti:
            scrap.draw(page, results.frame)
        page.glitter = results.frame


def _entry(page: Page, box: Box, place: str, name: str, points: int, style: Style) -> None:
    page.wash(Box(box.x, box.centre[1] // 8 * 8, box.width, 8), style.paper)
    page.say(box.moved(2, 0), place, style, Align.LEFT)
    page.say(box.moved(42, 0), name, style, Align.LEFT)
    page.say(box.moved(-10, 0), str(points), style, Align.RIGHT)


class HighScores(NamedTuple):
    scores: tuple[Score, ...]
    fresh: frozenset[str]
    """The ids of the game just played."""


def draw_high_scores(page: Page, table: HighScores) -> None:
    widgets.heading(page, HEADING, "high-scores", "HIGH SCORES")
    widgets.panel(page, PANEL)
    for number in range(TABLE_LENGTH):
        row = Box(60, 37 + number * 12, 200, 12)
        paper = Pen.DEEP_BLUE if number % 2 else Pen.NAVY
        score = table.scores[number] if number < len(table.scores) else None
        paper = Pen.MAROON if score and score.id in table.fresh else paper
        page.fill(row, paper)
        if score is None:
            page.say(row.moved(2, 0), f"{number + 1:2}.", Style(Pen.SILVER, paper), Align.LEFT)
            continue
        place = 1 + sum(other.points > score.points for other in table.scores)
        style = Style(Pen.YELLOW if place == 1 else Pen.WHITE, paper, shadow=True)
        _entry(page, row, f"{place:2}.", shown_name(score.name), score.points, style)
        if score.coached:
            page.say(row.moved(-2, 0), "*", style._replace(ink=Pen.SKY), Align.RIGHT)
    if not table.scores:
        page.say(Box(60, 161, 200, 8), "No game has been finished yet", widgets.NOTE_ON_PANEL)
    elif any(score.coached for score in table.scores):
        page.say(Box(60, 161, 200, 8), "* coached", widgets.NOTE_ON_PANEL)
    button(page, LEFT_BUTTON, MENU_BUTTON)
    button(page, RIGHT_BUTTON, Button(PROCEED, "Go on", ("space",), "red-button"))

"""The final ranking and the high scores, on MSETUP's table."""

from collections.abc import Sequence
from typing import NamedTuple

from amiga.dicey.art.pens import Pen
from amiga.dicey.views import motion, widgets
from amiga.dicey.views.page import GO, RECAP, REMATCH, Page, names_of
from amiga.dicey.views.table import LOOK
from amiga.dicey.views.widgets import MENU_BUTTON, Button, button
from amiga.drawing.geometry import Box
from amiga.drawing.items import Align, Style
from engine.events import Score
from engine.prompts import Action
from rules.dicey import Game
from rules.players import Player

HEADING = Box(48, 7, 224, 20)
PANEL = Box(48, 27, 224, 148)
LEFT_BUTTON = Box(16, 183, 68, 15)
MIDDLE_BUTTON = Box(104, 183, 96, 15)
RIGHT_BUTTON = Box(216, 183, 88, 15)

REMATCH_BUTTON = Button(REMATCH, "Rematch", ("r",))
RECORDS = Action("records")
TABLE_LENGTH = 10

PLACES = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th"}
_TROPHY = Box(56, 33, 60, 72)


class Results(NamedTuple):
    players: tuple[Player, ...]
    game: Game
    wins: tuple[int, ...]
    record_holders: tuple[int, ...]
    confetti: tuple[motion.Scrap, ...]
    demo: bool
    frame: int | None = None
    """None once the celebration is over."""
    settled: bool = False


def draw_results(page: Page, results: Results) -> None:
    names = names_of(results.players)
    ranking = results.game.ranking()
    winners = [names[each.player] for each in ranking if each.place == 1]
    in_full = " and ".join(each.whole for each in winners)
    page.screen, page.message = "results", f"{in_full} won with {ranking[0].total}"
    widgets.heading(page, HEADING, "results", "RESULTS")
    widgets.panel(page, PANEL)
    page.image(_TROPHY, "trophy")
    _verdict(page, winners, len(names))
    if holders := [names[player] for player in results.record_holders]:
        whose = " & ".join(holders) if len(holders) < 3 else f"{len(holders)} of you"
        remark = f"{'High score' if holders[1:] else 'New high score'}: {whose}"
        page.say(Box(116, 74, 152, 8), remark, widgets.NOTE_ON_PANEL)
    top = 106 + (4 - len(ranking)) * 8
    for number, (place, player, total) in enumerate(ranking):
        row = Box(56, top + number * 16, 208, 15)
        style = Style(Pen.EBONY, Pen.GOLD) if place == 1 else Style(Pen.PAPER, Pen.EBONY)
        page.stretch(row, "plaque", place == 1)
        tied, inside = sum(each.place == place for each in ranking) > 1, row.grown(-4)
        page.wash(page.cell_row(inside), style.paper)
        figures = inside._replace(width=inside.width - 48 * any(results.wins))
        _entry(page, figures, f"{PLACES[place]}{'=' * tied}", names[player], total, style)
        if won := results.wins[player]:
            words = f"{won} win{'s' * (won > 1)}"
            page.say(inside.moved(-3, 0), words, style._replace(narrow=True), Align.RIGHT)
            page.notes.append(f"{results.players[player].name}: {words} this evening")

    button(page, LEFT_BUTTON, MENU_BUTTON)
    if not results.demo:
        button(page, Box(118, 86, 64, 15), Button(RECAP, "Recap", ("c",), enabled=results.settled))
        button(page, Box(186, 86, 78, 15), REMATCH_BUTTON._replace(enabled=results.settled))
        button(page, MIDDLE_BUTTON, Button(LOOK, "View card", ("v",)))
        button(page, RIGHT_BUTTON, Button(GO, "Go on", ("space",), "red-button"))
    page.new_layer()
    if results.frame is not None:
        for scrap in results.confetti:
            scrap.draw(page, results.frame)
        page.glitter = results.frame or None  # the first frame has enough to do


def _verdict(page: Page, winners: Sequence[str], players: int) -> None:
    line = Box(118, 37, 148, 8)
    if len(winners) == 1:
        page.say(line, "The winner is" if players > 1 else "Well played", widgets.ON_PANEL)
        page.say(Box(118, 48, 148, 20), winners[0], widgets.GOLD_ON_PANEL._replace(scale=2))
        return
    page.say(line, "A tie between", widgets.ON_PANEL)
    half = (len(winners) + 1) // 2
    for row, names in enumerate((winners[:half], winners[half:])):
        page.say(line.moved(0, 12 + 10 * row), ", ".join(names), widgets.GOLD_ON_PANEL)


def _entry(page: Page, box: Box, place: str, name: str, points: int, style: Style) -> None:
    page.say(box.moved(2, 0), place, style, Align.LEFT)
    page.say(box.moved(42, 0), name, style, Align.LEFT)
    page.say(box.moved(-10, 0), str(points), style, Align.RIGHT)


class HighScores(NamedTuple):
    scores: tuple[Score, ...]
    fresh: frozenset[str]
    """The ids of the game just played."""


def draw_high_scores(page: Page, table: HighScores) -> None:
    page.screen, page.message = "scores", "High scores"
    widgets.heading(page, HEADING, "high-scores", "HIGH SCORES")
    widgets.panel(page, PANEL)
    for number in range(TABLE_LENGTH):
        with page.on_row(7 + number):
            _high_score(page, table, number)
    if not table.scores:
        page.say(Box(60, 160, 120, 8), "No scores yet", widgets.NOTE_ON_PANEL, Align.LEFT)
    elif any(score.coached for score in table.scores):
        page.say(Box(60, 160, 120, 8), "* coached", widgets.NOTE_ON_PANEL, Align.LEFT)
    button(page, Box(184, 156, 78, 15), Button(RECORDS, "Records", ("o",)))
    button(page, LEFT_BUTTON, MENU_BUTTON)
    if table.fresh:
        button(page, MIDDLE_BUTTON, REMATCH_BUTTON)
    button(page, RIGHT_BUTTON, Button(GO, "Go on", ("space",), "red-button"))


def _high_score(page: Page, table: HighScores, number: int) -> None:
    row, paper = Box(60, 35 + number * 12, 200, 12), Pen.DEEP_BLUE if number % 2 else Pen.NAVY
    if number >= len(table.scores):
        page.fill(row, paper)
        page.say(row.moved(2, 0), f"{number + 1:2}.", Style(Pen.SILVER, paper), Align.LEFT)
        return
    score = table.scores[number]
    place = 1 + sum(other.points > score.points for other in table.scores)
    paper = Pen.MAROON if score.id in table.fresh else paper
    style = Style(Pen.YELLOW if place == 1 else Pen.WHITE, paper, shadow=True)
    page.fill(row, paper)
    page.wash(page.cell_row(row), paper)
    _entry(page, row, f"{place:2}.", score.name, score.points, style)
    if score.coached:
        page.say(row.moved(-2, 0), "*", style._replace(ink=Pen.SKY), Align.RIGHT)

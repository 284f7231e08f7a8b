"""After a game: who was lucky, who played well, and the costliest choice."""

from typing import TYPE_CHECKING

from amiga.dicey.art.pens import Pen
from amiga.dicey.views import widgets
from amiga.dicey.views.page import GO, Page, names_of
from amiga.dicey.views.standings import (
    HEADING,
    LEFT_BUTTON,
    MIDDLE_BUTTON,
    REMATCH_BUTTON,
    RIGHT_BUTTON,
)
from amiga.dicey.views.widgets import (
    GOLD_ON_PANEL,
    MENU_BUTTON,
    NOTE_ON_PANEL,
    ON_PANEL,
    Button,
    button,
)
from amiga.dicey.views.wording import BOXES, box_name
from amiga.drawing.geometry import Box
from amiga.drawing.items import Align, Style
from rules.dicey import Category, Game
from rules.players import Player

if TYPE_CHECKING:
    from rules.recap import Mistake, Recap

_PANEL = Box(8, 27, 304, 148)
_HEADINGS = (("Score", 160), ("Luck", 224), ("Mistakes", 296))
"""Each column of figures, and where it ends."""


def draw_recap(page: Page, state: tuple[tuple[Player, ...], Game, "Recap"]) -> None:
    players, game, recap = state
    names = names_of(players)
    page.screen, page.message = "recap", "How the game went"
    widgets.heading(page, HEADING, "results", "RESULTS")
    widgets.panel(page, _PANEL)
    top = 34 + 4 * (4 - len(players))
    with page.on_row(5):
        page.say(Box(18, top, 64, 10), "Recap", GOLD_ON_PANEL, Align.LEFT)
        _figures(page, top, [heading for heading, _ in _HEADINGS], NOTE_ON_PANEL)
    for number, (_, player, total) in enumerate(game.ranking()):
        showing, row = recap.players[player], Box(16, top + 11 + 12 * number, 288, 12)
        style = ON_PANEL._replace(paper=Pen.NAVY if number % 2 else Pen.DEEP_BLUE)
        figures = [str(total), f"{round(showing.luck):+}", str(-round(showing.cost))]
        with page.on_row(6 + number):
            page.fill(row, style.paper)
            page.wash(page.cell_row(row), style.paper)
            page.say(row.moved(2, 0), names[player], style, Align.LEFT)
            _figures(page, row.y + 1, figures, style)
        page.notes.append(f"{showing.name}: luck {figures[1]}, mistakes cost {round(showing.cost)}")
    honours = {"Luckiest": recap.luckiest, "Best play": recap.best_played}
    for side, (title, honoured) in enumerate(honours.items()):
        if honoured:
            half, name = Box(12, 92 + len(players), 296, 10).column(side, 2), names[honoured.seat]
            page.write(half._replace(width=64), f"{title}:", NOTE_ON_PANEL, Align.RIGHT)
            page.write(half.moved(70, 0), name, GOLD_ON_PANEL, Align.LEFT)
            page.put(2, 11 + side, f"{title}: {name}", GOLD_ON_PANEL)
            page.notes.append(f"{title}: {honoured.name}")
    if recap.costliest:
        _mistake(page, recap.costliest, names[recap.costliest.seat])
    else:
        page.say(Box(16, 134, 288, 10), "Not one wrong choice!", GOLD_ON_PANEL)
    button(page, LEFT_BUTTON, MENU_BUTTON)
    button(page, MIDDLE_BUTTON, REMATCH_BUTTON)
    button(page, RIGHT_BUTTON, Button(GO, "Back", ("space", "c"), "red-button"))


def _figures(page: Page, top: int, figures: list[str], style: Style) -> None:
    for figure, (_, right) in zip(figures, _HEADINGS, strict=True):
        page.say(Box(right - 48, top, 48, 10), figure, style, Align.RIGHT)


def _as_on_the_card(move: str) -> str:
    first, _, rest = move.partition(" ")
    return f"{box_name(Category(first)) if first in BOXES else first} {rest}"


def _mistake(page: Page, mistake: "Mistake", name: str) -> None:
    when, cost = mistake.when.lower(), f"{mistake.cost:.1f} points"
    page.fill(Box(16, 112, 288, 1), Pen.BRASS)
    title = f"Costliest choice: {name}, {when}"
    page.say(Box(16, 118, 288, 10), title, GOLD_ON_PANEL)
    dice = Box(18, 141, 85, 16)
    for number, face in enumerate(mistake.dice):
        page.image(dice.column(number, len(mistake.dice)), "small-dice", face - 1)
    page.caption(
        dice.moved(0, 16), "".join(f"[{face}]" for face in mistake.dice), ON_PANEL, Align.LEFT
    )
    played, best = _as_on_the_card(mistake.played), _as_on_the_card(mistake.best)
    lines = (("Chose", played), ("Better", best), ("Cost", cost))
    for row, (label, words) in enumerate(lines):
        with page.on_row(17 + row):
            page.say(Box(96, 132 + 12 * row, 48, 10), label, NOTE_ON_PANEL, Align.RIGHT)
            page.say(Box(150, 132 + 12 * row, 158, 10), words, ON_PANEL, Align.LEFT)
    page.notes.append(
        f"Costliest choice: {mistake.name} in {when} chose {played}, and {best} was {cost} better"
    )

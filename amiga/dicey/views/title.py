"""MTITLE."""

from amiga.dicey.art.pens import Pen
from amiga.dicey.views import widgets
from amiga.dicey.views.page import GO, HELP, SCORES, Page
from amiga.dicey.views.widgets import MENU_BUTTON, Button, button
from amiga.drawing.geometry import SCREEN, Box
from amiga.drawing.items import Style
from engine.prompts import Action

RESUME = Action("resume")

_CREDITS = (
    ("The 1990 Amiga game is by", Style(Pen.SILVER, Pen.BLACK, narrow=True)),
    ("Bill Mullen & Mike Monastero", Style(Pen.GOLD, Pen.BLACK)),
    ("This is an independent remake", Style(Pen.SILVER, Pen.BLACK, narrow=True)),
)
_LOGO = Box(0, 36, 320, 8)
_OFFER = Box(40, 89, 240, 58)


def draw(page: Page, unfinished: tuple[str, int] | None) -> None:
    """`unfinished` is the players and the round of a game that can be resumed."""
    page.screen = "title"
    page.wash(SCREEN, Pen.BLACK)
    logo = Style(Pen.YELLOW, Pen.MAROON)
    page.wash(_LOGO.around_centre(112, 24).moved(0, 4), logo.paper)
    page.caption(_LOGO, "DICEY!", logo)
    page.plate(page["credits"]._replace(painted=False), Pen.BLACK)
    for number, (text, style) in enumerate(_CREDITS):
        page.say(page["credits"].box.row(number, len(_CREDITS)), text, style)
    if unfinished:
        _offer(page, *unfinished)
        button(page, page["play"], Button(GO, "New", ("n",)))
    else:
        page.control(GO, SCREEN)
        page.caption(_LOGO.moved(0, 64), "[6] [6] [6] [6] [6]", Style(Pen.WHITE, Pen.BLACK))
        button(page, page["play"], Button(GO, "Play", ("space", "p", "n"), "red-button"))
    button(page, page["scores"], Button(SCORES, "Scores", ("s",)))
    button(page, page["help"], Button(HELP, "Help", ("h",)))
    button(page, page["menu"], MENU_BUTTON)


def _offer(page: Page, players: str, round_number: int) -> None:
    widgets.panel(page, _OFFER)
    first = Box(_OFFER.x + 6, _OFFER.y + 8, _OFFER.width - 12, 10)
    page.say(first, f"Unfinished game, round {round_number}", widgets.ON_PANEL)
    page.say(first.moved(0, 12), players, widgets.NOTE_ON_PANEL)
    resume = Button(RESUME, "Resume", ("r", "space"), "red-button")
    button(page, _OFFER.around_centre(96, 15).moved(0, 13), resume)

"""The menu, over whatever was on the screen."""

from typing import NamedTuple

from amiga.dicey.art.pens import Pen
from amiga.dicey.context import Speed
from amiga.dicey.views import widgets
from amiga.dicey.views.page import COACH, GO, HELP, SCORES, Page, Touch, View
from amiga.dicey.views.setup import SPEED
from amiga.dicey.views.title import RESUME
from amiga.dicey.views.widgets import Button, button
from amiga.drawing.geometry import SCREEN, Box
from engine.prompts import Action

NEW_GAME = Action("new game")
QUIT = Action("quit")
VOLUME = Action("volume")
FLASHING = Action("flashing")

_SHADE_STRIPS = 4
"""A brush the size of the screen would take too much chip memory."""


class Menu(NamedTuple):
    under: View
    coach: bool
    speed: Speed
    volume: float
    flashing: bool
    in_game: bool
    can_resume: bool
    demo: bool


def draw(page: Page, menu: Menu) -> None:
    touch, page.touch = page.touch, Touch()
    menu.under.draw(page, menu.under.state)
    page.touch, page.glitter = touch, None
    page.clear_prompts()
    page.screen, page.message = "menu", "The menu is open"
    page.new_layer()
    for strip in range(_SHADE_STRIPS):
        page.stretch(SCREEN.row(strip, _SHADE_STRIPS), "shade")
    page.wash(SCREEN, Pen.BLACK)

    buttons = [
        Button(GO, "Continue" if menu.in_game else "Close menu", ("c", "space"), "red-button")
    ]
    if menu.can_resume:
        buttons.append(Button(RESUME, "Resume saved game", ("r",)))
    if not menu.demo:
        buttons.append(Button(NEW_GAME, "New game", ("n",)))
    buttons += [
        Button(COACH, f"Coach {'on' if menu.coach else 'off'}", ("k",)),
        Button(SPEED, f"Speed {menu.speed.label}", ("9",)),
        Button(VOLUME, f"Volume {menu.volume:g}", ("v",)),
        Button(FLASHING, f"Flashing {'on' if menu.flashing else 'off'}", ("f",)),
        Button(SCORES, "High scores", ("s",)),
        Button(HELP, "Help", ("h",)),
        Button(QUIT, "Quit", ("q",)),
    ]
    height = 16 * len(buttons) + 30
    box = Box(64, (200 - height) // 16 * 8 + 2, 192, height)
    widgets.panel(page, box)
    page.say(Box(box.x, box.y + 7, box.width, 10), "MENU", widgets.GOLD_ON_PANEL)
    for number, spec in enumerate(buttons):
        button(page, Box(80, box.y + 21 + 16 * number, 160, 15), spec)

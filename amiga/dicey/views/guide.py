"""The pages of help."""

from amiga.dicey.views import widgets
from amiga.dicey.views.page import CELL, GO, Page
from amiga.dicey.views.standings import HEADING, LEFT_BUTTON, MIDDLE_BUTTON, RIGHT_BUTTON
from amiga.dicey.views.widgets import MENU_BUTTON, Button, button
from amiga.drawing.geometry import Box
from amiga.drawing.items import Align
from engine.prompts import Action
from rules.dicey import Joker

TURN_PAGE = Action("turn page")

_PANEL = Box(8, 27, 304, 148)
_TURN = (
    ("hand", "The hand rolls", "Up to three rolls a turn.", "Click a die to KEEP it."),
    (
        "glass",
        "The glass shows the card",
        "See what each box would give,",
        "then go back to the dice.",
    ),
    ("pencil", "The pencil scores", "Pick a box: a miss scores 0.", "Then DONE, or ERASE to undo."),
)
_THIRTEEN = "13 boxes, one a turn"
_BOXES = (
    ("Aces to Sixes", "that face, added up"),
    ("Bonus", "35 if those make 63"),
    ("3 of a Kind", "all five, added up"),
    ("4 of a Kind", "all five, added up"),
    ("Full House", "3 and 2 alike: 25"),
    ("Small Straight", "4 in a row: 30"),
    ("Large Straight", "5 in a row: 40"),
    ("Dicey", "5 alike: 50"),
    ("Chance", "any five, added up"),
)
_SECOND_DICEY = (
    "Five alike earn 100 more while the",
    "Dicey box holds 50. If that box and",
    "their upper box are filled, they",
    "pass as Full House or a Straight.",
)
_JOKERS = {
    Joker.FREE: "An open upper box is suggested.",
    Joker.FORCED: "An open upper box must be used.",
}
_CONTROLS = (
    "Each button shows its key.",
    "Arrows or a gamepad move the ring,",
    "and Return or fire presses.",
    "K is the coach: scores then get a *.",
)
PAGES = 3


def draw(page: Page, state: tuple[int, Joker]) -> None:
    number, joker = state
    page.screen = f"help {number + 1}"
    widgets.heading(page, HEADING, "help", "HOW TO PLAY")
    widgets.panel(page, _PANEL)
    if number == 0:
        _turn(page)
    elif number == 1:
        _boxes(page)
    else:
        _fine_print(page, joker)
    button(page, LEFT_BUTTON, MENU_BUTTON)
    button(page, MIDDLE_BUTTON, Button(TURN_PAGE, f"More {number + 1}/{PAGES}", ("m", "tab")))
    button(page, RIGHT_BUTTON, Button(GO, "Back", ("space",), "red-button"))


def in_words(number: int, joker: Joker) -> list[str]:
    if number == 0:
        return ["Roll up to three times a turn, and keep any dice between rolls.", *_TURN[-1][2:]]
    if number == 1:
        return [_THIRTEEN, *(f"{name}: {points}" for name, points in _BOXES)]
    return [" ".join([*_SECOND_DICEY, _JOKERS[joker]]), "With the coach, scores get a star."]


def _turn(page: Page) -> None:
    for row, (icon, title, *lines) in enumerate(_TURN):
        top = 38 + 45 * row
        page.image(Box(14, top, 44, 34), icon)
        _paragraph(page, Box(60, top, 248, 11), title, lines)


def _boxes(page: Page) -> None:
    page.say(Box(24, 35, 272, 11), _THIRTEEN, widgets.GOLD_ON_PANEL)
    for row, (name, points) in enumerate(_BOXES):
        box = Box(24, 50 + 13 * row, 272, 11)
        with page.on_row(8 + row):
            page.say(box, name, widgets.ON_PANEL, Align.LEFT)
            page.say(box, points, widgets.NOTE_ON_PANEL._replace(narrow=False), Align.RIGHT)


def _fine_print(page: Page, joker: Joker) -> None:
    _paragraph(page, Box(16, 36, 288, 11), "A second Dicey", [*_SECOND_DICEY, _JOKERS[joker]])
    _paragraph(page, Box(16, 112, 288, 11), "Keys and gamepads", list(_CONTROLS))
    for number in range(5):
        page.image(Box(216 + 17 * number, 32, 16, 16), "small-dice", 5)


def _paragraph(page: Page, box: Box, title: str, lines: list[str]) -> None:
    page.say(box, title, widgets.GOLD_ON_PANEL, Align.LEFT)
    for number, text in enumerate(lines, 1):
        with page.on_row(box.centre[1] // CELL + number):
            page.say(box.moved(0, 1 + number * box.height), text, widgets.ON_PANEL, Align.LEFT)

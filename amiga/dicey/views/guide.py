"""The pages of help."""

from amiga.dicey.geometry import Box
from amiga.dicey.page import PROCEED, Action, Align, Page
from amiga.dicey.views import widgets
from amiga.dicey.views.standings import HEADING, LEFT_BUTTON, MIDDLE_BUTTON, RIGHT_BUTTON
from amiga.dicey.views.widgets import MENU_BUTTON, Button, button
from rules.dicey import Joker

TURN_PAGE = Action("turn page")

_PANEL = Box(10, 29, 300, 148)
_TURN = (
    ("hand", "The hand rolls", "Up to three rolls a turn. Click", "a die to KEEP or ROLL it."),
    (
        "glass",
        "The glass shows the card",
        "See what each box would give,",
        "then go back to the dice.",
    ),
    (
        "pencil",
        "The pencil scores",
        "Pick a box, then DONE or ERASE.",
        "A box that fits badly takes 0.",
    ),
)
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
    "Five alike, with the Dicey box filled,",
    "earn 100 more if that box holds 50.",
    "Once their upper box is filled, they",
    "pass as Full House or either Straight.",
)
_JOKERS = {
    Joker.FREE: "Until then, an arrow suggests it.",
    Joker.FORCED: "Until then, they must go there.",
}
_CONTROLS = (
    "A button's key is on it, in yellow.",
    "Arrows or a gamepad move the ring,",
    "and Return or fire presses.",
    "K calls the coach and marks the score.",
)
PAGES = 3


def draw(page: Page, state: tuple[int, Joker]) -> None:
    number, joker = state
    widgets.heading(page, HEADING, "help", "HOW TO PLAY")
    widgets.panel(page, _PANEL)
    if number == 0:
        for row, (icon, title, *lines) in enumerate(_TURN):
            top = 38 + 46 * row
            page.image(Box(16, top, 46, 34), icon)
            _paragraph(page, Box(66, top + 1, 236, 11), title, lines)
    elif number == 1:
        page.say(Box(24, 36, 272, 11), "13 boxes, one a turn", widgets.GOLD_ON_PANEL)
        for row, (name, points) in enumerate(_BOXES):
            box = Box(24, 51 + 13 * row, 272, 11)
            page.say(box, name, widgets.ON_PANEL, Align.LEFT)
            page.say(box, points, widgets.NOTE_ON_PANEL._replace(narrow=False), Align.RIGHT)
    else:
        second = [*_SECOND_DICEY, _JOKERS[joker]]
        _paragraph(page, Box(18, 37, 284, 11), "A second Dicey", second)
        _paragraph(page, Box(18, 112, 284, 11), "Keys and gamepads", list(_CONTROLS))
    button(page, LEFT_BUTTON, MENU_BUTTON)
    button(page, MIDDLE_BUTTON, Button(TURN_PAGE, f"More {number + 1}/{PAGES}", ("m", "tab")))
    button(page, RIGHT_BUTTON, Button(PROCEED, "Back", ("space",), "red-button"))


def _paragraph(page: Page, box: Box, title: str, lines: list[str]) -> None:
    page.say(box, title, widgets.GOLD_ON_PANEL, Align.LEFT)
    for number, text in enumerate(lines, 1):
        style = widgets.ON_PANEL._replace(narrow=True)
        page.say(box.moved(0, number * box.height), text, style, Align.LEFT)

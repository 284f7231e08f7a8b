"""MBOARD."""

from enum import Enum, auto
from typing import NamedTuple

from amiga.dicey.art.layout import Place
from amiga.dicey.art.pens import Pen
from amiga.dicey.context import Advice
from amiga.dicey.views import widgets
from amiga.dicey.views.page import CELL, COACH, GO, GO_ON, Page, View, names_of, reused
from amiga.dicey.views.prompts import box_action, box_prompts, die_prompt
from amiga.dicey.views.table import HURRY, SCORE
from amiga.dicey.views.widgets import MENU_BUTTON, Button, button
from amiga.dicey.views.wording import BOXES, REMINDERS, advice_line
from amiga.drawing.geometry import SCREEN, Box, enclosing
from amiga.drawing.items import Align, Style
from engine.prompts import Action
from rules.dicey import UPPER, Card, Category, Game, Write
from rules.dicey.game import MOST_PLAYERS
from rules.dicey.scoring import UPPER_TARGET
from rules.players import Player

ERASE = Action("erase")
DONE = Action("done")

_LABEL = Style(Pen.EBONY, Pen.PAPER, narrow=True)
_KEY = _LABEL._replace(ink=Pen.RED)
_CAP = Style(Pen.NAVY, Pen.SILVER, narrow=True)
_OFFERED = _LABEL._replace(ink=Pen.BLUE)
_FORFEIT = _LABEL._replace(ink=Pen.GREY)
_WRITTEN = Style(Pen.NAVY, Pen.PAPER)
_FRESH = Style(Pen.RED, Pen.PAPER)
_HEADER = Style(Pen.CREAM, Pen.MAROON, narrow=True)
_TOTAL = Style(Pen.WHITE, Pen.NAVY)
_REMINDER = Style(Pen.TEAK, Pen.CREAM, narrow=True)
_COLUMNS = tuple(f"column{seat + 1}" for seat in range(MOST_PLAYERS))
_NAME_CELLS = 5
"""A longer name would run into the next one, unless the two are on different lines."""


class Purpose(Enum):
    LOOKING = auto()
    SCORING = auto()
    WATCHING = auto()
    HELD = auto()
    """A computer's entry, until a key."""


class Sheet(NamedTuple):
    players: tuple[Player, ...]
    game: Game
    purpose: Purpose
    status: str
    alert: str = ""
    """A warning or news of a second Dicey, shown in place of the status."""
    advice: Advice | None = None
    pencil_over: Category | None = None
    """Where the computer is about to write."""

    @property
    def view(self) -> View:
        return View("MBOARD", draw, self)


def draw(page: Page, sheet: Sheet) -> None:
    game = sheet.game
    _header(page, sheet)
    if not page.foreign and len(sheet.players) < MOST_PLAYERS:
        _reminders(page, len(sheet.players))
    offers = game.boxes()
    page.screen, page.message = (
        f"card {sheet.purpose.name} {game.entry}",
        sheet.alert or sheet.status,
    )
    if sheet.purpose in (Purpose.LOOKING, Purpose.SCORING) and not game.over:
        page.player = game.player
        page.prompts += (die_prompt(at, face, False, False) for at, face in enumerate(game.dice))
        page.prompts += box_prompts(game, offers, sheet.purpose is Purpose.SCORING)
    for category in Category:
        _row(page, sheet, category, offers.get(category))
    _sums(page, sheet)
    if sheet.advice:
        widgets.line(page, "status", advice_line(sheet.advice, game), widgets.COACH_ON_FELT)
    elif sheet.alert:
        widgets.line(page, "status", sheet.alert, widgets.ON_FELT._replace(ink=Pen.YELLOW))
    else:
        widgets.line(page, "status", sheet.status, widgets.ON_FELT)
    dice = page["dice"].box
    for number, face in enumerate(game.dice):
        page.image(dice.column(number, len(game.dice)), "small-dice", face - 1)
    page.caption(dice, "".join(f"[{face}]" for face in game.dice), widgets.ON_FELT, Align.LEFT)
    _buttons(page, sheet)


def _buttons(page: Page, sheet: Sheet) -> None:
    written = sheet.game.entry is not None
    if sheet.purpose is Purpose.WATCHING:
        page.control(HURRY, SCREEN, "space", "return")
        button(page, page["done"]._replace(painted=False), Button(HURRY, "Hurry"))
    elif sheet.purpose is Purpose.HELD:
        page.control(GO_ON, SCREEN, "space", "return")
        go_on = Button(GO_ON, "OK", ("space",), "red-button", in_full="Go on")
        button(page, page["done"]._replace(painted=False), go_on)
    elif sheet.purpose is Purpose.LOOKING:
        if sheet.game.dice:
            button(page, page["erase"]._replace(painted=False), Button(SCORE, "Score", ("s", "p")))
        back = Button(GO, "Back", ("v", "space", "d", "backspace"), "red-button")
        button(page, page["done"], back)
    else:
        erase = Button(ERASE, "ERASE", ("e", "backspace", "delete"), enabled=written)
        part = "red-button" if written else "button"
        done = Button(DONE, "DONE", ("d", "space"), part, enabled=written)
        for name, spec in (("erase", erase), ("done", done)):
            page.control(spec.action, page[name].box, *spec.keys)  # too early gets a reason
            button(page, page[name], spec)
    page.control(COACH, None, "k")
    button(page, page["menu"], MENU_BUTTON)


def _header(page: Page, sheet: Sheet) -> None:
    game, corner = sheet.game, page["round"]
    names = names_of(sheet.players)
    staggered = len(names) > 1 and max(map(len, names)) > _NAME_CELLS
    page.wash(Box(0, corner.box.y, SCREEN.width, 2 * CELL), Pen.MAROON)
    page.plate(corner._replace(painted=False), Pen.MAROON)
    words = "Final card" if game.over else f"Round {game.round}"
    page.say(corner.box, words, _HEADER._replace(ink=Pen.YELLOW, narrow=False))
    for seat, name in enumerate(names):
        place, style = Place(_column(page, seat)), _HEADER
        if seat == game.player and not game.over:
            style = Style(Pen.EBONY, Pen.GOLD, narrow=True)
            page.fill(place.box, style.paper)
        else:
            page.plate(place, style.paper)
        page.write(place.box, name, style)
        page.caption(place.box.moved(0, CELL * (staggered and seat % 2)), name, style, Align.RIGHT)


def _reminders(page: Page, players: int) -> None:
    """How each box scores, printed over the columns that nobody needs."""
    free = enclosing(_column(page, seat) for seat in range(players, MOST_PLAYERS))
    total, first = page["total"].box, page[Category.ACES].box
    across = free._replace(width=max(total.right - free.x, 1))
    page.fill(across, Pen.MAROON)
    page.fill(across._replace(y=first.y, height=max(total.y - first.y, 1)), Pen.CREAM)
    page.fill(across._replace(y=total.y, height=total.height), Pen.NAVY)
    page.write(free.moved(5, 0), "Points", _HEADER, Align.LEFT)
    for name, (brief, full) in REMINDERS.items():
        row = _crossing(page[name].box, free)
        words = full if MOST_PLAYERS - players > 1 else brief
        page.write(row.moved(5, 0), words, _REMINDER, Align.LEFT)


def _column(page: Page, seat: int) -> Box:
    return page[_COLUMNS[seat]].box


def _crossing(row: Box, column: Box) -> Box:
    return Box(column.x, row.y, column.width, row.height)


def _ground(page: Page, name: str, paper: int) -> Box:
    row, painted = page[name]
    page.plate(page[name], paper)
    if paper is Pen.PAPER:
        page.plate(Place(Box(row.x, row.bottom - 1, row.width, 1), painted), Pen.CREAM)
    page.wash(Box(0, page.cell_row(row).y, SCREEN.width, CELL), paper)
    return row


@reused
def _label(page: Page, place: Place, label: str, style: Style, key: str = "") -> None:
    row, painted = place
    column, line = row.x // CELL, row.centre[1] // CELL
    if not painted:
        page.write(row.moved(16, 0), label, style, Align.LEFT)
    page.put(column + 2, line, label, style)
    if key:
        cap = Box(row.x + 1, row.centre[1] - 4, 11, 8)
        page.fill(cap._replace(x=cap.x + 1, width=cap.width - 2), _CAP.paper)
        page.fill(cap._replace(y=cap.y + 1, height=cap.height - 2), _CAP.paper)
        page.write(cap.moved(0, 1), key.upper(), _CAP)
        page.put(column, line, key.upper(), _CAP)


def _row(page: Page, sheet: Sheet, category: Category, offer: int | None) -> None:
    game, action, (key, label) = sheet.game, box_action(category), BOXES[category]
    row = _ground(page, category, Pen.PAPER)
    column = _column(page, game.player)
    own = _crossing(row, column)
    can_choose = sheet.purpose is Purpose.SCORING and offer is not None
    if sheet.pencil_over is category or (can_choose and page.touch.focus == action):
        _highlight(page, page[category], own, Pen.YELLOW)
    elif can_choose and row.holds(*page.touch.pointer):
        _highlight(page, page[category], own, Pen.PEACH)
    _label(page, page[category], label, _LABEL, key if can_choose else "")
    page.control(action, row, *[key] * (sheet.purpose is Purpose.SCORING))
    if can_choose:
        page.markers[action] = row, row.x // CELL + 1, row.centre[1] // CELL

    for seat, card in enumerate(game.cards):
        if (points := card[category]) is not None:
            fresh = seat == game.player and category is game.entry
            _score(page, row, _column(page, seat), str(points), _FRESH if fresh else _WRITTEN)
    if offer is not None:
        _score(page, row, column, f"+{offer}", _OFFERED if offer else _FORFEIT)
    if category is game.suggested_box:
        page.image(Box(own.x + 3, own.y, 8, own.height), "arrow")
        page.caption(own.moved(-3 * CELL, 0), "->", _KEY, Align.RIGHT)
    if sheet.advice and sheet.advice.move == Write(category):
        page.image(Box(row.x + 78, row.y - 1, 15, 10), "coach")


def _highlight(page: Page, row: Place, own: Box, pen: Pen) -> None:
    if not row.painted:
        page.fill(Box(row.box.x + 13, row.box.y, 79, row.box.height), pen)
    if pen is Pen.YELLOW:
        page.fill(own, Pen.MAROON)  # ends that show in a palette with no yellow
    page.fill(Box(own.x + 1, own.y, own.width - 2, own.height), pen)


@reused
def _score(page: Page, row: Box, column: Box, text: str, style: Style) -> None:
    box = _crossing(row, column)
    page.write(Box(box.x, box.y, box.width * 3 // 4, box.height), text, style, Align.RIGHT)
    page.caption(box, text, style, Align.RIGHT)


def _sums(page: Page, sheet: Sheet) -> None:
    summed = Style(Pen.MAROON, Pen.CREAM, narrow=True)
    for name, label, style, figure in (
        ("upper", "Upper total", summed, lambda card: f"{card.upper}/{UPPER_TARGET}"),
        ("bonus", "Bonus", summed, _bonus),
        ("extra", "Extra Diceys", summed, lambda card: str(card.extra_bonus or "")),
        ("total", "TOTAL", _TOTAL, lambda card: str(card.total)),
    ):
        row = _ground(page, name, style.paper)
        _label(page, page[name], label, style)
        figures = style._replace(narrow=name == "upper")
        for seat, card in enumerate(sheet.game.cards):
            if text := figure(card):
                _score(page, row, _column(page, seat), text, figures)


def _bonus(card: Card) -> str:
    """Blank while it is still undecided."""
    settled = card.upper_bonus or not set(UPPER) & set(card.open)
    return str(card.upper_bonus) if settled else ""

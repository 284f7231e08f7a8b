"""MBOARD."""

from enum import Enum, auto
from typing import NamedTuple

from amiga.dicey.geometry import SCREEN, Box
from amiga.dicey.layout import Place
from amiga.dicey.page import (
    CELL,
    COACH,
    PROCEED,
    Action,
    Align,
    Page,
    Style,
    View,
    shown_name,
)
from amiga.dicey.pens import Pen
from amiga.dicey.sitting import Advice
from amiga.dicey.views import widgets
from amiga.dicey.views.table import HURRY, SCORE
from amiga.dicey.views.widgets import MENU_BUTTON, Button, button
from amiga.dicey.views.wording import BOXES, advice_line
from rules.dicey import UPPER, Card, Category, Game, Write
from rules.dicey.scoring import UPPER_TARGET
from rules.players import Player

ERASE = Action("erase")
DONE = Action("done")

_LABEL = Style(Pen.EBONY, Pen.PAPER, narrow=True)
_KEY = _LABEL._replace(ink=Pen.RED)
_OFFERED = _LABEL._replace(ink=Pen.BLUE)
_FORFEIT = _LABEL._replace(ink=Pen.GREY)
_WRITTEN = Style(Pen.NAVY, Pen.PAPER)
_FRESH = Style(Pen.RED, Pen.PAPER)
_HEADER = Style(Pen.CREAM, Pen.MAROON, narrow=True)
_TOTAL = Style(Pen.WHITE, Pen.NAVY)
_NAME_CELLS = 5
"""A longer name would run into the next one, unless the two are on different lines."""


class Purpose(Enum):
    LOOKING = auto()
    SCORING = auto()
    WATCHING = auto()


class Sheet(NamedTuple):
    players: tuple[Player, ...]
    game: Game
    purpose: Purpose
    status: str
    note: str = ""
    advice: Advice | None = None
    pencil_over: Category | None = None
    """Where the computer is about to write."""

    @property
    def view(self) -> View:
        return View("MBOARD", draw, self)


def box_action(category: Category) -> Action:
    return Action("box", category)


def draw(page: Page, sheet: Sheet) -> None:
    game = sheet.game
    _header(page, sheet)
    offers = game.boxes()
    for category in Category:
        _row(page, sheet, category, offers.get(category))
    _sums(page, sheet)
    status, note = sheet.status, sheet.note
    style = widgets.NOTE_ON_FELT._replace(ink=Pen.YELLOW)
    if sheet.advice:
        status, note, style = note or status, advice_line(sheet.advice, game), widgets.COACH_ON_FELT
    widgets.line(page, "status", status, widgets.NOTE_ON_FELT._replace(ink=Pen.WHITE))
    widgets.line(page, "advice", note, style)
    dice = page["dice"].box
    for number, face in enumerate(game.dice):
        page.image(dice.column(number, len(game.dice)), "small-dice", face - 1)
    page.caption(dice, "".join(f"[{face}]" for face in game.dice), widgets.ON_FELT, Align.LEFT)
    _buttons(page, sheet)


def _buttons(page: Page, sheet: Sheet) -> None:
    written = sheet.game.entry is not None
    if sheet.purpose is Purpose.WATCHING:
        page.control(HURRY, SCREEN, "space", "return")
    elif sheet.purpose is Purpose.LOOKING:
        if sheet.game.dice:
            button(page, page["erase"]._replace(painted=False), Button(SCORE, "Score", ("s", "p")))
        back = Button(PROCEED, "Back", ("v", "space", "d", "backspace"), "red-button")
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
    names = [shown_name(player.name) for player in sheet.players]
    staggered = len(names) > 1 and max(map(len, names)) > _NAME_CELLS
    page.wash(Box(0, corner.box.y, SCREEN.width, 2 * CELL), Pen.MAROON)
    page.plate(corner._replace(painted=False), Pen.MAROON)
    words = "Final card" if game.over else f"Round {game.round}"
    page.say(corner.box, words, _HEADER._replace(ink=Pen.YELLOW, narrow=False))
    for seat, name in enumerate(names):
        place, style = page[f"column{seat + 1}"]._replace(painted=False), _HEADER
        if seat == game.player and not game.over:
            style = Style(Pen.EBONY, Pen.GOLD, narrow=True)
            page.fill(place.box, style.paper)
        else:
            page.plate(place, style.paper)
        page.write(place.box, name, style)
        page.caption(place.box.moved(0, CELL * (staggered and seat % 2)), name, style, Align.RIGHT)


def _crossing(page: Page, row: Box, seat: int) -> Box:
    column = page[f"column{seat + 1}"].box
    return Box(column.x, row.y, column.width, row.height)


def _ground(page: Page, name: str, paper: Pen) -> Box:
    row, painted = page[name]
    page.plate(page[name], paper)
    if paper is Pen.PAPER:
        page.plate(Place(Box(row.x, row.bottom - 1, row.width, 1), painted), Pen.CREAM)
    page.wash(page.cell_row(row)._replace(x=0, width=SCREEN.width), paper)
    return row


def _label(page: Page, name: str, label: str, style: Style) -> None:
    row, painted = page[name]
    if not painted:
        page.write(row.moved(16, 0), label, style, Align.LEFT)
    page.put(row.x // CELL + 2, row.centre[1] // CELL, label, style)


def _row(page: Page, sheet: Sheet, category: Category, offer: int | None) -> None:
    game, action, (key, label) = sheet.game, box_action(category), BOXES[category]
    row = _ground(page, category, Pen.PAPER)
    own = _crossing(page, row, game.player)
    can_choose = sheet.purpose is Purpose.SCORING and offer is not None
    if sheet.pencil_over is category or (can_choose and page.touch.focus == action):
        _highlight(page, page[category], own, Pen.YELLOW)
    elif can_choose and row.holds(*page.touch.pointer):
        _highlight(page, page[category], own, Pen.PEACH)
    _label(page, category, label, _LABEL)
    if can_choose:
        column, line = row.x // CELL, row.centre[1] // CELL
        page.write(Box(row.x + 2, row.y, 10, row.height), key.upper(), _KEY)
        page.put(column, line, key.upper(), _KEY)
        page.control(action, row, key, marker=(column + 1, line))
    else:
        page.control(action, row, *[key] * (sheet.purpose is Purpose.SCORING))

    for seat, card in enumerate(game.cards):
        if (points := card[category]) is not None:
            fresh = seat == game.player and category is game.entry
            _score(page, row, seat, str(points), _FRESH if fresh else _WRITTEN)
    if offer is not None:
        _score(page, row, game.player, f"{offer}?", _OFFERED if offer else _FORFEIT)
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


def _score(page: Page, row: Box, seat: int, text: str, style: Style) -> None:
    box = _crossing(page, row, seat)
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
        _label(page, name, label, style)
        for seat, card in enumerate(sheet.game.cards):
            if text := figure(card):
                _score(page, row, seat, text, style._replace(narrow=name == "upper"))


def _bonus(card: Card) -> str:
    """Blank while it is still undecided."""
    settled = card.upper_bonus or not set(UPPER) & set(card.open)
    return str(card.upper_bonus) if settled else ""

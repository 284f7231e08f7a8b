"""MSETUP."""

from string import ascii_uppercase
from typing import NamedTuple

from amiga.dicey.art.pens import Pen
from amiga.dicey.context import Entrant, Speed
from amiga.dicey.views import widgets
from amiga.dicey.views.page import CELL, GO, LETTERING, Page, names_of
from amiga.dicey.views.widgets import MENU_BUTTON, Button, button
from amiga.drawing.geometry import Box
from amiga.drawing.items import Align, Style
from engine.names import TOO_LONG, Shown
from engine.prompts import Action, Kind, Prompt

SPEED = Action("speed")
PACE = Action("pace")
ENTER = Action("enter")
RUB_OUT = Action("rub out")
NEXT_NAME = Action("next name")

_LETTER_ROWS = (ascii_uppercase[:13], ascii_uppercase[13:])
_HINTS = ("Type a name, then Return.", "Tab goes to the next name.", "5 to 8 seat a computer.")
_KEPT_WHOLE = "Scores keep the whole name."


class Draft(NamedTuple):
    """A name that has not been entered yet."""

    seat: int
    text: str
    untouched: bool = True
    """The first letter typed replaces the old name."""
    too_long: bool = False


class Form(NamedTuple):
    entrants: tuple[Entrant, ...]
    player_count: int
    speed: Speed
    pace: str
    draft: Draft | None


def draw(page: Page, form: Form) -> None:
    def keys(*names: str) -> tuple[str, ...]:
        """While a name is being written, every key is a part of it."""
        return () if form.draft else names

    page.screen, page.wants_text = "name" if form.draft else "setup", True
    if not page["heading"].painted:
        widgets.heading(page, page["heading"].box, "players", "WHO PLAYS")
    if not page["panel"].painted:
        widgets.panel(page, page["panel"].box)
    if not page["players"].painted:
        page.say(page["players"].box, "Players", widgets.GOLD_ON_PANEL, Align.LEFT)
    names = names_of(each.player for each in form.entrants[: form.player_count])
    for index, seat in enumerate(form.entrants):
        number, chosen = str(seat.number), seat.number == form.player_count
        part = "red-button" if chosen else "button"
        count = Button(Action("count", seat.number), number, keys(number), part, latched=chosen)
        # By touch: take the last player away, or add the next.
        fewer = Kind.BUTTON if seat.number == form.player_count - 1 else Kind.UNSEEN
        more = Kind.BUTTON if seat.number == form.player_count + 1 else Kind.UNSEEN
        button(page, page[f"count{number}"], count._replace(kind=fewer, in_full="One fewer"))
        if seat.number <= form.player_count:
            draft = form.draft if form.draft and form.draft.seat == index else None
            _name(page, index, seat, names[index], draft)
            who = Button(
                Action("seat", index), (seat.level or "human").title(), keys(str(5 + index))
            )
            button(page, page[f"seat{number}"], who._replace(in_full=f"{number}: {who.label}"))
        else:
            for place, offer in (
                ("name", Button(Action("add person", index), "Add a player")),
                ("seat", Button(Action("add computer", index), "Computer", keys(str(5 + index)))),
            ):
                in_full = "Add a player" if place == "name" else "Add a computer"
                faint = offer._replace(latched=True, faint=True, kind=more, in_full=in_full)
                button(page, page[f"{place}{number}"].box, faint)
    if form.draft:
        _letter_board(page)
    else:
        page.plate(page["letters"]._replace(painted=not page["panel"].painted), Pen.NAVY)
        board, cut = page["letters"].box, any(name != name.whole for name in names)
        notes = [(hint, widgets.NOTE_ON_PANEL) for hint in _HINTS]
        notes[: int(cut)] = [(_KEPT_WHOLE, widgets.GOLD_ON_PANEL)] * cut
        for row, note in enumerate(notes):
            with page.on_row(board.y // CELL + row):
                page.say(board.row(row, 5), *note)
        box = board.row(2, 3)._replace(x=board.x + board.width // 5, width=board.width * 3 // 5)
        button(page, box, Button(PACE, f"Pace {form.pace.title()}", ("0",)))
    page.control(NEXT_NAME, None, "tab")
    page.control(RUB_OUT, None, "backspace", "delete")
    if form.draft and form.draft.too_long:
        page.message = TOO_LONG
        page.new_layer()
        letters, field = page["letters"].box, page[f"name{form.draft.seat + 1}"].box
        strip = field._replace(x=letters.x, width=letters.width)
        page.fill(strip, Pen.MAROON)
        page.wash(page.cell_row(strip), Pen.MAROON)
        page.say(strip, TOO_LONG, Style(Pen.YELLOW, Pen.MAROON))
    button(page, page["menu"], MENU_BUTTON)
    button(page, page["speed"], Button(SPEED, f"Speed {form.speed.label}", keys("9")))
    button(page, page["start"], Button(GO, "Start", keys("space"), "red-button"))


def _name(page: Page, index: int, seat: Entrant, name: Shown, draft: Draft | None) -> None:
    box, action = page[f"name{seat.number}"].box, Action("name", index)
    style = Style(Pen.NAVY if seat.name or draft else Pen.TEAK, Pen.WHITE if draft else Pen.CREAM)
    page.stretch(box, "field", bool(draft))
    page.wash(page.cell_row(box), style.paper)
    inside = Box(box.x + 10, box.y, box.width - 12, box.height)
    text = f"{LETTERING.field(draft.text)}_" if draft else name
    page.write(inside, text, style, Align.LEFT)
    column, row = page.caption(inside, text, style, Align.LEFT)
    page.prompts.append(Prompt(action, f"Rename {seat.player.name}", box=box))
    page.markers[action] = box, column - 1, row
    widgets.focus_ring(page, box, action)


def _letter_board(page: Page) -> None:
    """Names by mouse or gamepad."""
    board = page["letters"].box
    rows = [board.row(number, 3) for number in range(3)]
    rows = [row._replace(height=max(row.height - 1, 1)) for row in rows]
    for row, letters in zip(rows, _LETTER_ROWS, strict=False):
        for number, letter in enumerate(letters):
            key = row.column(number, len(letters))
            button(
                page,
                key._replace(width=max(key.width, 1)),
                Button(Action("letter", letter), letter, kind=Kind.UNSEEN),
            )
    space, delete, enter = (rows[2].column(number, 3) for number in range(3))
    button(page, space, Button(Action("letter", " "), "Space", kind=Kind.UNSEEN))
    button(page, delete, Button(RUB_OUT, "Delete", kind=Kind.UNSEEN))
    button(page, enter, Button(ENTER, "Return", part="red-button", kind=Kind.UNSEEN))

"""Who plays, under what names, and how fast the dice roll."""

from amiga.dicey.page import NAME_LENGTH, PROCEED, Action, View, showable
from amiga.dicey.sitting import Scene, Sitting, after
from amiga.dicey.views.setup import ENTER, Draft, Form, draw
from rules.players import Level, Player


def set_up(sitting: Sitting) -> Scene[list[Player]]:
    sitting.controls.focus = PROCEED
    draft: Draft | None = None
    while True:
        form = Form(tuple(sitting.seats), sitting.player_count, sitting.speed, draft)
        action = yield View("MSETUP", draw, form)
        if action is None:
            continue
        if action.name in ("key", "letter", "rub out"):
            draft = _write(sitting, draft, action)
            continue
        if draft:
            sitting.seats[draft.seat] = sitting.seats[draft.seat]._replace(name=draft.text.strip())
        if action == PROCEED:
            return [seat.player for seat in sitting.seats[: sitting.player_count]]
        draft = _choose(sitting, draft, action)


def _choose(sitting: Sitting, draft: Draft | None, action: Action) -> Draft | None:
    """Work a control, and give the name that is being written afterwards."""
    if sitting.controls.focus != action or action == ENTER:
        sitting.controls.focus = PROCEED
    match action:
        case Action("name", int(seat)):
            return _open(sitting, seat)
        case Action("next name"):
            return _open(sitting, (draft.seat + 1) % sitting.player_count if draft else 0)
        case Action("enter") if draft and (people := _people(sitting, draft.seat + 1)):
            return _open(sitting, people[0])
        case Action("count", int(count)):
            sitting.player_count = count
        case Action("add person" | "add computer", int(seat)):
            level = Level.NOVICE if action.name == "add computer" else None
            sitting.player_count = seat + 1
            sitting.seats[seat] = sitting.seats[seat]._replace(level=level)
            if not level:
                return _open(sitting, seat)
            if sitting.controls.focus == action:
                sitting.controls.focus = Action("seat", seat)
        case Action("seat", int(seat)):
            level = after(sitting.seats[seat].level, [None, *Level])
            sitting.seats[seat] = sitting.seats[seat]._replace(level=level)
        case Action("speed"):
            sitting.speed = sitting.speed.following
    return None


def _people(sitting: Sitting, start: int) -> list[int]:
    return [seat for seat in range(start, sitting.player_count) if not sitting.seats[seat].level]


def _open(sitting: Sitting, seat: int) -> Draft:
    sitting.controls.focus = ENTER
    return Draft(seat, sitting.seats[seat].name)


def _write(sitting: Sitting, draft: Draft | None, action: Action) -> Draft | None:
    """Typing a letter when no name is open opens the one with the focus, or else the first."""
    key, focus = str(action.value), sitting.controls.focus
    if action.name == "rub out" or key in ("backspace", "delete"):
        return draft and Draft(draft.seat, draft.text[:-1], untouched=False)
    character = showable(key) if len(key) == 1 else ""
    if not character:
        return draft
    if draft is None:
        on_a_name = focus is not None and focus.name == "name"
        seat = int(focus.value) if focus and on_a_name else next(iter(_people(sitting, 0)), 0)
        draft = _open(sitting, seat)
    if action.name == "key" and character != " ":
        sitting.controls.focus = ENTER
    text = (("" if draft.untouched else draft.text) + character).lstrip()[:NAME_LENGTH]
    return Draft(draft.seat, text, untouched=False) if text else draft

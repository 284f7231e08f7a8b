"""Who plays, under what names, and how fast the dice roll."""

from amiga.dicey.context import DiceyContext, Scene, after
from amiga.dicey.views.page import GO, View
from amiga.dicey.views.setup import ENTER, RUB_OUT, Draft, Form, draw
from engine.names import LONGEST_NAME, as_typed
from engine.prompts import TEXT, TYPE, Action
from engine.settings import SETTINGS
from rules.players import Level


def set_up(context: DiceyContext) -> Scene[None]:
    context.focus = GO
    draft: Draft | None = None
    while True:
        pace = context.setting("pace")
        form = Form(tuple(context.entrants), context.player_count, context.speed, pace, draft)
        if not (act := (yield View("MSETUP", draw, form))):
            continue
        action = act.action
        if action.name in (TYPE, TEXT, "letter", RUB_OUT.name):
            draft = _write(context, draft, action)
            continue
        if draft:
            context.entrants[draft.seat] = context.entrants[draft.seat]._replace(
                name=draft.text.strip()
            )
        if action == GO:
            return
        draft = _choose(context, draft, action)


def _choose(context: DiceyContext, draft: Draft | None, action: Action) -> Draft | None:
    """Work a control, and give the name that is being written afterwards."""
    if context.focus != action or action == ENTER:
        context.focus = GO
    match action:
        case Action("name", int(seat)):
            return _open(context, seat)
        case Action("next name"):
            return _open(context, (draft.seat + 1) % context.player_count if draft else 0)
        case Action("enter") if draft and (people := _people(context, draft.seat + 1)):
            return _open(context, people[0])
        case Action("count", int(count)):
            context.player_count = count
        case Action("add person" | "add computer", int(seat)):
            level = Level.NOVICE if action.name == "add computer" else None
            context.player_count = seat + 1
            context.entrants[seat] = context.entrants[seat]._replace(level=level)
            if not level:
                return _open(context, seat)
            if context.focus == action:
                context.focus = Action("seat", seat)
        case Action("seat", int(seat)):
            level = after(context.entrants[seat].level, [None, *Level])
            context.entrants[seat] = context.entrants[seat]._replace(level=level)
        case Action("speed"):
            context.change_speed()
        case Action("pace"):
            context.change_setting("pace", after(context.setting("pace"), SETTINGS["pace"].offered))
    return None


def _people(context: DiceyContext, start: int) -> list[int]:
    return [seat for seat in range(start, context.player_count) if not context.entrants[seat].level]


def _open(context: DiceyContext, seat: int) -> Draft:
    context.focus = ENTER
    return Draft(seat, context.entrants[seat].name)


def _write(context: DiceyContext, draft: Draft | None, action: Action) -> Draft | None:
    """Typing a letter when no name is open opens the one with the focus, or else the first."""
    written, focus = str(action.value), context.focus
    if action == RUB_OUT:
        return draft and Draft(draft.seat, draft.text[:-1], untouched=False)
    if draft is None:
        on_a_name = focus is not None and focus.name == "name"
        seat = int(focus.value) if focus and on_a_name else next(iter(_people(context, 0)), 0)
        draft = _open(context, seat)
    if action.name != "letter" and written != " ":
        context.focus = ENTER
    text = as_typed(("" if draft.untouched or action.name == TEXT else draft.text) + written)
    if not text and action.name != TEXT:
        return draft
    return Draft(draft.seat, text[:LONGEST_NAME], False, len(text) > LONGEST_NAME)

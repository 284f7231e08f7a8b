"""Taking a person's name and face."""

import string
from collections.abc import Sequence

from c64.drawing.wording import unaccented
from c64.highrollers import music
from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.controls import (
    BACK,
    CONFIRM,
    FACE,
    MENU,
    MOVE,
    TYPE,
    View,
    keyed,
    moves,
)
from c64.highrollers.faces import FACES
from c64.highrollers.regulars import Regular, unnamed
from c64.highrollers.views.players import DELETE, DONE, LETTER_BOARD, NEXT_FACE, SPACE, NameScreen
from c64.highrollers.views.stage import Contestant
from c64.highrollers.views.wording import NAME_LENGTH, shown_name
from engine.keys import DIRECTIONS
from engine.prompts import Action
from engine.scene import show_until

_NAME_CHARACTERS = frozenset(string.ascii_uppercase + string.digits + " -.'!")
_DONE_AT = (len(LETTER_BOARD[-1]) - 1, len(LETTER_BOARD) - 1)
_PROMPTS = (
    *(keyed(Action(TYPE, key), "") for row in LETTER_BOARD for key in row),
    *moves(),
    keyed(Action(FACE, -1), "pageup"),
    keyed(Action(TYPE, SPACE), "space"),
    keyed(Action(TYPE, DELETE), "backspace delete second", ("DEL", "Erase")),
)


def take_name(
    context: RollersContext,
    seat: int,
    side: int,
    beside: Sequence[Contestant],
    taken: Sequence[str],
) -> Scene[Regular | None]:
    """Ask the person who stands on `side`, and remember them. None for the back arrow.

    Return alone keeps whoever last had the seat, and a known name brings its face.
    """
    regulars = context.regulars
    last = regulars.at(seat)
    usual = last if last.name not in taken else regulars.newcomer(seat)
    is_new = usual.name == unnamed(seat).name
    stranger = usual if is_new else regulars.newcomer(seat)._replace(team=last.team)
    typed, face, refusal = "", None, ""
    cursor = (0, 0) if context.gamepad and is_new else _DONE_AT
    while True:
        name = typed.strip() or usual.name
        regular = regulars.named(name) or stranger._replace(name=name)
        regular = regular if face is None else regular._replace(face=face)
        person = Contestant(side, shown_name(name), regular.face, lit=True)
        advice = "Spell a name, then OK" if context.gamepad else "Type a name of up to ten letters"
        advice = advice if is_new or typed else f"{person.name} again? Or give another name"
        screen = NameScreen((person, *beside), seat, typed, cursor, refusal or advice)
        prompts = (
            keyed(CONFIRM, "return", ("RETURN", "OK" if cursor == _DONE_AT else "Pick")),
            keyed(Action(FACE, 1), "tab pagedown", None if context.gamepad else ("TAB", "Face")),
        )
        act = yield from show_until(View(screen, (*prompts, *_PROMPTS, MENU), wants_text=True))
        by_cursor, refusal = act.action == CONFIRM, ""
        kind, entry = (TYPE, LETTER_BOARD[cursor[1]][cursor[0]]) if by_cursor else act.action
        if act.action == BACK:
            return None
        if kind == MOVE:
            across, down = DIRECTIONS[str(entry)]
            row = (cursor[1] + down) % len(LETTER_BOARD)
            width = len(LETTER_BOARD[row])
            cursor = (min(cursor[0], width - 1) + across) % width, row
            context.sound.play(music.STEP)
        elif kind == FACE or entry == NEXT_FACE:
            face = (regular.face + (int(entry) if kind == FACE else 1)) % len(FACES)
            context.sound.play(music.STEP)
        elif kind != TYPE:
            continue
        elif entry != DONE:
            typed = _edited(context, typed, str(entry))
            cursor = cursor if by_cursor or entry == DELETE else _DONE_AT
        elif name in taken:
            refusal = "Another player has that name"
            context.sound.play(music.REFUSED)
        else:
            context.sound.play(music.CHOSEN)
            regulars.put(seat, regular)
            return regular


def _edited(context: RollersContext, typed: str, entry: str) -> str:
    if entry == DELETE:
        edited = typed[:-1]
    else:
        letters = " " if entry == SPACE else unaccented(entry.upper())
        fits = _NAME_CHARACTERS.issuperset(letters) and len(typed + letters) <= NAME_LENGTH
        edited = (typed + letters).lstrip() if fits else typed
    context.sound.play(music.STEP if edited != typed else music.REFUSED)
    return edited

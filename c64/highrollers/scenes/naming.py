"""Taking a person's name and face."""

from collections.abc import Sequence

from c64.highrollers import music
from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.controls import (
    BACK,
    CONFIRM,
    FACE,
    MENU,
    MOVE,
    View,
    command,
    keyed,
    moves,
)
from c64.highrollers.faces import FACES
from c64.highrollers.regulars import Regular, unnamed
from c64.highrollers.views.players import DELETE, DONE, LETTER_BOARD, NEXT_FACE, SPACE, NameScreen
from c64.highrollers.views.stage import Contestant
from c64.highrollers.views.wording import LETTERING
from engine.keys import DIRECTIONS
from engine.names import LONGEST_NAME, TOO_LONG, as_typed, same_name, worded
from engine.prompts import TEXT, TYPE, Action
from engine.scene import show_until

TYPE_A_NAME = "Type a name of up to ten letters"
_DONE_AT = (len(LETTER_BOARD[-1]) - 1, len(LETTER_BOARD) - 1)
_NEXT_FACE = command(Action(FACE, 1), "tab pagedown", ("TAB", "Face"))
_PROMPTS = (
    *(keyed(Action(TYPE, key), "") for row in LETTER_BOARD for key in row),
    *moves(),
    keyed(Action(FACE, -1), "pageup"),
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
        # Only A to Z have capitals that lose nothing.
        written = typed.upper() if typed.isascii() else typed
        name = written.strip() or usual.name
        regular = regulars.named(name) or stranger._replace(name=name)
        regular = regular if face is None else regular._replace(face=face)
        shown = LETTERING.names([*taken[:seat], regular.name, *taken[seat:]])[seat]
        is_taken = any(same_name(name, each) for each in taken)
        advice = "Spell a name, then OK" if context.gamepad else TYPE_A_NAME
        if not (is_new or typed):
            advice = worded("{} again? Or give another name", shown)
        elif shown != regular.name and not is_taken:
            advice = f"It is kept whole, shown as {shown}"
        person = Contestant(side, shown, regular.face, lit=True)
        field = LETTERING.field(written)
        screen = NameScreen((person, *beside), seat, field, cursor, refusal or advice)
        prompts = (
            keyed(CONFIRM, "return", ("RETURN", "OK" if cursor == _DONE_AT else "Pick")),
            _NEXT_FACE._replace(hint=None) if context.gamepad else _NEXT_FACE,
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
        elif kind == FACE or (kind, entry) == (TYPE, NEXT_FACE):
            face = (regular.face + (int(entry) if kind == FACE else 1)) % len(FACES)
            context.sound.play(music.STEP)
        elif kind not in (TYPE, TEXT):
            continue
        elif (kind, entry) != (TYPE, DONE):
            edited = _edited(typed, kind, str(entry))
            refusal = TOO_LONG if len(edited) > LONGEST_NAME else ""
            context.sound.play(music.REFUSED if refusal or edited == typed else music.STEP)
            typed = edited[:LONGEST_NAME]
            cursor = cursor if by_cursor or entry == DELETE else _DONE_AT
        elif is_taken:
            refusal = "Another player has that name"
            context.sound.play(music.REFUSED)
        else:
            context.sound.play(music.CHOSEN)
            regulars.put(seat, regular)
            return regular


def _edited(typed: str, kind: str, entry: str) -> str:
    if kind == TEXT:
        return as_typed(entry)
    return typed[:-1] if entry == DELETE else as_typed(typed + (" " if entry == SPACE else entry))

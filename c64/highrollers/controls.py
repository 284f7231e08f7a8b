"""What the players can do, and the keys for it."""

from functools import cache
from typing import NamedTuple, Protocol

from c64.drawing.canvas import Canvas
from engine.input import KEYBOARD, Key
from engine.keys import DIRECTIONS
from engine.prompts import Action, Kind, Prompt

Hint = tuple[str, str]

# The names of actions that come with a value.
OPTION, BUTTON, ANSWER, NUMBER = "option", "button", "answer", "number"
MOVE, POINT, PAGE, BUZZ = "move", "point", "page", "buzz"
ALONG, FACE, LESS = "answer along", "face", "less"

GO, BACK, CONFIRM, ERASE, COACH = map(Action, ("go", "back", "confirm", "erase", "coach"))
NEXT_PAGE, PREVIOUS_PAGE = Action(PAGE, 1), Action(PAGE, -1)
CARD = Action(BUZZ, "card")
"""A click on the question, which buzzes for someone who plays alone."""
NEW_DISK = Action("new disk")
"""Sent to the scene when the question files have changed."""

BUZZER_KEYS = ("zxsw", "./lo")
"""Each side's places on the keyboard. The last two are for a team's third and fourth member."""

KEY_HELP = (
    ("Z X", "Player 1 buzzes"),
    ("> /", "Player 2 buzzes"),
    ("A-F, 1-6", "Answer"),
    ("R, P", "Roll, pass"),
    ("1-9", "Pick or drop a number"),
    ("Backspace", "Drop the last number"),
    ("Cursor keys", "Move"),
    ("Return", "Choose, or skip a wait"),
    ("Space", "Skip a wait"),
    ("Tab", "Coach, or another face"),
    ("Esc, `", "Menu (the back arrow)"),
    ("Pad fire", "Buzz, choose"),
    ("Pad second", "Coach, delete a letter"),
    ("Pad back", "Menu"),
)


class Screen(Protocol):
    @property
    def message(self) -> str: ...

    def draw(self, canvas: Canvas) -> None: ...


class View(NamedTuple):
    """What a scene shows, and what may be done there."""

    screen: Screen
    prompts: tuple[Prompt, ...] = ()
    wants_text: bool = False
    notes: tuple[tuple[int, str], ...] = ()
    """For one seat's phone each."""
    interlude: bool = False
    """Whether it needs no player, so that the quick pace may hurry it."""


def keyed(action: Action, keys: str, hint: Hint | None = None, seat: int | None = None) -> Prompt:
    """A prompt for keys and the mouse alone."""
    label = hint[1] if hint else action.name
    return Prompt(action, label, seat, Kind.UNSEEN, keys=tuple(keys.split()), hint=hint)


def command(action: Action, keys: str, hint: Hint, seat: int | None = None) -> Prompt:
    """One that also needs a button where there are no keys."""
    return keyed(action, keys, hint, seat)._replace(extra=True)


@cache
def moves(hint: Hint | None = None, seat: int | None = None) -> tuple[Prompt, ...]:
    return tuple(keyed(Action(MOVE, way), way, hint, seat) for way in DIRECTIONS)


def go_on(meaning: str = "Go on") -> Prompt:
    return command(GO, "return space", ("RETURN", meaning))


GO_ON = go_on()
MENU = command(BACK, "escape", ("ESC", "Menu"))
RECAP = command(Action("recap"), "r second", ("R", "Recap"))
END_DEMO = command(BACK, "escape", ("ESC", "End the demo"))


def buzzer_keys(side: int, place: int, people: int) -> str:
    """The keys of one of a side's people."""
    return BUZZER_KEYS[side][: max(people, 2)][place::people]


def key_caps(keys: str) -> str:
    return " ".join(keys.upper().replace(".", ">"))


def as_on_the_c64(key: Key, typing: bool) -> Key:
    """The back arrow lies at the top left, and a pad's second button is no space bar."""
    if key.position == "`" and not (key.is_modifier or (typing and key.character.isalpha())):
        return key._replace(key="escape")
    return key._replace(key="second") if key.key == "space" and key.device != KEYBOARD else key

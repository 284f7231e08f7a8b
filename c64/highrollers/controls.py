"""What the players can do, and how a key comes to mean it.

A prompt's keys are names and characters, or places on the keyboard or a pad after an @.
"""

from functools import cache
from typing import NamedTuple, Protocol

from c64.drawing.canvas import Canvas
from engine.input import KEYBOARD, Act, Key
from engine.keys import DIRECTIONS, commands
from engine.prompts import Action, Kind, Prompt
from engine.seats import Seats

Hint = tuple[str, str]

# The names of actions that come with a value.
OPTION, BUTTON, ANSWER, NUMBER = "option", "button", "answer", "number"
MOVE, POINT, PAGE, TYPE, BUZZ = "move", "point", "page", "type", "buzz"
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
    ("A B C, 1 2 3", "Answer"),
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


def keyed(action: Action, keys: str, hint: Hint | None = None, seat: int | None = None) -> Prompt:
    """A prompt for keys and the mouse alone."""
    label = hint[1] if hint else action.name
    return Prompt(action, label, seat, Kind.UNSEEN, keys=tuple(keys.split()), hint=hint)


@cache
def moves(hint: Hint | None = None, seat: int | None = None) -> tuple[Prompt, ...]:
    return tuple(keyed(Action(MOVE, way), way, hint, seat) for way in DIRECTIONS)


def go_on(meaning: str = "Go on") -> Prompt:
    return keyed(GO, "return space", ("RETURN", meaning))


GO_ON = go_on()
MENU = keyed(BACK, "escape", ("ESC", "Menu"))
END_DEMO = keyed(BACK, "escape", ("ESC", "End the demo"))


def buzzer_keys(side: int, place: int, people: int) -> str:
    """The keys of one of a side's people."""
    return BUZZER_KEYS[side][: max(people, 2)][place::people]


def key_caps(keys: str) -> str:
    return " ".join(keys.upper().replace(".", ">"))


def decode(key: Key, device: str, view: View, seats: Seats) -> Act | None:
    """A key reaches a prompt that is not enabled too, so that the scene can say why not."""
    for name in _names(key):
        for prompt in view.prompts:
            if name in prompt.keys and seats.allows(device, prompt.seat):
                return Act(prompt.seat, prompt.action, device)
    typed = view.wants_text and len(key.key) == 1
    return Act(None, Action(TYPE, key.key), device) if typed else None


def _names(key: Key) -> list[str]:
    """All that a key may be called in a prompt, the most telling first."""
    places = [f"@{key.place}", f"@{key.position}"]
    if key.is_modifier:
        return places
    if key.position == "`":
        return ["escape", "any"]
    name = "second" if key.key == "space" and key.device != KEYBOARD else key.key
    return [*places, *commands(name, key.position), "any"]

"""What each seat may do now, as labelled actions.

One list feeds the hint line, the mouse, the check of whose turn it is and a phone's buttons.
"""

from enum import StrEnum
from typing import NamedTuple


class Action(NamedTuple):
    """What a player asks for, such as Action("die", 2)."""

    name: str
    value: int | str = 0


FALSE_START = Action("false-start")
"""A buzz that was pressed before the question showed, but arrived after."""

TYPE, TEXT = "type", "text"
"""While text is wanted: the actions whose value is one more character, and the whole text."""

CAREER = "record"
"""The host's answer to `CareerWanted`. Its value is JSON."""


class Kind(StrEnum):
    """What a prompt should look like, on a device that draws buttons of its own."""

    BUTTON = "button"
    BUZZER = "buzzer"
    ANSWER = "answer"
    NUMBER = "number"
    DIE = "die"
    BOX = "box"
    HOST = "host"
    """No seat's: a button for whoever runs a party."""
    UNSEEN = "unseen"
    """Worked by keys or the mouse, and not worth a button."""


class Prompt(NamedTuple):
    action: Action
    label: str
    seat: int | None = None
    """None for what is nobody's turn, such as a menu. Only local devices reach those."""
    kind: Kind = Kind.BUTTON
    detail: str = ""
    """An answer's letter, a die's face, or the points that a box would give."""
    chosen: bool = False
    """A number that is picked, or a die that is kept."""
    enabled: bool = True
    keys: tuple[str, ...] = ()
    """Any of `Key.names`."""
    box: tuple[int, int, int, int] | None = None
    """Where the mouse works it: x, y, width and height in the frame's pixels.

    A game may leave it out of its panel, which then needs no drawing.
    """
    hint: tuple[str, str] | None = None
    """Its keys and their meaning, for a hint line. Prompts that are alike share one."""
    extra: bool = False
    """Though unseen by guests, it is a lesser button where the machine has no keys, as Menu is."""

    def holds(self, x: int, y: int) -> bool:
        left, top, width, height = self.box or (0, 0, 0, 0)
        return left <= x < left + width and top <= y < top + height


class Panel(NamedTuple):
    """The prompts of the moment, and the words that go with them. It holds no secret."""

    screen: str = ""
    """Names the screen. A double click does not carry over from one to another."""
    message: str = ""
    """What is going on, and whose turn it is."""
    question: str = ""
    prompts: tuple[Prompt, ...] = ()
    notes: tuple[tuple[int, str], ...] = ()
    """Lines for one seat each, such as the sum so far."""
    waiting_for: tuple[int, ...] = ()
    """The people's seats that the game is waiting on. Any one of them may do."""
    racing: bool = False
    """Whether a question is up and the first buzz wins."""
    wants_text: bool = False
    answers: tuple[str, ...] = ()
    """Those of `question`, as written, for as long as the screen shows it."""
    right: tuple[int, ...] = ()
    """The places of the right answers. Empty until the verdict."""
    explanation: str = ""
    """Empty until the verdict."""
    undrawn: bool = False
    """Whether the machine lacks letters for these words, so that a host must show them."""
    asking: str = ""
    """While guests may answer: the id that this question's `Answered` will have."""

    def for_seat(self, seat: int | None) -> tuple[Prompt, ...]:
        return tuple(prompt for prompt in self.prompts if prompt.seat == seat)

    def buttons(self) -> tuple[Prompt, ...]:
        """What to offer at a machine with no keys: each action once, and the extras last."""
        main = {each.action: each for each in self.prompts if each.kind is not Kind.UNSEEN}
        extras = {each.action: each for each in self.prompts if each.extra}
        return (*main.values(), *(each for each in extras.values() if each.action not in main))

    def offers(self, seat: int | None, action: Action) -> bool:
        return any(each.enabled and each.action == action for each in self.for_seat(seat))

    def under(self, x: int, y: int) -> Prompt | None:
        """The topmost prompt that a click there would work."""
        under = (each for each in reversed(self.prompts) if each.enabled and each.holds(x, y))
        return next(under, None)

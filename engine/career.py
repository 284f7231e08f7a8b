"""A name's record, as a game's screen has it from the host, and the scene that pages through."""

import json
from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from engine.events import CareerWanted, Event
from engine.prompts import Action
from engine.scene import Scene, V

MORE = Action("more")
SECOND_TRY = "second try"
"""The host's word that another window played this daily game first. Its value is the game's id."""
RECENT = -1
"""The page of a record that was asked for by name."""

_FRAMES_UNNOTICED = 10


class Career(NamedTuple):
    page: int = 0
    pages: int = 0
    """How many names have a record."""
    left: int = 0
    """How many older games are still to be added."""
    name: str = ""
    finished: int = 0
    won: int = 0
    lost: int = 0
    average: int = 0
    best: int = 0
    right: int = 0
    answered: int = 0
    buzz_seconds: float = 0
    topics: tuple[tuple[str, int, int], ...] = ()
    """Each with the answers that were right, and all that were given."""
    mistakes: tuple[float, ...] = ()
    """What they cost in each of the latest games, oldest first."""

    @classmethod
    def read(cls, text: str) -> "Career | None":
        """None for what a host would never send, as a script may."""
        try:
            given = json.loads(text)
            counts = [name for name, kind in cls.__annotations__.items() if kind is int]
            return cls(
                **{name: round(given.get(name) or 0) for name in counts},
                buzz_seconds=float(given.get("buzz_seconds") or 0),
                name=str(given.get("name", "")),
                topics=tuple((str(a), int(b), int(c)) for a, b, c in given.get("topics", ())),
                mistakes=tuple(abs(round(100 * each)) / 100 for each in given.get("mistakes", ())),
            )
        except (ValueError, TypeError, AttributeError, OverflowError):
            return None

    @property
    def place(self) -> str:
        return f"{self.page % self.pages + 1} of {self.pages}"

    @property
    def trend(self) -> list[float]:
        """The average of the earlier half of `mistakes`, and of the later. One game gives one."""
        half = len(self.mistakes) // 2
        parts = [part for part in (self.mistakes[:half], self.mistakes[half:]) if part]
        return [sum(part) / len(part) for part in parts]


class _Context(Protocol):
    career: Career | None
    has_store: bool
    events: list[Event]


def browse(
    context: _Context, view_of: Callable[[Career | None, int], V], steps: Mapping[Action, int]
) -> Scene[V, None]:
    """`view_of` is given None while the host adds up, and this name's presses of `MORE`.

    `steps` turn the pages, and one of 0 leaves.
    """
    context.career = shown = None if context.has_store else Career()
    page = waited = more = 0
    asked = None
    while True:
        if context.career and context.career.page == page:
            shown, waited = context.career, 0
        elif waited > _FRAMES_UNNOTICED:
            shown = None
        act = yield view_of(shown, more)
        if act and act.action in steps:
            if not steps[act.action]:
                return
            page += steps[act.action] if shown and shown.pages > 1 else 0
            more = 0
        elif act and act.action == MORE:
            more += 1
        elif not act and (not (career := context.career) or career.page != page or career.left):
            context.events.append(CareerWanted(page, again=asked == page))
            asked, waited = page, waited + 1

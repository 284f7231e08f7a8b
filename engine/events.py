"""What a machine gives its host to keep or to tell. Records and values are fit for JSON."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

Record = dict[str, Any]


@dataclass(frozen=True)
class Progress:
    """The saved game after a move or a roll. Its "id" stays the same to the end."""

    record: Record


@dataclass(frozen=True)
class Interim:
    """The saved game with a party's latest answers. It may come every frame, so no store has it."""

    record: Record
    news: "Answered | None" = None
    """The answers that are new in it."""


def unanswered(record: Record) -> Record:
    """A saved game without what guests have said to its open question."""
    return {name: each for name, each in record.items() if name != "said"}


@dataclass(frozen=True)
class Ended:
    """The saved game, once nothing is left to resume."""

    record: Record


@dataclass(frozen=True)
class Score:
    """An entry for the high scores. It replaces any with the same id."""

    id: str
    name: str
    points: int
    coached: bool


@dataclass(frozen=True)
class Asked:
    """The key of a question just shown."""

    question: str


class Response(NamedTuple):
    """What one guest made of a question."""

    seat: int
    name: str
    answer: str | None
    """Its text. None if they gave none."""
    right: bool
    after: int | None
    """Milliseconds from seeing the question to the answer, or to the buzz."""
    points: int
    """As the game counts them: with a bonus for speed, or else one for a right answer."""


@dataclass(frozen=True)
class Answered:
    """What guests said to a question at a party. Those who could not answer are left out."""

    id: str
    question: str
    right_answers: tuple[str, ...]
    responses: tuple[Response, ...]


@dataclass(frozen=True)
class Remember:
    """Something to hand back at the game's next start, such as who played. None forgets it."""

    key: str
    value: Any


@dataclass(frozen=True)
class Notice:
    """One line for the person at the host."""

    text: str


@dataclass(frozen=True)
class Volume:
    """The loudness that the player has chosen inside the game, from 0 to 100."""

    percent: float


@dataclass(frozen=True)
class DiskChanged:
    """A program has written to the image that came from `path`."""

    path: Path | None


@dataclass(frozen=True)
class CareerWanted:
    """Asks for one name's record, to come as a `CAREER` action. Whoever played last is page 0."""

    page: int = 0
    again: bool = False
    """The host adds up a little at each asking. True if it should go on from the last."""
    name: str = ""
    """Asks instead for this person's latest games, if there are any, for a rival to go by."""


@dataclass(frozen=True)
class Share:
    """Lines for the player to paste to friends."""

    text: str
    copy: bool = False
    """Whether they have asked for them on the clipboard."""


Event = (
    Progress
    | Interim
    | Ended
    | Score
    | Asked
    | Answered
    | Remember
    | Notice
    | Volume
    | DiskChanged
    | CareerWanted
    | Share
)

Listener = Callable[[Sequence[Event]], object]

Tell = Callable[[str], None]
"""Says something to the person at the host."""

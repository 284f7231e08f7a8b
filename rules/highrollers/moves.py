"""Everything that can happen in a match, and the phases in which it can."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import product

from rules.dice import FACES, spaced, whole_numbers
from rules.errors import IllegalMoveError, MalformedMoveError
from rules.highrollers.board import MOST_TAKEN, NUMBER_RANGE, Board, Numbers

SEATS = range(2)


class Phase(StrEnum):
    """What must happen next."""

    DEAL = "a new board"
    QUESTION = "a question"
    CONTROL = "the choice to roll or pass"
    THROW = "a throw of the dice"
    TAKE = "taking numbers"
    BONUS = "the start of the bonus round"
    OVER = "nothing, as play is over"


@dataclass(frozen=True, slots=True)
class Deal:
    board: Board


@dataclass(frozen=True, slots=True)
class Answer:
    """How a question ended. Answering too late is answering wrongly."""

    question: str
    """The question's key."""
    player: int | None
    """Who buzzed first, if anybody did."""
    right: bool = False
    text: str = ""
    topic: str = field(default="", compare=False)
    """The question's category, or else its file."""
    after: int | None = field(default=None, compare=False)
    """The milliseconds that a person took to buzz."""
    name: str = field(default="", compare=False)
    """In an evening, who answered."""

    def __post_init__(self) -> None:
        if self.player is not None:
            whole_numbers([self.player], SEATS, "a seat")
        elif self.right:
            raise MalformedMoveError("nobody buzzed, so nobody can be right")


@dataclass(frozen=True, slots=True)
class Roll:
    """The player in control keeps the dice."""


@dataclass(frozen=True, slots=True)
class Pass:
    """The player in control hands the dice to the other, who must throw them."""


@dataclass(frozen=True, slots=True)
class Throw:
    dice: tuple[int, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "dice", whole_numbers(self.dice, FACES, "a die"))
        if len(self.dice) != 2:
            raise MalformedMoveError(f"a throw is of two dice, not {len(self.dice)}")

    @property
    def total(self) -> int:
        return sum(self.dice)

    @property
    def double(self) -> bool:
        return self.dice[0] == self.dice[1]


@dataclass(frozen=True, slots=True, init=False)
class Take:
    numbers: Numbers

    def __init__(self, numbers: Iterable[int]) -> None:
        taken = whole_numbers(numbers, NUMBER_RANGE, "a number")
        if len(set(taken)) != len(taken):
            raise MalformedMoveError(f"{spaced(taken)} names a number twice")
        if not 1 <= len(taken) <= MOST_TAKEN:
            raise MalformedMoveError(f"a roll takes 1 to {MOST_TAKEN} numbers, not {len(taken)}")
        object.__setattr__(self, "numbers", frozenset(taken))


@dataclass(frozen=True, slots=True)
class StartBonus:
    """The champion steps up to a full board."""


Move = Deal | Answer | Roll | Pass | Throw | Take | StartBonus
Decision = Roll | Pass | Take

ALL_THROWS = tuple(Throw(dice) for dice in product(FACES, repeat=2))


def out_of_turn(move: object, phase: Phase) -> IllegalMoveError | MalformedMoveError:
    """The error for a move that `phase` has no use for."""
    if not isinstance(move, Move):
        return MalformedMoveError(f"{move!r} is not a move of High Rollers")
    return IllegalMoveError(f"what comes next is {phase}")

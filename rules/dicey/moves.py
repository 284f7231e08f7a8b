"""Everything that can happen in a game of Dicey!"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from rules.dice import FACES, whole_numbers
from rules.dicey.scoring import DICE_COUNT, Category, Dice
from rules.errors import MalformedMoveError

KEEP_NONE = (False,) * DICE_COUNT


@dataclass(frozen=True, slots=True)
class Keep:
    """The choice to roll all but these dice. A `Throw` carries it out."""

    keep: tuple[bool, ...] = KEEP_NONE

    def __post_init__(self) -> None:
        object.__setattr__(self, "keep", tuple(map(bool, self.keep)))
        if len(self.keep) != DICE_COUNT:
            raise MalformedMoveError(f"say for each of the {DICE_COUNT} dice whether it is kept")

    def faces(self, dice: Dice) -> Dice:
        """The kept dice, lowest first."""
        return tuple(sorted(die for die, kept in zip(dice, self.keep, strict=True) if kept))

    def throws(self, dice: Dice) -> Iterator["Throw"]:
        """Every throw that can follow, each as likely as the next."""
        places = [[dice[place]] if kept else FACES for place, kept in enumerate(self.keep)]
        return (Throw(fallen, self.keep) for fallen in product(*places))


@dataclass(frozen=True, slots=True)
class Throw:
    """A roll: all five dice as they lie afterwards, and which of them were not thrown."""

    dice: Dice
    keep: tuple[bool, ...] = KEEP_NONE

    def __post_init__(self) -> None:
        object.__setattr__(self, "dice", whole_numbers(self.dice, FACES, "a die"))
        object.__setattr__(self, "keep", Keep(self.keep).keep)
        if len(self.dice) != DICE_COUNT:
            raise MalformedMoveError(f"there are {DICE_COUNT} dice, not {len(self.dice)}")


@dataclass(frozen=True, slots=True)
class Stand:
    """The pencil: give up the rolls that are left."""


@dataclass(frozen=True, slots=True)
class Write:
    """Fill a box, which also ends the rolling."""

    category: Category

    def __post_init__(self) -> None:
        try:
            object.__setattr__(self, "category", Category(self.category))
        except ValueError:
            raise MalformedMoveError(f"there is no box called {self.category!r}") from None


@dataclass(frozen=True, slots=True)
class Erase:
    """Empty the box just filled."""


@dataclass(frozen=True, slots=True)
class Done:
    """Let the entry stand and hand on the dice."""


Move = Throw | Stand | Write | Erase | Done
Decision = Keep | Write

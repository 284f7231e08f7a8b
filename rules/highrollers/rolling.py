"""Throwing and taking, which are the same in a game and in the bonus round."""

from enum import StrEnum

from rules.dice import spaced
from rules.errors import IllegalMoveError
from rules.highrollers.board import Numbers, choices
from rules.highrollers.moves import Take, Throw


class Verdict(StrEnum):
    """What a throw means for the roller."""

    GOOD = "good"
    INSURED = "insured"
    BUST = "bust"


class Reason(StrEnum):
    """Why a game or a bonus round ended."""

    CLEARED = "cleared"
    BAD_ROLL = "bad roll"
    LAST_QUESTION = "last question"
    ONLY_ONE_LEFT = "only the 1 left"


def judge(throw: Throw, numbers: Numbers, markers: int) -> tuple[Verdict, int]:
    """The verdict, and the roller's markers afterwards. A double's marker counts at once."""
    markers += throw.double
    if choices(numbers, throw.total):
        return Verdict.GOOD, markers
    if markers:
        return Verdict.INSURED, markers - 1
    return Verdict.BUST, 0


def left_after(take: Take, numbers: Numbers, total: int) -> Numbers:
    if gone := take.numbers - numbers:
        raise IllegalMoveError(f"the board has no {spaced(gone)}")
    if sum(take.numbers) != total:
        raise IllegalMoveError(f"taking {spaced(take.numbers)} does not make {total}")
    return numbers - take.numbers

"""How sums, money and names are written."""

from collections.abc import Iterable

from c64.drawing.letters import lacking
from engine.names import Lettering

NAME_LENGTH = 10
LETTERING = Lettering(NAME_LENGTH, lambda char: not lacking(char), "PLAYER")
_MONEY_WIDTH = 10
_MILLION = 1_000_000


def dollars(amount: int) -> str:
    """Any run's winnings, in ten characters at most."""
    text = f"${amount:,}"
    return text if len(text) <= _MONEY_WIDTH else f"${min(amount // _MILLION, _MILLION - 1):,}M"


def ordinal(place: int) -> str:
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10)
    return f"{place}{ending or 'th'}"


def summed(numbers: Iterable[int]) -> str:
    return "+".join(map(str, numbers))

"""How sums, money and names are written."""

from collections.abc import Iterable
from functools import lru_cache

from c64.drawing.wording import shorten

NAME_LENGTH = 10
_MONEY_WIDTH = 10
_MILLION = 1_000_000


def dollars(amount: int) -> str:
    """Any run's winnings, in ten characters at most."""
    text = f"${amount:,}"
    return text if len(text) <= _MONEY_WIDTH else f"${min(amount // _MILLION, _MILLION - 1):,}M"


def summed(numbers: Iterable[int]) -> str:
    return "+".join(map(str, numbers))


@lru_cache(maxsize=256)
def shown_name(name: str) -> str:
    """As it fits a podium. Letters of any script are spelled in ours, and other signs dropped."""
    if not name.isascii():
        from anyascii import anyascii  # slow to load

        spelled = (anyascii(char) if char.isalnum() or char == "’" else char for char in name)
        name = "".join(filter(str.isascii, spelled)).strip() or "?"
    return shorten(name, NAME_LENGTH)

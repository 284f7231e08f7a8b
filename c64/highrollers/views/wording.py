"""How sums, money and names are written."""

import unicodedata
from collections.abc import Iterable

_MONEY_WIDTH = 10
_MILLION = 1_000_000
# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans({"Ø": "O", "Ł": "L", "Đ": "D", "Æ": "AE", "Œ": "OE", "’": "'"})


def dollars(amount: int) -> str:
    """Any run's winnings, in ten characters at most."""
    text = f"${amount:,}"
    return text if len(text) <= _MONEY_WIDTH else f"${min(amount // _MILLION, _MILLION - 1):,}M"


def summed(numbers: Iterable[int]) -> str:
    return "+".join(map(str, numbers))


def shorten(text: str, width: int) -> str:
    """`text` within `width`. The middle goes, as file names most often differ at their ends."""
    if len(text) <= width:
        return text
    tail = (width - 1) // 2
    return f"{text[: width - 1 - tail]}…{text[-tail:]}"


def unaccented(text: str) -> str:
    parts = unicodedata.normalize("NFKD", text.translate(_PLAIN_LETTERS))
    return "".join(char for char in parts if not unicodedata.combining(char))

"""Fitting any text to a few cells and a small alphabet."""

import unicodedata

# Letters that Unicode does not take apart into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans({"Ø": "O", "Ł": "L", "Đ": "D", "Æ": "AE", "Œ": "OE", "’": "'"})


def shorten(text: str, width: int) -> str:
    """`text` within `width`. The middle goes, as file names most often differ at their ends."""
    if len(text) <= width:
        return text
    tail = (width - 1) // 2
    return f"{text[: width - 1 - tail]}…{text[-tail:]}"


def unaccented(text: str) -> str:
    parts = unicodedata.normalize("NFKD", text.translate(_PLAIN_LETTERS))
    return "".join(char for char in parts if not unicodedata.combining(char))

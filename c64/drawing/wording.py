"""Fitting any text to a few cells."""


def shorten(text: str, width: int) -> str:
    """`text` within `width`. The middle goes, as file names most often differ at their ends."""
    if len(text) <= width:
        return text
    tail = (width - 1) // 2
    return f"{text[: width - 1 - tail]}…{text[-tail:]}"

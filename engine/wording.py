"""Counts and lists as they are worded, on a screen or at the command line."""

from collections.abc import Iterable, Sequence

JOINERS = "\u200c\u200d"
"""Unseen, but part of the spelling in Persian and in India's scripts."""


def series(things: Iterable[object], last: str = "and") -> str:
    *others, final = [*map(str, things)] or ["none"]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def first_few(things: Sequence[object], most: int) -> str:
    """As "a, b and 7 more"."""
    rest = f" and {len(things) - most:,} more" if len(things) > most else ""
    return ", ".join(map(str, things[:most])) + rest


def one_line(text: str) -> str:
    return " ".join(text.split())

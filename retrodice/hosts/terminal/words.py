"""A panel's words as lines, for a question whose letters the machine cannot draw."""

import unicodedata
from string import ascii_uppercase

from blessed import Terminal

from engine.prompts import Panel
from retrodice.errors import legible

NARROWEST = 20


def lines_of(panel: Panel, terminal: Terminal, width: int, height: int) -> list[str]:
    """Each fills `width` columns. Blank lines go first if they are too many, then the oldest."""
    if not panel.undrawn:
        return []
    letters = ("✓" * (place in panel.right) + each for place, each in enumerate(ascii_uppercase))
    answers = zip(letters, panel.answers, strict=False)
    parts = [
        _wrapped(panel.question or panel.message, terminal, width),
        [line for letter, text in answers for line in _wrapped(text, terminal, width, letter)],
        _wrapped(panel.explanation, terminal, width),
    ]
    lines = [line for part in parts if part for line in (*part, " " * width)][:-1]
    if len(lines) > height:
        lines = [line for part in parts for line in part]
    return lines[-height:] if panel.explanation else lines[:height]


def _wrapped(text: str, terminal: Terminal, width: int, letter: str = "") -> list[str]:
    """The terminal orders a line that runs from right to left, so it need only be aligned."""
    label = letter and f"{letter}: "
    room = width - len(label)
    ways = (way for way in map(unicodedata.bidirectional, text) if way in ("L", "R", "AL"))
    align = terminal.ljust if label or next(ways, "L") == "L" else terminal.rjust
    lines = terminal.wrap(legible(text), room) if text else []
    return [
        (" " * len(label) if place else label) + align(line, room)
        for place, line in enumerate(lines)
    ]

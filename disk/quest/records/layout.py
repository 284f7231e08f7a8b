"""Spacing text for a screen that cuts it every 40 columns."""

import itertools

from disk.quest.question import COLUMNS
from engine.wording import one_line


def pad(text: str, room: int) -> str:
    """`text` with spaces added so that no word which fits on a line is cut.

    A word that ends in column 40 has its space at the start of the next line. That looks like a
    slip, so the word moves down instead, unless the text would then take more than `room`.
    """
    words = text.split()
    tidy = _fill(words, COLUMNS - 1)
    return tidy if len(tidy) <= room else min(tidy, _fill(words, COLUMNS), key=len)


def unpadded(text: str) -> str:
    """Without spaces that `pad` put there, as in what release 1.0 exported."""
    is_padded = "  " in text and text in (pad(text, 0), pad(text, len(text)))
    return one_line(text) if is_padded else text


def squeeze(text: str, room: int) -> str:
    """For text that has no room to be padded throughout: padded where it saves the most words."""
    words = text.split()
    lines = range(room // COLUMNS - 1)
    choices = (
        each for count in range(len(lines) + 1) for each in itertools.combinations(lines, count)
    )
    fitting = [each for left in choices if len(each := _fill(words, COLUMNS, left)) <= room]
    return min(fitting, key=lambda each: len(cut_words(each)), default=" ".join(words))


def cut_words(text: str) -> list[str]:
    """Each word that the end of a line cuts, with a bar at the cut. A hyphen may end a line."""
    return [
        f"{text[:at].rsplit(' ', 1)[-1]}|{text[at:].split(' ', 1)[0]}"
        for at in range(COLUMNS, len(text), COLUMNS)
        if text[at - 1] not in " -" and text[at] != " "
    ]


def _fill(words: list[str], width: int, unpadded_lines: tuple[int, ...] = ()) -> str:
    text = ""
    for place, word in enumerate(words, 1):
        if text:
            text += " "
        column = len(text) % COLUMNS
        end = COLUMNS if place == len(words) else width
        moves = column and column + len(word) > end and len(word) <= COLUMNS
        if moves and len(text) // COLUMNS not in unpadded_lines:
            text += " " * (COLUMNS - column)
        text += word
    return text

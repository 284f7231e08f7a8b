"""Errors that are the input's fault, and how they are worded."""

import os
import unicodedata

from engine.errors import Error, InputError
from engine.wording import JOINERS, one_line


class NoDisplayError(InputError):
    """No window can be opened. The message is the reason."""


class ScreenError(Error, AssertionError):
    """The screen is not the expected one. The message shows what was there."""

    last_screen: object = None
    """The `Shot` on which a wait gave up."""


REPORTED = (Error, OSError)
"""The errors that deserve a message and not a traceback."""


def describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        where = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        return printable(f"{where}{error.strerror[0].lower()}{error.strerror[1:]}")
    return "\n".join(printable(line) for line in str(error).split("\n"))


def legible(text: str) -> str:
    """As one printable line. Joiners, which some scripts spell with, are its only unseen marks."""
    return "".join(
        char * (char in JOINERS) if unicodedata.category(char) == "Cf" else printable(char)
        for char in one_line(text)
    )


def printable(text: str) -> str:
    """`text` with whatever could steer a terminal spelled out as an escape."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in {"Cc", "Cf", "Cs", "Zl", "Zp"} else char
        for char in text
    )

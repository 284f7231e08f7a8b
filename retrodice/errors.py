"""Errors that are the input's fault, and how they are worded."""

import os
import sys
import unicodedata

# Looked up by name, so that reporting an error imports no package that was not in use.
_PACKAGE_ERRORS = {
    "amiga": "AmigaError",
    "c64": "C64Error",
    "disk": "DiskError",
    "rules": "RulesError",
}


class InputError(Exception):
    """Bad input to a host. The message names the file, the place and the way out."""


class NoDisplayError(InputError):
    """No window can be opened. The message is the reason."""


class ScreenError(AssertionError):
    """The screen is not the expected one. The message shows what was there."""


def input_errors() -> tuple[type[Exception], ...]:
    """Every kind of error that deserves a message and not a traceback."""
    loaded = [getattr(sys.modules.get(name), kind, None) for name, kind in _PACKAGE_ERRORS.items()]
    return (InputError, ScreenError, OSError, *filter(None, loaded))


def describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        where = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        return printable(f"{where}{error.strerror[0].lower()}{error.strerror[1:]}")
    return "\n".join(printable(line) for line in str(error).split("\n"))


def printable(text: str) -> str:
    """`text` with whatever could steer a terminal spelled out as an escape."""
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in {"Cc", "Cf", "Cs", "Zl", "Zp"} else char
        for char in text
    )

"""blessed, imported after the environment that it reads only once."""

import os

# It asks the terminal about itself, and would wait seconds for one that does not answer.
os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.2")

from blessed import Terminal

__all__ = ["Terminal", "open_terminal"]


def open_terminal() -> Terminal:
    """With NO_COLOR set, blessed would give up moving the cursor as well."""
    no_colour = os.environ.pop("NO_COLOR", None)
    try:
        terminal = Terminal()
    finally:
        if no_colour is not None:
            os.environ["NO_COLOR"] = no_colour
    # One byte that is not of the locale's encoding would stop the keyboard for good.
    if decoder := vars(terminal).get("_keyboard_decoder"):
        decoder.errors = "ignore"
    return terminal

"""blessed, imported after the environment that it reads only once."""

import os
import sys

# It asks the terminal about itself, and would wait seconds for one that does not answer.
os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.2")

import blessed

__all__ = ["Terminal", "open_terminal"]


class Terminal(blessed.Terminal):
    if sys.platform == "win32":

        def kbhit(self, timeout: float | None = None) -> bool:
            """blessed counts a lone Shift or a dead key, and then waits for its character."""
            from jinxed.win32 import ConsoleInput

            while super().kbhit(timeout):
                console = ConsoleInput(self._keyboard_fd)
                record = console.peek()
                if not record or record.Event.KeyEvent.uChar != "\0":
                    return True
                console.read()
            return False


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

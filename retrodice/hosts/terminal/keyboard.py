"""What a terminal sends, as presses. It reports no releases, so a key is down for one frame."""

import re
from collections import deque
from typing import TYPE_CHECKING

from engine.input import Key
from engine.keys import KEY_NAMES, us_position

if TYPE_CHECKING:
    from blessed.keyboard import Keystroke

    from retrodice.hosts.terminal.opening import Terminal

REDRAW = "\f"

_NAMED = {
    **{f"KEY_{name.upper()}": name for name in (*KEY_NAMES, "f9", "f10", "f11", "f12")},
    "KEY_ENTER": "return",
    "KEY_KP_ENTER": "return",
    "KEY_PGUP": "pageup",
    "KEY_PGDOWN": "pagedown",
}
_CONTROL_CHARACTERS = {"\x7f": "backspace", "\b": "backspace", "\t": "tab", " ": "space"}
_ESCAPE = "\x1b"
_SEQUENCE_START = "\x1b["
_UNFINISHED_SEQUENCE = re.compile(r"\x1b\[\[?[0-?]*")
_ESCAPE_DELAY = 0.05  # seconds that tell the Escape key from the start of a sequence


class Keyboard:
    def __init__(self, terminal: "Terminal") -> None:
        self._terminal = terminal
        self._typed: deque[str] = deque()
        self._down: Key | None = None

    def listen(self) -> bool:
        """Take in what has been typed. True if that asks for the screen to be redrawn."""
        strokes = []
        while stroke := self._terminal.inkey(timeout=0, esc_delay=_ESCAPE_DELAY):
            strokes.append(self._key(stroke))
        keys = [key for key in strokes if key and key != REDRAW]
        # A held key repeats faster than it is passed on, and must not queue up before a buzzer.
        if not (len(keys) == 1 and list(self._typed)[-2:] == keys * 2):
            self._typed += keys
        return REDRAW in strokes

    def next_change(self) -> Key | None:
        """This frame's press or release."""
        if self._down:
            release, self._down = self._down._replace(down=False), None
            return release
        if self._typed:
            key = self._typed.popleft()
            self._down = Key(key, us_position(key), down=True)
        return self._down

    def _key(self, stroke: "Keystroke") -> str | None:
        text = str(stroke)
        if text == _SEQUENCE_START:  # of a key that blessed does not know: no letter of it is typed
            while _UNFINISHED_SEQUENCE.fullmatch(text) and (
                more := self._terminal.inkey(timeout=0)
            ):
                text += more
            return None
        if len(text) == 2 and text[0] == _ESCAPE:  # Escape and another key, hard on its heels
            self._terminal.ungetch(text[1] + self._terminal.flushinp())
            return "escape"
        if key := _CONTROL_CHARACTERS.get(text) or _NAMED.get(stroke.name or ""):
            return key
        return text if text == REDRAW or (len(text) == 1 and text.isprintable()) else None

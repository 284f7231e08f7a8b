"""The terminal as `LivePlay` sees it."""

import contextlib
import itertools
import os
import signal
import sys
import textwrap
from collections import deque
from collections.abc import Iterator, Sequence

from blessed import Terminal
from blessed.keyboard import Keystroke

from retrodice.actions import Input, Key
from retrodice.errors import InputError
from retrodice.hosts.live import Notice
from retrodice.hosts.speaker import Speaker
from retrodice.hosts.terminal import cells, colours, glyphs
from retrodice.hosts.terminal.cells import COLUMNS, FEWEST_ROWS, Cell, Colour, Row
from retrodice.keys import KEY_NAMES, us_position
from retrodice.machine import Machine, View
from retrodice.settings import Settings

_KEYS = {
    **{f"KEY_{name.upper()}": name for name in (*KEY_NAMES, "f9", "f12")},
    "KEY_ENTER": "return",
    "KEY_KP_ENTER": "return",
    "KEY_PGUP": "pageup",
    "KEY_PGDOWN": "pagedown",
}
_CONTROL_CHARACTERS = {"\x7f": "backspace", "\b": "backspace", "\t": "tab", " ": "space"}
_ESCAPE_DELAY = 0.05  # seconds that tell the Escape key from the start of a sequence
_REDRAW = "\f"


class TerminalConsole:
    own_keys = (("Ctrl-L", "Redraw"), ("Ctrl-C", "Leave; the game is kept"))

    def __init__(self, settings: Settings) -> None:
        if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
            raise InputError(
                "--terminal needs a terminal that can move its cursor, for both input and "
                "output. Over SSH use `ssh -t`; with no terminal use --headless."
            )
        self._colourless = bool(os.environ.get("NO_COLOR"))
        self._terminal = _open_terminal()
        self._colourless |= not self._terminal.number_of_colors
        self._repertoire = glyphs.repertoire(
            settings.terminal_glyphs, sys.stdout.encoding or "ascii", os.environ
        )
        # Over SSH the sound would come out of the other computer.
        self._speaker = Speaker(0 if "SSH_CONNECTION" in os.environ else settings.volume)
        self._modes = contextlib.ExitStack()
        self._styles: dict[tuple[Colour, Colour], str] = {}
        self._drawn: list[Row] = []
        self._content: object = None
        self._size = (0, 0)
        self._typed: deque[str] = deque()
        self._down: Key | None = None
        self._suspend_wanted = False
        self._take_over()

    def _take_over(self) -> None:
        terminal = self._terminal
        for mode in (terminal.cbreak(), terminal.fullscreen(), terminal.hidden_cursor()):
            self._modes.enter_context(mode)
        self._modes.callback(self._write, terminal.normal)
        if hasattr(signal, "SIGTSTP"):
            before = signal.signal(signal.SIGTSTP, self._ask_to_suspend)
            self._modes.callback(signal.signal, signal.SIGTSTP, before)
        self._size = (0, 0)

    def close(self) -> None:
        self._speaker.close()
        with contextlib.suppress(Exception):  # after a hang-up there is no terminal to restore
            self._modes.close()

    def _ask_to_suspend(self, *_: object) -> None:
        self._suspend_wanted = True

    @property
    def usable(self) -> bool:
        return self._size[0] >= COLUMNS and self._size[1] >= FEWEST_ROWS

    def poll(self) -> Iterator[Input | Notice]:
        """A terminal reports no releases, so each key is down for one frame."""
        if self._suspend_wanted:
            self._suspend_wanted = False
            self._modes.close()
            signal.raise_signal(signal.SIGTSTP)
            self._take_over()
        try:
            while stroke := self._terminal.inkey(timeout=0, esc_delay=_ESCAPE_DELAY):
                self._note(stroke)
        except (OSError, EOFError):
            yield Notice.CLOSE
        if self._down:
            yield self._down._replace(down=False)
            self._down = None
        elif self._typed:
            key = self._typed.popleft()
            self._down = Key(key, us_position(key), down=True)
            yield self._down

    def _note(self, stroke: Keystroke) -> None:
        text = str(stroke)
        if text == _REDRAW:
            self._size = (0, 0)
        elif key := _CONTROL_CHARACTERS.get(text) or _KEYS.get(stroke.name or ""):
            self._typed.append(key)
        elif len(text) == 1 and text.isprintable():
            self._typed.append(text)
        elif len(text) == 2 and text[0] == "\x1b":  # Escape and another key, hard on its heels
            self._typed.append("escape")
            self._terminal.ungetch(text[1])

    def show(self, view: View, card: Sequence[str], banner: Sequence[str]) -> None:
        terminal = self._terminal
        width, height = size = terminal.width, terminal.height
        if size != self._size:
            self._size, self._drawn = size, []
            self._write(terminal.normal + terminal.clear)
            if not self.usable:
                advice = f"Paused: enlarge the terminal to {COLUMNS}x25. It is {width}x{height}."
                self._write("\r\n".join(textwrap.wrap(advice, max(width - 1, 1))[:height]))
        text, (inks, papers) = view.text(), view.text_colours()
        content = (text, inks.tobytes(), papers.tobytes(), card, banner)
        if not self.usable or (self._drawn and content == self._content):
            return
        self._content = content
        rows = cells.fitted(cells.cells_of(text, inks, papers), height)
        rows = cells.overlaid(rows, card, banner)
        rows = cells.colourless(rows) if self._colourless else rows
        left, top = (width - COLUMNS) // 2, (height - len(rows)) // 2
        self._write(
            "".join(
                terminal.move_xy(left, top + index) + self._styled(row)
                for index, (row, before) in enumerate(itertools.zip_longest(rows, self._drawn))
                if row != before
            )
        )
        self._drawn = rows

    def _styled(self, row: Row) -> str:
        return "".join(
            self._style(*pair) + "".join(map(self._glyph, run))
            for pair, run in itertools.groupby(row, key=lambda cell: (cell.ink, cell.paper))
        )

    def _glyph(self, cell: Cell) -> str:
        return glyphs.glyph(cell.character, self._repertoire)

    def _style(self, ink: Colour, paper: Colour) -> str:
        if (ink, paper) not in self._styles:
            terminal = self._terminal
            if self._colourless:
                style = terminal.normal + (terminal.reverse if paper else "")
            else:
                style = colours.style(terminal, ink, paper)
            self._styles[ink, paper] = style
        return self._styles[ink, paper]

    def _write(self, text: str) -> None:
        if text:
            self._terminal.stream.write(text)
            self._terminal.stream.flush()

    def play_sound(self, machine: Machine) -> None:
        self._speaker.play(machine)

    def take_key(self, key: str) -> None:
        """The window's own keys mean nothing here."""


def _open_terminal() -> Terminal:
    """With NO_COLOR set, blessed would give up moving the cursor as well."""
    no_colour = os.environ.pop("NO_COLOR", None)
    try:
        return Terminal()
    finally:
        if no_colour is not None:
            os.environ["NO_COLOR"] = no_colour

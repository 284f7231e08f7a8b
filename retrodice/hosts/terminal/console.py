"""The terminal as `LivePlay` sees it."""

import contextlib
import itertools
import os
import signal
import sys
import textwrap
from collections.abc import Iterator, Sequence

from engine.input import Input
from engine.machine import COLUMNS, Machine
from engine.prompts import Panel
from retrodice.export.look import Look
from retrodice.hosts.console import Signal, View
from retrodice.hosts.terminal import cells, colours, glyphs, words
from retrodice.hosts.terminal.cells import FEWEST_ROWS, Cell, Colour, Row
from retrodice.hosts.terminal.keyboard import Keyboard
from retrodice.hosts.terminal.opening import open_terminal
from retrodice.storage.settings import Settings

_GAP = 2


class TerminalConsole:
    own_keys = (("Ctrl-L", "Redraw"), ("Ctrl-C", "Leave; the game is kept"))

    def __init__(self, settings: Settings) -> None:
        self._colourless = bool(os.environ.get("NO_COLOR"))
        self._terminal = open_terminal()
        self._colourless |= not self._terminal.number_of_colors
        self._repertoire = glyphs.repertoire(
            settings.terminal_glyphs, sys.stdout.encoding or "ascii", os.environ
        )
        self.audible = "SSH_CONNECTION" not in os.environ
        self._modes = contextlib.ExitStack()
        self._styles: dict[tuple[Colour, Colour], str] = {}
        self._drawn: list[Row] = []
        self._content: object = None
        self._words: list[str] = []
        self._makes_room = False
        """Once words have stood beside the picture it keeps to the left, and does not jump."""
        self._size = (0, 0)
        self._keyboard = Keyboard(self._terminal)
        self._hung_up = False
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
        with contextlib.suppress(Exception):  # after a hang-up there is no terminal to restore
            self._modes.close()

    def _ask_to_suspend(self, *_: object) -> None:
        self._suspend_wanted = True

    @property
    def usable(self) -> bool:
        return self._size[0] >= COLUMNS and self._size[1] >= FEWEST_ROWS

    def poll(self) -> Iterator[Input | Signal]:
        if self._suspend_wanted:
            self._suspend_wanted = False
            self._modes.close()
            signal.raise_signal(signal.SIGTSTP)
            self._take_over()
        try:
            if self._keyboard.listen():
                self._size = (0, 0)
        except (OSError, EOFError):
            self._hung_up = True
        if self._hung_up:
            yield Signal.CLOSE
        elif change := self._keyboard.next_change():
            yield change

    def show(self, view: View, card: Sequence[str], banner: Sequence[str]) -> None:
        terminal = self._terminal
        width, height = size = terminal.width, terminal.height
        beside = width - COLUMNS - _GAP - 1
        is_wide = beside >= words.NARROWEST
        panel = view.panel() if isinstance(view, Machine) else Panel()
        # In a narrow terminal the words lie over the picture, and leave its caption and keys.
        room = (min(beside, COLUMNS), height) if is_wide else (COLUMNS, FEWEST_ROWS - 2)
        lines = words.lines_of(panel, terminal, *room)
        if size != self._size or lines != self._words:
            self._size, self._drawn, self._words = size, [], lines
            self._makes_room |= bool(lines)
            self._write(terminal.normal + terminal.clear)
            if not self.usable:
                advice = f"Paused: enlarge the terminal to {COLUMNS}x25. It is {width}x{height}."
                self._write("\r\n".join(textwrap.wrap(advice, max(width - 1, 1))[:height]))
        frame = view.frame()
        text, (inks, papers) = frame.text(), frame.text_colours()
        content = (text, inks.tobytes(), papers.tobytes(), card, banner)
        if not self.usable or (self._drawn and content == self._content):
            return
        self._content = content
        rows = cells.fitted(cells.cells_of(text, inks, papers), height)
        rows = cells.overlaid(rows, card, banner)
        rows = cells.colourless(rows) if self._colourless else rows
        shift = COLUMNS + _GAP if is_wide else 0
        left = (width - (shift + room[0] if self._makes_room else COLUMNS)) // 2
        top = (height - len(rows)) // 2
        self._write(
            "".join(
                terminal.move_xy(left, top + index) + self._styled(row)
                for index, (row, before) in enumerate(itertools.zip_longest(rows, self._drawn))
                if row != before
            )
        )
        if is_wide:
            self._write_words(left + shift, (height - len(lines)) // 2)
        elif not card:
            self._write_words(left, top)
        self._drawn = rows

    def _write_words(self, left: int, top: int) -> None:
        terminal, encoding = self._terminal, sys.stdout.encoding or "ascii"
        placed = (terminal.move_xy(left, y) + line for y, line in enumerate(self._words, top))
        if text := "".join(placed):
            self._write(terminal.normal + text.encode(encoding, "replace").decode(encoding))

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
        if not text:
            return
        try:
            self._terminal.stream.write(text)
            self._terminal.stream.flush()
        except OSError:
            self._hung_up = True

    def want_text(self, wanted: bool, chords: bool = False) -> None:
        """A terminal sends nothing but text."""

    def copy(self, text: str) -> bool:
        return False

    def as_shown(self, look: Look) -> Look:
        return look

    def take_key(self, key: str) -> None:
        """The window's own keys mean nothing here."""

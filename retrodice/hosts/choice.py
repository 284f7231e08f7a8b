"""Opening a window, or the terminal where there is no display."""

import contextlib
import os
import sys
from collections.abc import Iterator

from engine.errors import InputError
from retrodice.errors import NoDisplayError
from retrodice.export.look import Look
from retrodice.hosts.console import Console, View
from retrodice.hosts.messages import Messages
from retrodice.storage.settings import Settings


def needs_terminal() -> bool:
    """Whether play must fall back on the terminal. With neither, says what else there is."""
    try:
        _connect()
    except NoDisplayError as reason:
        if _has_terminal():
            return True
        raise InputError(
            f"There is no display to open a window on ({reason}). Set DISPLAY, or give a game "
            "--terminal to play in a terminal, --plain for lines of text or --headless to run "
            "with no screen."
        ) from None
    return False


def has_display() -> bool:
    try:
        _connect()
    except NoDisplayError:
        return False
    return True


def is_dumb_terminal() -> bool:
    return os.environ.get("TERM") == "dumb"


def _has_terminal() -> bool:
    streams = (sys.stdin, sys.stdout)  # None if closed
    return all(each and each.isatty() for each in streams) and not is_dumb_terminal()


def _connect() -> None:
    named = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")))
    if not named and sys.platform not in ("win32", "darwin"):
        raise NoDisplayError("DISPLAY is not set")
    if not named and "SSH_CONNECTION" in os.environ:
        raise NoDisplayError("this is an SSH session")
    from retrodice.hosts.window.display import connect

    connect()


@contextlib.contextmanager
def open_console(
    terminal: bool, title: str, view: View, settings: Settings, look: Look, messages: Messages
) -> Iterator[Console]:
    if terminal:
        if not _has_terminal():
            raise InputError(
                "--terminal needs a terminal that can move its cursor, for both input and "
                "output. Over SSH use `ssh -t`; with no terminal use --headless."
            )
        from retrodice.hosts.terminal.console import TerminalConsole

        with messages.held(), contextlib.closing(TerminalConsole(settings)) as console:
            yield console
    else:
        from retrodice.hosts.window.console import WindowConsole

        with contextlib.closing(WindowConsole(title, view, settings, look)) as window:
            yield window

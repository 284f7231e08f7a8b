"""Lines for the person at the host: on standard error, and over the picture where there is one."""

import contextlib
import time
from collections.abc import Iterator

from retrodice.console import warn

_READING_SPEED = 20  # characters a second


class Messages:
    def __init__(self) -> None:
        self._held: list[str] | None = None
        self._banner = ""
        self._shown_at: float | None = None

    def tell(self, message: str) -> None:
        lines = message.split("\n")
        self.show(lines[0])
        for line in lines:
            if self._held is None:
                warn(line)
            else:
                self._held.append(line)

    def show(self, line: str) -> None:
        """Put `line` over the picture only."""
        self._banner, self._shown_at = line, None

    def banner(self) -> str:
        """The latest line, until there has been time to read it."""
        now = time.monotonic()
        self._shown_at = self._shown_at or now
        if now - self._shown_at > 1.5 + len(self._banner) / _READING_SPEED:
            self._banner = ""
        return self._banner

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        """Keep lines off standard error while a game has the terminal."""
        held: list[str] = []
        self._held = held
        try:
            yield
        finally:
            self._held = None
            with contextlib.suppress(OSError):  # the terminal may have hung up
                for line in held:
                    warn(line)

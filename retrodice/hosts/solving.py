"""Fetching a solver's table on a thread, while the machine is paused and the host stays alive."""

import threading
import time
from queue import SimpleQueue
from typing import Any

from numpy.typing import NDArray

_Outcome = SimpleQueue[NDArray[Any] | Exception]
_GRACE = 0.2  # seconds before a bar is worth showing


class BackgroundTables:
    def __init__(self) -> None:
        self._job: _Outcome | None = None
        self._started = 0.0
        self._done = 0.0

    def fetch(self, name: str) -> NDArray[Any] | None:
        """A runner's `fetch_table`. The first call starts the work."""
        if self._job is None:
            self._job, self._started, self._done = SimpleQueue(), time.monotonic(), 0.0
            # A daemon, so that closing the window does not wait for the build.
            threading.Thread(target=self._load, args=(name, self._job), daemon=True).start()
        if self._job.empty():
            return None
        outcome, self._job = self._job.get(), None
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def progress_card(self) -> list[str]:
        if self._job is None or time.monotonic() - self._started < _GRACE:
            return []
        filled = round(self._done * 24)
        bar = "█" * filled + "·" * (24 - filled)
        return ["Working out perfect play", "", f"{bar} {self._done:4.0%}"]

    def _load(self, name: str, job: _Outcome) -> None:
        try:
            from retrodice.storage.tables import load_table  # the solvers are slow to import

            job.put(load_table(name, self._report))
        except Exception as error:
            job.put(error)

    def _report(self, done: float) -> None:
        self._done = done

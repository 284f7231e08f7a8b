"""Fetching a solver's table on a thread, while the machine is paused and the host stays alive."""

import threading
import time
from concurrent.futures import Future
from typing import Any

from numpy.typing import NDArray

_GRACE = 0.2  # seconds before a bar is worth showing


class BackgroundTables:
    def __init__(self) -> None:
        self._job: Future[NDArray[Any]] | None = None
        self._started = 0.0
        self._done = 0.0

    def fetch(self, name: str) -> NDArray[Any] | None:
        """A runner's `fetch_table`. The first call starts the work."""
        if self._job is None:
            self._job, self._started, self._done = Future(), time.monotonic(), 0.0
            # A daemon, so that closing the window does not wait for the build.
            threading.Thread(target=self._load, args=(name, self._job), daemon=True).start()
        if not self._job.done():
            return None
        job, self._job = self._job, None
        return job.result()

    def progress_card(self) -> list[str]:
        if self._job is None or time.monotonic() - self._started < _GRACE:
            return []
        filled = round(self._done * 24)
        bar = "█" * filled + "·" * (24 - filled)
        return ["Working out perfect play", "", f"{bar} {self._done:4.0%}"]

    def _load(self, name: str, job: Future[NDArray[Any]]) -> None:
        try:
            from retrodice.storage.tables import load_table  # the solvers are slow to import

            job.set_result(load_table(name, self._report))
        except Exception as error:
            job.set_exception(error)

    def _report(self, done: float) -> None:
        self._done = done

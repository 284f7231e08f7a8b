"""Fetching a solver's table on a thread, while the machine is paused and the host stays alive."""

import threading
import time
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from retrodice.machine import Machine

if TYPE_CHECKING:
    from concurrent.futures import Future

_GRACE = 0.2  # seconds before a bar is worth showing


class Solver:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._job: Future[NDArray[Any]] | None = None
        self._started = 0.0
        self._done = 0.0

    def ready(self) -> bool:
        """Whether the machine has the tables that its next tick needs. Starts on any it lacks."""
        while name := self._machine.wanted_table:
            if self._job is None:
                from concurrent.futures import Future

                self._job, self._started, self._done = Future(), time.monotonic(), 0.0
                # A daemon, so that closing the window does not wait for the build.
                threading.Thread(target=self._load, args=(name, self._job), daemon=True).start()
            if not self._job.done():
                return False
            self._machine.supply_table(name, self._job.result())
            self._job = None
        return True

    def progress_card(self) -> list[str]:
        if self._job is None or time.monotonic() - self._started < _GRACE:
            return []
        filled = round(self._done * 24)
        bar = "█" * filled + "·" * (24 - filled)
        return ["Working out perfect play", "", f"{bar} {self._done:4.0%}"]

    def _load(self, name: str, job: "Future[NDArray[Any]]") -> None:
        try:
            from retrodice.storage.tables import load_table

            job.set_result(load_table(name, self._report))
        except Exception as error:
            job.set_exception(error)

    def _report(self, done: float) -> None:
        self._done = done

"""Keeping a machine to real time without spinning."""

import contextlib
import gc
import time
from collections.abc import Iterator

_MOST_BEHIND = 0.25  # seconds; past this the lost time is given up, not rushed through
_MOST_SKIPPED = 3
_YOUNG_OBJECTS = 2000  # few enough to collect within a frame


@contextlib.contextmanager
def short_collections() -> Iterator[None]:
    """Keep what is loaded out of garbage collections, each of which would drop two frames."""
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)
    try:
        yield
    finally:
        gc.unfreeze()


class Pacer:
    def __init__(self, frame_rate: float) -> None:
        self._period = 1 / frame_rate
        self._due = time.perf_counter()
        self._skipped = 0

    def should_draw(self) -> bool:
        """False while a slow computer is better off skipping a picture."""
        late = time.perf_counter() > self._due + 2 * self._period
        self._skipped = self._skipped + 1 if late and self._skipped < _MOST_SKIPPED else 0
        return self._skipped == 0

    def wait(self) -> None:
        if early := self.next_wait():
            time.sleep(early)

    def next_wait(self) -> float:
        """Seconds until the next frame is due."""
        self._due += self._period
        early = self._due - time.perf_counter()
        if early < -_MOST_BEHIND:
            self._due = time.perf_counter()
        return max(early, 0)

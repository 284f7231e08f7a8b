"""A party's recordings. Saving one replays its game, so it is done on a thread."""

import time
from concurrent.futures import ThreadPoolExecutor
from math import inf
from pathlib import Path

from engine.events import Tell
from retrodice.errors import REPORTED, describe
from retrodice.files import claim_unused
from retrodice.runtime.runner import Runner
from retrodice.runtime.scripts.recorder import Recorder

_REST = 20
"""After a save in mid-game, the next waits for this many times as long as it took."""


class Recordings:
    def __init__(self, path: Path | None, replace: bool, tell: Tell) -> None:
        self._path, self._replace, self._tell = path, replace, tell
        self._recorder: Recorder | None = None
        self._saver = ThreadPoolExecutor(1)
        self._rests_until = 0.0

    def begin(self, runner: Runner, is_first: bool) -> None:
        if path := self._path:
            try:
                # The first game's name stays its own, though its save may be under way.
                if not is_first and (path := claim_unused(path)) == self._path:
                    path = claim_unused(path)
                self._recorder = runner.recorder = Recorder(path, runner.recipe, self._replace)
            except REPORTED as error:
                self._tell(f"This game is not being recorded: {describe(error)}")

    def save_so_far(self) -> None:
        if self._recorder and time.monotonic() > self._rests_until:
            self._rests_until = inf
            self._saver.submit(self._save, self._recorder.so_far())

    def end(self) -> None:
        if self._recorder:
            self._saver.submit(self._save, self._recorder)
        self._recorder = None

    def close(self) -> None:
        self._saver.shutdown()

    def _save(self, recorder: Recorder) -> None:
        started = time.monotonic()
        try:
            recorder.save()
        except REPORTED as error:
            self._tell(describe(error))
        self._rests_until = started + (time.monotonic() - started) * _REST

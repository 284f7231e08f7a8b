"""The `screens` fixture."""

import hashlib
from pathlib import Path
from typing import Any

import pytest

from retrodice.api import Game, launch
from retrodice.errors import REPORTED, describe
from retrodice.files import advising
from retrodice.runtime.comparison import Shot, differences, picture_problem
from retrodice.testing.naming import stem_for_name, stem_for_test
from retrodice.testing.report import entry


class Screens:
    """Expected screens lie in a folder beside the test file, and named after it."""

    def __init__(self, folder: Path, test: str, accepting: bool) -> None:
        self._folder = folder
        self._test = test
        self._accepting = accepting
        self._unnamed = 0
        self._seen: list[list[str]] = []
        self._accepted: list[str] = []
        self._failures: list[dict[str, Any]] = []

    launch = staticmethod(launch)

    def check(self, game: Game, name: str | None = None) -> None:
        """Fail unless `game` shows the screen stored as `name`, by default the test's name."""
        __tracebackhide__ = True
        if not isinstance(game, Game):
            raise TypeError('Give the game first, as in screens.check(game, "menu").')
        path = self._folder / f"{self._stem(name)}.txt"
        actual = Shot.of(game.machine.frame())
        self._seen.append([str(path), hashlib.sha256(actual.dump.encode()).hexdigest()])
        expected, found = _compare(path, actual)
        if not found:
            return
        if self._accepting:
            try:
                with advising("Move it away, or give the screen another name."):
                    actual.write(path)
            except REPORTED as error:
                raise pytest.fail.Exception(describe(error), pytrace=False) from None
            self._accepted.append(str(path))
            return
        self._failures.append(entry(path.stem, found, expected, actual))
        advice = "If the screen is right as it is now, run pytest with --accept-screens."
        lines = [f"Screen {path.stem!r} does not match {path}", *found, advice]
        pytest.fail("\n".join(lines), pytrace=False)

    def _stem(self, name: str | None) -> str:
        if name is not None:
            return stem_for_name(str(name))
        self._unnamed += 1
        return stem_for_test(self._test, self._unnamed)

    def outcome(self) -> dict[str, Any]:
        """`seen` has the path of each check, with a hash of the screen that it met."""
        return {"seen": self._seen, "accepted": self._accepted, "failures": self._failures}


def _compare(path: Path, actual: Shot) -> tuple[Shot | None, list[str]]:
    if not path.exists():
        return None, ["It has no expected screen."]
    try:
        expected = Shot.read(path)
        return expected, differences(expected, actual) or picture_problem(expected, actual)
    except REPORTED as error:
        return None, [describe(error)]

"""The `screens` fixture."""

import re
from pathlib import Path
from typing import Any

import pytest

from retrodice.errors import describe, input_errors
from retrodice.game import Game, launch
from retrodice.testing.comparison import Shot, differences
from retrodice.testing.report import entry


class Screens:
    """Expected screens lie in a folder beside the test file, and named after it."""

    def __init__(self, folder: Path, test: str, accepting: bool) -> None:
        self._folder = folder
        self._test = test
        self._accepting = accepting
        self._unnamed = 0
        self._used: list[str] = []
        self._accepted: list[str] = []
        self._failures: list[dict[str, Any]] = []

    launch = staticmethod(launch)

    def check(self, game: Game, name: str | None = None) -> None:
        """Fail unless `game` shows the screen stored as `name`, by default the test's name."""
        __tracebackhide__ = True
        path = self._folder / f"{self._file_stem(name)}.txt"
        actual = Shot.of(game)
        self._used.append(str(path))
        expected = None
        try:
            expected = Shot.read(path) if path.exists() else None
            found = differences(expected, actual) if expected else ["It has no expected screen."]
        except input_errors() as error:
            found = [describe(error)]
        if not found:
            return
        if self._accepting:
            actual.write(path)
            self._accepted.append(str(path))
            return
        self._failures.append(entry(path.stem, found, expected, actual))
        advice = "If the screen is right as it is now, run pytest with --accept-screens."
        lines = [f"Screen {path.stem!r} does not match {path}", *found, advice]
        pytest.fail("\n".join(lines), pytrace=False)

    def _file_stem(self, name: str | None) -> str:
        if name is None:
            self._unnamed += 1
            name = self._test + (f"-{self._unnamed}" if self._unnamed > 1 else "")
        return re.sub(r"[^\w.-]+", "-", name).strip("-.") or "screen"

    def outcome(self) -> dict[str, Any]:
        return {
            "folder": str(self._folder),
            "used": self._used,
            "accepted": self._accepted,
            "failures": self._failures,
        }

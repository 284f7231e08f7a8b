"""The `screens` fixture."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pytest

from retrodice import api
from retrodice.errors import REPORTED, describe
from retrodice.files import advising
from retrodice.runtime.comparison import Comparison, against_stored, no_picture
from retrodice.runtime.ignoring import Ignore, Ignored, parts_of
from retrodice.runtime.shot import Shot
from retrodice.testing.naming import stem_for_name, stem_for_test
from retrodice.testing.report import entry


class Screens:
    """Expected screens lie in a folder beside the test file, and named after it.

    `accepting` is True for every screen, or else has the names of some.
    """

    def __init__(self, folder: Path, test: str, accepting: bool | Sequence[str]) -> None:
        self._folder = folder
        self._test = test
        self._accepting = accepting
        self._unnamed = 0
        self._seen: list[tuple[str, str | None]] = []
        self._accepted: list[str] = []
        self._failures: list[dict[str, Any]] = []
        self._untold: list[str] = []

    def launch(self, game: str, **options: Any) -> api.Game:
        """As `retrodice.launch`. A script's `expect FILE` is then a check like any other."""
        started = api.launch(game, **options)
        started.expect = self.check_file
        return started

    def check(
        self, game: api.Game, name: str | None = None, ignore: Ignore = (), text_only: bool = False
    ) -> None:
        """Fail at the test's end unless `game` shows the screen stored as `name`.

        `name` is the test's by default. `ignore` lists regular expressions, and regions of cells
        as (row, column, width, height).
        """
        __tracebackhide__ = True
        if not isinstance(game, api.Game):
            raise TypeError('Give the game first, as in screens.check(game, "menu").')
        path = self._folder / f"{self._stem(name)}.txt"
        self.check_file(path, Shot.of(game.machine.frame()), parts_of(ignore), text_only)

    def check_file(
        self, path: Path, actual: Shot, ignore: Sequence[Ignored], text_only: bool
    ) -> None:
        expected, found = _compare(path, actual, ignore, text_only)
        if expected and not found.lines:
            self._seen.append((str(path), _identity(expected)))
            return
        accepts = self._accepting is True or path.stem in (self._accepting or ())
        may_vary = (ignore or text_only) and not accepts
        self._seen.append((str(path), None if may_vary else _identity(actual)))
        if accepts:
            self._accept(path, actual)
        else:
            self._failures.append(entry(path.stem, found, actual))
            advice = "If the screen is right as it is now, run pytest with --accept-screens."
            heading = f"Screen {path.stem!r} does not match {path}"
            self._untold.append("\n".join([heading, *found.lines, advice]))

    def take_failures(self) -> str:
        """The messages of the checks that have failed since this was last asked."""
        untold, self._untold = self._untold, []
        return "\n\n".join(untold)

    def fail_if_any_did(self) -> None:
        if message := self.take_failures():
            raise pytest.fail.Exception(message, pytrace=False) from None

    def outcome(self) -> dict[str, Any]:
        """`seen` has the path of each check, with a hash of the screen that it wants there."""
        return {"seen": self._seen, "accepted": self._accepted, "failures": self._failures}

    def _accept(self, path: Path, actual: Shot) -> None:
        try:
            with advising("Move it away, or give the screen another name."):
                actual.write(path)
        except REPORTED as error:
            self._untold.append(describe(error))
        else:
            self._accepted.append(str(path))

    def _stem(self, name: str | None) -> str:
        if name is not None:
            return stem_for_name(str(name))
        self._unnamed += 1
        return stem_for_test(self._test, self._unnamed)


def _identity(shot: Shot) -> str:
    return hashlib.sha256("\n".join(shot.lines).encode()).hexdigest()


def _compare(
    path: Path, actual: Shot, ignore: Sequence[Ignored], text_only: bool
) -> tuple[Shot | None, Comparison]:
    if not path.exists():
        return None, Comparison(["It has no expected screen."])
    try:
        expected = Shot.read(path, actual.chargen)
        found = against_stored(expected, actual, ignore, text_only)
    except REPORTED as error:
        return None, Comparison([describe(error)])
    # People judge an Amiga screen by its PNG, so that must be true too.
    if not (found.lines or text_only) and expected.lacks_its_picture:
        found.lines.append(f"The dump matches, but {no_picture(expected)}")
    return expected, found

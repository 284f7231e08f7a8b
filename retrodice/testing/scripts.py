"""A `.script` file as a pytest test."""

import warnings
from collections.abc import Iterator

import pytest

from engine.errors import InputError
from retrodice.errors import REPORTED, ScreenError, describe
from retrodice.export.look import Look
from retrodice.games import Recipe
from retrodice.runtime import waiting
from retrodice.runtime.runner import Runner
from retrodice.runtime.scripts.playback import Playback
from retrodice.runtime.scripts.reader import read_script
from retrodice.runtime.scripts.used_files import as_scripted, check_recorded_files
from retrodice.testing.items import screens_for


class ScriptFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield ScriptTest.from_parent(self, name=self.path.stem)


class ScriptTest(pytest.Item):
    def runtest(self) -> None:
        script = read_script(self.path)
        if script.game is None:
            raise InputError(
                f"{self.path}: names no game. Begin it with a line such as `game run`."
            )
        recipe = as_scripted(Recipe.of(script.game), script, seed=None)
        check_recorded_files(recipe, script, warnings.warn)
        runner = Runner(recipe, warnings.warn)
        playback = Playback(script, runner, Look(), expect=screens_for(self).check_file)
        runner.perform(playback.steps())
        if runner.has_debug_cart:
            failure = "The program wrote nothing to $D7FF"
            runner.perform(
                waiting.until(
                    runner.machine, lambda: runner.exit_code is not None, failure, playback.patience
                )
            )
        if status := runner.exit_code:
            raise ScreenError(f"{self.path}: the program ended with status {status}.")

    def repr_failure(self, excinfo, style=None):  # type: ignore[no-untyped-def]
        if isinstance(error := excinfo.value, REPORTED):
            return "\n\n".join([describe(error), *getattr(error, "__notes__", ())])
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[str, int, str]:
        return str(self.path), 0, self.path.name

"""Turning real play into a script that replays to the same last frame."""

import json
import os
from pathlib import Path

from engine.keys import us_position
from retrodice.files import write_file
from retrodice.games.options import RECORDED
from retrodice.games.recipe import Recipe
from retrodice.runtime.gestures import Button, Input, Insert, Key, Move
from retrodice.runtime.scripts.steps import MOUSE, VERSION, quoted
from retrodice.runtime.scripts.used_files import files_of, used_file


class Recorder:
    def __init__(self, path: Path, recipe: Recipe) -> None:
        self._path = path
        self._recipe = recipe
        self._files = files_of(recipe)
        self._steps: list[str] = []
        self._frames = 0

    def frame(self) -> None:
        self._frames += 1

    def note(self, action: Input) -> None:
        self._catch_up()
        match action:
            case Key(key, position, down):
                place = "" if position == us_position(key) else f" at {position}"
                self._steps.append(f"{'down' if down else 'up'} {key}{place}")
            case Move(x, y):
                self._steps.append(f"move {x} {y}")
            case Button(down):
                self._steps.append(f"{'down' if down else 'up'} {MOUSE}")
            case Insert(path):
                self._files.append(used_file("inserted", path))
                self._steps.append(f"insert {self._spelled(path)}")

    def save(self) -> None:
        self._catch_up()
        write_file(self._path, "\n".join([*self._header(), "", *self._steps, ""]))

    def _catch_up(self) -> None:
        if self._frames:
            self._steps.append(f"wait {self._frames}")
            self._frames = 0

    def _header(self) -> list[str]:
        recipe, plain = self._recipe, Recipe(self._recipe.game)
        lines = [f"retrodice script {VERSION}", f"game {recipe.game}", f"seed {recipe.seed}"]
        for role, digest, path in self._files:
            name = path.name if role == "built-in" else self._spelled(path)
            lines.append(f"file {role} {digest} {name}")
        for name in RECORDED:
            value = getattr(recipe, name)
            if value and value != getattr(plain, name):
                lines.append(f"option {name} {json.dumps(value)}")
        return lines

    def _spelled(self, path: Path) -> str:
        """From the script's folder where possible, so that the two can move together."""
        try:
            path = Path(os.path.relpath(path.resolve(), self._path.resolve().parent))
        except ValueError:
            path = path.resolve()  # another drive, on Windows
        return quoted(path.as_posix())

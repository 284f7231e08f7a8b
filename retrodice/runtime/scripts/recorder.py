"""Turning real play into a script that replays to the same last frame."""

import json
import os
from pathlib import Path

from engine.input import Act, Begin, Button, Input, Insert, Key, Move, Seating, Unplugged
from engine.keys import us_position
from retrodice.files import RECORDING, write_output
from retrodice.games import Recipe
from retrodice.runtime.scripts.steps import BUILT_IN, INSERTED, MOUSE, VERSION, quoted
from retrodice.runtime.scripts.used_files import files_of, used_file


def _as_json(value: object) -> str:
    return json.dumps(value).replace("#", "\\u0023")  # which would start a comment


class Recorder:
    def __init__(self, path: Path, recipe: Recipe, replace: bool = False) -> None:
        self._replace = replace
        self._path = path
        self._recipe = recipe
        self._files = files_of(recipe)
        self._steps: list[str] = []
        self._frames = 0

    def frame(self) -> None:
        self._frames += 1

    def note(self, given: Input) -> None:
        self._catch_up()
        match given:
            case Key(key, _, down):
                place = "" if given.place == us_position(key) else f" at {given.place}"
                self._steps.append(f"{'down' if down else 'up'} {key}{place}")
            case Move(x, y):
                self._steps.append(f"move {x} {y}")
            case Button(down):
                self._steps.append(f"{'down' if down else 'up'} {MOUSE}")
            case Insert(path):
                self._files.append(used_file(INSERTED, path))
                self._steps.append(f"insert {self._spelled(path)}")
            case Act(seat, (name, value), device):
                whose = "-" if seat is None else seat
                self._steps.append(f"act {device} {whose} {name} {_as_json(value)}")
            case Seating(guests):
                self._steps.append(f"seating {_as_json([each._asdict() for each in guests])}")
            case Unplugged(pad):
                self._steps.append(f"unplug {pad}")
            case Begin(mode):
                self._steps.append(f"begin {mode}")

    def save(self) -> None:
        self._catch_up()
        text = "\n".join([*self._header(), "", *self._steps, ""])
        write_output(self._path, text, RECORDING, self._replace)

    def _catch_up(self) -> None:
        if self._frames:
            self._steps.append(f"wait {self._frames}")
            self._frames = 0

    def _header(self) -> list[str]:
        recipe, seed = self._recipe, self._recipe.options.seed
        lines = [f"retrodice script {VERSION}", f"game {recipe.spec.name}", f"seed {seed}"]
        for role, digest, path in self._files:
            name = path.name if role == BUILT_IN else self._spelled(path)
            lines.append(f"file {role} {digest} {name}")
        for name, value in recipe.given().items():
            if recipe.options.declared()[name].recorded:
                lines.append(f"option {name} {_as_json(value)}")
        return lines

    def _spelled(self, path: Path) -> str:
        """From the script's folder where possible, so that the two can move together."""
        try:
            path = Path(os.path.relpath(path.resolve(), self._path.resolve().parent))
        except ValueError:
            path = path.resolve()  # another drive, on Windows
        return quoted(path.as_posix())

"""Turning real play into a script that replays to the same last frame."""

import copy
import os
from pathlib import Path

from disk.limits import read_limited
from engine.input import Act, Begin, Button, Input, Insert, Key, Move, Seating, Unplugged
from engine.keys import us_position
from retrodice.files import RECORDING, write_new, write_output
from retrodice.games import Recipe
from retrodice.runtime.scripts.privacy import Play, without_unshown_names
from retrodice.runtime.scripts.steps import (
    BUILT_IN,
    INSERTED,
    MOUSE,
    VERSION,
    UsedFile,
    as_json,
    quoted,
)
from retrodice.runtime.scripts.used_files import files_of, used_file


class Recorder:
    def __init__(self, path: Path, recipe: Recipe, replace: bool = False) -> None:
        self._replace = replace
        self._path = path
        self._recipe = recipe
        self._files = files_of(recipe)
        self._play: Play = []
        self._as_found: dict[Path, tuple[UsedFile, bytes]] = {}
        """The disks that a program may save to, by their real paths."""
        self._copies: dict[Path, Path] = {}
        for file in self._files:
            self._hold(file)

    def frame(self) -> None:
        if self._play and isinstance(self._play[-1], int):
            self._play[-1] += 1
        else:
            self._play.append(1)

    def note(self, given: Input) -> None:
        self._play.append(given)
        if isinstance(given, Insert):
            self._files.append(self._hold(used_file(INSERTED, given.path)))

    def so_far(self) -> "Recorder":
        """A copy that can be saved while play goes on."""
        copied = copy.copy(self)
        copied._play = list(self._play)
        return copied

    def save(self) -> None:
        self._copy_changed_disks()
        header = self._header(without_unshown_names(self._recipe, self._play))
        text = "\n".join([*header, "", *map(self._step, self._play), ""])
        write_output(self._path, text, RECORDING, self._replace)

    def _hold(self, file: UsedFile) -> UsedFile:
        """Gives `file` as it first was, since a disk that comes back is not read again."""
        if not (self._recipe.spec.emulator and file.role != "roms" and file.path.is_file()):
            return file
        found = file, read_limited(file.path)
        return self._as_found.setdefault(file.path.resolve(), found)[0]._replace(role=file.role)

    def _copy_changed_disks(self) -> None:
        """A replay must start from the disks as they were before the run saved to them."""
        for path, (_, content) in self._as_found.items():
            if path not in self._copies and path.is_file() and read_limited(path) != content:
                self._copies[path] = write_new(
                    self._path.with_name(f"{path.stem}-before{path.suffix}"), content
                )

    def _step(self, given: Input | int) -> str:
        match given:
            case int(frames):
                return f"wait {frames}"
            case Key(key, _, down):
                place = "" if given.place == us_position(key) else f" at {given.place}"
                return f"{'down' if down else 'up'} {key}{place}"
            case Move(x, y):
                return f"move {x} {y}"
            case Button(down):
                return f"{'down' if down else 'up'} {MOUSE}"
            case Insert(path):
                return f"insert {self._spelled(path)}"
            case Act(seat, (name, value), device, after):
                step = f"act {device} {'-' if seat is None else seat} {name} {as_json(value)}"
                return step if after is None else f"{step} after {after}"
            case Seating(guests):
                return f"seating {as_json([each._asdict() for each in guests])}"
            case Unplugged(pad):
                return f"unplug {pad}"
            case Begin(mode):
                return f"begin {mode}"
        raise AssertionError(given)

    def _header(self, recipe: Recipe) -> list[str]:
        seed = recipe.options.seed
        lines = [f"retrodice script {VERSION}", f"game {recipe.spec.name}", f"seed {seed}"]
        for role, digest, path in self._files:
            name = path.name if role == BUILT_IN else self._spelled(path)
            lines.append(f"file {role} {digest} {name}")
        for name, value in recipe.given().items():
            if recipe.options.declared()[name].recorded:
                lines.append(f"option {name} {as_json(value)}")
        return lines

    def _spelled(self, path: Path) -> str:
        """From the script's folder where possible, so that the two can move together."""
        path = self._copies.get(path.resolve(), path)
        try:
            path = Path(os.path.relpath(path.resolve(), self._path.resolve().parent))
        except ValueError:
            path = path.resolve()  # another drive, on Windows
        return quoted(path.as_posix())

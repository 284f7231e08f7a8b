"""A machine in a program's hands: tick, press, read the screen."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from retrodice.errors import InputError
from retrodice.files import write_file
from retrodice.games.recipe import Recipe, Tell
from retrodice.runtime import gestures as actions

if TYPE_CHECKING:
    from retrodice.export.look import Look
    from retrodice.machine import Event, Machine, Pixels

FileName = str | os.PathLike[str]


class Game:
    """A running game or program, made by `launch`. Time passes only inside its methods.

    `machine`, `recipe`, `events`, `perform` and `save_picture` serve the hosts, and may change
    between releases.
    """

    def __init__(self, recipe: Recipe, tell: Tell, write: bool = False) -> None:
        self.recipe = recipe
        self.machine: Machine = recipe.build(tell)
        self.events: list[Event] = []
        self._write_back: Callable[[Path], None] | None = None
        if write:
            from retrodice.runtime.write_back import WriteBack

            self._write_back = WriteBack(self.machine, recipe.program, tell).save

    def press(self, key: str, position: str | None = None) -> None:
        """Hold `key` for a frame and release it for one.

        `position` is the physical key, by what a US keyboard has there. Buzzers go by it.
        """
        self.perform(actions.press(key, position))

    def down(self, key: str, position: str | None = None) -> None:
        actions.give(self.machine, actions.key_change(key, position, down=True))

    def up(self, key: str, position: str | None = None) -> None:
        actions.give(self.machine, actions.key_change(key, position, down=False))

    def type(self, text: str) -> None:
        """Press each character in turn. A newline is Return."""
        self.perform(actions.type_text(text))

    def move(self, x: int, y: int) -> None:
        actions.give(self.machine, actions.move(x, y))

    def click(self, x: int, y: int) -> None:
        self.perform(actions.click(x, y))

    def insert(self, path: FileName) -> None:
        """Change the disk, as dropping a file on the window does."""
        self.machine.insert(Path(path))

    def tick(self, frames: int = 1) -> None:
        for _ in range(actions.frame_count(frames)):
            while name := self.machine.wanted_table:
                from retrodice.storage.tables import load_table

                self.machine.supply_table(name, load_table(name))
            try:
                self.machine.tick()
            finally:  # a program may save and then crash within one frame
                for kind, data in self.machine.take_events():
                    self.events.append((kind, data))
                    if kind == "disk" and self._write_back and data["path"]:
                        self._write_back(Path(data["path"]))

    def wait_for(self, text: str, frames: int = actions.PATIENCE) -> None:
        """Tick until `text` shows, or raise `ScreenError` with the screen in its message."""
        __tracebackhide__ = True
        self.perform(actions.wait_for(self.machine, text, frames))

    def run_script(self, path: FileName) -> None:
        """Take a script's steps from here. Its header is not used."""
        from retrodice.export.look import Look
        from retrodice.runtime.scripts.playback import play
        from retrodice.runtime.scripts.reader import read_script

        self.perform(play(read_script(Path(path)), self, Look()))

    def perform(self, gesture: actions.Gesture) -> None:
        while actions.give_until_frame(gesture, partial(actions.give, self.machine)):
            self.tick()

    @property
    def finished(self) -> bool:
        """True after Quit, once a demo shows its results, or once a program has returned."""
        return self.machine.finished

    def text(self) -> str:
        """25 lines of 40 characters, joined by newlines."""
        return self.machine.text()

    def pixels(self) -> "Pixels":
        """The frame as uint8 (height, width, 3). Later ticks do not change it."""
        return self.machine.pixels().copy()

    def dump(self, path: FileName | None = None) -> str:
        """The screen dump, also written to `path` if that is given."""
        dump = self.machine.dump()
        if path is not None:
            write_file(path, dump)
        return dump

    def screenshot(self, path: FileName, scale: int = 1) -> None:
        """Save the frame as a PNG, with each pixel `scale` times as wide and high."""
        from retrodice.export.look import MAX_SCALE, Look

        if scale not in range(1, MAX_SCALE + 1):
            raise InputError(f"scale must be a whole number from 1 to {MAX_SCALE}, not {scale!r}.")
        self.save_picture(path, Look(int(scale)))

    def save_picture(self, path: FileName, look: "Look") -> None:
        from retrodice.export.picture import save_png

        save_png(path, self.machine.pixels(), look, self.machine.pixel_aspect)


def launch(
    game: str,
    *,
    seed: int = 0,
    demo: bool = False,
    coach: bool = False,
    disks: Iterable[FileName] | FileName = (),
    lenient: bool = False,
    encoding: str | None = None,
    arts: FileName | None = None,
    joker: str = "free",
    program: FileName | None = None,
    name: str | None = None,
    roms: FileName | None = None,
    ntsc: bool = False,
    write: bool = False,
    settings: Mapping[str, Any] | None = None,
    scores: Sequence[Mapping[str, Any]] = (),
    resume: Mapping[str, Any] | None = None,
    seen: Sequence[str] = (),
) -> Game:
    """Start "highrollers", "dicey" or "run" with no window, sound or stored data.

    The keywords are the command's options. Skipped question records, and a saved game that
    cannot be resumed, are reported as warnings.
    """
    arguments = dict(locals())
    from retrodice.games.options import recipe_from

    del arguments["game"]
    started = Game(recipe_from(game, arguments), warnings.warn, write)
    if resume:  # a game passes over one that it cannot read, and says so only in a notice
        started.events += started.machine.take_events()
        for kind, data in started.events:
            if kind == "notice":
                warnings.warn(data["text"], stacklevel=2)
    return started

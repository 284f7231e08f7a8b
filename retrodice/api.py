"""A machine in a program's hands: tick, press, read the screen."""

import inspect
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.events import Event
from engine.input import Insert
from engine.machine import Machine, Pixels
from retrodice.errors import ScreenError
from retrodice.export.look import MAX_SCALE, Look
from retrodice.files import DUMP, FileName, advising, write_output
from retrodice.games import Recipe
from retrodice.games.catalogue import every_option
from retrodice.runtime import gestures, waiting
from retrodice.runtime.ignoring import Ignore, parts_of
from retrodice.runtime.runner import Runner, notices_to
from retrodice.runtime.scripts.playback import Expect, Playback, expect_at_once
from retrodice.runtime.scripts.reader import read_script

_REPLACE = "Give another name, or replace=True to write over it."


class Game:
    """A running game or program, made by `launch`. Time passes only inside its methods.

    `runner`, `machine`, `events` and `expect` are retrodice's own, and may change between releases.
    """

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.events: list[Event] = []
        self.expect: Expect = expect_at_once
        runner.listeners.append(self.events.extend)

    @property
    def machine(self) -> Machine:
        return self.runner.machine

    def press(self, key: str, position: str | None = None) -> None:
        """Hold `key` for a frame and release it for one.

        `position` is the physical key, by what a US keyboard has there. Buzzers go by it.
        """
        self.runner.perform(gestures.press(key, position))

    def down(self, key: str, position: str | None = None) -> None:
        self.runner.give(gestures.key_change(key, position, down=True))

    def up(self, key: str, position: str | None = None) -> None:
        self.runner.give(gestures.key_change(key, position, down=False))

    def type(self, text: str) -> None:
        """Press each character in turn. A newline is Return."""
        self.runner.perform(gestures.type_text(text))

    def move(self, x: int, y: int) -> None:
        self.runner.give(gestures.move(x, y))

    def click(self, x: int, y: int) -> None:
        self.runner.perform(gestures.click(x, y))

    def insert(self, path: FileName) -> None:
        """Change the disk, as dropping a file on the window does."""
        self.runner.give(Insert(Path(path)))

    def tick(self, frames: int = 1) -> None:
        for _ in range(gestures.frame_count(frames)):
            self.runner.advance()

    def wait_for(
        self, text: waiting.Sought | Callable[["Game"], object], frames: int = gestures.PATIENCE
    ) -> None:
        """Tick until a text shows, a compiled pattern matches, or a function of the game is true.

        After `frames`, it raises `ScreenError` with the screen in its message, as every wait does.
        """
        __tracebackhide__ = True
        if callable(text):
            failure = f"{getattr(text, '__name__', 'The condition')} did not come true"
            self._wait(waiting.until(self.machine, lambda: text(self), failure, frames))
        else:
            self._wait(waiting.for_text(self.machine, text, frames))

    def wait_until_gone(self, text: waiting.Sought, frames: int = gestures.PATIENCE) -> None:
        __tracebackhide__ = True
        self._wait(waiting.for_text(self.machine, text, frames, gone=True))

    def wait_until_still(self, frames: int = gestures.PATIENCE, ignore: Ignore = ()) -> None:
        """Tick until the picture has stopped, or only repeated, for about two seconds.

        It always ends on the same frame of a blink. `ignore` is as for `screens.check`.
        """
        __tracebackhide__ = True
        self._wait(waiting.until_still(self.machine, frames, parts_of(ignore)))

    def _wait(self, gesture: gestures.Gesture) -> None:
        """The traceback of a wait that gives up ends at the caller's line."""
        __tracebackhide__ = True
        try:
            self.runner.perform(gesture)
        except ScreenError as error:
            raise error.with_traceback(None) from None

    def run_script(self, path: FileName) -> None:
        """Take a script's steps from here. Its header is not used."""
        playback = Playback(read_script(Path(path)), self.runner, Look(), expect=self.expect)
        self.runner.perform(playback.steps())

    def peek(self, address: int | str, length: int = 1) -> bytes:
        """What a program would read at an address or a label. No chip's register is cleared."""
        return self.runner.monitor.peek(address, length)

    def poke(self, address: int | str, content: Iterable[int] | int) -> None:
        """Write bytes as a program would. The screen shows it after the next tick."""
        self.runner.monitor.poke(address, content)

    @property
    def exit_code(self) -> int | None:
        """With `debug_cart`, the byte that the program has written to $D7FF."""
        return self.runner.exit_code

    @property
    def finished(self) -> bool:
        """True after Quit, once a demo shows its results, or once a program has returned."""
        return self.machine.finished

    def text(self) -> str:
        """25 lines of 40 characters, joined by newlines."""
        return self.machine.frame().text()

    def pixels(self) -> Pixels:
        """The frame as uint8 (height, width, 3). Later ticks do not change it."""
        return self.machine.frame().pixels().copy()

    def dump(self, path: FileName | None = None, replace: bool = False) -> str:
        """The screen dump, also written to `path` if that is given.

        Without `replace`, the only file that it writes over is an earlier dump.
        """
        dump = self.machine.frame().dump()
        if path is not None:
            with advising(_REPLACE):
                write_output(path, dump, DUMP, replace)
        return dump

    def screenshot(self, path: FileName, scale: int = 1, replace: bool = False) -> None:
        """Save the frame as IFF, or as a PNG with each pixel `scale` times as wide and high.

        Without `replace`, the only file that it writes over is another of that kind.
        """
        if scale not in range(1, MAX_SCALE + 1):
            raise InputError(f"scale must be a whole number from 1 to {MAX_SCALE}, not {scale!r}.")
        with advising(_REPLACE):
            self.runner.save_picture(Path(path), Look(int(scale)), replace)


def launch(game: str, **options: Any) -> Game:
    """Start "highrollers", "dicey" or "run" with no window, sound or stored data.

    The keywords are the command's options. Skipped question records, and a saved game that
    cannot be resumed, are reported as warnings.
    """
    started = Game(Runner(Recipe.of(game, **options).dated(), warnings.warn))
    if options.get("resume"):  # a game passes over one that it cannot read, with only a notice
        events = started.machine.drain_events()
        started.events += events
        notices_to(lambda text: warnings.warn(text, stacklevel=4))(events)
    return started


def _show_keywords() -> None:
    """Let `help` and editors list the options, which the games' specs declare."""
    signature = inspect.signature(launch)
    keywords = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=option.default)
        for name, option in every_option().items()
    ]
    parameters = [signature.parameters["game"], *keywords]
    vars(launch)["__signature__"] = signature.replace(parameters=parameters)


_show_keywords()

"""The one way in which a machine is run: input in, a frame forward, and what follows."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from numpy.typing import NDArray

from engine.errors import InputError
from engine.events import Listener, Notice, Share, Tell, Volume
from engine.input import Input, Insert
from retrodice.errors import REPORTED
from retrodice.export.look import Look
from retrodice.files import DUMP, write_output
from retrodice.games import Recipe
from retrodice.runtime.gestures import Gesture

if TYPE_CHECKING:
    from c64.computer.monitor import Monitor

E = TypeVar("E")

FetchTable = Callable[[str], NDArray[Any] | None]
"""Gives a solver's table, or None while it is on its way."""


class Witness(Protocol):
    """Hears of each input that the machine took, and of each frame before it passes."""

    def note(self, given: Input) -> None: ...

    def frame(self) -> None: ...


def notices_to(tell: Tell) -> Listener:
    return _listener(Notice, lambda notice: tell(notice.text))


def volume_to(set_volume: Callable[[float], None]) -> Listener:
    return _listener(Volume, lambda volume: set_volume(volume.percent))


def shares_to(take: Callable[[Share], object]) -> Listener:
    return _listener(Share, take)


def _listener(kind: type[E], take: Callable[[E], object]) -> Listener:
    return lambda events: [take(event) for event in events if isinstance(event, kind)]


def stored_table(name: str) -> NDArray[Any]:
    from retrodice.storage.tables import load_table  # the solvers are slow to import

    return load_table(name)


class Runner:
    def __init__(self, recipe: Recipe, tell: Tell, fetch_table: FetchTable = stored_table) -> None:
        self.recipe = recipe
        self.machine = recipe.build(tell)
        self.fetch_table = fetch_table
        self.frames = 0
        self.last_frame: int | None = None
        self.script: Gesture | None = None
        """The steps that are left, if a script is playing."""
        self.recorder: Witness | None = None
        watcher = recipe.spec.watch(self.machine, recipe.options, tell)
        self.listeners: list[Listener] = [watcher] if watcher else []
        """Called after every frame, with its events."""

    @property
    def out_of_frames(self) -> bool:
        return self.last_frame is not None and self.frames >= self.last_frame

    @property
    def unattended(self) -> bool:
        """Whether the game plays itself, so that nobody loses by looking away."""
        return self.script is not None or self.recipe.demo or self.last_frame is not None

    @property
    def monitor(self) -> "Monitor":
        if not self.recipe.spec.emulator:
            raise InputError(f"{self.recipe.spec.title} is no 6502 program: it has no memory.")
        return self.machine.monitor  # type: ignore[attr-defined, no-any-return]

    @property
    def has_debug_cart(self) -> bool:
        return getattr(self.recipe.options, "debug_cart", False)

    @property
    def exit_code(self) -> int | None:
        """What the program wrote to the debug cartridge."""
        return getattr(self.machine, "exit_code", None)

    def give(self, given: Input) -> None:
        if not isinstance(given, Insert):
            self.machine.give(given)
        elif self.machine.drive:
            self.machine.drive(given.path)
        if self.recorder:
            self.recorder.note(given)

    def advance(self) -> bool:
        """Let a frame pass, unless a table that it needs is still on its way."""
        solver = self.machine.solver
        while solver and (name := solver.wanted_table):
            if (table := self.fetch_table(name)) is None:
                return False
            solver.supply_table(name, table)
        if self.recorder:
            self.recorder.frame()  # first, so that a replay meets the same error
        try:
            self.machine.tick()
            self.frames += 1
        finally:  # a program may save and then crash within one frame
            self.pass_on_events()
        self.follow_script()
        return True

    def pass_on_events(self) -> None:
        events = self.machine.drain_events()
        for listener in self.listeners:
            listener(events)

    def follow_script(self) -> None:
        """Give the script's input, up to where it wants a frame."""
        script = self.script
        for given in script or ():
            if given is None:
                return
            try:
                self.give(given)
            except REPORTED as error:
                assert script
                script.throw(error)  # so that it can add its line number
        self.script = None

    def perform(self, gesture: Gesture) -> None:
        """Play `gesture` to its end, at full speed."""
        self.script = gesture
        try:
            self.follow_script()
            while self.script:
                self.advance()
        finally:
            self.script = None

    def save_picture(self, path: Path, look: Look, replace: bool = False) -> None:
        from retrodice.export.picture import save_frame  # a browser has no Pillow

        save_frame(path, self.machine.frame(), look, self.machine.pixel_aspect, replace)

    def save_dump(self, path: Path, replace: bool = False) -> None:
        write_output(path, self.machine.frame().dump(), DUMP, replace)

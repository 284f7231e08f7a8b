"""What a host may ask of a game.

A machine is deterministic: the same arguments and the same input give the same frames. Input
given between two ticks acts in the second, in the order given. Nothing but `tick` moves time,
and asking for a frame, a panel or sound changes nothing.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from engine.events import Event
from engine.input import Input
from engine.prompts import Panel
from engine.speech import Speech, speech_of

Pixels = NDArray[np.uint8]

SAMPLE_RATE = 48_000
ROWS, COLUMNS = 25, 40
"""Of any machine's screen as text."""


class Indexed(NamedTuple):
    """A picture for which `palette[indices]` is its pixels."""

    indices: NDArray[np.uint8] | NDArray[np.uint16]
    palette: Pixels


class Picture(Protocol):
    """What it takes to be shown in a window or a terminal."""

    def pixels(self) -> Pixels:
        """As (height, width, 3)."""

    def text(self) -> str:
        """25 lines of 40 characters, each one terminal column wide, joined by newlines."""

    def text_colours(self) -> tuple[Pixels, Pixels]:
        """Ink and paper for each character of `text`, as two (25, 40, 3) arrays."""


class Frame(Picture, Protocol):
    """A machine's picture. It is worked out on demand, so ask before the next tick."""

    def indexed(self) -> Indexed: ...

    def dump(self) -> str: ...


class SidWrites(NamedTuple):
    rows: NDArray[np.int32]
    """Each is (cycle in the frame, register 0-24, value)."""
    clock: int


class Samples(NamedTuple):
    stereo: NDArray[np.int16]
    """At `SAMPLE_RATE`."""


Audio = SidWrites | Samples


class Pointer(Enum):
    """Who draws the mouse pointer."""

    HOST = auto()
    MACHINE = auto()


class Solver(Protocol):
    @property
    def wanted_table(self) -> str | None:
        """A table that the host must supply before the next tick."""

    def supply_table(self, name: str, table: NDArray[Any]) -> None: ...


class Machine(ABC):
    frame_rate: float
    pixel_aspect: float
    """A pixel's width over its height on a monitor of the time."""
    border: tuple[int, int] = (0, 0)
    """Columns and rows, on each side of the frame, that a host short of room may leave out."""
    keys: Sequence[tuple[str, str]] = ()
    """At most 14 rows of (keys, meaning), within 12 and 24 characters."""
    lull: int = 0
    """Frames into a race at which nothing sounds and no computer has buzzed, so time may stop."""

    pointer: Pointer | None = None
    solver: Solver | None = None
    drive: Callable[[Path], None] | None = None
    """Takes an inserted disk at once. A bad one raises an `Error` and changes nothing."""

    @property
    @abstractmethod
    def finished(self) -> bool:
        """True after Quit, or once a demo shows its results. Later ticks do no harm."""

    @abstractmethod
    def give(self, given: Input) -> None:
        """Take any input but `Insert`, which is the drive's. What has no use here is ignored."""

    @abstractmethod
    def tick(self) -> None: ...

    @abstractmethod
    def drain_events(self) -> Sequence[Event]: ...

    @abstractmethod
    def frame(self) -> Frame:
        """The same object for as long as the picture and its text are unchanged."""

    @abstractmethod
    def audio(self) -> Audio:
        """The last tick's sound."""

    def panel(self) -> Panel:
        return Panel()

    def speech(self) -> Speech:
        return speech_of(self.panel())

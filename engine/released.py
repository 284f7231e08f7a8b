"""The members that `HighRollers`, `Dicey` and `Computer` have had since release 1.0."""

import dataclasses
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from engine.events import Asked, DiskChanged, Ended, Event, Notice, Progress, Score
from engine.input import Button, Key, Move
from engine.machine import Machine, Pixels, Pointer, SidWrites

Pair = tuple[str, dict[str, Any]]


def as_pairs(events: Sequence[Event]) -> list[Pair]:
    """Events as (kind, data). Kinds that are newer than that form are left out."""
    pairs: list[Pair] = []
    for event in events:
        match event:
            case Progress(record) | Ended(record):
                pairs.append((type(event).__name__.lower(), record))
            case Score() | Asked() | Notice():
                pairs.append((type(event).__name__.lower(), dataclasses.asdict(event)))
            case DiskChanged(path):
                pairs.append(("disk", {"path": path and os.fspath(path)}))
    return pairs


class Released(Machine):
    """For programs that drive a machine themselves. Nothing in retrodice calls these."""

    @property
    def has_pointer(self) -> bool:
        return self.pointer is Pointer.MACHINE

    @property
    def sid_clock(self) -> int | None:
        audio = self.audio()
        return audio.clock if isinstance(audio, SidWrites) else None

    @property
    def wanted_table(self) -> str | None:
        return self.solver.wanted_table if self.solver else None

    def supply_table(self, name: str, table: NDArray[Any]) -> None:
        if self.solver:
            self.solver.supply_table(name, table)

    def key_down(self, key: str, position: str) -> None:
        self.give(Key.at(key, position, down=True))

    def key_up(self, key: str, position: str) -> None:
        self.give(Key.at(key, position, down=False))

    def move_pointer(self, x: int, y: int) -> None:
        self.give(Move(x, y))

    def set_button(self, down: bool) -> None:
        self.give(Button(down))

    def insert(self, path: Path) -> None:
        if self.drive:
            self.drive(path)

    def take_events(self) -> Sequence[Pair]:
        return as_pairs(self.drain_events())

    def sound(self) -> NDArray[Any]:
        audio = self.audio()
        return audio.rows if isinstance(audio, SidWrites) else audio.stereo

    def text(self) -> str:
        return self.frame().text()

    def text_colours(self) -> tuple[Pixels, Pixels]:
        return self.frame().text_colours()

    def pixels(self) -> Pixels:
        return self.frame().pixels()

    def dump(self) -> str:
        return self.frame().dump()

    def key_help(self) -> Sequence[tuple[str, str]]:
        return self.keys

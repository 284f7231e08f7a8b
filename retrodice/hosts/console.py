"""What the window and the terminal have in common: they show a view, and give input."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import Protocol

from engine.input import Input
from engine.machine import Picture, Pointer
from retrodice.export.look import Look


class View(Protocol):
    """A machine, or the chooser."""

    pixel_aspect: float
    border: tuple[int, int]
    pointer: Pointer | None

    def frame(self) -> Picture: ...


class Signal(Enum):
    CLOSE = auto()
    AWAY = auto()
    BACK = auto()


class Console(Protocol):
    @property
    def own_keys(self) -> Sequence[tuple[str, str]]: ...

    @property
    def audible(self) -> bool:
        """Whether this computer's loudspeaker is where the player is."""

    @property
    def usable(self) -> bool:
        """False while the game cannot be seen, which pauses it."""

    def poll(self) -> Iterable[Input | Signal]: ...

    def show(self, view: View, card: Sequence[str], banner: Sequence[str]) -> None:
        """Draw the frame, with `card` in a box over its middle and `banner` along its foot."""

    def want_text(self, wanted: bool, chords: bool = False) -> None:
        """Whether keys are being typed with, so that dead keys and input methods should work.

        A key that types nothing is then no key, unless `chords` lets it by with Ctrl or Alt.
        """

    def take_key(self, key: str) -> None:
        """Act on F10 or F11."""

    def copy(self, text: str) -> bool:
        """Put `text` on the clipboard, if there is one."""

    def as_shown(self, look: Look) -> Look:
        """`look` as the player has it now, for a screenshot or a film."""

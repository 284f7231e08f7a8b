"""What a host may ask of a game. The machines meet this without importing it.

A machine is deterministic: the same arguments and the same calls give the same frames. Input
given between two ticks acts in the second, in the order given. Nothing but `tick` moves time,
and asking for text, pixels or sound changes nothing.

A key is one printable character as typed ("a", "A", ">", "é") or one of `keys.KEY_NAMES`. Its
position names the physical key by what a US keyboard has there, unshifted ("z", ".", "`",
"kp8"), or a gamepad control ("pad1-fire", "pad2-left"). A gamepad's keys are the four
directions, "return" for fire, "escape" for back and "space" for its second button.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]

Event = tuple[str, dict[str, Any]]
"""Something for the host to keep or tell. The data is fit for JSON.

progress  the saved game, after each move and roll; its "id" stays the same to the end
ended     the saved game, once nothing is left to resume: a champion may play on until then
score     {"id", "name", "points", "coached"}; an id seen before replaces that entry
asked     {"question"}: the key of a question just shown
notice    {"text"}: one line for the person at the host
disk      {"path"}: a program has changed the image from that file
"""

SAMPLE_RATE = 48_000


class View(Protocol):
    """What it takes to be shown in a window or a terminal."""

    @property
    def pixel_aspect(self) -> float:
        """A pixel's width over its height on a monitor of the time."""

    @property
    def has_pointer(self) -> bool:
        """Whether the machine draws a pointer of its own."""

    def text(self) -> str:
        """25 lines of 40 characters, each one terminal column wide, joined by newlines."""

    def text_colours(self) -> tuple[Pixels, Pixels]:
        """Ink and paper for each character of `text`, as two (25, 40, 3) arrays."""

    def pixels(self) -> Pixels:
        """The frame as (height, width, 3)."""


class Machine(View, Protocol):
    @property
    def frame_rate(self) -> float: ...

    @property
    def sid_clock(self) -> int | None:
        """Cycles a second of the machine's SID, or None if `sound` gives samples."""

    @property
    def finished(self) -> bool:
        """True after Quit, or once a demo shows its results. Later ticks do no harm."""

    @property
    def wanted_table(self) -> str | None:
        """A name for `rules.tables.build`. The host supplies that table before the next tick."""

    def supply_table(self, name: str, table: NDArray[Any]) -> None: ...

    def key_down(self, key: str, position: str) -> None:
        """A second call without `key_up` between is the keyboard repeating."""

    def key_up(self, key: str, position: str) -> None: ...

    def move_pointer(self, x: int, y: int) -> None: ...

    def set_button(self, down: bool) -> None: ...

    def insert(self, path: Path) -> None:
        """Take another disk. A bad one raises its package's error and changes nothing."""

    def tick(self) -> None: ...

    def take_events(self) -> Sequence[Event]: ...

    def sound(self) -> NDArray[Any]:
        """The last frame's sound.

        With a SID, int rows of (cycle in the frame, register 0-24, value). Otherwise int16
        stereo samples at `SAMPLE_RATE`, one frame long.
        """

    def dump(self) -> str: ...

    def key_help(self) -> Sequence[tuple[str, str]]:
        """At most 14 rows of (keys, meaning), within 12 and 24 characters."""

"""Colour cycling: a range of registers rotated between frames, as Deluxe Paint does it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from amiga.chips.denise import FRAME_RATE

STEP_EVERY_FRAME = 16384

_MAX_RATE = 0x7FFF


@dataclass(frozen=True)
class Cycle:
    """Colours move up from register `low` towards `high`, or down if `reverse`."""

    low: int
    high: int
    rate: int
    reverse: bool = False

    @classmethod
    def between(cls, start: int, end: int, steps_a_second: float) -> "Cycle":
        """Colours that move from register `start` towards `end`."""
        rate = min(round(steps_a_second * STEP_EVERY_FRAME / FRAME_RATE), _MAX_RATE)
        return cls(min(start, end), max(start, end), rate, reverse=start > end)

    @property
    def steps_a_second(self) -> float:
        return self.rate * FRAME_RATE / STEP_EVERY_FRAME

    def turn(self, colours: NDArray[np.uint16], frame: int) -> None:
        """Rotate `colours` if a step falls due in this frame, counted from 1."""
        steps = frame * self.rate // STEP_EVERY_FRAME - (frame - 1) * self.rate // STEP_EVERY_FRAME
        if steps:
            span = colours[self.low : self.high + 1]
            span[:] = np.roll(span, -steps if self.reverse else steps)

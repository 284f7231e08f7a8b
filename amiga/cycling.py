"""Colour cycling: a range of registers rotated between frames, as Deluxe Paint does it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

STEP_EVERY_FRAME = 16384


@dataclass(frozen=True)
class Cycle:
    """Colours move up from register `low` towards `high`, or down if `reverse`."""

    low: int
    high: int
    rate: int
    reverse: bool = False

    def turn(self, colours: NDArray[np.uint16], frame: int) -> None:
        """Rotate `colours` if a step falls due in this frame, counted from 1."""
        steps = frame * self.rate // STEP_EVERY_FRAME - (frame - 1) * self.rate // STEP_EVERY_FRAME
        if steps:
            span = colours[self.low : self.high + 1]
            span[:] = np.roll(span, -steps if self.reverse else steps)

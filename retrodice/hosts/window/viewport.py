"""Where the frame lies in the window."""

import math
from typing import NamedTuple

Size = tuple[int, int]

_SHARE_OF_DESKTOP = 0.85
_ROUNDING = 3  # pixels that a window sized in points may have to spare


class Viewport(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def to_frame(self, x: float, y: float, frame: Size) -> tuple[int, int]:
        """The frame's pixel under a point of the window, or the nearest to it."""
        across = int((x - self.x) * frame[0] // self.width)
        down = int((y - self.y) * frame[1] // self.height)
        return min(max(across, 0), frame[0] - 1), min(max(down, 0), frame[1] - 1)

    def rows_shown(self, frame: Size) -> slice:
        """The frame's rows that lie wholly in the window."""
        hidden = max(math.ceil(-self.y * frame[1] / self.height), 0)
        return slice(hidden, frame[1] - hidden)


def fit(frame: Size, window: Size, pixel_aspect: float = 1.0, border: Size = (0, 0)) -> Viewport:
    """The largest whole number of rows to a scan line that fits, centred.

    The border may hang over the window's edges, unless the window is just the frame's size.
    """
    whole = _at(frame, window, pixel_aspect, _scale(frame, window, pixel_aspect))
    if max(window[0] - whole.width, window[1] - whole.height) <= _ROUNDING:
        return whole
    inside = frame[0] - 2 * border[0], frame[1] - 2 * border[1]
    return _at(frame, window, pixel_aspect, _scale(inside, window, pixel_aspect))


def _scale(area: Size, window: Size, pixel_aspect: float) -> float:
    room = min((window[0] + 0.5) / (area[0] * pixel_aspect), window[1] / area[1])
    return int(room) or room


def _at(frame: Size, window: Size, pixel_aspect: float, scale: float) -> Viewport:
    width = max(math.ceil(frame[0] * pixel_aspect * scale - 0.5), 1)
    height = max(round(frame[1] * scale), 1)
    return Viewport((window[0] - width) // 2, (window[1] - height) // 2, width, height)


def opening_size(
    frame: Size, desktop: Size, pixel_aspect: float, scale: int | None, density: float
) -> Size:
    """A window that whole steps of pixels fill. Sizes are in points, of `density` pixels each."""
    room = min(side * _SHARE_OF_DESKTOP / ours for side, ours in zip(desktop, frame, strict=True))
    steps = max(round(scale * density) if scale else int(room * density), 1)
    width, height = round(frame[0] * steps * pixel_aspect), frame[1] * steps
    return math.ceil(width / density), math.ceil(height / density)

"""Where the frame lies in the window."""

from typing import NamedTuple

Size = tuple[int, int]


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


def fit(frame: Size, window: Size, pixel_aspect: float = 1.0) -> Viewport:
    """The largest whole number of rows to a scan line that fits, centred."""
    room = min((window[0] + 0.5) / (frame[0] * pixel_aspect), window[1] / frame[1])
    scale = int(room) or room
    width = min(max(round(frame[0] * pixel_aspect * scale), 1), max(window[0], 1))
    height = max(round(frame[1] * scale), 1)
    return Viewport((window[0] - width) // 2, (window[1] - height) // 2, width, height)

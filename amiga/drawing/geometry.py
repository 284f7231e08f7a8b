"""Rectangles on the screen."""

from collections.abc import Iterable
from operator import add
from typing import NamedTuple

from amiga.chips.denise import HEIGHT, WIDTH


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def touches(self, other: "Box") -> bool:
        x, y, width, height = self
        left, top, across, down = other
        return x < left + across and left < x + width and y < top + down and top < y + height

    def moved(self, right: int, down: int) -> "Box":
        return Box(self.x + right, self.y + down, self.width, self.height)

    def grown(self, margin: int) -> "Box":
        x, y, width, height = self
        return Box(x - margin, y - margin, width + 2 * margin, height + 2 * margin)

    def around_centre(self, width: int, height: int) -> "Box":
        x, y = self.centre
        return Box(x - width // 2, y - height // 2, width, height)

    def column(self, number: int, count: int) -> "Box":
        """One of `count` equal parts, side by side."""
        width = self.width // count
        return Box(self.x + number * width, self.y, width, self.height)

    def row(self, number: int, count: int) -> "Box":
        """One of `count` equal parts, one above another."""
        height = (self.height + 1) // count
        return Box(self.x, self.y + number * height, self.width, height)


SCREEN = Box(0, 0, WIDTH, HEIGHT)


def enclosing(boxes: Iterable[Box]) -> Box:
    lefts, tops, widths, heights = zip(*boxes, strict=True)
    x, y = min(lefts), min(tops)
    return Box(x, y, max(map(add, lefts, widths)) - x, max(map(add, tops, heights)) - y)

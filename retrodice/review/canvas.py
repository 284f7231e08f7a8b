"""Smooth drawing with Pillow, which smooths only text: all is drawn large and then reduced."""

import contextlib
import importlib.util
import io
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from retrodice.errors import printable

Point = tuple[float, float]

_OVERSIZE = 3
_SYSTEM_FONTS = ("Arial.ttf", "arial.ttf", "LiberationSans-Regular.ttf", "DejaVuSans.ttf")


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class Canvas:
    """`plain` says that all its text is ASCII, which looks the same on every system."""

    def __init__(self, width: int, height: int, colour: str, plain: bool) -> None:
        self._plain = plain
        self._image = Image.new("RGB", (width * _OVERSIZE, height * _OVERSIZE), colour)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, box: Box, colour: str, radius: float = 0, outline: str | None = None) -> None:
        corners = [round(edge * _OVERSIZE) for edge in box]
        self._draw.rounded_rectangle(corners, radius * _OVERSIZE, colour, outline, _OVERSIZE)

    def dot(self, centre: Point, radius: float, colour: str) -> None:
        self._draw.circle(_large([centre])[0], radius * _OVERSIZE, colour)

    def line(self, points: Sequence[Point], colour: str, width: float = 1) -> None:
        self._draw.line(_large(points), colour, round(width * _OVERSIZE))
        if width > 1:
            for point in points:
                self.dot(point, width / 2 - 0.1, colour)

    def polygon(self, points: Sequence[Point], colour: str) -> None:
        self._draw.polygon(_large(points), colour)

    def text(
        self,
        at: Point,
        words: str,
        size: int,
        colour: str,
        *,
        align: str = "l",
        bold: bool = False,
        room: float = float("inf"),
    ) -> None:
        """`align` is l, m or r. Words wider than `room` are cut short."""
        words = shown = unicodedata.normalize("NFC", printable(words[:200]))
        while words and (width := self.width_of(shown, size)) > room:
            words = words[: min(len(words) - 1, int(len(words) * room / width))]
            shown = f"{words}..."
        place, weight = _large([at])[0], int(bold)
        font = _font(size, self._plain)
        self._draw.text(place, shown, colour, font, f"{align}m", stroke_width=weight)

    def width_of(self, words: str, size: int) -> float:
        return _font(size, self._plain).getlength(words) / _OVERSIZE

    def png(self) -> bytes:
        stream = io.BytesIO()
        self._image.reduce(_OVERSIZE).save(stream, "PNG")
        return stream.getvalue()


def _large(points: Sequence[Point]) -> list[Point]:
    return [(x * _OVERSIZE, y * _OVERSIZE) for x, y in points]


@cache
def _font(size: int, plain: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own font has little beyond ASCII. Other letters need one of the system's."""
    for name in () if plain else (*_SYSTEM_FONTS, *_pygame_font()):
        with contextlib.suppress(OSError):
            return ImageFont.truetype(name, size * _OVERSIZE)
    return ImageFont.load_default(size * _OVERSIZE)


def _pygame_font() -> list[str]:
    """For a system with no fonts. Importing pygame to find it would be slow."""
    package = importlib.util.find_spec("pygame")
    folders = (package and package.submodule_search_locations) or []
    return [str(Path(folder) / "freesansbold.ttf") for folder in folders]

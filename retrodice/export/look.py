"""How an exported frame looks. Importing this loads no numpy, as every `--help` needs it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.machine import Pixels

PALETTES = ("pepto", "colodore")
MAX_SCALE = 16

_SCAN_LINE_SCALE = 3


@dataclass(frozen=True)
class Look:
    """With no `scale`, frames keep their size, or are tripled to make room for scan lines."""

    scale: int | None = None
    true_shape: bool = False
    palette: str = PALETTES[0]
    scan_lines: bool = False

    def size(self, width: int, height: int, pixel_aspect: float = 1.0) -> tuple[int, int]:
        """The width and height that a frame gets. Its true shape comes by stretching only."""
        scale = self.scale or (_SCAN_LINE_SCALE if self.scan_lines else 1)
        aspect = pixel_aspect if self.true_shape else 1.0
        return round(width * scale * max(aspect, 1)), round(height * scale / min(aspect, 1))

    def apply(self, pixels: Pixels, pixel_aspect: float = 1.0) -> Pixels:
        """Pixels are repeated and never blended, so edges stay sharp and colours exact."""
        import numpy as np

        if self.palette == "colodore":
            pixels = _in_colodore(pixels)
        height, width = pixels.shape[:2]
        new_width, new_height = self.size(width, height, pixel_aspect)
        if (new_width, new_height) == (width, height):
            return pixels
        pixels = pixels.take((2 * np.arange(new_width) + 1) * width // (2 * new_width), axis=1)
        lines = (2 * np.arange(new_height) + 1) * height // (2 * new_height)
        if self.scan_lines and new_height >= 2 * height:
            dimmed = pixels.copy()
            dimmed[..., :3] -= (pixels[..., :3] >> 2) + (pixels[..., :3] >> 3)
            pixels = np.concatenate([pixels, dimmed])
            gap = max(new_height // height // 3, 1)
            lines += height * (np.append(lines[gap:], [height] * gap) != lines)
        enlarged: Pixels = pixels.take(lines, axis=0)
        return enlarged


def _in_colodore(pixels: Pixels) -> Pixels:
    """Pepto's sixteen colours swapped for Colodore's; any other is left alone."""

    from c64.vic.palette import COLODORE, PEPTO
    from retrodice.export.colours import packed

    colours, swapped = packed(pixels), pixels.copy()
    for old, new in zip(packed(PEPTO), COLODORE, strict=True):
        swapped[colours == old] = new
    return swapped

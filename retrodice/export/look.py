"""How an exported frame looks. Importing this loads no numpy, as every `--help` needs it."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from retrodice.files import read_text

if TYPE_CHECKING:
    from engine.machine import Pixels

PALETTES = ("pepto", "colodore")
MAX_SCALE = 16

Signal = Literal["pal", "ntsc", "rgb"]
"""How a picture reached the monitor: from either kind of C64, or from an Amiga."""

_SCAN_LINE_SCALE = 3


@dataclass(frozen=True)
class Look:
    """With no `scale`, frames keep their size, or are tripled to make room for scan lines.

    `palette` is the C64's sixteen colours as RGB bytes. What is None was not chosen.
    """

    scale: int | None = None
    true_shape: bool | None = None
    palette: bytes | None = None
    scan_lines: bool | None = None
    crt: bool | None = None
    signal: Signal = "pal"

    def over(self, kept: Look) -> Look:
        """This look, with `kept` for what it leaves open."""
        if self.scan_lines:
            kept = replace(kept, crt=None)  # which would hide them
        if self.has_lines and kept.scale == 1:
            kept = replace(kept, scale=None)
        if self.scale == 1:
            kept = replace(kept, scan_lines=None, crt=None)  # which need room
        chosen = {each.name: getattr(self, each.name) for each in fields(self)}
        return replace(kept, **{name: value for name, value in chosen.items() if value is not None})

    @property
    def has_lines(self) -> bool:
        return bool(self.scan_lines or self.crt)

    def size(self, width: int, height: int, pixel_aspect: float = 1.0) -> tuple[int, int]:
        """The width and height that a frame gets.

        Its true shape comes by stretching, so that no pixel is lost. A tube's lines must all be
        as high, so there only the width gives.
        """
        scale = self.scale or (_SCAN_LINE_SCALE if self.has_lines else 1)
        aspect = pixel_aspect if self.true_shape else 1.0
        if self.crt:
            return max(round(width * scale * aspect), 1), height * scale
        return round(width * scale * max(aspect, 1)), round(height * scale / min(aspect, 1))

    def recoloured(self, pixels: Pixels) -> Pixels:
        if self.palette is None or self.signal == "rgb":
            return pixels
        from c64.vic.palette import in_palette

        return in_palette(pixels, self.palette)

    def apply(self, pixels: Pixels, pixel_aspect: float = 1.0) -> Pixels:
        """But for `crt`, pixels are repeated and never blended, so colours stay exact."""
        import numpy as np

        pixels = self.recoloured(pixels)
        height, width, channels = pixels.shape
        new_width, new_height = self.size(width, height, pixel_aspect)
        columns = (2 * np.arange(new_width) + 1) * width // (2 * new_width)
        lines = (2 * np.arange(new_height) + 1) * height // (2 * new_height)
        if self.crt:
            from retrodice.export.crt import on_tube

            shown = on_tube(pixels[..., :3], new_width, new_height // height, self.signal)
            return shown if channels == 3 else np.dstack([shown, pixels[lines][:, columns, 3]])
        if (new_width, new_height) == (width, height):
            return pixels
        pixels = pixels.take(columns, axis=1)
        if self.scan_lines and new_height >= 2 * height:
            dimmed = pixels.copy()
            dimmed[..., :3] -= (pixels[..., :3] >> 2) + (pixels[..., :3] >> 3)
            pixels = np.concatenate([pixels, dimmed])
            gap = max(new_height // height // 3, 1)
            lines += height * (np.append(lines[gap:], [height] * gap) != lines)
        enlarged: Pixels = pixels.take(lines, axis=0)
        return enlarged


def c64_signal(frame_rate: float) -> Signal:
    return "ntsc" if round(frame_rate) == 60 else "pal"


def load_palette(name: str, folder: Path = Path()) -> bytes:
    """One of `PALETTES`, or a VICE palette file, whose path counts from `folder`."""
    from c64.vic import palette

    if name.lower() in PALETTES:
        return (palette.PEPTO, palette.COLODORE)[PALETTES.index(name.lower())].tobytes()
    path = folder / Path(name).expanduser()
    return palette.read_vpl(read_text(path), str(path))

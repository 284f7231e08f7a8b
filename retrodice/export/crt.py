"""What a monitor of the time made of a frame: a soft beam, gaps between its lines, and a glow.

A C64's colour also came at a fraction of its brightness's bandwidth, and a PAL set averaged each
line's colour with the line before. An Amiga's RGB cable did neither.
"""

import functools

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter

from engine.machine import Pixels

_COLOUR_BLUR = 1.5  # pixels to each side, so about 1.3 MHz of colour
_GLOW, _GLOW_REACH = 0.16, 3
_GAMMA = 2.2
# The light that a gap lacks. A bright beam is wider, and leaves less of one.
_DARK_GAP, _BRIGHT_GAP = 0.7, 0.4


def on_tube(pixels: Pixels, width: int, scale: int, signal: str) -> Pixels:
    """RGB `pixels` as `width` columns and `scale` rows to a line."""
    image = Image.fromarray(pixels)
    if signal != "rgb":
        image = _through_the_decoder(image, delay_line=signal == "pal")
    halo = ImageChops.lighter(image, image.filter(ImageFilter.BoxBlur(_GLOW_REACH)))
    image = Image.blend(image, halo, _GLOW)
    edges = Image.Resampling.HAMMING if signal == "rgb" else Image.Resampling.BILINEAR
    lines = image.resize((width, image.height), edges)
    shown = np.empty((image.height, scale, width, 3), np.uint8)
    for row, levels in enumerate(_beam(scale)):
        shown[:, row] = np.asarray(lines.point(levels))
    return shown.reshape(-1, width, 3)


def _through_the_decoder(image: Image.Image, delay_line: bool) -> Image.Image:
    brightness, *colour = image.convert("YCbCr").split()
    colour = [each.filter(ImageFilter.BoxBlur((_COLOUR_BLUR, 0))) for each in colour]
    if delay_line:
        colour = [Image.fromarray(_with_line_before(np.asarray(each))) for each in colour]
    return Image.merge("YCbCr", [brightness, *colour]).convert("RGB")


def _with_line_before(plane: Pixels) -> Pixels:
    before = np.concatenate([plane[:1], plane[:-1]])
    return ((plane.astype(np.uint16) + before) >> 1).astype(np.uint8)


@functools.cache
def _beam(scale: int) -> list[list[int]]:
    """For each row of a line, what each level of red, green and blue becomes.

    The gap is the last row. The others make up its light, as far as white allows.
    """
    levels = np.arange(256) / 255
    in_gap = (0.5 + 0.5 * np.cos(2 * np.pi * np.arange(1, scale + 1) / scale))[:, None] ** 2
    light: NDArray[np.float64] = 1 - in_gap * (_DARK_GAP + (_BRIGHT_GAP - _DARK_GAP) * levels)
    rows = np.minimum(levels * (light / light.mean(axis=0)) ** (1 / _GAMMA), 1)
    tables: list[list[int]] = np.tile(np.rint(255 * rows).astype(int), 3).tolist()
    return tables

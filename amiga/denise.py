"""Denise, who turns bitplanes and sprites into colours.

A pixel's bits, one from each of 1 to 6 planes, pick one of 32 registers of 12 bits ($RGB). With
six planes, the sixth halves the colour (half-brite), or the top two bits choose between picking a
register and changing one channel of the pixel to the left (hold-and-modify).

Modelled: the NTSC low-resolution window, and sprite 0 in front of it. Not modelled: the border,
high resolution, interlace, scrolling, dual playfields and collisions. Facts are from the Amiga
Hardware Reference Manual, chapters 3 and 4.
"""

import enum
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

WIDTH, HEIGHT = 320, 200
FRAME_RATE = 60
# Where the window starts, in the beam's own coordinates (DIWSTRT).
FIRST_LINE, FIRST_COLUMN = 0x2C, 0x81
MAX_PLANES = 6
REGISTERS = 32
SPRITE_COLOURS = 16

HAM_CONTROL_OF_CHANNEL = (2, 3, 1)


class Mode(enum.Enum):
    INDEXED = "indexed"
    HALF_BRITE = "half-brite"
    HAM = "HAM"


def to_rgb(colours: ArrayLike) -> NDArray[np.uint8]:
    """12-bit colours as RGB bytes, along a new last axis: $F80 is (255, 136, 0)."""
    channels = np.asarray(colours, np.uint16)[..., None] >> np.array([8, 4, 0], np.uint16)
    return ((channels & 0xF) * 0x11).astype(np.uint8)


def to_12_bit(rgb: NDArray[np.uint8]) -> NDArray[np.uint16]:
    """What the registers keep of RGB bytes: the high four bits of each."""
    nibbles = rgb.astype(np.uint16) >> 4
    return (nibbles[..., 0] << 8 | nibbles[..., 1] << 4 | nibbles[..., 2]).astype(np.uint16)


def halved(colours: NDArray[np.uint16]) -> NDArray[np.uint16]:
    return (colours >> 1 & 0x777).astype(np.uint16)


def hold_and_modify(
    indices: NDArray[np.uint8], palettes: NDArray[np.uint8], value_bits: int
) -> NDArray[np.uint8]:
    """RGB for HAM pixels, given a (height, colours, 3) palette for each line.

    `value_bits` is 4, or 6 for the HAM8 of later machines. Each line starts from colour 0.
    """
    height, width = indices.shape
    padded = np.zeros((height, width + 1), np.uint8)
    padded[:, 1:] = indices
    control, value = padded >> value_bits, padded & ((1 << value_bits) - 1)
    widened = value << (8 - value_bits) | value >> (2 * value_bits - 8)
    picked = control == 0
    places = np.arange(padded.size, dtype=np.int32).reshape(padded.shape)
    entries = np.arange(height)[:, None] * palettes.shape[1] + value
    rgb = np.empty((height, width, 3), np.uint8)
    for channel, modifies in enumerate(HAM_CONTROL_OF_CHANNEL):
        levels = np.where(picked, palettes[..., channel].take(entries), widened)
        last_set = np.maximum.accumulate(places * (picked | (control == modifies)), axis=1)
        rgb[..., channel] = levels.take(last_set[:, 1:])
    return rgb


def colour_pixels(
    indices: NDArray[np.uint8], registers: NDArray[np.uint16], mode: Mode
) -> NDArray[np.uint8]:
    """RGB for a frame of colour indices, given the (height, 32) registers on each line."""
    if mode is Mode.HAM:
        return hold_and_modify(indices, to_rgb(registers), 4)
    if mode is Mode.HALF_BRITE:
        registers = np.hstack([registers, halved(registers)])
    # Looking up one 32-bit word a pixel is several times as fast as looking up three bytes.
    wide: NDArray[Any] = registers.astype(np.uint32)
    packed = ((wide >> 8 & 0xF | (wide & 0xF0) << 4 | (wide & 0xF) << 16) * 0x11).astype("<u4")
    line_starts = np.arange(0, packed.size, packed.shape[1], dtype=np.uint16)[:, None]
    quads = packed.take(line_starts + indices).view(np.uint8).reshape(*indices.shape, 4)
    rgb = np.empty((*indices.shape, 3), np.uint8)
    for channel in range(3):
        rgb[..., channel] = quads[..., channel]
    return rgb


def overlay_sprite(
    rgb: NDArray[np.uint8], registers: NDArray[np.uint16], x: int, y: int, values: NDArray[np.uint8]
) -> None:
    """Show a sprite's values 1 to 3 in COLOR17 to COLOR19, with its top left at (x, y)."""
    rows, columns = np.nonzero(values)
    shown = (rows >= -y) & (rows < HEIGHT - y) & (columns >= -x) & (columns < WIDTH - x)
    rows, columns = rows[shown], columns[shown]
    rgb[rows + y, columns + x] = to_rgb(registers[rows + y, SPRITE_COLOURS + values[rows, columns]])

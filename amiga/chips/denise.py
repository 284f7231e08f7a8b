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

from amiga.planar import to_chunky

WIDTH, HEIGHT = 320, 200
FRAME_RATE = 60
# Where the window starts, in the beam's own coordinates (DIWSTRT).
FIRST_LINE, FIRST_COLUMN = 0x2C, 0x81
MAX_PLANES = 6
REGISTERS = 32
SPRITE_COLOURS = 16

HAM_CONTROL_OF_CHANNEL = (2, 3, 1)

# Working arrays of this many pixels stay in the cache, and need no fresh memory pages.
_BAND_PIXELS = 8000
_HAM_LINES = 512

_RGB = (np.indices((16, 16, 16), np.uint8) * np.uint8(0x11)).reshape(3, -1).T.copy()
_CHANNEL_STEPS = np.array([0x100, 0x10, 1], np.uint16)

Words = NDArray[np.uint32]


class Mode(enum.Enum):
    INDEXED = "indexed"
    HALF_BRITE = "half-brite"
    HAM = "HAM"


def to_rgb(colours: ArrayLike) -> NDArray[np.uint8]:
    """12-bit colours as RGB bytes, along a new last axis: $F80 is (255, 136, 0)."""
    rgb: NDArray[np.uint8] = _RGB.take(np.asarray(colours, np.uint16) & 0xFFF, axis=0)
    return rgb


def to_12_bit(rgb: NDArray[np.uint8]) -> NDArray[np.uint16]:
    """What the registers keep of RGB bytes: the high four bits of each."""
    colours: NDArray[np.uint16] = np.asarray((rgb >> 4) @ _CHANNEL_STEPS, np.uint16)
    return colours


def halved(colours: NDArray[np.uint16]) -> NDArray[np.uint16]:
    return (colours >> 1 & 0x777).astype(np.uint16)


def look_up(
    indices: NDArray[np.uint8], palettes: NDArray[np.uint8], ham_bits: int = 0
) -> NDArray[np.uint8]:
    """RGB for (height, width) indices, from (1 or height, colours, 3) palettes.

    For HAM, `ham_bits` is how many bits of an index are its value: 4, or 6 on later machines.
    """
    height, width = indices.shape
    # Fetching one 32-bit word a pixel is several times as fast as fetching three bytes.
    table = np.zeros((len(palettes), 4 << ham_bits if ham_bits else palettes.shape[1], 4), np.uint8)
    if ham_bits:
        values = np.arange(1 << ham_bits)
        levels = values << (8 - ham_bits) | values >> (2 * ham_bits - 8)
        for channel, control in enumerate(HAM_CONTROL_OF_CHANNEL):
            table[:, values + (control << ham_bits), channel] = levels
        palettes = palettes[:, : 1 << ham_bits]
    for channel in range(3):
        table[:, : palettes.shape[1], channel] = palettes[..., channel]
    words = table.view(np.uint32).ravel()
    line_starts = np.arange(height)[:, None] % len(table) * table.shape[1]
    rgb = np.empty((height, width, 3), np.uint8)
    for top in range(0, height, lines := _HAM_LINES if ham_bits else _BAND_PIXELS // width + 1):
        band = slice(top, top + lines)
        entries = line_starts[band] + indices[band] if len(table) > 1 else indices[band]
        if ham_bits:
            colours = _hold(words, entries, words.take(line_starts[band, 0]), ham_bits)
        else:
            colours = words.take(entries)
        quads = colours[..., None].view(np.uint8)
        for channel in range(3):
            rgb[band, :, channel] = quads[..., channel]
    return rgb


def _hold(words: Words, entries: NDArray[Any], backgrounds: Words, ham_bits: int) -> Words:
    """Go along all lines at once. A pixel keeps what it does not set of the one to its left."""
    kept = np.zeros((4, 4), np.uint8)
    kept[1:] = 0xFF
    kept[HAM_CONTROL_OF_CHANNEL, range(3)] = 0
    masks = np.resize(kept.view(np.uint32).repeat(1 << ham_bits), len(words))
    colours, left = np.empty(entries.shape[::-1], np.uint32), backgrounds
    for first in range(0, len(colours), step := _BAND_PIXELS // len(entries)):
        columns = entries.T[first : first + step].astype(np.intp, order="C")
        part = words.take(columns, out=colours[first : first + step], mode="wrap")
        for column, mask in zip(part, masks.take(columns, mode="wrap"), strict=True):
            mask &= left
            column |= mask
            left = column
    return colours.T


def colour_pixels(
    indices: NDArray[np.uint8], registers: NDArray[np.uint16], mode: Mode
) -> NDArray[np.uint8]:
    """RGB for a frame of colour indices, given the (height, 32) registers on each line."""
    if (registers == registers[0]).all():
        registers = registers[:1]
    if mode is Mode.HALF_BRITE:
        registers = np.hstack([registers, halved(registers)])
    return look_up(indices, to_rgb(registers), 4 if mode is Mode.HAM else 0)


class Playfield:
    """Bitplanes as RGB. Lines whose bits and registers are as last time are not converted again."""

    def __init__(self) -> None:
        self._rgb = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
        self._inputs = np.zeros((HEIGHT, 0), np.uint8)
        self._mode = Mode.INDEXED

    def pixels(
        self, planes: NDArray[np.uint8], registers: NDArray[np.uint16], mode: Mode
    ) -> NDArray[np.uint8]:
        """A new array, from (200, planes, 40) bytes and the (200, 32) registers on each line."""
        inputs = np.concatenate([planes.reshape(HEIGHT, -1), registers.view(np.uint8)], axis=1)
        changed = np.arange(HEIGHT)
        if mode is self._mode and inputs.shape == self._inputs.shape:
            changed = changed[(inputs != self._inputs).any(axis=1)]
        self._inputs, self._mode = inputs, mode
        if changed.size:
            indices = to_chunky(planes[changed], WIDTH)
            self._rgb[changed] = colour_pixels(indices, registers[changed], mode)
        return self._rgb.copy()


def sprite_pixels(
    x: int, y: int, values: NDArray[np.uint8]
) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.uint8]]:
    """The rows, columns and registers (COLOR17 to COLOR19) of a sprite with its top left there."""
    rows, columns = np.nonzero(values)
    shown = (rows >= -y) & (rows < HEIGHT - y) & (columns >= -x) & (columns < WIDTH - x)
    rows, columns = rows[shown], columns[shown]
    return rows + y, columns + x, SPRITE_COLOURS + values[rows, columns]

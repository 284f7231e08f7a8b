"""Making any picture fit the screen."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from amiga.chips.denise import (
    HAM_CONTROL_OF_CHANNEL,
    HEIGHT,
    REGISTERS,
    WIDTH,
    Mode,
    to_12_bit,
    to_rgb,
)
from amiga.picture import Picture

# The eye minds an error in green most, and one in blue least.
_CHANNEL_WEIGHTS = np.array([3, 4, 2])
_REFINING_ROUNDS = 8
_HAM_REGISTERS = 16


def reduce_colours(rgb: NDArray[np.uint8], count: int) -> tuple[NDArray[np.uint8], NDArray[Any]]:
    """Indices and a palette of at most `count` of the Amiga's 4,096 colours, darkest first."""
    codes = to_12_bit(rgb)
    weights = sum(np.bincount(part.ravel(), minlength=4096) for part in np.array_split(codes, 16))
    present = np.flatnonzero(weights)
    palette = to_rgb(present)
    if len(present) > count:
        palette = _cluster(palette, np.sqrt(np.asarray(weights)[present]), count)
    palette = palette[np.argsort(palette @ _CHANNEL_WEIGHTS, kind="stable")]
    return _nearest(to_rgb(np.arange(4096)), palette)[codes], palette


def exact_ham(rgb: NDArray[np.uint8]) -> Picture | None:
    """The picture in six planes of HAM, if that can show it exactly, as it can one it came from."""
    if (rgb % 0x11).any():
        return None
    codes = to_12_bit(rgb)
    # A pixel that differs from its neighbour in more than one channel needs a register.
    needed = np.unique(codes[:, 1:][(rgb[:, 1:] != rgb[:, :-1]).sum(axis=2, dtype=np.uint8) > 1])
    if len(needed) > _HAM_REGISTERS:
        return None
    # So does a line's first pixel, unless it is that close to colour 0. Try every colour there.
    starts, every = np.setdiff1d(codes[:, 0], needed), np.arange(4096, dtype=np.uint16)
    far = (to_rgb(every)[:, None] != to_rgb(starts)).sum(axis=2, dtype=np.uint8) > 1
    background = int((far.sum(axis=1) - np.isin(every, needed)).argmin())
    others = np.union1d(needed, starts[far[background]])
    registers = np.append(background, others[others != background])
    if len(registers) > _HAM_REGISTERS:
        return None
    indices = _nearest(to_rgb(every), to_rgb(registers))[codes]
    changed = rgb != np.insert(rgb[:, :-1], 0, to_rgb(background), axis=1)
    changes = changed.sum(axis=2, dtype=np.uint8)
    for channel, control in enumerate(HAM_CONTROL_OF_CHANNEL):
        only_this = changes == changed[..., channel]
        indices[only_this] = control << 4 | rgb[..., channel][only_this] >> 4
    return Picture(indices, to_rgb(registers), 6, Mode.HAM)


def fit_screen(picture: Picture) -> tuple[Picture, str | None]:
    """A 320x200 picture that brushes can be drawn on, and what had to be done to it, if anything.

    It has five planes, or six if it is half-brite. A larger picture is shrunk and a smaller one
    centred.
    """
    changes = []
    fitted = replace(picture, opaque=None, transparent=None)
    if not picture.has_one_palette or (picture.mode is Mode.INDEXED and picture.planes > 5):
        lines = replace(fitted, indices=_shrunk(picture.indices, HEIGHT, picture.width))
        was = "HAM" if picture.mode is Mode.HAM else f"{1 << picture.planes} colours"
        if picture.line_palettes is not None:
            palettes = _shrunk(picture.line_palettes, HEIGHT, 1 << picture.planes)
            lines, was = replace(lines, line_palettes=palettes), "a palette for each line"
        indices, palette = reduce_colours(_shrunk(lines.rgb(), HEIGHT, WIDTH), REGISTERS)
        fitted = Picture(indices, palette, 5)
        changes.append(f"reduced from {was} to {REGISTERS} colours")
    if (picture.width, picture.height) != (WIDTH, HEIGHT):
        changes.append(f"fitted from {picture.width}x{picture.height} to {WIDTH}x{HEIGHT}")
    indices = _shrunk(fitted.indices, HEIGHT, WIDTH)
    down, across = HEIGHT - indices.shape[0], WIDTH - indices.shape[1]
    margins = (down // 2, down - down // 2), (across // 2, across - across // 2)
    fitted = replace(fitted, indices=np.pad(indices, margins), planes=max(fitted.planes, 5))
    return fitted, " and ".join(changes) or None


def _shrunk(pixels: NDArray[np.uint8], height: int, width: int) -> NDArray[np.uint8]:
    """Each side is shrunk by itself, as all of the Amiga's screen sizes fill the one monitor."""
    for axis, most in enumerate((height, width)):
        if (size := pixels.shape[axis]) > most:
            pixels = pixels.take((2 * np.arange(most) + 1) * size // (2 * most), axis)
    return pixels


def _distances(rgb: NDArray[Any], palette: NDArray[Any]) -> NDArray[np.int64]:
    gaps = rgb.astype(np.int64)[:, None] - palette.astype(np.int64)
    squared: NDArray[np.int64] = (gaps * gaps) @ _CHANNEL_WEIGHTS
    return squared


def _nearest(rgb: NDArray[Any], palette: NDArray[Any]) -> NDArray[np.uint8]:
    nearest: NDArray[np.uint8] = _distances(rgb, palette).argmin(axis=1).astype(np.uint8)
    return nearest


def _cluster(colours: NDArray[np.uint8], weights: NDArray[Any], count: int) -> NDArray[np.uint8]:
    """K-means on the 12-bit grid, started from the colours that are worst served.

    Pillow's quantisers choose among 24-bit colours, of which many fall together in 12 bits.
    """
    whole = np.ceil(weights).astype(np.int64)  # whole numbers give one result on every machine
    chosen = [int(whole.argmax())]
    error = _distances(colours, colours[chosen])[:, 0]
    while len(chosen) < count:
        chosen.append(int((error * whole).argmax()))
        error = np.minimum(error, _distances(colours, colours[chosen[-1:]])[:, 0])
    palette = colours[chosen]
    for _ in range(_REFINING_ROUNDS):
        groups = _nearest(colours, palette)
        totals = np.bincount(groups, whole, count)
        used = totals > 0
        for channel in range(3):
            sums = np.bincount(groups, whole * colours[:, channel], count)
            palette[used, channel] = np.rint(sums[used] / totals[used] / 0x11) * 0x11
    return np.unique(palette, axis=0)

"""Making any picture fit the screen, and any brush fit a palette."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from amiga.denise import HEIGHT, REGISTERS, WIDTH, Mode, to_12_bit, to_rgb
from amiga.picture import Picture

# The eye minds an error in green most, and one in blue least.
_CHANNEL_WEIGHTS = np.array([3, 4, 2])
_REFINING_ROUNDS = 8


def nearest_colour(colours: ArrayLike, colour: int) -> int:
    """The index of the one among 12-bit `colours` that looks most like `colour`."""
    return int(_nearest(to_rgb([colour]), to_rgb(colours))[0])


def remap(picture: Picture, colours: ArrayLike, planes: int = 5) -> Picture:
    """The picture in the nearest of other 12-bit colours. Its mask and handle are kept."""
    palette = to_rgb(colours)[: 1 << planes]
    if picture.mode is Mode.HAM:
        indices = _nearest(to_rgb(np.arange(4096)), palette)[to_12_bit(picture.rgb())]
    else:
        indices = _nearest(picture.full_palette(), palette)[picture.indices]
    return Picture(indices, palette, planes, opaque=picture.opaque, grab=picture.grab)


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


def fit_screen(picture: Picture) -> tuple[Picture, str | None]:
    """A 320x200 picture that brushes can be drawn on, and what had to be done to it, if anything.

    It has five planes, or six if it is half-brite. A larger picture is shrunk and a smaller one
    centred.
    """
    changes = []
    fitted = replace(picture, opaque=None, transparent=None)
    if picture.mode is Mode.HAM or (picture.mode is Mode.INDEXED and picture.planes > 5):
        rgb = picture.rgb() if picture.mode is Mode.HAM else None
        small = _shrunk(picture.indices if rgb is None else rgb)
        indices, palette = reduce_colours(
            picture.full_palette()[small] if rgb is None else small, REGISTERS
        )
        fitted = Picture(indices, palette, 5)
        was = "HAM" if picture.mode is Mode.HAM else f"{1 << picture.planes} colours"
        changes.append(f"reduced from {was} to {REGISTERS} colours")
    if (picture.width, picture.height) != (WIDTH, HEIGHT):
        changes.append(f"fitted from {picture.width}x{picture.height} to {WIDTH}x{HEIGHT}")
    indices = _shrunk(fitted.indices)
    down, across = HEIGHT - indices.shape[0], WIDTH - indices.shape[1]
    margins = (down // 2, down - down // 2), (across // 2, across - across // 2)
    fitted = replace(fitted, indices=np.pad(indices, margins), planes=max(fitted.planes, 5))
    return fitted, " and ".join(changes) or None


def _shrunk(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """No larger than the screen. Each side goes by itself, as all Amiga modes fill one monitor."""
    for axis, most in enumerate((HEIGHT, WIDTH)):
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

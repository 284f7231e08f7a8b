"""A paint box in the manner of Deluxe Paint: colour ramps, ordered dither and stencils."""

import numpy as np

from amiga.dicey.art.arts import FRAMES_ACROSS
from amiga.dicey.art.pens import Pen

CLEAR = 0
"""The register that a brush lets the picture show through."""

REGISTER = {pen: register for register, pen in enumerate(Pen)}

FELTS = (Pen.FELT_SHADOW, Pen.FELT_DARK, Pen.FELT_DIM, Pen.FELT, Pen.FELT_LIT)
WOODS = (Pen.EBONY, Pen.WALNUT, Pen.TEAK, Pen.OAK, Pen.PINE, Pen.TAN)
GOLDS = (Pen.WALNUT, Pen.OAK, Pen.BRASS, Pen.GOLD, Pen.YELLOW, Pen.WHITE)
GREYS = (Pen.SLATE, Pen.GREY, Pen.SILVER, Pen.IVORY, Pen.WHITE)
BLUES = (Pen.NAVY, Pen.DEEP_BLUE, Pen.BLUE, Pen.SKY, Pen.WHITE)
REDS = (Pen.EBONY, Pen.MAROON, Pen.RED, Pen.CORAL, Pen.WHITE)
SKINS = (Pen.OAK, Pen.PINE, Pen.TAN, Pen.PEACH, Pen.PAPER)

_BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16


class Canvas:
    """Register numbers, with the centre of each pixel in `x` and `y`."""

    def __init__(self, width, height):
        self.pixels = np.full((height, width), CLEAR, np.uint8)
        rows, columns = np.indices((height, width))
        self.x, self.y = columns + 0.5, rows + 0.5
        self.dither = _BAYER[rows % 4, columns % 4]
        self.checker = (rows + columns) % 2 == 0

    @property
    def painted(self):
        return self.pixels != CLEAR

    def box(self, x, y, width, height):
        return (self.x > x) & (self.x < x + width) & (self.y > y) & (self.y < y + height)

    def fill(self, where, pen):
        self.pixels[where] = REGISTER[pen]

    def shade(self, where, light, ramp, dither=1.0):
        """Paint `light`, from 0 to 1, along `ramp`. Less `dither` gives harder bands."""
        steps = light * (len(ramp) - 1) + 0.5 + (self.dither - 0.5) * dither
        chosen = np.clip(np.floor(steps), 0, len(ramp) - 1).astype(int)
        self.pixels[where] = np.array([REGISTER[pen] for pen in ramp])[chosen][where]

    def darken(self, where, *ramps):
        """Move each colour of `ramps` one step down."""
        lower = np.arange(len(Pen), dtype=np.uint8)
        for ramp in ramps:
            lower[[REGISTER[pen] for pen in ramp[1:]]] = [REGISTER[pen] for pen in ramp[:-1]]
        self.pixels[where] = lower[self.pixels[where]]

    def outline(self, pen):
        self.fill(grown(self.painted) & ~self.painted, pen)

    def stamp(self, brush, x, y):
        """Paint another canvas on this one, and return where it landed."""
        rows, columns = np.nonzero(brush.painted)
        height, width = self.pixels.shape
        inside = (rows + y >= 0) & (rows + y < height) & (columns + x >= 0) & (columns + x < width)
        rows, columns = rows[inside], columns[inside]
        self.pixels[rows + y, columns + x] = brush.pixels[rows, columns]
        covered = np.zeros((height, width), bool)
        covered[rows + y, columns + x] = True
        return covered


def sheet(frames):
    """Frames of one size, side by side in rows as the game reads them."""
    across = min(len(frames), FRAMES_ACROSS)
    height, width = frames[0].pixels.shape
    canvas = Canvas(width * across, height * -(-len(frames) // across))
    for number, frame in enumerate(frames):
        canvas.stamp(frame, number % across * width, number // across * height)
    return canvas


def from_rows(text, **pens):
    """A brush from rows of letters, each naming a pen. Dots are clear."""
    letters = np.array([list(row) for row in text.split()])
    canvas = Canvas(letters.shape[1], letters.shape[0])
    for letter, pen in pens.items():
        canvas.fill(letters == letter, pen)
    return canvas


def moved(stencil, right, down):
    reach = max(abs(right), abs(down))
    height, width = stencil.shape
    padded = np.pad(stencil, reach)
    return padded[reach - down : reach - down + height, reach - right : reach - right + width]


def grown(stencil):
    sides = (moved(stencil, right, down) for right, down in ((1, 0), (-1, 0), (0, 1), (0, -1)))
    return stencil | np.any(list(sides), axis=0)


def speckle(x, y, seed=0):
    """Noise from 0 to 1 for each whole x and y, by integer sums that no library can change."""
    mixed = np.floor(x).astype(np.int64) * 374761393 + np.floor(y).astype(np.int64) * 668265263
    mixed = (mixed + seed * 982451653) & 0x7FFFFFFF
    for _ in range(2):
        mixed = ((mixed ^ (mixed >> 13)) * 1274126177) & 0x7FFFFFFF
    return (mixed >> 15) / 0x10000


def clouds(x, y, seed=0):
    """Smooth noise whose features are about one unit across."""
    across, down = (part**2 * (3 - 2 * part) for part in (x % 1, y % 1))
    top = speckle(x, y, seed) * (1 - across) + speckle(x + 1, y, seed) * across
    bottom = speckle(x, y + 1, seed) * (1 - across) + speckle(x + 1, y + 1, seed) * across
    return top * (1 - down) + bottom * down

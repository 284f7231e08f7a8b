"""Pictures that take an A500 to its limits, for boot disks."""

import numpy as np

from amiga.chips.denise import Mode, to_rgb
from amiga.picture import Picture


def noise(width, height, planes, mode=Mode.INDEXED, changes=0, laced=False, indices=None):
    """Random pixels, under a palette in which `changes` registers change on every row."""
    random = np.random.default_rng([width, height, planes, changes])
    count = 16 if mode is Mode.HAM else min(1 << planes, 32)
    colours = np.tile(random.integers(0, 0x1000, count), (height, 1))
    for row in range(1, height):
        colours[row:, random.permutation(count)[:changes]] ^= random.integers(1, 0x1000, changes)
    if indices is None:
        indices = random.integers(0, 1 << planes, (height, width))
    palettes = to_rgb(colours)
    return Picture(
        np.broadcast_to(indices, (height, width)).astype(np.uint8),
        palettes[0],
        planes,
        mode,
        line_palettes=palettes if changes else None,
        laced=laced,
    )


HARD = {
    "one-pixel": noise(1, 1, 1),
    "odd-size": noise(77, 33, 3, changes=8),
    "sixteen-a-row": noise(320, 256, 4, changes=16, indices=np.arange(320) % 16),
    "bars": noise(320, 256, 5, changes=32, indices=np.arange(320) // 10),
    "five-planes": noise(320, 256, 5, changes=22),
    "half-brite": noise(320, 256, 6, Mode.HALF_BRITE, changes=18),
    "sliced-ham": noise(320, 256, 6, Mode.HAM, changes=16),
    "ham5": noise(320, 200, 5, Mode.HAM),
    "overscan": noise(352, 280, 5, changes=12),
    "widest": noise(368, 283, 6, Mode.HALF_BRITE, changes=8),
    "interlaced": noise(320, 511, 6, Mode.HAM, changes=4, laced=True),
}

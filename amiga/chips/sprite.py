"""A hardware sprite: 16 pixels wide, any height, three colours and transparency.

In chip memory it is two control words (SPRxPOS and SPRxCTL) that say where it starts and stops,
then two words for each line. Not modelled: attached sprites, and using a channel again further
down the screen. Facts are from the Amiga Hardware Reference Manual, chapter 4.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from amiga.chips.denise import FIRST_COLUMN, FIRST_LINE, HEIGHT, WIDTH
from amiga.chips.memory import Bitmap, ChipMemory
from amiga.errors import AmigaError

SPRITE_WIDTH, MAX_HEIGHT = 16, 40

# Sprites meet the window's left edge one count before the playfield does.
_FIRST_COLUMN = FIRST_COLUMN - 1


class Sprite:
    def __init__(self, memory: ChipMemory) -> None:
        self.visible = True
        self.address = memory.allocate(4 * (1 + MAX_HEIGHT))
        self._control = memory.words(self.address, 2)
        self._image = Bitmap(memory, self.address + 4, SPRITE_WIDTH, MAX_HEIGHT, 2)
        self._height = 0
        self._hot = self._place = (0, 0)

    def set_image(self, values: ArrayLike, hot: tuple[int, int] = (0, 0)) -> None:
        """Take rows of values 0 to 3. `hot` is the (x, y) in them that `move` places."""
        given = np.asarray(values, np.uint8)
        height, width = given.shape
        if width > SPRITE_WIDTH or height > MAX_HEIGHT:
            raise AmigaError(
                f"a sprite is at most {SPRITE_WIDTH}x{MAX_HEIGHT} pixels, not {width}x{height}"
            )
        self._image.write(np.pad(given, ((0, MAX_HEIGHT - height), (0, SPRITE_WIDTH - width))))
        self._height, self._hot = height, hot
        self.move(*self._place)

    def move(self, x: int, y: int) -> None:
        """Put the hot spot on a pixel. Like a mouse pointer, it stops at the window's edges."""
        self._place = x, y = min(max(x, 0), WIDTH - 1), min(max(y, 0), HEIGHT - 1)
        hstart = max(_FIRST_COLUMN + x - self._hot[0], 0)
        vstart = max(FIRST_LINE + y - self._hot[1], 0)
        vstop = vstart + self._height
        self._control[0] = (vstart & 0xFF) << 8 | hstart >> 1 & 0xFF
        self._control[1] = (vstop & 0xFF) << 8 | vstart >> 8 << 2 | vstop >> 8 << 1 | hstart & 1

    def fetch(self) -> tuple[int, int, NDArray[np.uint8]]:
        """What DMA reads from memory: x and y in the window, and the values."""
        pos, ctl = self._control.tolist()
        hstart = (pos & 0xFF) << 1 | ctl & 1
        vstart, vstop = pos >> 8 | (ctl & 4) << 6, ctl >> 8 | (ctl & 2) << 7
        return hstart - _FIRST_COLUMN, vstart - FIRST_LINE, self._image.read()[: vstop - vstart]

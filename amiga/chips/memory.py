"""Chip memory, the only memory that the custom chips can reach, and bitmaps in it.

There is one megabyte, as on an Amiga 500 of 1990. It is handed out as a stack.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from amiga.errors import AmigaError
from amiga.planar import row_bytes, to_chunky, to_planar

CHIP_SIZE = 1024 * 1024


class ChipMemory:
    def __init__(self) -> None:
        self.bytes = np.zeros(CHIP_SIZE, np.uint8)
        self._used = 0

    def allocate(self, size: int) -> int:
        """The even address of `size` cleared bytes."""
        address, free = self._used, CHIP_SIZE - self._used
        if size > free:
            raise AmigaError(
                f"out of chip memory: {size:,} bytes are needed and {free:,} are free; "
                "use smaller brushes or shorter sounds"
            )
        self._used += size + size % 2
        self.bytes[address : self._used] = 0
        return address

    def mark(self) -> int:
        return self._used

    def release(self, mark: int) -> None:
        """Free everything allocated since `mark` was taken."""
        self._used = mark

    def words(self, address: int, count: int) -> NDArray[np.uint16]:
        """A writable view of `count` big-endian words."""
        return self.bytes[address : address + 2 * count].view(">u2")

    def new_bitmap(self, width: int, height: int, planes: int) -> "Bitmap":
        address = self.allocate(row_bytes(width) * planes * height)
        return Bitmap(self, address, width, height, planes)


@dataclass(frozen=True)
class Bitmap:
    """Interleaved bitplanes: a line's planes lie one after another, so one blit draws in all."""

    memory: ChipMemory
    address: int
    width: int
    height: int
    planes: int

    @property
    def row_bytes(self) -> int:
        return row_bytes(self.width)

    def word_at(self, x: int, y: int) -> int:
        """The address of the word in plane 0 that holds a pixel."""
        return self.address + y * self.planes * row_bytes(self.width) + (x >> 4) * 2

    def view(self) -> NDArray[np.uint8]:
        """The bytes as a writable (height, planes, row_bytes) array."""
        shape = self.height, self.planes, row_bytes(self.width)
        return np.ndarray(shape, np.uint8, self.memory.bytes, self.address)

    def read(self) -> NDArray[np.uint8]:
        return to_chunky(self.view(), self.width)

    def write(self, indices: NDArray[np.uint8]) -> None:
        self.view()[...] = to_planar(indices, self.planes)

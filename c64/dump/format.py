"""What a dump's writer and its reader must agree on."""

import hashlib
from collections.abc import Iterable

import numpy as np

from c64.vic import registers as vic
from c64.vic.bands import Bytes
from c64.vic.beam import Fetch

SIGNATURE = "retrodice c64 dump"
VERSION = 1
BUILT_IN_FONT = "built-in 1"

STANDARDS = {"pal": vic.PAL, "ntsc": vic.NTSC}
SETS = ("upper", "lower")
AS_SHOWN, REVERSED = "..", "rv"

# Each register's name, and the bits of it that bear on the picture.
REGISTERS = {
    "control1": (vic.CONTROL_1, 0x7F),
    "control2": (vic.CONTROL_2, 0x1F),
    "memory": (vic.MEMORY, 0xFE),
    "border": (vic.BORDER, 0x0F),
    **{f"background{number}": (vic.BACKGROUND + number, 0x0F) for number in range(4)},
    **{f"shared{number}": (vic.SPRITE_SHARED + number, 0x0F) for number in range(2)},
}
SPRITE_FLAGS = {
    "on": vic.SPRITE_ENABLE,
    "multicolour": vic.SPRITE_MULTICOLOUR,
    "wide": vic.SPRITE_WIDE,
    "tall": vic.SPRITE_TALL,
    "behind": vic.SPRITE_BEHIND,
}

COLOUR_RAM = 0xD800
MEMORY_SIZE = COLOUR_RAM + vic.CELLS
"""A dump addresses the bank from 0, and colour RAM where the processor has it."""


def font_hash(chargen: bytes) -> str:
    return hashlib.sha256(chargen).hexdigest()


def place_rows(
    memory: Bytes, registers: bytes, rows: Iterable[int], codes: Bytes, colours: Bytes
) -> None:
    """Put text rows where the chip will look for them."""
    for row in rows:
        for base, cells in ((vic.matrix_base(registers), codes), (COLOUR_RAM, colours)):
            start = base + row * vic.COLUMNS
            memory[start : start + vic.COLUMNS] = cells[row]


def rows_between(fetches: Iterable[Fetch], first: int, stop: int) -> list[int]:
    """The text rows that the chip reads for the last time on `first` <= line < `stop`."""
    last_lines = {row: line for line, row in fetches}
    return [row for row, line in last_lines.items() if first <= line < stop]


def by_columns(shape: bytes) -> bytes:
    """A sprite's bytes as three columns of 21, in which a glyph's eight lie together."""
    return np.frombuffer(shape, np.uint8).reshape(21, 3).T.tobytes()

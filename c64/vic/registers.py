"""The VIC-II's registers and geometry.

`beam`, `graphics` and `sprites` model its three sequencers and `raster` joins them into a picture.
The facts are from Christian Bauer's article "The MOS 6567/6569 video controller (VIC-II) and its
application in the Commodore 64", checked against frames recorded on VICE's x64sc.

Modelled: all eight modes, scrolling, bad lines, the idle state, both border sizes, opened top and
bottom borders, sprites with multiplexing, and collisions.
Not modelled: changes within a scan line (opened side borders, VSP, sprite crunching) and the
light pen.
"""

from typing import NamedTuple

# Registers, as offsets from $D000.
SPRITE_X0 = 0x00
SPRITE_Y0 = 0x01
SPRITE_X_HIGH = 0x10
CONTROL_1 = 0x11
RASTER = 0x12
SPRITE_ENABLE = 0x15
CONTROL_2 = 0x16
SPRITE_TALL = 0x17
MEMORY = 0x18
IRQ_STATUS = 0x19
IRQ_ENABLE = 0x1A
SPRITE_BEHIND = 0x1B
SPRITE_MULTICOLOUR = 0x1C
SPRITE_WIDE = 0x1D
SPRITE_SPRITE_HITS = 0x1E
SPRITE_GRAPHICS_HITS = 0x1F
BORDER = 0x20
BACKGROUND = 0x21
SPRITE_SHARED = 0x25
SPRITE_COLOUR = 0x27
REGISTER_COUNT = 0x2F

# Bits of CONTROL_1.
SCROLL = 0x07
ROWS_25 = 0x08
DISPLAY_ON = 0x10
BITMAP = 0x20
EXTENDED_COLOUR = 0x40

# Bits of CONTROL_2, which also has SCROLL.
COLUMNS_40 = 0x08
MULTICOLOUR = 0x10

# The bit of MEMORY that chooses between the character ROM's two sets.
LOWER_CASE_SET = 0x02

ROWS = 25
COLUMNS = 40
CELLS = ROWS * COLUMNS
BANK_SIZE = 0x4000
FRAME_WIDTH = 384
WINDOW_LEFT = 32
WINDOW_TOP_LINE = 51


class Standard(NamedTuple):
    """A television standard, and the part of its picture that a frame shows."""

    lines: int
    cycles_per_line: int
    clock: int
    pixel_aspect: float
    first_line: int
    height: int
    sprite_positions: int

    @property
    def frame_rate(self) -> float:
        return self.clock / (self.lines * self.cycles_per_line)

    @property
    def border(self) -> tuple[int, int]:
        """The columns beside the text window, and the rows above it."""
        return 32, WINDOW_TOP_LINE - self.first_line


PAL = Standard(312, 63, 985_248, 0.9365, first_line=16, height=272, sprite_positions=504)
NTSC = Standard(263, 65, 1_022_727, 0.75, first_line=28, height=247, sprite_positions=512)


def row_line(row: int) -> int:
    """The raster line on which a text row starts, unless the picture is scrolled."""
    return WINDOW_TOP_LINE + 8 * row


def matrix_base(registers: bytes) -> int:
    """Where in the bank the screen codes are."""
    return (registers[MEMORY] & 0xF0) << 6


def pattern_base(registers: bytes) -> int:
    """Where in the bank the glyphs or the bitmap are."""
    return (registers[MEMORY] & (0x08 if registers[CONTROL_1] & BITMAP else 0x0E)) << 10


def default_registers() -> bytearray:
    """The registers after a reset: light blue round blue, codes at $0400, glyphs at $1000."""
    registers = bytearray(REGISTER_COUNT)
    registers[CONTROL_1] = DISPLAY_ON | ROWS_25 | 3
    registers[CONTROL_2] = COLUMNS_40
    registers[MEMORY] = 0x14
    registers[BORDER:] = [14, 6, 1, 2, 3, 4, 0, 1, 2, 3, 4, 5, 6, 7, 12]
    return registers

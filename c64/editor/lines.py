"""The screen editor's lower half: rows in memory, linked into logical lines of 40 or 80 columns.

The cursor's column counts from the start of its logical line. See `screen` for the sources.
"""

import numpy as np

from c64.characters import SPACE
from c64.vic.bands import Bytes
from c64.vic.registers import CELLS, COLUMNS, ROWS

LAST_ROW = ROWS - 1
LAST_COLUMN = COLUMNS - 1

LINE_POINTER = 0xD1
COLOUR_POINTER = 0xF3
COLOUR_RAM_ADDRESS = 0xD800
COLOUR_RAM_SIZE = 0x400
LINKS = 0xD9  # a byte for each row and one more, holding the high byte of the row's address
STARTS_LINE = 0x80


class Variable:
    """One of the KERNAL's bytes, as an attribute."""

    def __init__(self, address: int) -> None:
        self._address = address

    def __get__(self, owner: "LinkedLines", _: object = None) -> int:
        return owner.ram[self._address]

    def __set__(self, owner: "LinkedLines", value: int) -> None:
        owner.ram[self._address] = value & 0xFF


class LinkedLines:
    colour = Variable(0x0286)
    _page = Variable(0x0288)
    _input_row = Variable(0xC9)
    _column = Variable(0xD3)
    _line_end = Variable(0xD5)
    _row = Variable(0xD6)

    def __init__(self, ram: bytearray | None, colour_ram: bytearray | None) -> None:
        self.ram = bytearray(0x10000) if ram is None else ram
        self.colour_ram = bytearray(COLOUR_RAM_SIZE) if colour_ram is None else colour_ram

    @property
    def codes(self) -> Bytes:
        """The screen codes, as a (25, 40) view that can be written to."""
        return np.frombuffer(self.ram, np.uint8, CELLS, self._address(0)).reshape(ROWS, COLUMNS)

    @property
    def colours(self) -> Bytes:
        """Colour RAM, as a (25, 40) view that can be written to."""
        return np.frombuffer(self.colour_ram, np.uint8, CELLS).reshape(ROWS, COLUMNS)

    @property
    def cursor(self) -> tuple[int, int]:
        """The row and the column on the screen."""
        return self._row, self._column % COLUMNS

    def clear(self) -> None:
        page = self._address(0) >> 8 | STARTS_LINE
        self.ram[LINKS : LINKS + ROWS + 1] = [page | COLUMNS * row >> 8 for row in range(ROWS + 1)]
        self.codes[:] = SPACE
        self.colours[:] = self.colour & 15
        self.home()

    def home(self) -> None:
        self.move_to(0, 0)

    def move_to(self, row: int, column: int) -> None:
        self._row, self._column = row, column
        self.locate()

    def locate(self) -> None:
        """Find the logical line round the cursor's row, given the column within that row."""
        row = min(self._row, LAST_ROW)
        first = self._first_row_of_line(row)
        self._column += COLUMNS * (row - first)
        self._line_end = COLUMNS * (self._row_after_line(first) - first) - 1
        self._point_at(first)

    def clear_row(self, row: int) -> None:
        if row < ROWS:
            self.codes[row] = SPACE
            self.colours[row] = self.colour & 15
            self._point_at(row)

    def scroll(self) -> None:
        """Move the screen up by its first logical line, which may be two rows.

        The cursor ends one row below its text, where the caller wants it.
        """
        self._row += 1
        while True:
            self._drop_top_row()
            self._row -= 1
            self._input_row -= 1
            if self._starts_line(0):
                return

    def _drop_top_row(self) -> None:
        for cells in (self.codes, self.colours):
            cells[:-1] = cells[1:]
        for row in range(LAST_ROW):
            self._set_link(row, self._starts_line(row + 1))
        self._set_link(LAST_ROW, True)
        self.clear_row(LAST_ROW)

    def _next_line(self) -> None:
        self._input_row >>= 1  # Input no longer starts where it was asked for.
        row = self._row_after_line(self._row)
        if row >= ROWS:
            self._row = LAST_ROW
            self.scroll()
        else:
            self._row = row
        self.locate()

    def _take_over_row(self) -> None:
        """Link the row that printing has run on to, leaving what is on it."""
        if self._row >= ROWS:
            self._row = LAST_ROW
            self.scroll()
        self._link(self._row)

    def _open_row_below(self, row: int) -> None:
        """Give the logical line at `row` a blank second row, pushing the rest down."""
        new = self._row_after_line(row)
        if new >= ROWS:
            before = self._row
            self.scroll()
            self._row -= 1
            new = ROWS - (before - self._row)
        else:
            for cells in (self.codes, self.colours):
                cells[new + 1 :] = cells[new:-1]
            for lower in range(LAST_ROW, new, -1):
                self._set_link(lower, self._starts_line(lower - 1))
            self.clear_row(new)
        self._link(new)

    def _link(self, row: int) -> None:
        self._set_link(row, False)
        self._set_link(row + 1, True)
        self._line_end += COLUMNS
        self._point_at(self._first_row_of_line(row))

    def _starts_line(self, row: int) -> bool:
        return self.ram[LINKS + row] >= STARTS_LINE

    def _set_link(self, row: int, starts_line: bool) -> None:
        self.ram[LINKS + row] = self.ram[LINKS + row] & ~STARTS_LINE | STARTS_LINE * starts_line

    def _first_row_of_line(self, row: int) -> int:
        while row and not self._starts_line(row):
            row -= 1
        return row

    def _row_after_line(self, row: int) -> int:
        row += 1
        while row < ROWS and not self._starts_line(row):
            row += 1
        return row

    def _address(self, row: int) -> int:
        return (self._page & 0xFC) << 8 | COLUMNS * row

    def _point_at(self, row: int) -> None:
        address = self._address(row)
        colour_address = COLOUR_RAM_ADDRESS + address % COLOUR_RAM_SIZE
        self.ram[LINE_POINTER : LINE_POINTER + 2] = address.to_bytes(2, "little")
        self.ram[COLOUR_POINTER : COLOUR_POINTER + 2] = colour_address.to_bytes(2, "little")

    def _cell(self, column: int) -> int:
        return (self.ram[LINE_POINTER] + (self.ram[LINE_POINTER + 1] << 8) + column) & 0xFFFF

    def _code(self, column: int) -> int:
        return self.ram[self._cell(column)]

    def _set_cell(self, column: int, code: int, colour: int) -> None:
        address = self._cell(column)
        self.ram[address] = code
        self.colour_ram[address % COLOUR_RAM_SIZE] = colour & 15

    def _move_cells(self, first: int, stop: int, by: int) -> None:
        source, target = self._cell(first), self._cell(first + by)
        for cells in (self.ram, self.colour_ram):
            source, target = source % len(cells), target % len(cells)
            count = max(0, min(stop - first, len(cells) - source, len(cells) - target))
            cells[target : target + count] = cells[source : source + count]

"""The KERNAL's screen editor, revision 3: what CHROUT does to the screen and CHRIN reads from it.

The editor keeps all its state in memory, where the KERNAL does, so a 6502 program can read and
change it. The facts are from the Programmer's Reference Guide and Sheldon Leemon's "Mapping the
Commodore 64", checked against screens recorded from the real KERNAL.

Modelled: every control code, quote and insert modes, logical lines and their links, scrolling
either way. Not modelled: the blinking cursor, and CTRL slowing a scroll.
"""

import enum
from collections.abc import Callable, Iterable

from c64 import characters
from c64.editor.lines import LAST_COLUMN, LinkedLines, Variable
from c64.vic.palette import Colour
from c64.vic.registers import COLUMNS, ROWS

QUOTE = 0x22
PI, SHIFTED_PI = 0xFF, 0xDE
LONGEST_LINE_END = 2 * COLUMNS - 1

COLOUR_CODES = bytes.fromhex("90 05 1c 9f 9c 1e 1f 9e 81 95 96 97 98 99 9a 9b")
"""The control code for each colour."""


class Control(enum.IntEnum):
    LOCK_CASE = 0x08
    UNLOCK_CASE = 0x09
    RETURN = 0x0D
    LOWER_CASE = 0x0E
    DOWN = 0x11
    REVERSE_ON = 0x12
    HOME = 0x13
    DELETE = 0x14
    RIGHT = 0x1D
    SHIFTED_RETURN = 0x8D
    UPPER_CASE = 0x8E
    UP = 0x91
    REVERSE_OFF = 0x92
    CLEAR = 0x93
    INSERT = 0x94
    LEFT = 0x9D


class Screen(LinkedLines):
    """A 40 by 25 text screen that PETSCII is printed on.

    With no arguments it starts cleared, in light blue. Given a machine's 64 KB and colour RAM it
    works on those, and leaves them alone until called. `on_case` hears of each switch of character
    set: True for the one with small letters.
    """

    _reverse = Variable(0xC7)
    _input_end = Variable(0xC8)
    _input_column = Variable(0xCA)
    _reading = Variable(0xD0)
    _quoted = Variable(0xD4)
    _last_byte = Variable(0xD7)
    _inserts = Variable(0xD8)
    _case_lock = Variable(0x0291)
    _typing = Variable(0x0292)  # a line that is typed pushes the rows below it down

    def __init__(
        self,
        ram: bytearray | None = None,
        colour_ram: bytearray | None = None,
        on_case: Callable[[bool], None] | None = None,
    ) -> None:
        super().__init__(ram, colour_ram)
        self.lower_case = False
        self._on_case = on_case
        if ram is None:
            self._page = 0x04
            self.reset()

    @property
    def reading(self) -> bool:
        """Whether `read` has more of a line to give."""
        return self._reading != 0

    def reset(self) -> None:
        self.colour = Colour.LIGHT_BLUE
        self._case_lock = 0
        self.clear()

    def write(self, petscii: Iterable[int]) -> None:
        for byte in petscii:
            self.put(byte)

    def put(self, byte: int) -> None:
        self._last_byte = byte
        self._reading = 0
        if byte & 0x7F >= 0x20:
            if byte == QUOTE:
                self._quoted ^= 1
            self._print(characters.screen_code(byte) | (characters.REVERSE if self._reverse else 0))
        elif byte in (Control.RETURN, Control.SHIFTED_RETURN):
            self._return()
        elif self._shows_as_symbol(byte):
            self._print(characters.screen_code(byte) | characters.REVERSE)
        elif byte in COLOUR_CODES:
            self.colour = COLOUR_CODES.index(byte)
        else:
            self._obey(byte)
        if self._inserts:
            self._quoted >>= 1

    def begin_input(self) -> None:
        """Note where typing starts, so that a prompt on the same line is not read back."""
        self._input_row, self._input_column = self._row, self._column
        self._typing = 1

    def end_input(self) -> None:
        """Return was pressed: get ready to `read` the logical line under the cursor."""
        last = self._reading = self._line_end
        while last and self._code(last) == characters.SPACE:
            last -= 1
        self._input_end = last + 1
        self._column = self._quoted = self._typing = 0
        if self._input_row in (self._row, self._first_row_of_line(self._row)):
            self._column = self._input_column

    def begin_screen_input(self) -> None:
        """Get ready to `read` from the cursor on, as a file opened on device 3 does."""
        self._reading, self._input_end = 3, self._line_end

    def read(self, echo_return: bool = False) -> int:
        """The line's next byte. After the last comes a return, which may be printed too."""
        if self._column >= self._input_end:
            self._reading = 0
            if echo_return:
                self.put(Control.RETURN)
            return Control.RETURN.value
        code = self._code(self._column)
        # Between quotes a reversed letter is read as the control code that it stands for.
        byte = code & 0x3F
        if code & 0x40:
            byte |= 0x80
        if not (code & characters.REVERSE and self._quoted) and not code & 0x20:
            byte |= 0x40
        self._column += 1
        if byte == QUOTE:
            self._quoted ^= 1
        return PI if byte == SHIFTED_PI else byte

    def _shows_as_symbol(self, control: int) -> bool:
        """Delete still works between quotes, and insert while there are inserts to fill."""
        if self._inserts and control != Control.INSERT:
            return True
        return self._quoted != 0 and control != Control.DELETE

    def _obey(self, control: int) -> None:
        match control:
            case Control.DOWN:
                self._down()
            case Control.UP:
                self._up()
            case Control.RIGHT:
                self._right()
            case Control.LEFT:
                self._left()
            case Control.REVERSE_ON:
                self._reverse = control
            case Control.REVERSE_OFF:
                self._reverse = 0
            case Control.HOME:
                self.home()
            case Control.CLEAR:
                self.clear()
            case Control.DELETE:
                self._delete()
            case Control.INSERT:
                self._insert()
            case Control.LOWER_CASE | Control.UPPER_CASE:
                self.lower_case = control == Control.LOWER_CASE
                if self._on_case:
                    self._on_case(self.lower_case)
            case Control.LOCK_CASE:
                self._case_lock |= 0x80
            case Control.UNLOCK_CASE:
                self._case_lock &= 0x7F

    def _print(self, code: int) -> None:
        if self._inserts:
            self._inserts -= 1
        self._set_cell(self._column, code, self.colour)
        self._cross_row_forwards()
        self._column += 1
        if self._column <= self._line_end:
            return
        if self._line_end == LONGEST_LINE_END:
            self._leave_line()
        elif self._typing:
            self._open_row_below(self._row - 1)
        else:
            self._take_over_row()

    def _return(self) -> None:
        self._inserts = self._reverse = self._quoted = self._column = 0
        self._next_line()

    def _cross_row_forwards(self) -> None:
        if self._column in (LAST_COLUMN, LONGEST_LINE_END) and self._row != ROWS:
            self._row += 1

    def _right(self) -> None:
        self._cross_row_forwards()
        self._column += 1
        if self._column > self._line_end:
            self._leave_line()

    def _leave_line(self) -> None:
        self._row -= 1
        self._column = 0
        self._next_line()

    def _down(self) -> None:
        if self._column + COLUMNS <= self._line_end:
            self._row += 1
            self._column += COLUMNS
        else:
            self._column %= COLUMNS
            self._next_line()

    def _up(self) -> None:
        if self._row:
            self._row -= 1
            if self._column >= COLUMNS:
                self._column -= COLUMNS
            else:
                self.locate()

    def _left(self) -> None:
        if self._column:
            if self._column == COLUMNS:
                self._row -= 1
            self._column -= 1
        elif self._row:
            self._row -= 1
            self.locate()
            self._column = self._line_end

    def _delete(self) -> None:
        if not self._row and not self._column:
            return
        within_line = self._column != 0
        self._left()
        if within_line:
            self._move_cells(self._column + 1, self._line_end + 1, by=-1)
        self._set_cell(self._line_end, characters.SPACE, self.colour)

    def _insert(self) -> None:
        if self._code(self._line_end) != characters.SPACE or self._column == self._line_end:
            if self._line_end == LONGEST_LINE_END:
                return
            self._open_row_below(self._row)
        self._move_cells(self._column, self._line_end, by=1)
        self._set_cell(self._column, characters.SPACE, self.colour)
        self._inserts += 1

"""One frame's worth of C64 memory and registers, with the means to fill them in.

The VIC-II's bank holds the screen codes at $0400, eight sprites from $0800 and up to four
character sets from $2000. Colours and character sets change down the frame by raster splits.
Letters that a set lacks are loaded into it for the one frame that shows them.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat

from c64.drawing.artwork import Figure
from c64.drawing.charsets import BLANK_CODE, Charset, Contents, charset
from c64.drawing.letters import MISSING, drawn_as, in_cells, pattern
from c64.drawing.wording import shorten
from c64.vic import registers as vic
from c64.vic.frame import Band, Frame, Label, StandIn
from c64.vic.graphics import MULTICOLOUR_CELL
from c64.vic.palette import Colour
from engine.prompts import Action

_MATRIX = 0x0400
_SPRITE_POINTERS = _MATRIX + 0x3F8
_SPRITES = 0x0800
_CHARSETS = 0x2000
_CHARSET_SIZE = 0x800
_SPRITE_ORIGIN = (24, 50)
_FIRST_CELL = (32, 35)
_NOT_ZERO = re.compile(rb"[^\0]")
_BYTE = [bytes([value]) for value in range(256)]

FACE_PEN = vic.BACKGROUND + 1
SIDE_PEN = vic.BACKGROUND + 2

Run = tuple[str, Colour]
"""Some text in one colour."""


Box = tuple[int, int, int, int]


class Canvas:
    """It starts blank, in the set `text`. `beat` counts the steps of whatever moves by itself."""

    def __init__(self, text: Contents, chargen: bytes | None = None, beat: int = 0) -> None:
        self.beat = beat
        self.targets: list[tuple[Action, Box]] = []
        """Where the mouse works each action, in the frame's pixels. Later ones lie on top."""
        self._chargen = chargen
        self._bank = bytearray(vic.BANK_SIZE)
        self._colour_ram = bytearray(vic.CELLS)
        self._registers = vic.default_registers()
        self._registers[vic.SPRITE_SHARED : vic.SPRITE_SHARED + 2] = Colour.BLACK, Colour.WHITE
        self._sprites = 0
        self._labels: list[Label] = []
        self._loaded: list[Charset] = []
        self._row_sets: dict[int, Charset] = {}
        self._letters: dict[int, str] = {}
        """By cell, the letters that have no code yet."""
        split = (vic.MEMORY, vic.CONTROL_2, vic.BORDER, vic.BACKGROUND, FACE_PEN, SIDE_PEN)
        self._by_line = {register: bytearray(vic.PAL.lines) for register in split}
        self.raster(FACE_PEN, 0, _BYTE[Colour.WHITE] * vic.PAL.lines)
        self.raster(SIDE_PEN, 0, _BYTE[Colour.LIGHT_RED] * vic.PAL.lines)
        self.use(text, range(vic.ROWS))

    def copy(self) -> "Canvas":
        """One that can be drawn on, and leave this as it is."""
        twin = object.__new__(Canvas)
        for name, value in vars(self).items():
            vars(twin)[name] = value.copy() if hasattr(value, "copy") else value
        twin._by_line = {register: values.copy() for register, values in self._by_line.items()}
        return twin

    def use(self, contents: Contents, rows: range) -> None:
        """Clear `rows` and show them in a character set."""
        glyphs = charset(contents, self._chargen)
        if glyphs not in self._loaded:
            self._loaded.append(glyphs)
        base = _CHARSETS + _CHARSET_SIZE * self._loaded.index(glyphs)
        self._bank[base : base + _CHARSET_SIZE] = glyphs.patterns
        blanks = _BYTE[BLANK_CODE] * vic.COLUMNS * len(rows)
        self._put(rows.start * vic.COLUMNS, blanks, Colour.BLACK)
        self._row_sets |= dict.fromkeys(rows, glyphs)
        first = vic.row_line(rows.start) if rows.start else 0
        lines = (vic.row_line(rows.stop) if rows.stop < vic.ROWS else vic.PAL.lines) - first
        self.raster(vic.MEMORY, first, _BYTE[_MATRIX >> 6 | base >> 10] * lines)
        mode = vic.COLUMNS_40 | vic.MULTICOLOUR * glyphs.multicolour
        self.raster(vic.CONTROL_2, first, _BYTE[mode] * lines)

    def raster(self, register: int, line: int, values: Sequence[int]) -> None:
        """Give a register one value for each raster line from `line` on."""
        self._by_line[register][line : line + len(values)] = values

    def bars(self, line: int, colours: Sequence[Colour]) -> None:
        """Colour raster lines from edge to edge, border and all."""
        self.raster(vic.BORDER, line, colours)
        self.raster(vic.BACKGROUND, line, colours)

    def write(self, row: int, column: int, text: str, colour: Colour) -> None:
        """Where the set is multicolour, text can have only the first eight colours."""
        codes, text = self._row_sets[row].codes, in_cells(text)
        self._poke(row, column, [bytes(map(codes.get, text, repeat(BLANK_CODE)))], colour)
        if not codes.keys() >= set(text):
            for cell, char in enumerate(text, row * vic.COLUMNS + column):
                if char not in codes and not char.isspace():
                    self._letters[cell] = drawn_as(char)

    def write_runs(self, row: int, column: int, runs: Iterable[Run]) -> None:
        for text, colour in runs:
            self.write(row, column, text, colour)
            column += len(in_cells(text))

    def centre(self, row: int, *runs: Run, left: int = 0, width: int = vic.COLUMNS) -> None:
        if len(runs) == 1:
            runs = ((shorten(runs[0][0], width), runs[0][1]),)
        length = sum([len(in_cells(text)) for text, _ in runs])
        self.write_runs(row, left + (width - length) // 2, runs)

    def stamp(self, row: int, column: int, name: str, colour: Colour) -> int:
        """Draw a picture of the row's character set. Returns its width."""
        stamp = self._row_sets[row].stamps[name]
        self._poke(row, column, stamp.rows, colour | MULTICOLOUR_CELL * stamp.multicolour)
        return len(stamp.rows[0])

    def dot(self, cells: Iterable[tuple[int, int]], name: str, colour: Colour) -> None:
        """Draw a picture of one cell at each row and column."""
        for row, column in cells:
            (codes,), multicolour = self._row_sets[row].stamps[name]
            cell = row * vic.COLUMNS + column
            self._bank[_MATRIX + cell] = codes[0]
            self._colour_ram[cell] = colour | MULTICOLOUR_CELL * multicolour
            self._letters.pop(cell, None)

    def is_blank(self, row: int, column: int) -> bool:
        cell = row * vic.COLUMNS + column
        return self._bank[_MATRIX + cell] == BLANK_CODE and cell not in self._letters

    def figure(self, x: int, y: int, figure: Figure, top: Colour, colour: Colour) -> None:
        """Show the next two sprites with their top left at pixel `x`, `y` of the screen."""
        self._sprite(x, y, figure.top, top, multicolour=False)
        self._sprite(x, y, figure.filling, colour, multicolour=True)

    def label(self, row: int, column: int, text: str, colour: Colour) -> None:
        """Say in the frame's text what its characters cannot, such as a sprite's meaning."""
        self._labels.append(Label(row, column, text, colour))

    def target(
        self, action: Action, row: int, column: int, width: int, rows: int = 1, margin: int = 0
    ) -> None:
        """Let a click on these cells, or within `margin` lines of them, work `action`."""
        x, y = _FIRST_CELL
        self.targets.append(
            (action, (x + 8 * column, y + 8 * row - margin, 8 * width, 8 * rows + 2 * margin))
        )

    def frame(self) -> Frame:
        stand_ins = [self._load_letters(glyphs) for glyphs in self._loaded]
        bank, colour_ram = bytes(self._bank), bytes(self._colour_ram)
        bands = []
        changed = 0
        for values in self._by_line.values():
            changed |= int.from_bytes(values[1:]) ^ int.from_bytes(values[:-1])
        splits = [found.end() for found in _NOT_ZERO.finditer(changed.to_bytes(vic.PAL.lines - 1))]
        for line in (0, *splits):
            for register, values in self._by_line.items():
                self._registers[register] = values[line]
            registers = bytes(self._registers)
            shown = stand_ins[(vic.pattern_base(registers) - _CHARSETS) // _CHARSET_SIZE]
            bands.append(Band(line, bank, colour_ram, registers, shown))
        return Frame(bands, chargen=self._chargen, labels=self._labels)

    def _load_letters(self, glyphs: Charset) -> Mapping[int, StandIn]:
        """Give codes and glyphs to the letters on a set's rows. Returns the set's stand-ins."""
        rows = {row for row, each in self._row_sets.items() if each is glyphs}
        cells = {cell: char for cell, char in self._letters.items() if cell // vic.COLUMNS in rows}
        if not cells:
            return glyphs.stand_ins
        matrix = enumerate(self._bank[_MATRIX : _MATRIX + vic.CELLS])
        in_use = {code for cell, code in matrix if cell // vic.COLUMNS in rows}
        codes = glyphs.room_for(cells.values(), in_use)
        base = _CHARSETS + _CHARSET_SIZE * self._loaded.index(glyphs)
        for char, code in codes.items():
            self._bank[base + 8 * code : base + 8 * code + 8] = pattern(char) or bytes(8)
        for cell, char in cells.items():
            self._bank[_MATRIX + cell] = codes[char if char in codes else MISSING]
        return glyphs.stand_ins | {code: StandIn(char) for char, code in codes.items()}

    def _poke(self, row: int, column: int, rows: Sequence[bytes], colour: int) -> None:
        width, cell = len(rows[0]), row * vic.COLUMNS + column
        if column < 0 or column + width > vic.COLUMNS:
            raise ValueError(f"{width} cells from column {column} do not fit row {row}")
        for codes in rows:
            self._put(cell, codes, colour)
            cell += vic.COLUMNS

    def _put(self, cell: int, codes: bytes, colour: int) -> None:
        stop = cell + len(codes)
        self._bank[_MATRIX + cell : _MATRIX + stop] = codes
        self._colour_ram[cell:stop] = _BYTE[colour] * len(codes)
        for covered in range(cell, stop) if self._letters else ():
            self._letters.pop(covered, None)

    def _sprite(self, x: int, y: int, shape: bytes, colour: Colour, multicolour: bool) -> None:
        number, bit = self._sprites, 1 << self._sprites
        self._sprites += 1
        base = _SPRITES + 64 * number
        self._bank[base : base + len(shape)] = shape
        self._bank[_SPRITE_POINTERS + number] = base // 64
        high, low = divmod(x + _SPRITE_ORIGIN[0], 256)
        registers = self._registers
        registers[vic.SPRITE_X0 + 2 * number] = low
        registers[vic.SPRITE_Y0 + 2 * number] = y + _SPRITE_ORIGIN[1]
        registers[vic.SPRITE_X_HIGH] |= bit * high
        registers[vic.SPRITE_COLOUR + number] = colour
        registers[vic.SPRITE_MULTICOLOUR] |= bit * multicolour
        registers[vic.SPRITE_ENABLE] |= bit

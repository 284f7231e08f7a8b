"""A PAL VIC-II written the obvious way, pixel by pixel, to check the fast one against."""

import numpy as np

from c64.vic import registers as vic

LINES, POSITIONS = 312, 504


class PlainVic:
    def __init__(self):
        self.closed = True
        self.enabled = self.displaying = False
        self.base = self.glyph_row = 0
        self.cells = [(0, 0)] * 40
        self.last_cell = (0, 0)
        self.half_rows = [None] * 8

    def frame(self, bands):
        """Pixels and both collision masks, for the second of two like frames."""
        by_line = [[band for band in bands if band.line <= line][-1] for line in range(LINES)]
        for drawn in (False, True):
            self.base, self.hits = 0, [0, 0]
            lines = [self.line(line, band, drawn) for line, band in enumerate(by_line)]
        return np.array(lines[16:288]), tuple(self.hits)

    def line(self, line, band, drawn):
        self.bank, self.registers = bytes(band.bank), bytes(band.registers)
        control = self.registers[vic.CONTROL_1]
        if line == 0x30:
            self.enabled = bool(control & vic.DISPLAY_ON)
        if self.enabled and 0x30 <= line <= 0xF7 and line % 8 == control % 8:
            self.displaying, self.glyph_row = True, 0
            cells = range(self.base, self.base + 40)
            self.cells = [(self.bank[self.matrix + n], int(band.colour_ram[n]) & 15) for n in cells]
        if line == (251 if control & vic.ROWS_25 else 247):
            self.closed = True
        if line == (51 if control & vic.ROWS_25 else 55) and control & vic.DISPLAY_ON:
            self.closed = False

        cells = self.cells if self.displaying else [(0, 0)] * 40
        pixels = self.pixels(cells) if drawn else None
        if not self.closed:
            self.last_cell = cells[-1]
        if self.displaying and self.glyph_row == 7:
            self.displaying, self.base = False, self.base + 40
        self.glyph_row += 1
        for n, half in enumerate(self.half_rows):
            if half is not None:
                half += 1 if self.bit(vic.SPRITE_TALL, n) else 2 - half % 2
            starts = self.bit(vic.SPRITE_ENABLE, n) and self.registers[2 * n + 1] == line % 256
            self.half_rows[n] = half if half is not None and half < 42 else 0 if starts else None
        return pixels

    @property
    def matrix(self):
        return (self.registers[vic.MEMORY] >> 4) * 0x400

    def bit(self, register, number):
        return self.registers[register] >> number & 1

    def pixels(self, cells):
        graphics = [(0, False)] * POSITIONS
        if not self.closed:
            drawn = self.cell(0, *self.last_cell)
            for column, (code, colour) in enumerate(cells):
                drawn += self.cell(self.pattern(column, code), code, colour)
            left = 24 + self.registers[vic.CONTROL_2] % 8
            graphics[left : left + len(drawn)] = drawn
        pixels = [colour for colour, _ in graphics]
        for x, present in self.sprites().items():
            mask = sum(1 << number for number, _ in present)
            self.hits[0] |= mask if len(present) > 1 else 0
            self.hits[1] |= mask if graphics[x][1] else 0
            number, colour = present[0]
            if not (graphics[x][1] and self.bit(vic.SPRITE_BEHIND, number)):
                pixels[x] = colour
        window = range(32, 352) if self.registers[vic.CONTROL_2] & 8 else range(39, 343)
        border = self.registers[vic.BORDER]
        return [(pixels[x] if x in window and not self.closed else border) & 15 for x in range(384)]

    def pattern(self, column, code):
        control, memory = self.registers[vic.CONTROL_1], self.registers[vic.MEMORY]
        if not self.displaying:
            address = 0x3FFF
        elif control & vic.BITMAP:
            address = (memory & 8) << 10 | (self.base + column) << 3 | self.glyph_row
        else:
            address = (memory & 14) << 10 | code << 3 | self.glyph_row
        return self.bank[address & 0x39FF if control & vic.EXTENDED_COLOUR else address]

    def cell(self, pattern, code, colour):
        """Eight pairs of (colour, whether it is foreground)."""
        extended, bitmap = self.bit(vic.CONTROL_1, 6), self.bit(vic.CONTROL_1, 5)
        multicolour = self.bit(vic.CONTROL_2, 4)
        backgrounds = self.registers[vic.BACKGROUND : vic.BACKGROUND + 4]
        pens = {
            (0, 0, 0): [backgrounds[0], 0, 0, colour],
            (0, 0, 1): [*backgrounds[:3], colour & 7],
            (0, 1, 0): [code, 0, 0, code >> 4],
            (0, 1, 1): [backgrounds[0], code >> 4, code, colour],
            (1, 0, 0): [backgrounds[code >> 6], 0, 0, colour],
        }.get((extended, bitmap, multicolour), [0] * 4)
        if multicolour and (bitmap or colour & 8):
            pairs = [pattern >> 6 - x // 2 * 2 & 3 for x in range(8)]
        else:
            pairs = [3 * (pattern >> 7 - x & 1) for x in range(8)]
        return [(pens[pair], pair >= 2) for pair in pairs]

    def sprites(self):
        """For each column, the (number, colour) of every sprite pixel there, front first."""
        present = {}
        for n, half in enumerate(self.half_rows):
            x = self.registers[2 * n] + 256 * self.bit(vic.SPRITE_X_HIGH, n)
            if half is None or x >= POSITIONS:
                continue
            address = 64 * self.bank[self.matrix + 0x3F8 + n] + half // 2 * 3
            bits = int.from_bytes(self.bank[address : address + 3])
            pens = [None, vic.SPRITE_SHARED, vic.SPRITE_COLOUR + n, vic.SPRITE_SHARED + 1]
            scale = 1 + self.bit(vic.SPRITE_WIDE, n)
            for step in range(24 * scale):
                place = step // scale
                if self.bit(vic.SPRITE_MULTICOLOUR, n):
                    pen = pens[bits >> 22 - place // 2 * 2 & 3]
                else:
                    pen = pens[2 * (bits >> 23 - place & 1)]
                if pen:
                    column = (x + 8 + step) % POSITIONS
                    present.setdefault(column, []).append((n, self.registers[pen]))
        return present

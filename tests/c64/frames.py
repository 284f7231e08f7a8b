"""Frames for the video tests to start from."""

from pathlib import Path

import numpy as np

import roms_free
from c64.characters import screen_codes
from c64.vic import registers as vic
from c64.vic.frame import Band, Frame

RECORDINGS = Path(__file__).parent / "recordings"
RECORDED_FRAMES = sorted((RECORDINGS / "vic").glob("*.npz"))
CODES = 0x400
POINTERS = 0x7F8


class Still:
    """A machine's memory and registers as they are after a reset, with small letters."""

    def __init__(self, chargen=None):
        self.chargen = chargen
        self.bank = bytearray(vic.BANK_SIZE)
        self.bank[0x1000:0x2000] = chargen or roms_free.chargen()
        self.bank[CODES : CODES + vic.CELLS] = b" " * vic.CELLS
        self.colours = bytearray([14] * vic.CELLS)
        self.registers = vic.default_registers()
        self.registers[vic.MEMORY] |= vic.LOWER_CASE_SET

    def put(self, row, column, text, reverse=False):
        start = CODES + 40 * row + column
        self.bank[start : start + len(text)] = [c ^ 0x80 * reverse for c in screen_codes(text)]
        return self

    def sprite(self, number, x, y, shape=b"\xff" * 63):
        self.bank[POINTERS + number] = 0x80 + number
        self.bank[0x2000 + 64 * number : 0x2000 + 64 * number + 63] = shape
        self.registers[2 * number : 2 * number + 2] = x & 0xFF, y
        self.registers[vic.SPRITE_X_HIGH] |= (x >> 8) << number
        self.registers[vic.SPRITE_ENABLE] |= 1 << number
        return self

    def band(self, line=0, stand_ins=None):
        memory = (bytes(each) for each in (self.bank, self.colours, self.registers))
        return Band(line, *memory, stand_ins or {})

    def frame(self, **options):
        return Frame([self.band()], chargen=self.chargen, **options)


def recorded_frame(path):
    with np.load(path) as recording:
        return dict(recording)


def random_bands(seed, splits):
    """Random memory and registers, of which each split changes a few."""
    random = np.random.default_rng(seed)
    bank, colours = (random.integers(256, size=n, dtype=np.uint8) for n in (0x4000, 1000))
    registers = random.integers(256, size=vic.REGISTER_COUNT, dtype=np.uint8)
    bands = []
    for line in [0, *sorted(random.integers(1, 312, size=splits).tolist())]:
        registers = registers.copy()
        changed = random.choice([*range(47), *[vic.CONTROL_1, vic.CONTROL_2, vic.MEMORY] * 4], 4)
        registers[changed] = random.integers(256, size=4)
        registers[vic.CONTROL_1] |= vic.DISPLAY_ON
        if random.random() < 0.3:
            bank, colours = np.roll(bank, 8), np.roll(colours, 1)
        bands.append(Band(line, bank, colours, registers))
    return bands


def demo_frame(seed, ntsc=False):
    """As in a demo: modes, scrolling, bars, open borders, two banks and reused sprites."""
    random = np.random.default_rng(seed)
    banks = random.integers(256, size=(2, 0x4000), dtype=np.uint8)
    colours = random.integers(16, size=1000, dtype=np.uint8)
    registers = random.integers(256, size=vic.REGISTER_COUNT, dtype=np.uint8)
    registers[vic.CONTROL_1] = 0x1B
    registers[vic.SPRITE_ENABLE] &= random.integers(256)
    registers[vic.SPRITE_X_HIGH] &= random.integers(256) & random.integers(256)
    bank, bands = banks[0], []
    lines = random.choice(range(1, 263 if ntsc else 312), random.integers(4, 40), replace=False)
    opened = (249, 254) if seed % 3 == 0 else ()
    for line in sorted({0, *lines.tolist(), *opened}):
        registers = registers.copy()
        choices = [*range(47), *[vic.CONTROL_1, vic.CONTROL_2, vic.MEMORY, vic.BORDER] * 5]
        for register in random.choice(choices, random.integers(1, 3)):
            if register != vic.SPRITE_TALL:  # our machine keeps the height that a sprite began with
                registers[register] = random.integers(256)
        registers[vic.CONTROL_1] |= vic.DISPLAY_ON
        if opened:
            registers[vic.CONTROL_1] &= 0xFF ^ vic.ROWS_25
            registers[vic.CONTROL_1] |= vic.ROWS_25 * (line not in range(*opened))
        if seed % 4 == 1 and random.random() < 0.15:
            bank = banks[random.integers(2)]
        bands.append(Band(line, bank, colours, registers))
    return Frame(bands, ntsc=ntsc)

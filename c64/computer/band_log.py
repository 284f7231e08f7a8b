"""What the VIC-II could see as it went down the frame, kept as the bands of a `Frame`.

Memory is copied at the top of the display and whenever a register other than a colour changes.
In between, only rows of codes and colours and the sprite pointers are kept up to date, so glyphs,
bitmaps and sprite shapes that change under the beam show late.
"""

from collections.abc import Sequence

from c64.computer.memory import Memory
from c64.vic import registers as vic
from c64.vic.bands import Band
from c64.vic.graphics import EXTENDED_COLOUR_ADDRESS_LINES, IDLE_ADDRESS
from c64.vic.sprites import POINTERS, SHAPE_SIZE, pointer_address


def _with_part(whole: bytes, start: int, part: bytes | bytearray | memoryview) -> bytes:
    if whole.startswith(part, start):
        return whole
    return b"".join((whole[:start], part, whole[start + len(part) :]))


def looks_of(bands: Sequence[Band]) -> list[object]:
    """Equal for two frames that differ in nothing but memory that the chip does not show."""
    looks: list[object] = []
    last, sprites = None, 0
    for band in bands:
        sprites |= band.registers[vic.SPRITE_ENABLE]  # one that is switched off runs to its end
    for band in bands:
        bank, registers = bytes(band.bank), bytes(band.registers)
        looks += band.line, registers, band.colour_ram
        if (source := (bank, registers[: vic.BORDER])) == last:
            continue
        last = source
        matrix, patterns = vic.matrix_base(registers), vic.pattern_base(registers)
        size = 8000 if registers[vic.CONTROL_1] & vic.BITMAP else 0x800
        looks += bank[matrix : matrix + 0x400], bank[patterns : patterns + size]
        looks += bank[IDLE_ADDRESS], bank[EXTENDED_COLOUR_ADDRESS_LINES]
        for number in range(sprites.bit_length()):
            if sprites >> number & 1:
                shape = 64 * bank[pointer_address(registers, number)]
                looks.append(bank[shape : shape + SHAPE_SIZE])
    return looks


class BandLog:
    def __init__(self, memory: Memory, registers: bytearray) -> None:
        self.bank = 0
        self.memory_is_stale = False
        self.memory, self._registers = memory, registers
        self.bands: list[Band] = []
        self.bands.append(self.snapshot())
        self.last_frame = self.bands.copy()

    def snapshot(self, line: int = 0) -> Band:
        bank = self.memory.video_bank(self.bank)
        if self.bands and bank == self.bands[-1].bank:
            bank = bytes(self.bands[-1].bank)  # the same object, which draws faster
        return Band(line, bank, bytes(self.memory.colour_ram), bytes(self._registers))

    def begin_band(self, line: int) -> None:
        last = self.bands[-1]
        only_colours = self._registers.startswith(bytes(last.registers[: vic.BORDER]))
        if only_colours and not self.memory_is_stale:
            self._add(Band(line, last.bank, last.colour_ram, bytes(self._registers)))
        else:
            self._add(self.snapshot(line))
        self.memory_is_stale = False

    def backdate(self, register: int, line: int) -> None:
        """Let one register count from `line`, while all else waits for the next band."""
        last = self.bands[-1]
        value = self._registers[register : register + 1]
        registers = _with_part(bytes(last.registers), register, value)
        self._add(last._replace(line=line, registers=registers))
        self.memory_is_stale = True

    def fetch_row(self, row: int) -> None:
        """A row is read only now, so its latest codes and colours can go into the band as it is."""
        band = self.bands[-1]
        if self.memory_is_stale or band.registers[vic.MEMORY] != self._registers[vic.MEMORY]:
            return  # a band that begins on this line will bring all of its memory
        cell = row * vic.COLUMNS
        address = vic.matrix_base(bytes(self._registers)) + cell
        codes = self.memory.video_bytes(self.bank, address, vic.COLUMNS)
        colours = self.memory.colour_ram[cell : cell + vic.COLUMNS]
        bank = _with_part(bytes(band.bank), address, codes)
        colour_ram = _with_part(bytes(band.colour_ram), cell, colours)
        if bank is not band.bank or colour_ram is not band.colour_ram:
            self.bands[-1] = band._replace(bank=bank, colour_ram=colour_ram)

    def sprite_pointers_have_changed(self) -> bool:
        address = (self._registers[vic.MEMORY] >> 4 << 10) + POINTERS
        pointers = self.memory.video_bytes(self.bank, address, 8)
        return pointers != self.bands[-1].bank[address : address + 8]

    def end_frame(self, shows_latest: bool) -> list[Band]:
        """Begin the next frame. If `shows_latest`, this one is of memory as it now is."""
        latest = self.snapshot()
        self.last_frame = [latest] if shows_latest else self.bands
        self.bands = [latest]
        return self.last_frame

    def _add(self, band: Band) -> None:
        last = self.bands[-1]
        if last.line == band.line:
            self.bands[-1] = band
        elif band[1:] != last[1:]:
            self.bands.append(band)

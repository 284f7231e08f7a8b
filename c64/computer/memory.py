"""64 KB of RAM, the ROMs over it, and the 6510's port at addresses 0 and 1 that picks among them.

`visible` is what the processor reads, as one flat array. When a ROM or the chips come into view,
the RAM beneath moves to a second array, and moves back when they leave.

The pattern at power-on and the port's floating bits are as VICE has them.
Not modelled: cartridges and the cassette.
"""

import contextlib
from collections.abc import Callable, Iterator

from c64.roms import Roms

BASIC, IO, KERNAL = 0xA000, 0xD000, 0xE000
JAM = 0x02

_SIZES = {BASIC: 0x2000, IO: 0x1000, KERNAL: 0x2000}
_LORAM, _HIRAM, _CHAREN = 0x01, 0x02, 0x04
_PULLED_UP = 0x17
# As inputs these keep the level that they last put out. The top two lead nowhere, and lose it.
_FLOATING, _FADING = 0xC8, 0xC0
_FADING_CYCLES = 350_000
_POWER_ON = (
    bytes.fromhex("0000ffffffff0000") * 0x800 + bytes.fromhex("ffff00000000ffff") * 0x800
) * 2
_COLOUR_RAM = 0xD800
_BLOCK = 0x1000
# The chips' registers are not in `visible`. This sends the processor to them for its opcode.
_CHIPS = bytearray([JAM]) * _SIZES[IO]


class Memory:
    read_chip: Callable[[int], int]
    write_chip: Callable[[int, int], None]

    def __init__(self, roms: Roms) -> None:
        # Running off the top meets a halt, where the processor wraps its counter.
        self.visible = bytearray(_POWER_ON) + bytes([JAM]) * 3
        self.is_plain_ram = bytearray(b"\x01") * 0x10000
        self.is_plain_ram[0:2] = b"\0\0"
        self.read_and_discard: Callable[[int], object] = self.__getitem__
        self.colour_ram = bytearray(0x400)
        self.side_effects = 0
        """Counts what a comparison of `visible` would miss. The board counts for the chips."""
        self.chargen = roms.chargen
        self._roms = dict(zip((KERNAL, BASIC, IO), map(bytearray, roms), strict=True))
        self._covered = bytearray(0x10000)
        self._covers: dict[int, bytes | bytearray | None] = dict.fromkeys(_SIZES)
        self._video_blocks: dict[int, list[bytes | memoryview]] = {}
        self._port = [0x00, 0x00]
        self._charge = self._floating_for = 0
        self._switch_banks()

    def __getitem__(self, address: int) -> int:
        if address >> 12 == 0xD and self._covers[IO] is _CHIPS:
            return self.read_chip(address)
        return self.visible[address]

    def __setitem__(self, address: int, value: int) -> None:
        if self.is_plain_ram[address]:
            self.visible[address] = value
            return
        if address >> 12 == 0xD and self._covers[IO] is _CHIPS:
            if address >> 10 == _COLOUR_RAM >> 10:
                self.side_effects += 1
                self.colour_ram[address & 0x3FF] = value & 0x0F
            else:
                self.write_chip(address, value)
            return
        self.side_effects += 1
        if address > 1:
            self._covered[address] = value
        elif value != self._port[address]:
            self._port[address] = value
            self._switch_banks()

    def load(self, ram: bytes, direction: int, data: int) -> None:
        with self.all_ram():
            self.visible[:0x10000] = ram
            self._port = [direction, data]

    def fade(self, cycles: int) -> None:
        """Let time pass for the port's floating bits."""
        if fading := self._charge & _FADING & ~self._port[0]:
            self._floating_for += cycles
            if self._floating_for > _FADING_CYCLES:
                self._charge &= ~fading
                self._switch_banks()

    def word(self, address: int) -> int:
        return self[address] | self[address + 1 & 0xFFFF] << 8

    def set_word(self, address: int, value: int) -> None:
        self[address], self[address + 1] = value & 0xFF, value >> 8 & 0xFF

    @contextlib.contextmanager
    def all_ram(self) -> Iterator[None]:
        """For a while, let `visible` be nothing but RAM."""
        for start in _SIZES:
            self._cover(start, None)
        try:
            yield
        finally:
            self._switch_banks()

    def is_chip(self, address: int) -> bool:
        return address >> 12 == 0xD and self._covers[IO] is _CHIPS

    def is_rom(self, address: int) -> bool:
        return address >= BASIC and address >> 12 != 0xD and not self.is_plain_ram[address]

    def patch_rom(self, address: int, value: int) -> int:
        """Change a byte of a ROM as the processor sees it, and return what it was."""
        start = max(start for start in _SIZES if start <= address)
        rom = self._roms[start]
        old, rom[address - start] = rom[address - start], value
        if self._covers[start] is rom:
            self.visible[address] = value
        return old

    def video_bank(self, number: int) -> bytes:
        """The 16 KB that the VIC-II sees. Banks 0 and 2 hold the character ROM."""
        return b"".join(self._video_blocks.get(number) or self._blocks_of(number))

    def video_bytes(self, bank: int, offset: int, length: int) -> bytes | memoryview:
        """A part of a video bank that lies within one 4 KB block."""
        blocks, start = self._video_blocks.get(bank) or self._blocks_of(bank), offset & 0xFFF
        return blocks[offset >> 12][start : start + length]

    def _blocks_of(self, bank: int) -> list[bytes | memoryview]:
        blocks = self._video_blocks[bank] = []
        for start in range(bank * 4 * _BLOCK, (bank + 1) * 4 * _BLOCK, _BLOCK):
            ram = self._covered if start and not self.is_plain_ram[start] else self.visible
            is_rom = start in (0x1000, 0x9000)
            blocks.append(self.chargen if is_rom else memoryview(ram)[start : start + _BLOCK])
        return blocks

    def _switch_banks(self) -> None:
        direction, data = self._port
        if data & direction & _FADING:
            self._floating_for = 0
        self._charge = (data & direction | self._charge & ~direction) & _FLOATING
        lines = data & direction | (_PULLED_UP | self._charge) & ~direction
        self.visible[0:2] = direction, lines
        self._cover(BASIC, self._roms[BASIC] if lines & _LORAM and lines & _HIRAM else None)
        self._cover(KERNAL, self._roms[KERNAL] if lines & _HIRAM else None)
        if lines & (_LORAM | _HIRAM):
            self._cover(IO, _CHIPS if lines & _CHAREN else self._roms[IO])
        else:
            self._cover(IO, None)

    def _cover(self, start: int, cover: bytes | bytearray | None) -> None:
        if cover is self._covers[start]:
            return
        area = slice(start, start + _SIZES[start])
        if self._covers[start] is None:
            self._covered[area] = self.visible[area]
        self.visible[area] = self._covered[area] if cover is None else cover
        self.is_plain_ram[area] = bytearray([cover is None]) * _SIZES[start]
        self._covers[start] = cover
        self._video_blocks.clear()

"""Drawing a whole C64 frame as RGB, beside c64py. Needs the `peers` extra.

Every frame is a new screen full of random characters and colours. c64py has a quick path for the
ROM's glyphs and a slow one for glyphs in RAM; the target is set against the quick one.
"""

import itertools
import os
import sys
from unittest.mock import Mock

import numpy as np
from timing import best_times, report

import roms_free
from c64.vic import registers as vic
from c64.vic.frame import Band, Frame
from c64.vic.palette import PEPTO

FRAMES = 20
CODES, COLOUR_RAM, RAM_GLYPHS = 0x0400, 0xD800, 0x3000
SCREENS = np.random.default_rng(1).integers(256, size=(FRAMES, 2, vic.CELLS), dtype=np.uint8)


class Peer:
    def __init__(self, bank, registers):
        os.environ |= {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        import pygame
        from c64py.emulator import C64
        from c64py.graphics import PygameInterface

        machine = C64(interface_factory=lambda _: Mock())
        self.memory = machine.memory
        self.memory.char_rom = roms_free.chargen()
        self.memory.ram[RAM_GLYPHS : vic.BANK_SIZE] = bank[RAM_GLYPHS:]
        self.memory.write(0x0001, 0x37)
        self.memory.write(0xDD00, 0x03)
        for register, value in enumerate(registers):
            self.memory.write(0xD000 + register, value)
        pygame.display.init()
        self.window = PygameInterface(machine, scale=1)
        self.window._pygame, self.window._palette = pygame, dict(enumerate(PEPTO.tolist()))
        self.window._setup_surfaces()

    def draw(self):
        for codes, colours in SCREENS:
            self.memory.ram[CODES : CODES + vic.CELLS] = codes.tobytes()
            self.memory.ram[COLOUR_RAM : COLOUR_RAM + vic.CELLS] = (colours & 15).tobytes()
            self.window._render_frame()

    def window_pixels(self):
        pixels = np.frombuffer(self.window._rgb_frame.buf, np.uint8).reshape(264, 384, 3)
        return pixels[32:232, 32:352]


def draw(bank, registers_by_line):
    for codes, colours in SCREENS:
        bank[CODES : CODES + vic.CELLS] = codes.tobytes()
        bands = [Band(line, bank, colours, registers) for line, registers in registers_by_line]
        pixels = Frame(bands).pixels()
    return pixels


def game_frame(splits):
    """Multicolour text, eight sprites, and splits that change the colours and the glyphs."""
    registers = vic.default_registers()
    registers[:16] = itertools.chain(*((30 + 28 * n, 60 + 20 * n) for n in range(8)))
    registers[vic.SPRITE_ENABLE], registers[vic.SPRITE_MULTICOLOUR] = 0xFF, 0x0F
    registers[vic.CONTROL_2] |= vic.MULTICOLOUR
    for split in range(splits + 1):
        line = split * vic.PAL.lines // (splits + 1)
        registers[vic.BACKGROUND], registers[vic.MEMORY] = split & 15, 0x14 + line // 100 % 2 * 8
        yield line, bytes(registers)


def main():
    bank = bytearray(np.random.default_rng(2).bytes(vic.BANK_SIZE))
    bank[0x1000:0x2000] = roms_free.chargen()
    for glyphs, memory, has_target in (("ROM", 0x14, True), ("RAM", 0x1C, False)):
        registers = vic.default_registers()
        registers[vic.MEMORY] = memory
        peer, still = Peer(bank, registers), [(0, registers)]
        ours, theirs = best_times(lambda still=still: draw(bank, still), peer.draw, rounds=5)
        if (draw(bank, still)[35:235, 32:352] != peer.window_pixels()).any():
            sys.exit("The two did not draw the same picture.")
        report(f"Text frame, glyphs in {glyphs}", f"{1000 * ours / FRAMES:.2f} ms")
        report("  c64py", f"{1000 * theirs / FRAMES:.2f} ms")
        verdict = ("<= 0.5", ours <= theirs / 2) if has_target else ()
        report("  ours over c64py", f"{ours / theirs:.3f}", *verdict)
    for splits in (2, 80):
        bands = list(game_frame(splits))
        (ours,) = best_times(lambda bands=bands: draw(bank, bands))
        report(f"Game frame, 8 sprites and {splits} splits", f"{1000 * ours / FRAMES:.2f} ms")


if __name__ == "__main__":
    main()

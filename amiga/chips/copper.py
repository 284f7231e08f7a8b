"""The copper, which follows the beam and writes to registers from a list in chip memory.

An instruction is two words. MOVE is a register's offset and a value. WAIT has bit 0 of its first
word set, and the line to wait for in that word's high byte. The list ends with a WAIT for a place
that the beam never reaches.

Modelled: WAIT for a line, and MOVE to the colour registers, which holds from the start of that
line. Not modelled: horizontal positions, compare masks, SKIP, jumps, other registers and the time
that an instruction takes. Facts are from the Amiga Hardware Reference Manual, chapter 2.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from amiga.chips.denise import FIRST_LINE, HEIGHT, REGISTERS
from amiga.chips.memory import ChipMemory
from amiga.errors import AmigaError

COLOR00 = 0x180
MAX_INSTRUCTIONS = 4096

_LINE_START = 0x07
COMPARE_ALL = 0xFFFE
NEVER = 0xFFFF
_UNCHANGED = np.tile(np.arange(REGISTERS, dtype=np.intp), (HEIGHT, 1))

Change = tuple[int, int, int]
"""From this line of the window down, this register holds this colour."""


class Copper:
    def __init__(self, memory: ChipMemory) -> None:
        self.cop1lc = memory.allocate(4 * MAX_INSTRUCTIONS)
        self._list = memory.words(self.cop1lc, 2 * MAX_INSTRUCTIONS)
        self.load(())

    def load(self, changes: Iterable[Change]) -> None:
        """Assemble a list. Of two changes to one register on one line, the later holds."""
        words: list[int] = []
        reached = None
        for line, register, colour in sorted(changes, key=lambda change: change[0]):
            if not 0 <= register < REGISTERS:
                raise AmigaError(f"there is no colour register {register}")
            if line >= HEIGHT:
                break
            if line != reached:
                words += (FIRST_LINE + max(int(line), 0)) << 8 | _LINE_START, COMPARE_ALL
                reached = line
            words += COLOR00 + 2 * int(register), colour
        words += NEVER, COMPARE_ALL
        if len(words) > len(self._list):
            raise AmigaError(f"a copper list holds at most {MAX_INSTRUCTIONS} instructions")
        self._list[: len(words)] = words

    def run(self, colours: NDArray[np.uint16]) -> NDArray[np.uint16]:
        """The (200, 32) registers on each line of a frame that starts with `colours`."""
        values, latest = self.trace(colours)
        return values.take(latest)

    def trace(self, colours: NDArray[np.uint16]) -> tuple[NDArray[np.uint16], NDArray[np.intp]]:
        """`colours` and then each value written, and which of them a register holds on a line."""
        length = int(np.argmax(self._list[::2] == NEVER))
        if not length:
            return (colours & 0xFFF).astype(np.uint16), _UNCHANGED
        first, second = self._list[: 2 * length].astype(np.int32).reshape(-1, 2).T
        waits = first & 1
        lines = np.maximum.accumulate(np.maximum(waits * ((first >> 8) - FIRST_LINE), 0))
        registers = (first - COLOR00) >> 1
        moves = (waits == 0) & (registers >= 0) & (registers < REGISTERS) & (lines < HEIGHT)
        # Number every value in the order written; a register then holds its highest number yet.
        values = (np.concatenate([colours, second[moves]]) & 0xFFF).astype(np.uint16)
        latest = _UNCHANGED.copy()
        np.maximum.at(latest, (lines[moves], registers[moves]), np.arange(REGISTERS, len(values)))
        return values, np.maximum.accumulate(latest, axis=0)


def gradient(register: int, top: int, bottom: int, stops: Sequence[int]) -> list[Change]:
    """Changes that shade a register through evenly spaced `stops`, from `top` to `bottom`."""
    lines = np.arange(top, bottom + 1)
    places = np.linspace(top, bottom, len(stops))
    colours = np.zeros(len(lines), int)
    for shift in (8, 4, 0):
        levels = np.interp(lines, places, [stop >> shift & 0xF for stop in stops])
        colours |= (levels + 0.5).astype(int) << shift
    changed = np.diff(colours, prepend=-1) != 0
    pairs = zip(lines[changed].tolist(), colours[changed].tolist(), strict=True)
    return [(line, register, colour) for line, colour in pairs]

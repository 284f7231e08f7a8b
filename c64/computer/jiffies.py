"""The KERNAL's timer interrupt, for as long as it only counts.

While a program waits in a loop and no key moves, each interrupt adds one to the clock, perhaps
counts down to the cursor's next blink, and takes the same time. Once one has been seen to do just
that, the next ones need not be run. Only the bytes left below the stack pointer differ.
"""

from collections.abc import Callable, Sequence

from c64.computer import variables
from c64.computer.memory import Memory
from c64.computer.opcodes import OPCODES

_COUNTERS = variables.JIFFIES_LOW, variables.BLINK_COUNT
# Nearer to zero a KERNAL carries or begins a new day.
_UNEVENTFUL = range(3, 0xFF)
_VECTORS = 0xFFFE, variables.IRQ_VECTOR, variables.DECODE_VECTOR
_STACK = slice(0x100, 0x200)
_NO_ADDRESS, _PLAIN_ADDRESS = ("imp", "acc", "imm", "rel"), ("zpg", "abs")


class Jiffies:
    def __init__(self, memory: Memory, key_rows: Callable[[], int]) -> None:
        self.cycles = 0
        """What one interrupt takes, or 0 if the next must be run."""
        self.idle_loop: Sequence[int] = ()
        """The addresses of the loop that the program waits in, if it does."""
        self.lost = 0
        """The cycles that the processor has lost to other things."""
        self._memory, self._ram, self._key_rows = memory, memory.visible, key_rows
        self._before: bytearray | None = None
        self._loop: set[int] = set()
        self._entered = self._blinks = self._rows = 0

    def forget(self) -> None:
        self.cycles, self._before = 0, None

    def keep_for(self, loop: Sequence[int]) -> None:
        """The program is idle again, but perhaps in another loop."""
        self.idle_loop = loop
        if set(loop) != self._loop:
            self.forget()

    def enter(self, cycle: int) -> None:
        self.forget()
        memory, loop = self._memory, self.idle_loop
        in_rom = loop and all(memory.is_rom(memory.word(vector)) for vector in _VECTORS)
        if in_rom and not any(map(self._may_use_counters, loop)):
            self._before, self._entered = self._ram.copy(), cycle - self.lost
            self._loop, self._rows = set(loop), self._key_rows()

    def leave(self, cycle: int) -> None:
        ram, expected, self._before = self._ram, self._before, None
        if expected is None or self._rows != self._key_rows():
            return
        self._blinks = ram[variables.BLINK_COUNT] != expected[variables.BLINK_COUNT]
        expected[_STACK] = ram[_STACK]
        if self._count(expected) and expected == ram:
            self.cycles = cycle - self.lost - self._entered

    def count(self) -> bool:
        """Do what the next interrupt would, if that is known."""
        return self._count(self._ram)

    def _count(self, ram: bytearray) -> bool:
        clock, blink = _COUNTERS
        if ram[clock] not in _UNEVENTFUL or (self._blinks and ram[blink] < 2):
            return False
        ram[clock] += 1
        ram[blink] -= self._blinks
        return True

    def _may_use_counters(self, address: int) -> bool:
        # An opcode that is not listed is a trap at the start of a ROM's routine.
        opcode = OPCODES.get(self._ram[address])
        if opcode is None or opcode.mode in _NO_ADDRESS or opcode.name in ("JMP", "JSR"):
            return False
        return opcode.mode not in _PLAIN_ADDRESS or self._ram[address + 1] in _COUNTERS

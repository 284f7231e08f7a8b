"""Doing a ROM routine's work in Python. Its first byte becomes a halting opcode, as in VICE."""

from collections.abc import Callable

from c64.computer.cpu import Mos6510
from c64.computer.memory import JAM, Memory
from c64.computer.opcodes import STORES

_RTS = 0x60


class Traps:
    def __init__(self, cpu: Mos6510, memory: Memory) -> None:
        self._cpu, self._memory = cpu, memory

    def replace(
        self,
        address: int,
        routine: Callable[[], object],
        cycles: int,
        when: Callable[[], bool] = lambda: True,
    ) -> None:
        """Run `routine` and return to the caller, unless `when` leaves it to the ROM."""
        cpu = self._cpu
        original = self._memory.patch_rom(address, JAM)

        def trap() -> None:
            if when():
                self._memory.side_effects += 1
                routine()
                cpu.processorCycles += cycles
                cpu.execute(_RTS)
            else:
                self._memory.side_effects += original in STORES
                cpu.execute(original)

        cpu.traps[address] = trap

    def take_over(self, address: int, routine: Callable[[], None]) -> None:
        """Run `routine`, which says where the processor goes next."""
        cpu = self._cpu
        self._memory.patch_rom(address, JAM)

        def trap() -> None:
            self._memory.side_effects += 1
            cpu.processorCycles += 100
            routine()

        cpu.traps[address] = trap

"""Our KERNAL's screen routines, which are traps into the one screen editor."""

from collections.abc import Callable

from c64.computer import variables
from c64.computer.board import Board
from c64.computer.system.traps import Traps
from c64.editor.screen import Screen
from c64.vic import registers as vic

_VIC_MEMORY = 0xD000 + vic.MEMORY
_SCREEN_DEVICE = 3
# Roughly what a C64 takes, so that printing keeps its pace.
_CHARACTER_CYCLES, _ROW_CYCLES, _SCREEN_CYCLES = 200, 1_000, 20_000


class ScreenCalls:
    def __init__(self, board: Board, traps: Traps) -> None:
        self._cpu, self._memory = board.cpu, board.memory
        screen = Screen(board.memory.visible, board.memory.colour_ram, self._switch_case)
        self._screen = screen
        self._lower_case: bool | None = None
        routines: dict[int, tuple[Callable[[], None], int]] = {
            0xE544: (screen.clear, _SCREEN_CYCLES),
            0xE566: (screen.home, 70),
            0xE56C: (screen.locate, 60),
            0xE5F0: (screen.begin_input, 20),
            0xE602: (screen.end_input, _ROW_CYCLES),
            0xE620: (screen.begin_screen_input, 20),
            0xE640: (self._read, _CHARACTER_CYCLES),
            0xE716: (self._print, _CHARACTER_CYCLES),
            0xE8EA: (screen.scroll, _SCREEN_CYCLES),
            0xE9FF: (self._clear_row, _ROW_CYCLES),
        }
        for address, (routine, cycles) in routines.items():
            traps.replace(address, self._on_ram(routine), cycles)

    def _on_ram(self, routine: Callable[[], None]) -> Callable[[], None]:
        memory = self._memory

        def call() -> None:
            if memory.is_plain_ram[memory.visible[variables.SCREEN_PAGE] << 8 | 0xFF]:
                routine()
            else:
                with memory.all_ram():
                    routine()
            if self._lower_case is not None:
                others = memory[_VIC_MEMORY] & ~vic.LOWER_CASE_SET
                memory[_VIC_MEMORY] = others | vic.LOWER_CASE_SET * self._lower_case
                self._lower_case = None

        return call

    def _switch_case(self, lower: bool) -> None:
        self._lower_case = lower

    def _print(self) -> None:
        cpu = self._cpu
        self._screen.put(cpu.a)
        cpu.give(cpu.a)
        # A C64's editor leaves interrupts allowed, whatever they were, and programs depend on it.
        cpu.allow_interrupts()

    def _read(self) -> None:
        ram = self._memory.visible
        devices = ram[variables.INPUT_DEVICE], ram[variables.OUTPUT_DEVICE]
        echo = devices[0] == _SCREEN_DEVICE or devices[1] != _SCREEN_DEVICE
        self._cpu.give(self._screen.read(echo_return=echo))

    def _clear_row(self) -> None:
        if self._cpu.x < vic.ROWS:
            self._screen.clear_row(self._cpu.x)

"""Two routines inside a C64's KERNAL that cc65's library calls, for KERNALs that lack them.

Open ROMs has other code at both addresses. That code still runs when the ROM itself comes to it.
"""

from collections.abc import Callable

from c64.computer import variables
from c64.computer.board import Board
from c64.computer.system.traps import Traps
from c64.editor.lines import COLOUR_POINTER, COLOUR_RAM_ADDRESS, COLOUR_RAM_SIZE, LINE_POINTER

_TAKE_KEY, _POINT_AT_COLOURS = 0xE5B4, 0xEA24
_LDY_ABSOLUTE, _LDA_ZERO_PAGE = 0xAC, 0xA5
_CYCLES = 25


def supply_missing_calls(board: Board, traps: Traps) -> None:
    cpu, memory, ram = board.cpu, board.memory, board.memory.visible

    def take_key() -> None:
        first, count = variables.KEY_BUFFER, ram[variables.KEY_COUNT]
        cpu.y = ram[first]
        ram[first : first + count] = ram[first + 1 : first + count + 1]
        ram[variables.KEY_COUNT] = max(count - 1, 0)
        cpu.give(cpu.y)
        cpu.allow_interrupts()

    def point_at_colours() -> None:
        offset = memory.word(LINE_POINTER) % COLOUR_RAM_SIZE
        memory.set_word(COLOUR_POINTER, COLOUR_RAM_ADDRESS + offset)

    def called_by_program() -> bool:
        return not memory.is_rom(cpu.stacked_word(1))

    routines: dict[int, tuple[int, Callable[[], None]]] = {
        _TAKE_KEY: (_LDY_ABSOLUTE, take_key),
        _POINT_AT_COLOURS: (_LDA_ZERO_PAGE, point_at_colours),
    }
    for address, (usual_opcode, routine) in routines.items():
        if ram[address] != usual_opcode:
            traps.replace(address, routine, _CYCLES, when=called_by_program)

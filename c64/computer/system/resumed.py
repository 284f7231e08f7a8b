"""Going on from a snapshot, where nothing needs starting."""

import contextlib

from c64.computer import variables
from c64.computer.board import Board
from c64.computer.cpu import UnknownOpcode
from c64.computer.system.own import USE_ROMS, stop_at_break
from c64.computer.system.screen_calls import ScreenCalls
from c64.computer.system.serial_bus import DRIVE
from c64.computer.system.traps import Traps
from c64.errors import C64Error
from c64.snapshot import Snapshot
from engine.events import Tell

_RESTOR, _RETURN = 0xFF8A, 0x0200
_LONGEST_RESTOR = 2000  # instructions
_COMMAND_CHANNEL = 15


class ResumedSystem:
    has_ended = False

    def __init__(self, board: Board, traps: Traps, snapshot: Snapshot, notice: Tell) -> None:
        """Leaves the KERNAL's vectors as after a reset, for the traps that go where they lead."""
        self._board, self._traps, self._snapshot, self._notice = board, traps, snapshot, notice
        cpu = board.cpu
        cpu.stPushWord(_RETURN - 1)
        cpu.pc = _RESTOR
        with contextlib.suppress(UnknownOpcode):
            for _ in range(_LONGEST_RESTOR):
                if cpu.pc != _RETURN:
                    cpu.execute(board.memory.visible[cpu.pc])
        self.is_ready = cpu.pc == _RETURN

    def resume(self, has_own_roms: bool) -> None:
        board, source = self._board, self._snapshot.source
        board.restore(self._snapshot)
        if has_own_roms:
            if board.memory.is_rom(board.cpu.pc):
                raise C64Error(
                    f"{source}: was saved inside a ROM, at ${board.cpu.pc:04X}, "
                    f"so it needs the ROMs that VICE ran; {USE_ROMS}"
                )
            ScreenCalls(board, self._traps)
            stop_at_break(board, self._traps, source)
            self._notice(f"{source}: goes on with our KERNAL and glyphs, as there is no --roms")
        if self._has_open_files():
            self._notice(
                f"{source}: was saved with a file open, which cannot go on; "
                "if the program needs it, save the snapshot while the drive is at rest"
            )

    def begin_frame(self) -> None:
        self._board.keyboard.paused = False

    def _has_open_files(self) -> bool:
        ram = self._snapshot.ram
        count = ram[variables.OPEN_FILES]
        return count <= variables.MOST_FILES and any(
            ram[variables.FILE_DEVICES + slot] == DRIVE
            and ram[variables.FILE_SECONDARY_ADDRESSES + slot] & 0x0F != _COMMAND_CHANNEL
            for slot in range(count)
        )

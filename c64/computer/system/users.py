"""Starting a program on a user's ROMs, by typing at BASIC's prompt."""

import re
from collections.abc import Callable

from c64 import characters
from c64.computer import variables
from c64.computer.board import Board
from c64.computer.drive.medium import drive_name
from c64.computer.system.program import Program, Start
from c64.vic import registers as vic

_TYPABLE = re.compile(rb"[A-Z0-9][A-Z0-9 .+/!-]*")
_PROMPT = characters.screen_codes("READY.", lower_case=False)
_NOT_IMPLEMENTED = characters.screen_codes("?NOT IMPLEMENTED", lower_case=False)


def lacks_a_command(board: Board) -> bool:
    """Whether the screen shows what Open ROMs says to the parts of BASIC that it has not got."""
    return _NOT_IMPLEMENTED in _screen(board.memory.visible)


def _screen(ram: bytearray) -> bytearray:
    start = ram[variables.SCREEN_PAGE] << 8
    return ram[start : start + vic.CELLS]


class UsersSystem:
    has_ended = False
    """A program that returns leaves BASIC at its prompt, to be used."""

    def __init__(self, board: Board, program: Program, name_is_enough: bool) -> None:
        self._board, self._ram = board, board.memory.visible
        self.when_loaded: Callable[[], object] = bool
        name = drive_name(program.file)
        name = name if name_is_enough and _TYPABLE.fullmatch(name) else b"*"
        load = b'LOAD"%b",8' % name
        self._lines = {
            Start.RUN: [load + b",1\r", b"RUN\r"],
            Start.RUN_AFTER_MOVING: [load + b"\r", b"RUN\r"],
            Start.SYS: [load + b",1\r", b"SYS%d\r" % program.address],
            Start.BY_ITSELF: [load + b",1\r"],
        }[program.start]

    @property
    def is_ready(self) -> bool:
        return self._waits_for_a_key() and _PROMPT in _screen(self._ram)

    def begin_frame(self) -> None:
        """Type into the keyboard buffer, which every KERNAL reads however it scans its keys."""
        if not self._lines:
            self._board.keyboard.paused = False
        elif self._waits_for_a_key():
            if self._lines[0].startswith((b"RUN", b"SYS")):
                self.when_loaded()
            keys, rest = self._lines[0][:10], self._lines[0][10:]
            self._lines[:1] = [rest] if rest else []
            self._ram[variables.KEY_BUFFER : variables.KEY_BUFFER + len(keys)] = keys
            self._ram[variables.KEY_COUNT] = len(keys)

    def _waits_for_a_key(self) -> bool:
        return not self._ram[variables.CURSOR_OFF] and not self._ram[variables.KEY_COUNT]

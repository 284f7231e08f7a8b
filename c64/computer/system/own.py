"""Starting a program on our KERNAL, which has no BASIC to type at."""

from collections.abc import Callable

import roms_free
from c64.computer import variables
from c64.computer.board import Board
from c64.computer.memory import IO
from c64.computer.system import sys_line
from c64.computer.system.program import BASIC_START, Program, Start
from c64.computer.system.screen_calls import ScreenCalls
from c64.computer.system.serial_bus import DRIVE
from c64.computer.system.traps import Traps
from c64.errors import C64Error
from c64.roms import Roms
from engine.events import Tell
from roms_free import kernal

USE_ROMS = "give --roms a folder with Commodore's kernal, basic and chargen, or try --roms vice"

# Addresses in roms_free/kernal.
_READY, _PROMPT, _RUN_STATEMENTS, _LOAD_PROGRAM, _BREAK = 0xA474, 0xA483, 0xA7AE, 0xE168, 0xFE66
_USUAL_IRQ = 0xEA31
# Programs tell the character ROM by its first byte. Our @ has one more pixel there on the screen.
_CHARACTER_ROM_MARK = 0x3C
_STACK_AFTER_SYS = 0xF8
_FRAMES_TO_START_ITSELF = 3


def own_roms() -> Roms:
    return Roms(*kernal.roms(), roms_free.chargen())


def stop_at_break(board: Board, traps: Traps, label: str) -> None:
    def stop() -> None:
        # The stack holds Y, X, A, the flags and the address two past the BRK.
        address = board.cpu.stacked_word(5) - 2 & 0xFFFF
        raise C64Error(
            f"{label}: stopped at a BRK (opcode $00) at ${address:04X}. "
            f"If it relies on the C64's own ROMs, {USE_ROMS}"
        )

    traps.take_over(_BREAK, stop)


class OwnSystem:
    """Does at the prompt what a person and BASIC would: load, run, and see the program end."""

    def __init__(self, board: Board, traps: Traps, program: Program, notice: Tell) -> None:
        self.is_ready = False
        self.when_loaded: Callable[[], object] = bool
        self._board, self._cpu, self._memory = board, board.cpu, board.memory
        self._program, self._notice = program, notice
        self._at_prompt = self._wait
        self._returned_in: int | None = None
        self._loaded_in = 0
        self._basic_follows = False
        self._check_listing()
        ScreenCalls(board, traps)
        traps.take_over(_PROMPT, lambda: self._at_prompt())
        traps.take_over(_RUN_STATEMENTS, self._run_statements)
        stop_at_break(board, traps, program.label)
        board.memory.patch_rom(IO, _CHARACTER_ROM_MARK)

    @property
    def has_ended(self) -> bool:
        """Whether the program has returned, been shown, and left no interrupt routine behind."""
        return (
            self._returned_in is not None
            and self._board.video.frames > self._returned_in + 1
            and not self._has_interrupt_routine()
        )

    def begin_frame(self) -> None:
        if self._at_prompt == self._wait:
            self._at_prompt = self._load

    def _has_interrupt_routine(self) -> bool:
        return self._memory.word(variables.IRQ_VECTOR) != _USUAL_IRQ

    def _check_listing(self) -> None:
        """Refuse a BASIC program before anything is shown."""
        program = self._program
        if program.start in (Start.RUN, Start.RUN_AFTER_MOVING):
            memory = bytearray(0x10000)
            memory[variables.PROGRAM_START : variables.PROGRAM_START + 2] = 0x01, 0x08
            address = program.address if program.start is Start.RUN else BASIC_START
            memory[address : address + len(program.content)] = program.content
            self._first_call(memory)

    def _first_call(self, memory: bytearray) -> sys_line.Call:
        memory[BASIC_START - 1] = 0
        try:
            if call := sys_line.next_call(memory, BASIC_START - 1):
                return call
        except sys_line.NeedsBasic:
            pass
        raise C64Error(
            f"{self._program.label}: does not start with a SYS line, so it needs BASIC, "
            f"which is not built in; {USE_ROMS}"
        )

    def _wait(self) -> None:
        self.is_ready = True

    def _load(self) -> None:
        memory = self._memory
        memory.set_word(BASIC_START, 0)  # an empty listing
        memory[variables.INPUT_BUFFER] = ord("*")
        memory[variables.NAME_LENGTH] = 1
        memory.set_word(variables.NAME_POINTER, variables.INPUT_BUFFER)
        memory[variables.DEVICE] = DRIVE
        memory[variables.SECONDARY_ADDRESS] = int(self._program.start is not Start.RUN_AFTER_MOVING)
        self._cpu.x, self._cpu.y = BASIC_START & 0xFF, BASIC_START >> 8
        self._cpu.sp, self._cpu.pc = _STACK_AFTER_SYS, _LOAD_PROGRAM
        self._loaded_in = self._board.video.frames
        self._at_prompt = self._start
        self._board.keyboard.paused = False
        if self._program.start is Start.BY_ITSELF:
            self._at_prompt = self._start_if_it_has_not

    def _start_if_it_has_not(self) -> None:
        """Leave time for an interrupt to start it. Coming back later than that is its end."""
        frames = self._board.video.frames - self._loaded_in
        if frames > _FRAMES_TO_START_ITSELF + 1 or self._cpu.sp != _STACK_AFTER_SYS:
            self._end()
        elif frames >= _FRAMES_TO_START_ITSELF and not self._has_interrupt_routine():
            self._start()

    def _start(self) -> None:
        self.when_loaded()
        program = self._program
        if program.start is not Start.SYS and self._memory[BASIC_START + 1]:
            self._run()
        else:
            self._notice(f"{program.label}: has no SYS line; started with SYS {program.address}")
            self._sys(program.address)

    def _run(self) -> None:
        call = self._first_call(self._memory.visible)
        self._basic_follows = sys_line.goes_on(self._memory.visible, call)
        self._memory.set_word(variables.TEXT_POINTER, call.text_end)
        self._sys(call.address)

    def _run_statements(self) -> None:
        if self._memory.word(variables.TEXT_POINTER) == BASIC_START - 1:
            self._run()
        else:
            self._end()

    def _sys(self, address: int) -> None:
        cpu = self._cpu
        cpu.a = cpu.x = cpu.y = 0
        cpu.p = cpu.UNUSED | cpu.BREAK
        cpu.sp, cpu.pc = _STACK_AFTER_SYS, address
        cpu.stPushWord(_READY - 1)
        cpu.wake()
        self._at_prompt = self._end

    def _end(self) -> None:
        self._cpu.pc = _PROMPT
        if self._returned_in is None:
            self._returned_in = self._board.video.frames
            self._at_prompt = self._end
            if self._basic_follows:
                self._notice(f"{self._program.label}: goes on in BASIC; to run that, {USE_ROMS}")

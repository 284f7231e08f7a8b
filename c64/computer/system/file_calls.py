"""The KERNAL's calls for files, done in Python on our KERNAL and on a user's alike.

They are trapped where the vectors and the jump table lead after a reset, so a program's own hooks
still come first. They keep the file tables where a C64 does, and fail with its error numbers.
"""

import enum
from collections.abc import Callable

from c64.computer import variables
from c64.computer.board import Board
from c64.computer.system import serial_bus
from c64.computer.system.serial_bus import SerialBus
from c64.computer.system.traps import Traps

_KEYBOARD, _SCREEN, _FIRST_SERIAL = 0, 3, 4
_NO_SECONDARY = 0x80
_LOAD_CHANNEL, _SAVE_CHANNEL = 0, 1
_TABLES = (variables.FILE_NUMBERS, variables.FILE_DEVICES, variables.FILE_SECONDARY_ADDRESSES)
_CURRENT = (variables.FILE_NUMBER, variables.DEVICE, variables.SECONDARY_ADDRESS)
_LONGEST_LOAD = 2 + 0x10000
_JMP = 0x4C
_CYCLES = 100


class Error(enum.IntEnum):
    TOO_MANY_FILES = 1
    FILE_OPEN = 2
    FILE_NOT_OPEN = 3
    FILE_NOT_FOUND = 4
    DEVICE_NOT_PRESENT = 5
    NOT_INPUT_FILE = 6
    NOT_OUTPUT_FILE = 7
    MISSING_FILE_NAME = 8
    ILLEGAL_DEVICE = 9


class FileCalls:
    def __init__(self, board: Board, bus: SerialBus) -> None:
        self._cpu, self._memory, self._ram = board.cpu, board.memory, board.memory.visible
        self._bus = bus

    def install(self, traps: Traps) -> None:
        cpu, memory, ram, bus = self._cpu, self._memory, self._ram, self._bus

        def at_vector(vector: int, call: Callable[[], None], when: Callable[[], bool]) -> None:
            if memory.is_rom(address := memory.word(vector)):
                traps.replace(address, call, _CYCLES, when)

        for vector, call in {
            variables.OPEN_VECTOR: self._open,
            variables.CLOSE_VECTOR: self._close,
            variables.CHKIN_VECTOR: self._choose_input,
            variables.CHKOUT_VECTOR: self._choose_output,
            variables.CLRCHN_VECTOR: self._clear_channels,
            variables.CLALL_VECTOR: self._forget_files,
            variables.LOAD_VECTOR: self._load,
            variables.SAVE_VECTOR: self._save,
        }.items():
            at_vector(vector, self._reporting(call), lambda: True)
        for vector in (variables.CHRIN_VECTOR, variables.GETIN_VECTOR):
            at_vector(vector, self._read, lambda: ram[variables.INPUT_DEVICE] > _SCREEN)
        at_vector(
            variables.CHROUT_VECTOR, self._write, lambda: ram[variables.OUTPUT_DEVICE] > _SCREEN
        )

        bus_calls: dict[int, Callable[[], None]] = {
            0xFF93: lambda: bus.second(cpu.a),  # SECOND
            0xFF96: lambda: bus.second(cpu.a),  # TKSA
            0xFFA5: lambda: cpu.give(bus.receive()),  # ACPTR
            0xFFA8: self._write,  # CIOUT
            0xFFAB: bus.untalk,  # UNTLK
            0xFFAE: bus.unlisten,  # UNLSN
            0xFFB1: lambda: bus.listen(cpu.a & 0x1F),  # LISTEN
            0xFFB4: lambda: bus.talk(cpu.a & 0x1F),  # TALK
        }
        for entry, bus_call in bus_calls.items():
            leads_on = memory[entry] == _JMP and memory.is_rom(memory.word(entry + 1))
            traps.replace(memory.word(entry + 1) if leads_on else entry, bus_call, _CYCLES)

    def _reporting(self, call: Callable[[], Error | None]) -> Callable[[], None]:
        """An error comes back in A, with carry set."""

        def report() -> None:
            error = call()
            if error:
                self._clear_channels()
            self._cpu.give(error or 0, carry=bool(error))

        return report

    def _open(self) -> Error | None:
        ram = self._ram
        count, device = ram[variables.OPEN_FILES], ram[variables.DEVICE]
        if not ram[variables.FILE_NUMBER]:
            return Error.NOT_INPUT_FILE
        ram[variables.STATUS] = 0
        if self._slot(ram[variables.FILE_NUMBER]) is not None:
            return Error.FILE_OPEN
        if count >= variables.MOST_FILES:
            return Error.TOO_MANY_FILES
        if _KEYBOARD < device < _SCREEN:
            return Error.DEVICE_NOT_PRESENT
        ram[variables.SECONDARY_ADDRESS] |= serial_bus.DATA
        for table, current in zip(_TABLES, _CURRENT, strict=True):
            ram[table + count] = ram[current]
        ram[variables.OPEN_FILES] += 1
        secondary = ram[variables.SECONDARY_ADDRESS]
        if device < _FIRST_SERIAL or secondary >= _NO_SECONDARY or not ram[variables.NAME_LENGTH]:
            return None
        return self._open_channel(secondary)

    def _close(self) -> None:
        ram = self._ram
        if (slot := self._select(self._cpu.a)) is None:
            return
        secondary = ram[variables.SECONDARY_ADDRESS]
        if ram[variables.DEVICE] >= _FIRST_SERIAL and secondary < _NO_SECONDARY:
            self._close_channel(secondary)
        ram[variables.OPEN_FILES] -= 1
        for table in _TABLES:
            ram[table + slot] = ram[table + ram[variables.OPEN_FILES]]

    def _choose_input(self) -> Error | None:
        return self._choose(variables.INPUT_DEVICE, self._bus.talk)

    def _choose_output(self) -> Error | None:
        return self._choose(variables.OUTPUT_DEVICE, self._bus.listen)

    def _choose(self, variable: int, address: Callable[[int], None]) -> Error | None:
        ram = self._ram
        ram[variables.STATUS] = 0
        if self._select(self._cpu.x) is None:
            return Error.FILE_NOT_OPEN
        device = ram[variables.DEVICE]
        if device == _KEYBOARD and variable == variables.OUTPUT_DEVICE:
            return Error.NOT_OUTPUT_FILE
        if device >= _FIRST_SERIAL:
            address(device)
            if ram[variables.STATUS] & serial_bus.NOT_PRESENT:
                return Error.DEVICE_NOT_PRESENT
            if ram[variables.SECONDARY_ADDRESS] < _NO_SECONDARY:
                self._bus.second(ram[variables.SECONDARY_ADDRESS])
        ram[variable] = device
        return None

    def _clear_channels(self) -> None:
        self._bus.unlisten()
        self._bus.untalk()
        self._ram[variables.INPUT_DEVICE] = _KEYBOARD
        self._ram[variables.OUTPUT_DEVICE] = _SCREEN

    def _forget_files(self) -> None:
        self._ram[variables.OPEN_FILES] = 0
        self._clear_channels()

    def _read(self) -> None:
        self._cpu.give(serial_bus.RETURN if self._ram[variables.STATUS] else self._bus.receive())

    def _write(self) -> None:
        self._bus.send(self._cpu.a)
        self._cpu.give(self._cpu.a)

    def _load(self) -> Error | None:
        cpu, memory, ram, bus = self._cpu, self._memory, self._ram, self._bus
        verifying = ram[variables.VERIFYING] = cpu.a
        relocating = not ram[variables.SECONDARY_ADDRESS]
        if error := self._open_whole_file(_LOAD_CHANNEL):
            return error
        bus.talk(ram[variables.DEVICE])
        bus.second(serial_bus.DATA | _LOAD_CHANNEL)
        content = bytearray(b"" if ram[variables.STATUS] else bus.receive_most(_LONGEST_LOAD))
        while not ram[variables.STATUS] and len(content) < _LONGEST_LOAD:
            content.append(bus.receive())
        bus.untalk()
        self._close_channel(_LOAD_CHANNEL)
        if len(content) < 2:
            return Error.FILE_NOT_FOUND
        start = memory.word(variables.LOAD_ADDRESS) if relocating else content[0] | content[1] << 8
        for address, byte in enumerate(content[2:], start):
            if not verifying:
                memory[address & 0xFFFF] = byte
            elif memory[address & 0xFFFF] != byte:
                ram[variables.STATUS] |= serial_bus.VERIFY_FAILED
        memory.set_word(variables.END_ADDRESS, start + len(content) - 2)
        cpu.x, cpu.y = ram[variables.END_ADDRESS : variables.END_ADDRESS + 2]
        return None

    def _save(self) -> Error | None:
        memory, bus = self._memory, self._bus
        if error := self._open_whole_file(_SAVE_CHANNEL):
            return error
        start, end = memory.word(variables.SAVE_ADDRESS), memory.word(variables.END_ADDRESS)
        bus.listen(self._ram[variables.DEVICE])
        bus.second(serial_bus.DATA | _SAVE_CHANNEL)
        for byte in (start & 0xFF, start >> 8, *(memory[each] for each in range(start, end))):
            bus.send(byte)
        bus.unlisten()
        self._close_channel(_SAVE_CHANNEL)
        return None

    def _open_whole_file(self, channel: int) -> Error | None:
        ram = self._ram
        ram[variables.STATUS] = 0
        if ram[variables.DEVICE] in (_KEYBOARD, _SCREEN):
            return Error.ILLEGAL_DEVICE
        if ram[variables.DEVICE] >= _FIRST_SERIAL and not ram[variables.NAME_LENGTH]:
            return Error.MISSING_FILE_NAME
        ram[variables.SECONDARY_ADDRESS] = serial_bus.DATA | channel
        return self._open_channel(channel)

    def _open_channel(self, secondary: int) -> Error | None:
        ram, bus = self._ram, self._bus
        bus.listen(ram[variables.DEVICE])
        if ram[variables.STATUS] & serial_bus.NOT_PRESENT:
            return Error.DEVICE_NOT_PRESENT
        bus.second(serial_bus.OPEN | secondary)
        name = self._memory.word(variables.NAME_POINTER)
        for offset in range(ram[variables.NAME_LENGTH]):
            bus.send(self._memory[name + offset & 0xFFFF])
        bus.unlisten()
        return None

    def _close_channel(self, secondary: int) -> None:
        self._bus.listen(self._ram[variables.DEVICE])
        self._bus.second(serial_bus.CLOSE | secondary & 0x0F)
        self._bus.unlisten()

    def _slot(self, number: int) -> int | None:
        start = variables.FILE_NUMBERS
        slot = self._ram[start : start + self._ram[variables.OPEN_FILES]].rfind(number)
        return None if slot < 0 else slot

    def _select(self, number: int) -> int | None:
        """Make an open file the current one, and return its place in the tables."""
        if (slot := self._slot(number)) is not None:
            for table, current in zip(_TABLES, _CURRENT, strict=True):
                self._ram[current] = self._ram[table + slot]
        return slot

"""Building small programs, and calling the KERNAL from a test."""

import functools
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from c64.computer import Computer
from disk import writer
from engine.input import Key
from tests.support import need_path, need_program

HERE = Path(__file__).parent
SYS_LINE = bytes.fromhex("0108 0b08 0a00 9e") + b"2061\0\0\0"
RESULTS = 0xC000

SECOND, TKSA, ACPTR, CIOUT, UNTLK, UNLSN = 0xFF93, 0xFF96, 0xFFA5, 0xFFA8, 0xFFAB, 0xFFAE
LISTEN, TALK, READST, SETLFS, SETNAM, OPEN, CLOSE, CHKIN, CHKOUT = range(0xFFB1, 0xFFCC, 3)
CLRCHN, CHRIN, CHROUT, LOAD, SAVE, SETTIM, RDTIM, STOP, GETIN, CLALL = range(0xFFCC, 0xFFEA, 3)
PLOT = 0xFFF0


def open_roms():
    return need_path("/usr/share/open-roms/C64")


@functools.cache
def machine_code(source, address=0x080D):
    """Statements are separated by newlines or by " | ". "done" is a loop that does nothing."""
    lines = f'.setcpu "6502X"\n.org {address}\n{source}\ndone: jmp done\n'.replace(" | ", "\n")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.s").write_text(lines, encoding="utf-8")
        subprocess.run([need_program("ca65"), "-t", "c64", "a.s"], cwd=folder, check=True)
        subprocess.run(["ld65", "-t", "none", "-o", "a.bin", "a.o"], cwd=folder, check=True)
        return Path(folder, "a.bin").read_bytes()


def program(source):
    return SYS_LINE + machine_code(source)


@functools.cache
def c_program(name):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.c").write_bytes((HERE / "programs" / f"{name}.c").read_bytes())
        command = [need_program("cl65"), "-O", "-t", "c64", "-o", "a.prg", "a.c"]
        subprocess.run(command, cwd=folder, check=True)
        return Path(folder, "a.prg").read_bytes()


def disk_with(first, **files):
    image = writer.put(writer.new(b"TEST DISK", b"42"), b"MAIN", first, "PRG")
    for name, content in files.items():
        image = writer.put(image, name.upper().encode(), content)
    return image


def tick(computer, frames):
    for _ in range(frames):
        computer.tick()
    return computer


def start(source, name=None, **options):
    """A machine whose results, unlike the rest of its RAM, begin as zeros."""
    computer = Computer(source, name, **options)
    computer.board.memory.visible[RESULTS : RESULTS + 0x1000] = bytes(0x1000)
    return computer


def run(source, frames=5, **options):
    return tick(start(program(source), **options), frames)


def peek(computer, address=RESULTS, count=1):
    return list(computer.board.memory.visible[address : address + count])


def word(computer, address=RESULTS):
    return int.from_bytes(peek(computer, address, 2), "little")


def wait_for(computer, text, frames=300):
    for _ in range(frames):
        if text in computer.frame().text():
            return computer
        computer.tick()
    raise AssertionError(f"{text!r} never came:\n{computer.frame().text()}")


def press(computer, *keys):
    for key in keys:
        key = {" ": "space", "\n": "return"}.get(key, key)
        computer.give(Key.at(key, key.lower(), down=True))
        computer.tick()
        computer.give(Key.at(key, key.lower(), down=False))
        computer.tick()


def lines(computer):
    return [line.rstrip() for line in computer.frame().text().rstrip().split("\n")]


class Registers(NamedTuple):
    a: int
    x: int
    y: int
    carry: bool
    zero: bool


_MAILBOX = """
wait:   lda $C0F0 | beq wait
        lda $C0F1 | ldx $C0F2 | ldy $C0F3 | lsr $C0F4 | jsr call
        php | sta $C0F1 | stx $C0F2 | sty $C0F3 | pla | sta $C0F4
        dec $C0F0 | jmp wait
call:   jmp ($C0F5)
"""


class Kernal:
    """A machine whose program makes one call at a time, as the test asks."""

    def __init__(self, roms=None, image=None, **files):
        self.computer = tick(start(image or self.disk(**files), roms=roms), 10)
        self.ram = self.computer.board.memory.visible

    @staticmethod
    def disk(**files):
        return disk_with(program(_MAILBOX), **files)

    def call(self, address, a=0, x=0, y=0, carry=False):
        self.ram[0xC0F0:0xC0F7] = 1, a, x, y, carry, address & 0xFF, address >> 8
        for _ in range(100):
            self.computer.tick()
            if not self.ram[0xC0F0]:
                a, x, y, flags = self.ram[0xC0F1:0xC0F5]
                return Registers(a, x, y, bool(flags & 1), bool(flags & 2))
        raise AssertionError(f"${address:04X} did not return")

    def error(self, *arguments, **registers):
        result = self.call(*arguments, **registers)
        return result.a if result.carry else None

    def name(self, name, number=2, secondary=2, device=8):
        self.ram[0xC100 : 0xC100 + len(name)] = name
        self.call(SETNAM, len(name), 0x00, 0xC1)
        self.call(SETLFS, number, device, secondary)

    def open(self, name, number=2, secondary=None, device=8):
        self.name(name, number, number if secondary is None else secondary, device)
        return self.error(OPEN)

    def read(self, number=2, by=CHRIN):
        assert self.error(CHKIN, x=number) is None
        content = bytearray()
        while not self.ram[0x90]:
            content.append(self.call(by).a)
        self.call(CLRCHN)
        return bytes(content)

    def write(self, content, number=2):
        assert self.error(CHKOUT, x=number) is None
        for byte in content:
            self.call(CHROUT, byte)
        self.call(CLRCHN)

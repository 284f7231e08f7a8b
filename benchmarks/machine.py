"""The emulated C64 on a busy program, beside c64py. Needs cc65 and the `peers` extra.

Ours draws every frame as RGB. c64py is spared that: it only runs the program, in its fast mode.
"""

import contextlib
import io
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest.mock import Mock

from c64py import _core
from c64py.emulator import C64
from timing import best_times, report

import roms_free
from c64.computer import Computer
from c64.vic import registers as vic
from roms_free import kernal

FRAMES = 25
CYCLES = FRAMES * vic.PAL.lines * vic.PAL.cycles_per_line
ROUNDS_ADDRESS = 0x02
START = 2061


def build(folder):
    source, linked = Path(__file__).with_name("busy.s"), folder / "busy.prg"
    subprocess.run(["ca65", "-o", folder / "busy.o", source], check=True)
    subprocess.run(["ld65", "-t", "none", "-o", linked, folder / "busy.o"], check=True)
    return linked


def start_peer(program):
    peer = C64(interface_factory=lambda _: Mock())
    peer.interface = peer.cpu.interface = None
    peer.memory.kernal_rom, peer.memory.basic_rom = kernal.roms()
    peer.memory.char_rom = roms_free.chargen()
    with contextlib.redirect_stdout(io.StringIO()):
        peer._initialize_c64()
        peer.load_prg(str(program))
    peer.cpu.state.pc = START
    return peer


def main():
    with tempfile.TemporaryDirectory() as folder:
        program = build(Path(folder))
        drawn, headless, peer = Computer(program), Computer(program), start_peer(program)

    def run_drawn():
        for _ in range(FRAMES):
            drawn.tick()
            drawn.frame().pixels()

    def run_headless():
        for _ in range(FRAMES):
            headless.tick()

    def run_peer():
        cycles = 0
        while cycles < CYCLES:
            cycles += peer.run_cpu_instruction_quantum(cycles, CYCLES)

    ours, ours_headless, theirs = best_times(run_drawn, run_headless, run_peer, rounds=5)

    rounds = drawn.board.memory[ROUNDS_ADDRESS], peer.memory.read(ROUNDS_ADDRESS)
    # c64py's fast mode loses no cycles to the video chip, so it gets a little further.
    if not 0 < rounds[0] <= rounds[1] < 1.25 * rounds[0]:
        sys.exit(f"The two did not do the same work: {rounds[0]} rounds against {rounds[1]}.")
    real = FRAMES / vic.PAL.frame_rate
    core = "Rust" if _core.is_available else "Python"
    report("Busy program, every frame drawn", f"{real / ours:.2f}x real", ">= 1x", ours <= real)
    report("Busy program, no frame drawn", f"{real / ours_headless:.2f}x real")
    report(f"c64py ({core} core), no frame drawn", f"{real / theirs:.2f}x real")
    report("Ours drawn, against c64py", f"{theirs / ours:.1f}x", ">= 3x", theirs >= 3 * ours)


if __name__ == "__main__":
    main()

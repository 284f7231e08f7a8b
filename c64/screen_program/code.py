"""The program itself: a SYS line, code that sets the screen up, and the loop that keeps it."""

import functools
from collections.abc import Sequence

import numpy as np
from py65.assembler import Assembler
from py65.devices.mpu6502 import MPU

from c64.dump.format import COLOUR_RAM
from c64.screen_program.banks import BANKS, COLOURS_AT
from c64.screen_program.needs import VIC, Numbers
from c64.screen_program.schedule import LOAD, REGISTERS, SYNCHRONISED, Store, loads_in
from c64.screen_program.writes import CHANGE_LESS, Crowded, Loop
from c64.vic import registers as vic

_START = 0x0801
HEADER = b"\x01\x08\x17\x08\x0a\x00\x9e2073:\x8f RETRODICE\0\0\0"
"""The load address, and 10 SYS2073:REM RETRODICE."""
_PAGE = 0x100
_LONG_WAIT = 18
_LONGEST_COUNT = 255
_NOT_PICTURE = (vic.RASTER, vic.IRQ_STATUS, vic.IRQ_ENABLE, 0x13, 0x14, 0x1E, 0x1F)
_ASSEMBLER = Assembler(MPU())


@functools.cache
def _assembled(statement: str) -> bytes:
    return bytes(_ASSEMBLER.assemble(statement))


class _Code(bytearray):
    @property
    def here(self) -> int:
        return _START + len(self)

    def add(self, statements: str) -> None:
        for statement in filter(str.strip, statements.split(";")):
            self += _assembled(statement.strip())

    def branch(self, name: str, target: int) -> None:
        self += bytes(_ASSEMBLER.assemble(f"{name} ${target:x}", self.here))

    def skip(self, name: str, statements: str) -> None:
        """Branch over `statements`."""
        skipped = _Code()
        skipped.add(statements)
        self.branch(name, self.here + 2 + len(skipped))
        self += skipped

    def repeat(self, statements: str, name: str) -> None:
        start = self.here
        self.add(statements)
        self.branch(name, start)

    def wait(self, cycles: int) -> None:
        """Only reads, so that a stall delays it by just its own length. A long wait uses X."""
        while cycles >= _LONG_WAIT:
            if self.here % _PAGE > _PAGE - 6:  # a branch across pages would take a cycle more
                self.add("NOP")
                cycles -= 2
                continue
            count = min((cycles - 3) // 5, _LONGEST_COUNT)
            self.add(f"LDX #${count:x}")
            self.repeat("DEX", "BNE")
            cycles -= 5 * count + 1
        self.add("BIT $00;" * (cycles % 2) + "NOP;" * (cycles // 2 - cycles % 2))


def assemble(memory: Numbers, loop: Loop, stores: Sequence[Store]) -> bytes:
    memory = memory.copy()
    chips = {}
    for address, value in loop.start_values.items():
        if COLOUR_RAM <= address < COLOUR_RAM + vic.CELLS:
            memory[address - COLOUR_RAM + COLOURS_AT] = value
        elif address >> 12 != VIC >> 12:
            memory[address] = value
        elif address - VIC not in _NOT_PICTURE:
            chips[address] = value
    pages = np.flatnonzero((memory[:COLOURS_AT].reshape(-1, _PAGE) >= 0).any(axis=1)).tolist()
    parts = [memory[COLOURS_AT:], *(memory[page * _PAGE :][:_PAGE] for page in pages)]
    # The code holds the address of the data that follows it, but its length does not depend on it.
    length = len(_code(loop, stores, chips, pages, _START))
    if _START + length + vic.CELLS > min(BANKS):
        raise Crowded(f"the code for its {len(stores):,} writes a frame is too long; {CHANGE_LESS}")
    code = _code(loop, stores, chips, pages, _START + length)
    return HEADER[:2] + code + bytes(np.concatenate(parts).clip(0).tolist())


def _code(
    loop: Loop, stores: Sequence[Store], chips: dict[int, int], pages: list[int], data: int
) -> _Code:
    code = _Code(HEADER[2:])
    code.add("SEI")
    if stores:
        _check_standard(code, loop.standard)
    code.add("LDA #$0b; STA $d011; LDA #$3f; STA $dd02")
    _copy(code, data, pages)
    # The display and the sprites come on last, when all that they show is in place.
    for address in sorted(chips, key=lambda at: at - VIC in (vic.CONTROL_1, vic.SPRITE_ENABLE)):
        code.add(f"LDA #${chips[address]:x}; STA ${address:x}")
    if not stores:
        code.add(f"JMP ${code.here:x}")
        return code
    _await_line(code, loop.first_line)
    start = (code.here + 3 + _PAGE - 1) // _PAGE * _PAGE
    code.add(f"JMP ${start:x}")
    code += bytes(start - code.here)
    _find_beam(code, loop)
    _make_stores(code, stores)
    code.add(f"JMP ${start:x}")
    return code


def _check_standard(code: _Code, standard: vic.Standard) -> None:
    """The frame's last line tells the standard. On the wrong one, say so and go back to BASIC."""
    code.repeat("BIT $d011", "BMI")
    code.repeat("BIT $d011", "BPL")
    code.repeat("TAX; LDA $d012; BIT $d011", "BMI")
    message = f"THIS SCREEN NEEDS {'AN NTSC' if standard is vic.NTSC else 'A PAL'} C64\r"
    code.add(f"CPX #${standard.lines - 1 & 0xFF:x}")
    code.branch("BEQ", code.here + 17 + len(message))
    code.add("CLI; LDX #$0")
    code.repeat(f"LDA ${code.here + 12:x},X; JSR $ffd2; INX; CPX #${len(message):x}", "BNE")
    code.add("RTS")
    code += message.encode()


def _copy(code: _Code, data: int, pages: list[int]) -> None:
    """Colour RAM, then the pages from the last down, as they may overlap where they were loaded."""
    quarter = vic.CELLS // 4
    moves = (
        f"LDA ${data + at - 1:x},X; STA ${COLOUR_RAM + at - 1:x},X;"
        for at in range(0, vic.CELLS, quarter)
    )
    code.add(f"LDX #${quarter:x}")
    code.repeat("".join(moves) + "DEX", "BNE")
    code.add("LDA #$34; STA $01")
    for place, page in reversed(list(enumerate(pages))):
        source = data + vic.CELLS + place * _PAGE
        code.repeat(f"DEX; LDA ${source:x},X; STA ${page * _PAGE:x},X; TXA", "BNE")
    code.add("LDA #$37; STA $01")


def _await_line(code: _Code, line: int) -> None:
    """It ends 9 to 15 cycles into the line."""
    code.add(f"LDY #${line & 0xFF:x}")
    start = code.here
    code.repeat("CPY $d012", "BNE")
    code.add("BIT $d011")
    code.branch("BPL" if line > 0xFF else "BMI", start)


def _find_beam(code: _Code, loop: Loop) -> None:
    """Polling finds a line to within seven cycles. Three more looks halve that each time.

    Each look falls where the next line begins. A run that still sees the old line is early, and
    takes the longer way.
    """
    length = loop.standard.cycles_per_line
    _await_line(code, loop.first_line + 1)
    # When the poll's read was on cycle 0, the next instruction starts on cycle 9.
    now = length + 9
    looks = ((3, "BNE", "NOP; NOP", 6), (2, "BNE", "BIT $00", 5), (1, "BEQ", "", 3))
    for line, (early_runs, branch, detour, cycles) in enumerate(looks, 2):
        read = line * length - early_runs
        code.wait(read - 3 - now)
        code.add("CPY $d012")
        code.skip(branch, detour)
        code.add("INY")
        now = read + 1 + cycles + 2
    code.wait(SYNCHRONISED[0] * length + SYNCHRONISED[1] - now)


def _make_stores(code: _Code, stores: Sequence[Store]) -> None:
    """Registers are taken as the schedule took them, the longest unused first."""
    loads: list[dict[str, int]] = [{} for _ in stores]
    held: dict[str, int | None] = dict.fromkeys(REGISTERS)
    loadable: dict[str, int] = {}  # the gap in which each spare register can be loaded
    sources = []
    for place, store in enumerate(stores):
        if loads_in(store.gap) >= len(REGISTERS):
            loadable.clear()
        for name in [name for name in held if name not in loadable][: loads_in(store.gap)]:
            held[name], loadable[name] = None, place
        name = next((name for name in held if held[name] == store.value), "")
        if not name:
            name = next(name for name in held if name in loadable)
            loads[loadable.pop(name)][name] = store.value
        del held[name]
        held[name] = store.value
        sources.append(name)
    for store, its_loads, name in zip(stores, loads, sources, strict=True):
        spare = store.gap - LOAD * len(its_loads)
        statements = [f"LD{register} #${value:x}" for register, value in its_loads.items()]
        code.wait(spare)
        code.add(";".join([*statements, f"ST{name} ${store.address:x}"]))

"""What each of the 256 opcodes is: py65's table, corrected and completed.

The undocumented opcodes carry the names that ca65 gives them, and LXA is its immediate LAX. Those
that halt the chip (JAM) are left out.
"""

from typing import NamedTuple

from py65.devices.mpu6502 import MPU


class Opcode(NamedTuple):
    name: str
    mode: str
    cycles: int
    slower_across_pages: bool = False


_DEC_ABSOLUTE = 0xCE

# Where both low bits are set, the chip runs the two neighbouring instructions at once.
_PAIRS = {0x00: "SLO", 0x20: "RLA", 0x40: "SRE", 0x60: "RRA", 0xC0: "DCP", 0xE0: "ISC"}
_PAIR_MODES = {
    0x03: ("inx", 8),
    0x07: ("zpg", 5),
    0x0F: ("abs", 6),
    0x13: ("iny", 8),
    0x17: ("zpx", 6),
    0x1B: ("aby", 7),
    0x1F: ("abx", 7),
}

_UNDOCUMENTED = {
    Opcode("SAX", "inx", 6): [0x83],
    Opcode("SAX", "zpg", 3): [0x87],
    Opcode("SAX", "abs", 4): [0x8F],
    Opcode("SAX", "zpy", 4): [0x97],
    Opcode("LAX", "inx", 6): [0xA3],
    Opcode("LAX", "zpg", 3): [0xA7],
    Opcode("LAX", "abs", 4): [0xAF],
    Opcode("LAX", "iny", 5, True): [0xB3],
    Opcode("LAX", "zpy", 4): [0xB7],
    Opcode("LAX", "aby", 4, True): [0xBF],
    Opcode("LAS", "aby", 4, True): [0xBB],
    Opcode("ANC", "imm", 2): [0x0B, 0x2B],
    Opcode("ALR", "imm", 2): [0x4B],
    Opcode("ARR", "imm", 2): [0x6B],
    Opcode("AXS", "imm", 2): [0xCB],
    Opcode("ANE", "imm", 2): [0x8B],
    Opcode("LXA", "imm", 2): [0xAB],
    Opcode("SHA", "iny", 6): [0x93],
    Opcode("SHA", "aby", 5): [0x9F],
    Opcode("SHX", "aby", 5): [0x9E],
    Opcode("SHY", "abx", 5): [0x9C],
    Opcode("TAS", "aby", 5): [0x9B],
    Opcode("SBC", "imm", 2): [0xEB],
    Opcode("NOP", "imp", 2): [0x1A, 0x3A, 0x5A, 0x7A, 0xDA, 0xFA],
    Opcode("NOP", "imm", 2): [0x80, 0x82, 0x89, 0xC2, 0xE2],
    Opcode("NOP", "zpg", 3): [0x04, 0x44, 0x64],
    Opcode("NOP", "zpx", 4): [0x14, 0x34, 0x54, 0x74, 0xD4, 0xF4],
    Opcode("NOP", "abs", 4): [0x0C],
    Opcode("NOP", "abx", 4, True): [0x1C, 0x3C, 0x5C, 0x7C, 0xDC, 0xFC],
}


def _table() -> dict[int, Opcode]:
    table = {
        code: Opcode(name, mode, MPU.cycletime[code], bool(MPU.extracycles[code]))
        for code, (name, mode) in enumerate(MPU.disassemble)
        if name != "???"
    }
    table[_DEC_ABSOLUTE] = table[_DEC_ABSOLUTE]._replace(cycles=6)  # py65 says 3
    for row, name in _PAIRS.items():
        for column, (mode, cycles) in _PAIR_MODES.items():
            table[row | column] = Opcode(name, mode, cycles)
    for opcode, codes in _UNDOCUMENTED.items():
        table.update(dict.fromkeys(codes, opcode))
    return table


OPCODES = _table()

_STORING = {"STA", "STX", "STY", "SAX", "SHA", "SHX", "SHY", "TAS", "INC", "DEC", *_PAIRS.values()}
_SHIFTING = {"ASL", "LSR", "ROL", "ROR"}
STORES = frozenset(
    code
    for code, (name, mode, _, _) in OPCODES.items()
    if name in _STORING or (name in _SHIFTING and mode != "acc")
)
"""The opcodes that can write outside the stack."""

import random

import pytest
from py65.devices.mpu6502 import MPU

from c64.computer import handlers
from c64.computer.cpu import Mos6510, UnknownOpcode
from c64.computer.memory import Memory
from c64.computer.opcodes import OPCODES
from c64.roms import Roms

# The NMOS 6502's cycles, as published with Mike Chambers' Fake6502. A dot halts.
CYCLES = """
    76.8335532224466 25.8446624274477 66.8335542224466 25.8446624274477
    66.8335532223466 25.8446624274477 66.8335542225466 25.8446624274477
    2626333322224444 26.6444425255555 2626333322224444 25.5444424244444
    2628335522224466 25.8446624274477 2628335522224466 25.8446624274477
"""
CYCLES = "".join(CYCLES.split())
LENGTHS = dict.fromkeys(["imp", "acc"], 1) | dict.fromkeys(["abs", "abx", "aby", "ind"], 3)
DOCUMENTED = [code for code in range(256) if MPU.disassemble[code][0] != "???"]
PAIRS = {
    "SLO": ("ASL", "ORA"),
    "RLA": ("ROL", "AND"),
    "SRE": ("LSR", "EOR"),
    "RRA": ("ROR", "ADC"),
    "DCP": ("DEC", "CMP"),
    "ISC": ("INC", "SBC"),
}
NOISE = random.Random(6510).randbytes(0x10000)


def processor(code=b"", **registers):
    """A 6510 that sees only RAM, about to run `code`."""
    memory = Memory(Roms(bytes(8192), bytes(8192), bytes(4096)))
    memory[0], memory[1] = 0xFF, 0x00
    memory.visible[0x1000 : 0x1000 + len(code)] = code
    cpu = Mos6510(memory)
    vars(cpu).update(pc=0x1000, **registers)
    return cpu


def step(cpu):
    cpu.execute(cpu.memory[cpu.pc])
    return cpu


def state(cpu):
    return cpu.pc & 0xFFFF, cpu.a, cpu.x, cpu.y, cpu.sp, cpu.p | 0x30


def twins(code, rounds):
    """Our processor and py65's, in the same random state with `code` next."""
    dice = random.Random(code)
    ours = processor()
    ours.memory.is_plain_ram[0:2] = b"\1\1"
    for _ in range(rounds):
        theirs = MPU(bytearray(NOISE), pc=dice.randrange(0x200, 0xFFF0))
        operand = [dice.choice([0, 0x7F, 0x80, 0xFF, *dice.randbytes(4)]) for _ in range(2)]
        theirs.memory[theirs.pc : theirs.pc + 3] = code, *operand
        ours.memory.visible[:0x10000], ours.pc, ours.processorCycles = theirs.memory, theirs.pc, 0
        for name in ("a", "x", "y", "sp", "p"):
            vars(ours)[name] = vars(theirs)[name] = dice.choice([0, 0xFF, *dice.randbytes(6)])
        yield ours, theirs


def test_every_documented_instruction_does_what_py65_does():
    assert len(DOCUMENTED) == 151
    for code in DOCUMENTED:
        for ours, theirs in twins(code, 40):
            step(ours), theirs.step()
            assert state(ours) == state(theirs), OPCODES[code]
            assert ours.memory.visible[:0x10000] == theirs.memory, OPCODES[code]
            assert ours.processorCycles == (6 if code == 0xCE else theirs.processorCycles)


def test_double_instructions_do_what_py65_does_with_their_halves():
    modes = {"inx": "IndirectX", "iny": "IndirectY", "zpg": "ZeroPage", "zpx": "ZeroPageX"}
    modes |= {"abs": "Absolute", "abx": "AbsoluteX", "aby": "AbsoluteY"}
    doubles = {code: opcode for code, opcode in OPCODES.items() if opcode.name in PAIRS}
    assert len(doubles) == 42
    for code, (name, mode, _, _) in doubles.items():
        for ours, theirs in twins(code, 15):
            theirs.pc += 1
            address = getattr(theirs, f"{modes[mode]}Addr")()
            for half in PAIRS[name]:
                operation = getattr(theirs, "op" + half + "R" * (half in ("DEC", "INC", "CMP")))
                operation(lambda at=address: at, *[theirs.a] * (half == "CMP"))
            theirs.pc += LENGTHS.get(mode, 2) - 1
            assert state(step(ours)) == state(theirs), name
            assert ours.memory.visible[:0x10000] == theirs.memory, name


def test_cycles_and_lengths_match_the_published_table():
    for code, cycles in enumerate(CYCLES):
        cpu = processor(bytes([code, 0x10, 0x20]))
        if cycles == ".":
            with pytest.raises(UnknownOpcode):
                step(cpu)
            assert cpu.pc == 0x1000
            continue
        name, mode, _, _ = OPCODES[code]
        taken = step(cpu).pc == 0x1012
        assert cpu.processorCycles == int(cycles) + taken, f"{code:02X}"
        if not taken and name not in ("JMP", "JSR", "RTS", "RTI", "BRK"):
            # An opcode's low five bits give its length.
            length = int("22222222121233332202222213133333"[code & 0x1F])
            assert cpu.pc == 0x1000 + length == 0x1000 + LENGTHS.get(mode, 2), f"{code:02X}"


def test_only_reads_are_slower_across_a_page():
    slower = set()
    for code, opcode in OPCODES.items():
        if opcode.mode in ("abx", "aby", "iny"):
            cpu = processor(bytes([code, 0xF0, 0x20]), x=0x20, y=0x20)
            cpu.memory.set_word(0xF0, 0x20F0)
            if step(cpu).processorCycles == opcode.cycles + 1:
                slower.add(code)
    reads = {row + column for row in range(0, 256, 32) for column in (0x11, 0x19, 0x1C, 0x1D)}
    assert slower == reads - {0x91, 0x99, 0x9C, 0x9D} | {0xB3, 0xBB, 0xBE, 0xBF}


@pytest.mark.parametrize(
    ("code", "before", "after"),
    [
        ("a7 02", {}, {"a": 0x81, "x": 0x81, "p": 0x80}),  # LAX
        ("bb 02 00", {"sp": 0xF0}, {"a": 0x80, "x": 0x80, "sp": 0x80, "p": 0x80}),  # LAS
        ("0b f0", {"a": 0x8F}, {"a": 0x80, "p": 0x81}),  # ANC
        ("4b 0f", {"a": 0xF3}, {"a": 0x01, "p": 0x01}),  # ALR
        ("6b ff", {"a": 0x80, "p": 0x01}, {"a": 0xC0, "p": 0xC1}),  # ARR
        ("6b ff", {"a": 0x40}, {"a": 0x20, "p": 0x40}),
        ("6b ff", {"a": 0x66, "p": 0x08}, {"a": 0x99, "p": 0x49}),
        ("cb 05", {"a": 0x0F, "x": 0xF4, "p": 0x09}, {"a": 0x0F, "x": 0xFF, "p": 0x88}),  # AXS
        ("eb 01", {"a": 0x01, "p": 0x01}, {"a": 0x00, "p": 0x03}),  # SBC
        ("8b 7f", {"a": 0x00, "x": 0xF3}, {"a": 0x63, "x": 0xF3, "p": 0x00}),  # ANE
        ("ab 9f", {"a": 0x01}, {"a": 0x8F, "x": 0x8F, "p": 0x80}),  # LXA
    ],
)
def test_other_undocumented_instructions(code, before, after):
    cpu = processor(bytes.fromhex(code), **{"p": 0} | before)
    cpu.memory[2] = 0x81
    step(cpu)
    assert {name: getattr(cpu, name) for name in after} == after


@pytest.mark.parametrize(
    ("code", "registers"),
    [
        ("9f f0 36", {"a": 0x1F, "x": 0xFD}),  # SHA
        ("93 f0", {"a": 0x1F, "x": 0xFD}),
        ("9b f0 36", {"a": 0x1F, "x": 0xFD}),  # TAS
        ("9e f0 36", {"x": 0x1D}),  # SHX
        ("9c f0 36", {"y": 0x1D}),  # SHY
    ],
)
@pytest.mark.parametrize(("index", "address"), [(0x01, 0x36F1), (0x11, 0x1501)])
def test_the_sha_family_mixes_value_and_address(code, registers, index, address):
    cpu = processor(bytes.fromhex(code), **{"x": index, "y": index} | registers)
    cpu.memory.set_word(0xF0, 0x36F0)
    assert step(cpu).memory[address] == 0x1D & 0x37
    assert cpu.sp == (0x1D if code.startswith("9b") else 0xFF)


def test_sax_stores_a_and_x():
    assert step(processor(b"\x87\x10", a=0x3C, x=0x0F)).memory[0x10] == 0x0C


def test_decimal_mode_counts_in_tens():
    cpu = processor()
    for a in range(100):
        for b in range(0, 100, 3):
            for code, carry, total in ((0x69, 1, a + b + 1), (0xE9, 0, a - b - 1)):
                cpu.memory.visible[0x1000:0x1002] = code, int(str(b), 16)
                cpu.pc, cpu.a, cpu.p = 0x1000, int(str(a), 16), 0x08 | carry
                assert step(cpu).a == int(str(total % 100), 16)
                assert cpu.p & 1 == (total > 99 if code == 0x69 else total >= 0)


def test_an_indirect_jump_wraps_within_its_page():
    cpu = processor(b"\x6c\xff\x20")
    cpu.memory[0x20FF], cpu.memory[0x2000], cpu.memory[0x2100] = 0x34, 0x12, 0x56
    assert step(cpu).pc == 0x1234


def test_the_counter_wraps_at_the_top_of_memory():
    cpu = processor()
    cpu.pc, cpu.memory[0xFFFF] = 0xFFFF, 0xEA
    assert step(step(cpu)).pc == 0


def test_the_example_of_a_handler_is_true():
    example = handlers.source(OPCODES[0xA5]).replace("\n", "\n    ")
    assert example.split() == handlers.__doc__.split("gives:")[1].split("Cycles are")[0].split()

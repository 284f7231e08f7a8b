"""One flat function for each common instruction, put together from its mode and its operation.

py65 makes about eight Python calls for an instruction, and each memory access would add one for
banking. These make none. They work on py65's registers, and the tests hold each to py65's result.
`source(OPCODES[0xA5])`, which is LDA from the zero page, gives:

    def handler(cpu, memory, pc):
        address = memory[pc + 1]
        cpu.processorCycles += 3
        value = memory[address]
        cpu.a = value
        cpu.p = (cpu.p & 0x7D) + NZ[value]
        return pc + 2

Cycles are counted before the access, so a chip sees it in the instruction's last cycle.
The bits of `p`, from the top, are N V - B D I Z C: `& 0x7D` clears N and Z, and `& 0x7C` C as well.
Bits are joined with + and *, for which CPython has fast paths.
"""

import functools
from collections.abc import Callable, Iterable
from typing import Any

from c64.computer.opcodes import Opcode

Handler = Callable[[Any, Any, int], int]
"""Takes the processor, its memory and the instruction's address; gives the next one's."""

_NZ = tuple(0x02 if value == 0 else value & 0x80 for value in range(256))
# N, Z and C by a difference, where a negative one counts from the end.
_COMPARED = (*(flags | 0x01 for flags in _NZ), *_NZ)
_STEPS = tuple((offset ^ 0x80) - 0x7E for offset in range(256))  # from a branch to its target
# The registers that a read changes: the VIC-II's collisions, and a CIA's clock and interrupts.
_CHANGED_BY_READING = frozenset(
    [address for address in range(0xD000, 0xD400) if address & 0x3F in (0x1E, 0x1F)]
    + [address for address in range(0xDC00, 0xDE00) if address & 0x0F in (0x08, 0x0B, 0x0D)]
)
# An indexed access first reads the address that lacks the carry into its high byte.
_DUMMY_READ = [
    "if (uncarried := base & 0xFF00 | address & 0xFF) in CHANGED_BY_READING:",
    "    cpu.dummy_read(uncarried)",
]
_INDEXED = ("abx", "aby", "iny")

_WORD = "memory[pc + 1] + memory[pc + 2] * 256"
_POINTED_AT = "memory[pointer] + memory[pointer + 1 & 0xFF] * 256"

# mode: (length, how to find the address)
_MODES = {
    "imp": (1, []),
    "acc": (1, []),
    "imm": (2, []),
    "zpg": (2, ["address = memory[pc + 1]"]),
    "zpx": (2, ["address = memory[pc + 1] + cpu.x & 0xFF"]),
    "zpy": (2, ["address = memory[pc + 1] + cpu.y & 0xFF"]),
    "abs": (3, [f"address = {_WORD}"]),
    "abx": (3, [f"base = {_WORD}", "address = base + cpu.x & 0xFFFF"]),
    "aby": (3, [f"base = {_WORD}", "address = base + cpu.y & 0xFFFF"]),
    "inx": (2, ["pointer = memory[pc + 1] + cpu.x & 0xFF", f"address = {_POINTED_AT}"]),
    "iny": (
        2,
        ["pointer = memory[pc + 1]", f"base = {_POINTED_AT}", "address = base + cpu.y & 0xFFFF"],
    ),
}


def _set(register: str, expression: str = "value") -> list[str]:
    assignment = "value" if expression == "value" else f"value = {expression}"
    return [f"cpu.{register} = {assignment}", "cpu.p = (cpu.p & 0x7D) + NZ[value]"]


def _compare(register: str) -> list[str]:
    return [
        f"difference = {register} - value",
        "cpu.p = (cpu.p & 0x7C) + COMPARED[difference]",
    ]


def _add(operand: str, in_decimal: str) -> list[str]:
    return [
        "if cpu.p & 0x08:",
        f"    cpu.calculate({in_decimal!r}, value)",
        "else:",
        f"    a, b = cpu.a, {operand}",
        "    total = a + b + (cpu.p & 0x01)",
        "    cpu.a = value = total & 0xFF",
        "    overflow = ((a ^ total) & (b ^ total) & 0x80) >> 1",
        "    cpu.p = (cpu.p & 0x3C) + NZ[value] + overflow + (total >> 8)",
    ]


def _shift(result: str, carry: str) -> list[str]:
    return [f"value = {result}", f"cpu.p = (cpu.p & 0x7C) + NZ[value] + ({carry})"]


def _push(byte: str) -> list[str]:
    return [f"memory[0x100 + cpu.sp] = {byte}", "cpu.sp = cpu.sp - 1 & 0xFF"]


def _pull(name: str) -> list[str]:
    return ["cpu.sp = cpu.sp + 1 & 0xFF", f"{name} = memory[0x100 + cpu.sp]"]


# These use `value`.
_READS = {
    "LDA": _set("a"),
    "LDX": _set("x"),
    "LDY": _set("y"),
    "LAX": _set("a = cpu.x"),
    "LAS": _set("a = cpu.x = cpu.sp", "value & cpu.sp"),
    "ORA": _set("a", "cpu.a | value"),
    "AND": _set("a", "cpu.a & value"),
    "EOR": _set("a", "cpu.a ^ value"),
    "ADC": _add("value", "opADC"),
    "SBC": _add("value ^ 0xFF", "opSBC"),
    "CMP": _compare("cpu.a"),
    "CPX": _compare("cpu.x"),
    "CPY": _compare("cpu.y"),
    "BIT": ["cpu.p = cpu.p & 0x3D | value & 0xC0 | NZ[cpu.a & value] & 0x02"],
    "ANC": ["cpu.a &= value", "cpu.p = cpu.p & 0x7C | NZ[cpu.a] | cpu.a >> 7"],
    "ALR": ["old = cpu.a & value", *_shift("old >> 1", "old & 0x01"), "cpu.a = value"],
    "ARR": ["cpu.and_rotate(value)"],
    "AXS": [*_compare("(cpu.a & cpu.x)"), "cpu.x = difference & 0xFF"],
    # The constants differ from chip to chip. These are VICE's.
    "ANE": _set("a", "(cpu.a | 0xEF) & cpu.x & value"),
    "LXA": _set("a = cpu.x", "(cpu.a | 0xEE) & value"),
    "NOP": [],
}

_WRITES = {"STA": "cpu.a", "STX": "cpu.x", "STY": "cpu.y", "SAX": "cpu.a & cpu.x"}

# These mix what they write with the address's high byte, and across a page it becomes that byte.
_MIXED_WRITES = {
    "SHA": "value = cpu.a & cpu.x",
    "SHX": "value = cpu.x",
    "SHY": "value = cpu.y",
    "TAS": "value = cpu.sp = cpu.a & cpu.x",
}
_MIX = [
    "value &= (base >> 8) + 1",
    "if base ^ address > 0xFF:",
    "    address = value << 8 | address & 0xFF",
]

# These make `value` from `old`.
_CHANGES = {
    "ASL": _shift("old << 1 & 0xFF", "old >> 7"),
    "LSR": _shift("old >> 1", "old & 0x01"),
    "ROL": _shift("old << 1 & 0xFF | cpu.p & 0x01", "old >> 7"),
    "ROR": _shift("old >> 1 | cpu.p << 7 & 0x80", "old & 0x01"),
    "INC": ["value = old + 1 & 0xFF", "cpu.p = (cpu.p & 0x7D) + NZ[value]"],
    "DEC": ["value = old - 1 & 0xFF", "cpu.p = (cpu.p & 0x7D) + NZ[value]"],
}

_CHANGE_THEN_READ = {
    "SLO": ("ASL", "ORA"),
    "RLA": ("ROL", "AND"),
    "SRE": ("LSR", "EOR"),
    "RRA": ("ROR", "ADC"),
    "DCP": ("DEC", "CMP"),
    "ISC": ("INC", "SBC"),
}

_WITHOUT_OPERAND = {
    "TAX": _set("x", "cpu.a"),
    "TAY": _set("y", "cpu.a"),
    "TXA": _set("a", "cpu.x"),
    "TYA": _set("a", "cpu.y"),
    "INX": _set("x", "cpu.x + 1 & 0xFF"),
    "INY": _set("y", "cpu.y + 1 & 0xFF"),
    "DEX": _set("x", "cpu.x - 1 & 0xFF"),
    "DEY": _set("y", "cpu.y - 1 & 0xFF"),
    "CLC": ["cpu.p &= 0xFE"],
    "SEC": ["cpu.p |= 0x01"],
    "PHA": _push("cpu.a"),
    "PLA": [*_pull("value"), *_set("a")],
    "NOP": [],
}

_JUMPS = {
    ("JMP", "abs"): [f"return {_WORD}"],
    ("JSR", "abs"): [*_push("pc + 2 >> 8 & 0xFF"), *_push("pc + 2 & 0xFF"), f"return {_WORD}"],
    ("RTS", "imp"): [*_pull("low"), *_pull("high"), "return (high << 8 | low) + 1 & 0xFFFF"],
}

_BRANCHES = {
    "BPL": "not cpu.p & 0x80",
    "BMI": "cpu.p & 0x80",
    "BVC": "not cpu.p & 0x40",
    "BVS": "cpu.p & 0x40",
    "BCC": "not cpu.p & 0x01",
    "BCS": "cpu.p & 0x01",
    "BNE": "not cpu.p & 0x02",
    "BEQ": "cpu.p & 0x02",
}


def _branch(condition: str) -> list[str]:
    return [
        f"if {condition}:",
        "    target = pc + STEPS[memory[pc + 1]] & 0xFFFF",
        "    cpu.processorCycles += 4 if target ^ pc + 2 > 0xFF else 3",
        "    return target",
        "cpu.processorCycles += 2",
        "return pc + 2",
    ]


def _operand(mode: str) -> str:
    if mode == "imm":
        return "memory[pc + 1]"
    if mode.startswith("zp"):
        return "memory[address]"
    return "memory[address] if address < 0xD000 or address > 0xDFFF else cpu.read(address)"


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def _store(value: str, first: Iterable[str] = ()) -> list[str]:
    """`first` is what only a chip would notice."""
    return [
        "if cpu.is_plain_ram[address]:",
        f"    memory[address] = {value}",
        "else:",
        *_indented([*first, f"cpu.write(address, {value})"]),
    ]


def _operation(name: str, mode: str) -> list[str] | None:
    if mode == "imp":
        return _WITHOUT_OPERAND.get(name)
    if mode == "acc":
        return ["old = cpu.a", *_CHANGES[name], "cpu.a = value"]
    if name in _READS:
        return [f"value = {_operand(mode)}", *_READS[name]]
    dummy_read = _DUMMY_READ if mode in _INDEXED else []
    if name in _WRITES:
        return _store(_WRITES[name], dummy_read)
    if name in _MIXED_WRITES:
        return [*dummy_read, _MIXED_WRITES[name], *_MIX, *_store("value")]
    change, read = _CHANGE_THEN_READ.get(name, (name, "NOP"))
    if change not in _CHANGES:
        return None
    fetch = [f"old = {_operand(mode)}"]
    if dummy_read:
        from_chip = _indented([*dummy_read, "old = cpu.read(address)"])
        fetch = ["if address >> 12 != 0xD:", "    old = memory[address]", "else:", *from_chip]
    # The chip writes the old value back first, which is why INC $D019 acknowledges an interrupt.
    store = _store("value", ["cpu.write(address, old)"])
    return [*fetch, *_CHANGES[change], *store, *_READS[read]]


def _count(cycles: int) -> str:
    return f"cpu.processorCycles += {cycles}"


def source(opcode: Opcode) -> str | None:
    """The text of the handler, or None for an instruction that is left to py65."""
    name, mode, cycles, slower_across_pages = opcode
    count = [_count(cycles)]
    if name in _BRANCHES:
        lines = _branch(_BRANCHES[name])
    elif (name, mode) in _JUMPS:
        lines = [*count, *_JUMPS[name, mode]]
    elif (operation := _operation(name, mode)) is not None:
        length, find_address = _MODES[mode]
        if slower_across_pages:
            across = _indented([_count(cycles + 1), *_DUMMY_READ])
            count = ["if base ^ address < 0x100:", *_indented(count), "else:", *across]
        lines = [*find_address, *count, *operation, f"return pc + {length}"]
    else:
        return None
    return "def handler(cpu, memory, pc):\n" + "\n".join(_indented(lines))


@functools.cache
def flat_handler(opcode: Opcode) -> Handler | None:
    text = source(opcode)
    if text is None:
        return None
    namespace: dict[str, Any] = {
        "NZ": _NZ,
        "COMPARED": _COMPARED,
        "STEPS": _STEPS,
        "CHANGED_BY_READING": _CHANGED_BY_READING,
    }
    exec(compile(text, f"<{opcode.name} {opcode.mode}>", "exec"), namespace)
    handler: Handler = namespace["handler"]
    return handler

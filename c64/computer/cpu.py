"""The 6510: py65's 6502, driven from one event to the next.

Modelled: every documented and undocumented instruction with its cycle count, decimal mode, the
double write of read-modify-write instructions, the dummy read of indexed ones, the page wrap of
JMP ($xxFF), code in the chips' registers, and the delay before an interrupt is taken. py65 holds
the registers and runs interrupts, decimal arithmetic and the rarer instructions; `handlers` runs
the common ones.

Not modelled: the other dummy reads, an NMI taking over a BRK, and what a stolen cycle does to ANE
and the SHA family.
"""

from collections.abc import Callable

from py65.devices.mpu6502 import MPU

from c64.computer.clock import NEVER
from c64.computer.handlers import Handler, flat_handler
from c64.computer.jiffies import Jiffies
from c64.computer.memory import Memory
from c64.computer.opcodes import OPCODES, STORES

# An interrupt must be there before an instruction's last two cycles to be taken after it.
_INTERRUPT_DELAY = 2
_LONGEST_IDLE_LOOP = 48  # instructions
_LOW_MEMORY = 0x400  # the stack and the KERNAL's variables
_CYCLES_BETWEEN_SEARCHES = 1500


class UnknownOpcode(Exception):
    """The instruction at `pc` halts the processor."""


class Mos6510(MPU):  # type: ignore[misc]
    # Keep to under thirty attributes, py65's included: with more, CPython finds each more slowly.
    pc: int
    a: int
    x: int
    y: int
    p: int
    sp: int
    processorCycles: int

    def __init__(self, memory: Memory, key_rows: Callable[[], int] = int) -> None:
        super().__init__(memory)
        self.read = memory.__getitem__
        self.write = memory.__setitem__
        self.is_plain_ram = memory.is_plain_ram
        self.deadline = 0
        self.traps: dict[int, Callable[[], None]] = {}
        """What to do in place of an unknown opcode, by its address."""
        self._handlers: list[Handler] = [Mos6510._first_use] * 256
        self._calculator = MPU([0])
        self._irq_due = self._nmi_due = NEVER
        self.jiffies = Jiffies(memory, key_rows)
        self._idle_period = 0
        self._next_search = 0

    def set_irq(self, active: bool, now: int) -> None:
        if not active:
            self._irq_due = NEVER
        elif self._irq_due == NEVER:
            self._irq_due = now + _INTERRUPT_DELAY
            self.wake()

    def pulse_nmi(self, now: int) -> None:
        self._nmi_due = min(self._nmi_due, now + _INTERRUPT_DELAY)
        self.wake()

    def wake(self) -> None:
        """End the current run: something outside the program has changed."""
        self.deadline = self._idle_period = 0

    def look_again(self) -> None:
        """Memory or the keys may have been changed from outside."""
        if self._idle_period:
            self._next_search = 0
        self.jiffies.idle_loop = []
        self.wake()

    def lose(self, cycles: int) -> None:
        self.processorCycles += cycles
        self.jiffies.lost += cycles

    def is_idle(self) -> bool:
        """Whether nothing but a new interrupt can bring the program out of a loop."""
        if not self._idle_period or self._nmi_due != NEVER:
            return False
        return self._irq_due == NEVER or bool(self.p & MPU.INTERRUPT)

    def run(self, deadline: int) -> None:
        """Execute until cycle `deadline`, or less far if an interrupt or a chip needs a look."""
        if self._irq_due != NEVER or self._nmi_due != NEVER:
            deadline = self._take_interrupt(deadline)
        self.deadline = deadline
        may_search = self.processorCycles >= self._next_search and not self._idle_period
        if may_search and (self._irq_due == NEVER or self.p & MPU.INTERRUPT):
            self._search_for_idle_loop()
            if self._idle_period:
                return  # so that the chips can run ahead
        if self._idle_period and (left := self.deadline - self.processorCycles) > 0:
            self.processorCycles += left - left % self._idle_period

        handlers, memory, pc = self._handlers, self.memory.visible, self.pc
        while self.processorCycles < self.deadline:
            pc = handlers[memory[pc]](self, memory, pc)
        self.pc = pc

    def execute(self, opcode: int) -> None:
        """Run the instruction at `pc` as though it began with `opcode`."""
        self.pc = self._handler(opcode)(self, self.memory.visible, self.pc)

    def dummy_read(self, address: int) -> None:
        """A read in the cycle before the instruction's last."""
        self.processorCycles -= 1
        self.memory.read_and_discard(address)
        self.processorCycles += 1

    def give(self, value: int, carry: bool = False) -> None:
        """Leave a result as the KERNAL's routines do."""
        self.a = int(value)
        self.FlagsNZ(self.a)
        self.p = self.p & ~MPU.CARRY | carry

    def allow_interrupts(self) -> None:
        self.p &= ~MPU.INTERRUPT
        self.wake()

    def stacked_word(self, depth: int) -> int:
        """The address whose low byte lies `depth` bytes into the stack; 1 is the top."""
        low, high = (self.memory[0x100 + (self.sp + at & 0xFF)] for at in (depth, depth + 1))
        return int(high << 8 | low)

    def _take_interrupt(self, deadline: int) -> int:
        """Take one that is due, and return `deadline` or when the next one is."""
        if self.processorCycles >= self._nmi_due:
            self._nmi_due = NEVER
            self._leave_idle_loop()
            self.jiffies.forget()
            self.nmi()
        elif self.processorCycles >= self._irq_due and not self.p & MPU.INTERRUPT:
            self.jiffies.enter(self.processorCycles)
            self._leave_idle_loop()
            self.irq()
        return min(deadline, self._nmi_due, NEVER if self.p & MPU.INTERRUPT else self._irq_due)

    def _leave_idle_loop(self) -> None:
        self.jiffies.idle_loop = []
        self._next_search = self.processorCycles + _CYCLES_BETWEEN_SEARCHES
        self.wake()

    def _search_for_idle_loop(self) -> None:
        """Run a little, to see whether the whole machine comes back to the state it is in.

        If so it will do that for ever, and whole rounds can be skipped with no change to timing.
        """
        started = self.processorCycles
        self._next_search = started + _CYCLES_BETWEEN_SEARCHES
        handlers, first = self._handlers, self.pc
        memory: bytearray = self.memory.visible
        registers, side_effects = self._registers(), self.memory.side_effects
        content = memory[:_LOW_MEMORY]  # and all of it once the program may write elsewhere
        free_stack = slice(0x100, 0x101 + self.sp)  # an interrupt has just left its bytes there
        loop: list[int] = []

        def memory_is_unchanged() -> bool:
            content[free_stack] = memory[free_stack]
            return self.memory.side_effects == side_effects and memory.startswith(content)

        pc = first
        for _ in range(_LONGEST_IDLE_LOOP):
            if self.processorCycles >= self.deadline:
                break
            loop.append(pc)
            if memory[pc] in STORES and len(content) == _LOW_MEMORY:
                mode = OPCODES[memory[pc]].mode
                if not (
                    mode.startswith("zp") or (mode == "abs" and memory[pc + 2] < _LOW_MEMORY >> 8)
                ):
                    content += memory[_LOW_MEMORY:]
            pc = self.pc = handlers[memory[pc]](self, memory, pc)
            back = pc == first and self._registers() == registers
            if back and self.deadline and memory_is_unchanged():
                self._idle_period = self.processorCycles - started
                self.jiffies.keep_for(loop)
                return
        self.jiffies.idle_loop = []
        cut_short = len(loop) < (_LONGEST_IDLE_LOOP if self.jiffies.cycles else 3)
        if cut_short and memory_is_unchanged():
            self._next_search = 0
        else:
            self.jiffies.forget()
            if not memory_is_unchanged():  # at work, it seems
                self._next_search += _CYCLES_BETWEEN_SEARCHES

    def _registers(self) -> tuple[int, ...]:
        return self.a, self.x, self.y, self.p, self.sp

    def calculate(self, operation: str, value: int) -> None:
        """Apply py65's opADC or opSBC, which know decimal mode, to a value already fetched."""
        calculator = self._calculator
        calculator.a, calculator.p, calculator.memory[0] = self.a, self.p, value
        getattr(calculator, operation)(lambda: 0)
        self.a, self.p = calculator.a, calculator.p

    def and_rotate(self, value: int) -> None:
        """ARR: AND then ROR, with flags and decimal corrections that come from the adder."""
        both = self.a & value
        result = both >> 1 | (self.p & MPU.CARRY) << 7
        self.FlagsNZ(result)
        self.p = self.p & ~(MPU.OVERFLOW | MPU.CARRY) | (both ^ result) & MPU.OVERFLOW
        carry = both > 0x7F
        if self.p & MPU.DECIMAL:
            if (both & 0x0F) + (both & 0x01) > 0x05:
                result = result & 0xF0 | result + 0x06 & 0x0F
            if carry := (both & 0xF0) + (both & 0x10) > 0x50:
                result = result + 0x60 & 0xFF
        self.a = result
        self.p |= carry

    def _first_use(self, memory: bytearray, pc: int) -> int:
        """Handlers are compiled when first needed, as all of them would delay the first frame."""
        return self._handler(memory[pc])(self, memory, pc)

    def _handler(self, code: int) -> Handler:
        if self._handlers[code] is Mos6510._first_use:
            self._handlers[code] = (
                flat_handler(OPCODES[code]) or _by_py65(code)
                if code in OPCODES
                else Mos6510._unknown
            )
        return self._handlers[code]

    def _unknown(self, _memory: bytearray, pc: int) -> int:
        self.pc = pc & 0xFFFF
        if pc in self.traps:
            self.traps[pc]()
        elif pc <= 0xFFFF:
            # The chips' registers are only to be had through `memory`, and so are their operands.
            if pc >> 12 != 0xD or (code := self.read(pc)) not in OPCODES:
                raise UnknownOpcode
            return self._handler(code)(self, self.memory, pc)
        return self.pc

    def after_mask_change(self, name: str) -> None:
        """Only RTI changes the interrupt mask in time for the check at its own end."""
        if name == "RTI":
            self.deadline = self._next_search = 0
            self.jiffies.leave(self.processorCycles)
        elif self._irq_due == NEVER:
            pass
        elif not self.p & MPU.INTERRUPT:
            self._irq_due = max(self._irq_due, self.processorCycles + 1)
            self.deadline = 0
        elif self._irq_due <= self.processorCycles:
            self.p &= ~MPU.INTERRUPT
            self.jiffies.forget()
            self._leave_idle_loop()
            self.irq()
            self.memory[0x100 + (self.sp + 1 & 0xFF)] |= MPU.INTERRUPT


def _by_py65(code: int) -> Handler:
    name, _, cycles, _ = OPCODES[code]
    instruction = MPU.instruct[code]

    def handler(cpu: Mos6510, _memory: bytearray, pc: int) -> int:
        before = cpu.p
        cpu.pc = pc + 1
        cpu.processorCycles += cycles
        instruction(cpu)
        if (cpu.p ^ before) & MPU.INTERRUPT and name != "BRK":
            cpu.after_mask_change(name)
        return cpu.pc

    return handler

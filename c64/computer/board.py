"""The chips wired together, and the loop that runs them for a frame."""

import copy

from c64.computer import cia
from c64.computer.cia import Cia
from c64.computer.cpu import Mos6510
from c64.computer.keyboard import Keyboard
from c64.computer.memory import Memory
from c64.computer.serial_lines import SerialLines
from c64.computer.sid import Sid
from c64.computer.video_chip import VideoChip
from c64.roms import Roms
from c64.snapshot import Snapshot
from c64.vic import registers as vic

_SID, _COLOUR_RAM, _CIA_1, _CIA_2, _EXPANSION = 0xD400, 0xD800, 0xDC00, 0xDD00, 0xDE00
# A loop that only looks at these, for a key or the joystick, is still idle.
_KEYBOARD_PORTS = frozenset([_CIA_1 + cia.PORT_A, _CIA_1 + cia.PORT_B])
_DEBUG_CART = 0xD7FF


class Exited(Exception):
    """The program has written its status to the debug cartridge."""


class Board:
    def __init__(self, roms: Roms, standard: vic.Standard, seed: int) -> None:
        self.standard = standard
        self.memory = Memory(roms)
        self.memory.read_chip, self.memory.write_chip = self._read, self._write
        self.cpu = Mos6510(self.memory, lambda: self._cia_1.output(cia.PORT_A))
        self.memory.read_and_discard = self._read_and_discard
        self.cpu.pc = self.memory.word(Mos6510.RESET)
        self.video = VideoChip(standard, self.memory)
        self.sid = Sid(seed)
        self.keyboard = Keyboard(self.memory, self.video)
        self.serial_lines = SerialLines()
        self._cia_1 = Cia(standard, self.keyboard.levels)
        self._cia_2 = Cia(standard, self.serial_lines.levels)
        self.debug_cart = False
        """Whether VICE's debug cartridge is plugged in."""
        self._nmi_line = False
        self._frame_length = standard.lines * standard.cycles_per_line
        self._next_event = self.video.next_event

    def restore(self, snapshot: Snapshot) -> None:
        """For a board that has not run a frame yet."""
        cpu, video = self.cpu, snapshot.video
        self.memory.load(snapshot.ram, *snapshot.port)
        self.memory.colour_ram[:] = (colour & 0x0F for colour in video.colour_ram)
        port = snapshot.cias[1].registers
        now = self.video.restore(video, ~port[cia.PORT_A] & port[cia.DIRECTION_A] & 0x03)
        for chip, state in zip((self._cia_1, self._cia_2), snapshot.cias, strict=True):
            chip.restore(state, now)
        self.serial_lines.drive(self._cia_2.output(cia.PORT_A))
        for register, value in enumerate(snapshot.sid):
            self.sid.write(register, value, now)
        cpu.a, cpu.x, cpu.y, cpu.sp, cpu.pc, cpu.p, nmi_pending = snapshot.processor
        cpu.processorCycles = now
        self._nmi_line = self._cia_2.interrupting
        if nmi_pending:
            cpu.pulse_nmi(now)
        self._rewire(now)

    def run_frame(self) -> None:
        cpu, video, frame = self.cpu, self.video, self.video.frames
        self.memory.fade(self._frame_length)
        cpu.look_again()
        if not self.keyboard.is_at_rest:
            cpu.jiffies.forget()
        while video.frames == frame:
            if cpu.is_idle():
                self._run_ahead()
            cpu.run(self._next_event)
            self._catch_up(0)

    def peek(self, address: int) -> int:
        """What the processor would read, but no register is cleared or latched by it."""
        if not self.memory.is_chip(address):
            return self.memory[address]
        now = self.cpu.processorCycles
        if address < _SID:
            return self.video.peek(address & 0x3F, now)
        if address < _COLOUR_RAM:
            return copy.deepcopy(self.sid).read(address & 0x1F, now)
        if address < _CIA_1:
            return self.memory.colour_ram[address & 0x3FF]
        if address < _EXPANSION:
            return (self._cia_1 if address < _CIA_2 else self._cia_2).peek(address & 0x0F, now)
        return 0xFF

    def poke(self, address: int, value: int) -> None:
        """As the processor would write it. Only the program itself can end the run."""
        plugged_in, self.debug_cart = self.debug_cart, False
        self.memory[address] = value
        self.debug_cart = plugged_in
        self.cpu.jiffies.forget()

    def _run_ahead(self) -> None:
        """An idle processor only loses cycles, to the video chip and the KERNAL, in any order."""
        cpu, video, timer, jiffies = self.cpu, self.video, self._cia_1, self.cpu.jiffies
        # With bad lines and sprites, an interrupt is over well within this.
        length = 2 * jiffies.cycles + 8 * self.standard.cycles_per_line
        if jiffies.cycles and timer.steady_period > length and self.keyboard.is_at_rest:
            until = min(video.quiet_until, self._cia_2.next_event) - length
            while timer.next_event < until and jiffies.count():
                timer.pass_interrupt()
                cpu.lose(jiffies.cycles)
        timers = min(timer.next_event, self._cia_2.next_event)
        cpu.lose(video.run_ahead(timers))
        self._next_event = min(video.next_event, timers)

    def _catch_up(self, lag: int) -> int:
        """Bring the chips to `lag` cycles before the processor's next, and return that cycle."""
        cpu, video = self.cpu, self.video
        while (due := self._next_event) <= cpu.processorCycles - lag:
            if due != video.next_event:
                (self._cia_1 if due == self._cia_1.next_event else self._cia_2).advance(due)
                self._rewire(due)
            elif stolen := video.handle_event():  # a stall moves no interrupt line
                cpu.lose(stolen)
                self._next_event = min(
                    video.next_event, self._cia_1.next_event, self._cia_2.next_event
                )
            else:
                self._rewire(due)
            cpu.deadline = 0
        return cpu.processorCycles - lag

    def _catch_up_to_write(self) -> int:
        """A write goes ahead in the first cycle of a stall, which then costs one cycle less."""
        now, stolen = self._catch_up(2) + 1, 0
        while self.video.next_event == now:
            stolen += self.video.handle_event()
        self._rewire(now)
        self._catch_up(1)
        self.cpu.lose(max(stolen - 1, 0))
        self.cpu.deadline = 0
        return now

    def _rewire(self, now: int) -> None:
        """Pass on what has changed in the chips' interrupt lines and plans."""
        cpu = self.cpu
        cpu.set_irq(self.video.interrupting or self._cia_1.interrupting, now)
        if self._cia_2.interrupting and not self._nmi_line:
            cpu.pulse_nmi(now)
        self._nmi_line = self._cia_2.interrupting
        due = min(self.video.next_event, self._cia_1.next_event, self._cia_2.next_event)
        self._next_event = due
        if due < cpu.deadline:
            cpu.deadline = due

    def _read(self, address: int) -> int:
        now = self.cpu.processorCycles - 1
        if now >= self._next_event:
            now = self._catch_up(1)
        if address in _KEYBOARD_PORTS and self.keyboard.is_at_rest:
            return self._cia_1.read(address & 0x0F, now)
        self.memory.side_effects += 1
        if address < _SID:
            register = address & 0x3F
            value = self.video.read(register, now)
            if vic.IRQ_STATUS <= register <= vic.SPRITE_GRAPHICS_HITS:
                self._rewire(now)
            return value
        if address < _COLOUR_RAM:
            return self.sid.read(address & 0x1F, now)
        if address < _CIA_1:
            return self.memory.colour_ram[address & 0x3FF]
        if address < _EXPANSION:
            register = address & 0x0F
            value = (self._cia_1 if address < _CIA_2 else self._cia_2).read(register, now)
            if register > cia.DIRECTION_B:
                self._rewire(now)
            return value
        return 0xFF

    def _read_and_discard(self, address: int) -> None:
        """A loop that sets all the registers is no sign that a program cares for collisions."""
        watched = self.video.collisions.watched
        self.cpu.read(address)
        self.video.collisions.watched = watched

    def _write(self, address: int, value: int) -> None:
        if address in _KEYBOARD_PORTS:
            self.memory.side_effects += self._cia_1.set_port(address & 0x0F, value)
            return
        self.memory.side_effects += 1
        now = self.cpu.processorCycles - 1
        if now >= self._next_event:
            now = self._catch_up_to_write()
        if address < _SID:
            if self.video.write(address & 0x3F, value, now):
                self._rewire(now)
        elif address < _COLOUR_RAM:
            if address == _DEBUG_CART and self.debug_cart:
                raise Exited(value)
            self.sid.write(address & 0x1F, value, now)
        elif address < _CIA_2:
            self._cia_1.write(address & 0x0F, value, now)
            self._rewire(now)
        elif address < _EXPANSION:
            self._cia_2.write(address & 0x0F, value, now)
            if address & 0x0F in (cia.PORT_A, cia.DIRECTION_A):
                port = self._cia_2.output(cia.PORT_A)
                self.video.select_bank(~port & 0x03, now)
                self.serial_lines.drive(port)
            self._rewire(now)

"""The VIC-II as the processor meets it: the raster counter, interrupts and stolen cycles.

Nothing is drawn here; `band_log` is told when the picture changes. Cycles within a line count from
0. They are from the article that `c64.vic` names, and are checked against VICE.

Modelled: raster and collision interrupts, and the cycles lost to bad lines and sprites.
Not modelled: changes within a line (a write acts on the nearest whole line), bad lines forced in
mid-line, writes to memory that the processor finishes as a stall begins, and the light pen.

Screen codes, colours and sprite pointers are read as the beam passes; glyphs, bitmaps and shapes at
the top of the display and when a register other than a colour changes. When a bad line or a sprite
stalls the processor, a write to a chip finishes and one to memory waits. Collisions are current for
a frame's first 24 reads, then updated every 32 lines.
"""

from c64.computer.band_log import BandLog
from c64.computer.clock import NEVER
from c64.computer.collisions import Collisions
from c64.computer.memory import Memory
from c64.snapshot.state import Video
from c64.vic import bus
from c64.vic import registers as vic
from c64.vic.beam import FIRST_BAD_LINE, LAST_BAD_LINE

_MIDDLE_CYCLE = 35
_LONGEST_STALL = 130  # a bad line between two lines' sprites, with some to spare
_SPRITE_LINES = 21
_LINE_0_DELAY = 1  # the raster counter goes back to 0 a cycle after the line has begun

_RASTER_HIGH = _ANY = 0x80
_RASTER_IRQ, _COLLISION_IRQS = 0x01, 0x06
_COLOURS = range(vic.BORDER, vic.REGISTER_COUNT)
_UNUSED_BITS = {vic.CONTROL_2: 0xC0, vic.MEMORY: 0x01} | dict.fromkeys(_COLOURS, 0xF0)
_SPRITE_YS = slice(vic.SPRITE_Y0, vic.SPRITE_X_HIGH, 2)
_SPRITE_TIMING = {*range(vic.SPRITE_Y0, vic.SPRITE_X_HIGH, 2), vic.SPRITE_ENABLE}
# Registers that raise no interrupt and move no event, each with the bits that it has.
_PICTURE_ONLY = {
    register: 0xFF ^ _UNUSED_BITS.get(register, 0)
    for register in (
        *range(vic.SPRITE_X0, vic.SPRITE_X_HIGH + 1, 2),
        *range(vic.CONTROL_2, vic.IRQ_STATUS),
        *range(vic.SPRITE_BEHIND, vic.SPRITE_SPRITE_HITS),
        *_COLOURS,
    )
}


class VideoChip:
    def __init__(self, standard: vic.Standard, memory: Memory) -> None:
        self.registers = bytearray(vic.REGISTER_COUNT)
        self.frames = 0
        self.interrupting = False
        self._standard = standard
        self._line_length = standard.cycles_per_line
        self._frame_length = standard.lines * standard.cycles_per_line
        self._sprite_cycle = bus.sprite_fetch(0, standard) - bus.WARNING
        self._compare = self._flags = self._mask = 0
        self._display_on = False
        self._raster_read_in = -2
        self._rows_fetched = 0
        self._sprite_ends = [0] * 8
        self._first_sprite_end = 0
        self._stalls_in_line: list[tuple[int, int]] = []  # good until a sprite starts or ends
        self._sprite_stalls = [(NEVER, 0)]  # when each begins, and its length; the next is last
        self.log = BandLog(memory, self.registers)
        self.collisions = Collisions(standard)

        # The cycle at which each thing next happens.
        self._frame_start, self._frame_end = 0, self._frame_length
        self._raster_match = self._frame_length + _LINE_0_DELAY
        self._display_start = FIRST_BAD_LINE * self._line_length
        self._new_band = self._bad_line = self._sprite_fetch = self._collision = NEVER
        self.next_event = self._display_start

    def restore(self, state: Video, bank: int) -> int:
        """Bring a new chip to the snapshot's place in its second frame, and return that cycle."""
        for register, value in enumerate(state.registers):
            self.write(register, value, 0)
        self.select_bank(bank, 0)
        self.log.bands[0] = self.log.snapshot()
        now = self._frame_length + state.line * self._line_length + state.cycle
        while self.next_event <= now:
            self.handle_event()
        self.collisions.restore(state.hits, state.line)
        self._flags = 0
        self._signal(state.flags & 0x0F)
        self._plan_collision()
        return now

    def peek(self, register: int, now: int) -> int:
        """As `read`, but collisions stay in their registers."""
        is_hits = register in (vic.SPRITE_SPRITE_HITS, vic.SPRITE_GRAPHICS_HITS)
        if is_hits or register == vic.IRQ_STATUS:
            self._find_collisions(self._line(now))
        return self.collisions.peek(register) if is_hits else self.read(register, now)

    def read(self, register: int, now: int) -> int:
        if register in _PICTURE_ONLY:
            return self.registers[register] | _PICTURE_ONLY[register] ^ 0xFF
        if register in (vic.RASTER, vic.CONTROL_1):
            self._raster_read_in = self.frames
            line = self._line(now) or self._line(now - _LINE_0_DELAY)
            if register == vic.RASTER:
                return line & 0xFF
            return self.registers[register] | line >> 1 & _RASTER_HIGH
        if register == vic.IRQ_STATUS:
            if self.collisions.watched:
                self._find_collisions(self._line(now))
            return self._flags | 0x70 | _ANY * self.interrupting
        if register == vic.IRQ_ENABLE:
            return self._mask | 0xF0
        if register in (vic.SPRITE_SPRITE_HITS, vic.SPRITE_GRAPHICS_HITS):
            self.collisions.watched = True
            self._find_collisions(self._line(now))
            hits = self.collisions.take(register)
            self._plan_collision()
            return hits
        return self.registers[register] if register < vic.REGISTER_COUNT else 0xFF

    def write(self, register: int, value: int, now: int) -> bool:
        """Return whether `next_event` or `interrupting` may have changed."""
        if register in _PICTURE_ONLY:
            planned = self._new_band
            self._set(register, value & _PICTURE_ONLY[register], now)
            if self._new_band == planned:
                return False
        elif register in _SPRITE_TIMING:
            self._set_sprite_start(register, value, now)
        elif register == vic.IRQ_STATUS:
            self._flags &= ~value
            self._signal(0)
        elif register == vic.IRQ_ENABLE:
            self._mask = value & 0x0F
            self.collisions.watched |= bool(value & _COLLISION_IRQS)
            self._signal(0)
            self._plan_collision()
        elif register == vic.RASTER:
            self._set_compare(self._compare & 0x100 | value, now)
        elif register == vic.CONTROL_1:
            self._set_compare(self._compare & 0xFF | (value & _RASTER_HIGH) << 1, now)
            self._set(register, value & ~_RASTER_HIGH, now)
            self._display_on |= bool(value & vic.DISPLAY_ON) and self._line(now) == FIRST_BAD_LINE
            self._plan_bad_line(now)
        self._plan()
        return True

    def select_bank(self, bank: int, now: int) -> None:
        if bank != self.log.bank:
            self.log.bank, self.log.memory_is_stale = bank, True
            self._picture_changed(now)
            self._plan()

    @property
    def shows_capitals_and_graphics(self) -> bool:
        """Whether the character ROM's first set is in use."""
        return self.log.bank % 2 == 0 and vic.pattern_base(bytes(self.registers)) == 0x1000

    def handle_event(self) -> int:
        """Do what is due at `next_event`, and return the cycles that the processor loses."""
        now, stolen = self.next_event, 0
        if now == self._bad_line:
            stolen = len(bus.BAD_LINE_STALL)
            if self._rows_fetched < vic.ROWS and self._follows_beam():
                self.log.fetch_row(self._rows_fetched)
            self._rows_fetched += 1
            self._plan_bad_line(now)
        elif now == self._sprite_fetch:
            self._fetch_sprites(now)
            if now == self._sprite_stalls[-1][0]:
                stolen = self._sprite_stalls.pop()[1]
        elif now == self._sprite_stalls[-1][0]:
            stolen = self._sprite_stalls.pop()[1]
        elif now == self._new_band:
            self._new_band = NEVER
            self._begin_band(self._line(now))
        elif now == self._frame_end:
            self._end_frame()
        elif now == self._raster_match:
            self._raster_match += self._frame_length
            self._signal(_RASTER_IRQ)
        elif now == self._display_start:
            self._start_display(now)
        else:
            self._find_collisions(self._line(now) + 1)
            self._plan_collision()
        self._plan()
        return stolen

    @property
    def quiet_until(self) -> int:
        """The chip interrupts nothing before this cycle, and the frame goes on."""
        return 0 if self._mask else self._frame_end

    def run_ahead(self, until: int) -> int:
        """For an idle processor: do at once what interrupts nothing, and return the cycles lost.

        It stops short of `until`, where it matters in which instruction the cycles are lost.
        """
        if self._mask & _RASTER_IRQ:
            until = min(until, self._raster_match)
        until, stolen = min(until, self._frame_end) - _LONGEST_STALL, 0
        while self.next_event < until and self.next_event + _LONGEST_STALL < self._collision:
            if self.next_event == self._bad_line and not self._follows_beam():
                last = min(until, self._frame_start + (LAST_BAD_LINE + 1) * self._line_length)
                last = min(
                    last,
                    self._sprite_fetch,
                    self._sprite_stalls[-1][0],
                    self._new_band,
                    self._raster_match,
                )
                rows = max(last - 1 - self._bad_line, 0) // (8 * self._line_length)
                self.next_event = self._bad_line = self._bad_line + rows * 8 * self._line_length
                self._rows_fetched += rows
                stolen += rows * len(bus.BAD_LINE_STALL)
            stolen += self.handle_event()
        return stolen

    def _plan(self) -> None:
        self.next_event = min(
            self._bad_line,
            self._sprite_fetch,
            self._sprite_stalls[-1][0],
            self._new_band,
            self._frame_end,
            self._raster_match,
            self._display_start,
            self._collision,
        )

    def _line(self, now: int) -> int:
        return now // self._line_length % self._standard.lines

    def _next(self, cycle_in_line: int, now: int) -> int:
        """The first cycle after `now` that has this place in its line."""
        return now + 1 + (cycle_in_line - now - 1) % self._line_length

    def _signal(self, flags: int) -> None:
        self._flags |= flags
        self.interrupting = bool(self._flags & self._mask)

    def _set_compare(self, line: int, now: int) -> None:
        if line == self._compare:
            return
        self._compare = line
        if line == self._line(now):
            self._signal(_RASTER_IRQ)
        match = self._frame_start + (line * self._line_length or _LINE_0_DELAY)
        if line >= self._standard.lines:
            match = NEVER
        self._raster_match = match if match > now else match + self._frame_length

    def _set(self, register: int, value: int, now: int) -> None:
        if value != self.registers[register]:
            self.registers[register] = value
            self._picture_changed(now)

    def _picture_changed(self, now: int) -> None:
        if self._new_band == NEVER:
            self._new_band = self._next(_MIDDLE_CYCLE, now)

    def _begin_band(self, line: int) -> None:
        self.log.begin_band(line)
        self._plan_collision()

    def _set_sprite_start(self, register: int, value: int, now: int) -> None:
        """Whether a sprite starts is decided late in the line, after its band has begun."""
        line = self._line(now)
        before = self.registers[_SPRITE_YS]
        self._set(register, value, now)
        in_time = _MIDDLE_CYCLE <= now % self._line_length < self._sprite_cycle
        if (
            in_time
            and self._new_band != NEVER
            and line & 0xFF in before + self.registers[_SPRITE_YS]
        ):
            self.log.backdate(register, line)
        self._plan_sprite_fetch(now)

    def _start_display(self, now: int) -> None:
        """Take memory as the program has left it for the beam."""
        self._display_start += self._frame_length
        self._display_on = bool(self.registers[vic.CONTROL_1] & vic.DISPLAY_ON)
        self._plan_bad_line(now)
        self.log.memory_is_stale = True
        if self._new_band == NEVER:
            self._begin_band(self.log.bands[-1].line)

    def _end_frame(self) -> None:
        bands = self.log.end_frame(self._new_band == NEVER and not self._follows_beam())
        self._signal(self.collisions.end_frame(bands))
        self._frame_start = self._frame_end
        self._frame_end += self._frame_length
        self.frames += 1
        self._rows_fetched = 0
        self._plan_collision()

    def _follows_beam(self) -> bool:
        """A program that does not is shown its latest memory, which spares it a frame's lag."""
        return self._mask != 0 or self.frames - self._raster_read_in < 2 or len(self.log.bands) > 1

    def _plan_bad_line(self, now: int) -> None:
        earliest = self._next(bus.BAD_LINE_STALL.start, now)
        line = self._line(earliest)
        wait = (self.registers[vic.CONTROL_1] - line) & vic.SCROLL
        due = self._display_on and line >= FIRST_BAD_LINE and line + wait <= LAST_BAD_LINE
        self._bad_line = earliest + wait * self._line_length if due else NEVER

    def _plan_sprite_fetch(self, now: int) -> None:
        if now < self._sprite_fetch < self._next(self._sprite_cycle, now):
            return  # this line's fetch was put off until its first stall, and will plan the next
        earliest = self._next(self._sprite_cycle, now)
        enabled, line = self.registers[vic.SPRITE_ENABLE], self._line(earliest)
        if max(self._sprite_ends) > earliest:
            self._sprite_fetch = earliest
        elif enabled:
            # Y is compared with the low byte of the line, so it may match twice in a frame.
            wait = min(
                (start - line) % self._standard.lines
                for n, y in enumerate(self.registers[_SPRITE_YS])
                if enabled >> n & 1
                for start in range(y, self._standard.lines, 0x100)
            )
            self._sprite_fetch = earliest + wait * self._line_length
        else:
            self._sprite_fetch = NEVER

    def _fetch_sprites(self, now: int) -> None:
        put_off = (now - self._sprite_cycle) % self._line_length
        now -= put_off
        registers, ends, line = self.registers, self._sprite_ends, self._line(now)
        y, ys = line & 0xFF, registers[_SPRITE_YS]
        if not put_off and (now >= self._first_sprite_end or y in ys):
            for n in range(8):
                starts = ys[n] == y and ends[n] <= now
                if starts and registers[vic.SPRITE_ENABLE] >> n & 1:
                    lines = _SPRITE_LINES << (registers[vic.SPRITE_TALL] >> n & 1)
                    ends[n] = now + lines * self._line_length
            fetching = sum(1 << n for n in range(8) if ends[n] > now)
            self._first_sprite_end = min((end for end in ends if end > now), default=0)
            self._stalls_in_line = [
                (stall.start - self._sprite_cycle, len(stall))
                for stall in reversed(bus.sprite_stalls(fetching, self._standard))
            ]
        if self._follows_beam() and self.log.sprite_pointers_have_changed():
            self.log.memory_is_stale = True
            self._picture_changed(now)
        self._sprite_fetch = now + self._line_length
        if self._sprite_fetch >= self._first_sprite_end:
            self._plan_sprite_fetch(now)
        elif (line + 1) % self._standard.lines & 0xFF not in ys:
            # Nothing is to be decided on the next line, so one event does for it and its stall.
            self._sprite_fetch += self._stalls_in_line[-1][0]
        for delay, length in self._stalls_in_line:
            self._sprite_stalls.append((now + delay, length))

    def _find_collisions(self, stop: int) -> None:
        self._signal(self.collisions.catch_up(self.log.bands, stop))

    def _plan_collision(self) -> None:
        line = None
        if self._mask & _COLLISION_IRQS:
            line = self.collisions.next_look(self.log.bands)
        elif self._collision == NEVER:
            return
        if line is None:
            self._collision = NEVER
        else:
            self._collision = self._frame_start + line * self._line_length + _MIDDLE_CYCLE
        self._plan()

"""What the VIC-II must find in each register and byte of memory, and during which cycles.

Cycles count from 0 at the start of the frame. The limits follow the article that `vic` names,
and programs made with them were checked on VICE's x64sc.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from c64.dump.format import COLOUR_RAM
from c64.vic import beam, bus, graphics, raster, sprites
from c64.vic import registers as vic
from c64.vic.bands import Span

VIC = 0xD000

# Within a line: a write before the first cycle shows in all of it, one from the last on in none.
_WHOLE_WIDTH = (12, 60)
WINDOW = (16, 56)
_MODE = (15, 56)
_FETCHES = (14, 54)
_STEERING = (bus.BAD_LINE_STALL.start, 57)
# Our own machine takes an earlier write for the whole line.
_SECOND_HALF = 36
_HIDDEN_X = 344


class Need(NamedTuple):
    """The bits `mask` of `value` must be written before `first`, and stay until `last`."""

    first: int
    last: int
    value: int
    mask: int = 0xFF


Needs = dict[int, list[Need]]
Numbers = NDArray[np.intp]
_Use = tuple[int, int, tuple[int, int], int]
"""A register, a line, the cycles of it in which the register counts, and which bits."""


class Scan:
    """One frame, as the beam goes through it."""

    def __init__(self, spans: Sequence[Span], standard: vic.Standard) -> None:
        self.standard = standard
        self._spans = spans
        self._length = standard.cycles_per_line
        self._beam = beam.follow(spans)
        self._registers = [span.registers for span in spans for _ in range(span.first, span.stop)]
        self._visible = (np.arange(standard.height) + standard.first_line) % standard.lines
        self._open = [line for line in self._visible.tolist() if not self._beam.border[line]]
        self._pieces = sprites.all_pieces(spans, standard)
        self.first_registers = spans[0].registers

    def stalls(self) -> NDArray[np.bool_]:
        """For each cycle of the frame, whether the processor is stopped."""
        stalled = np.zeros(self.standard.lines * self._length, np.bool_)
        fetching: dict[int, int] = defaultdict(int)
        for piece in self._pieces:
            for line in range(piece.first, piece.stop):
                fetching[line - 1] |= 1 << piece.number
        for line, _ in self._beam.fetches:
            stalled[np.add(bus.BAD_LINE_STALL, line * self._length)] = True
        for line, mask in fetching.items():
            for stall in bus.sprite_stalls(mask, self.standard):
                stalled[np.add(stall, line * self._length) % len(stalled)] = True
        return stalled

    def register_needs(self) -> Needs:
        needs: Needs = defaultdict(list)
        for register, line, (first, last), mask in self._register_uses():
            value, start = self._registers[line][register], line * self._length
            needs[VIC + register].append(Need(start + first, start + last, value, mask))
        return needs

    def _register_uses(self) -> Iterator[_Use]:
        for line in self._visible.tolist():
            yield vic.BORDER, line, _WHOLE_WIDTH, 0x0F
        for register in range(vic.BACKGROUND, vic.BACKGROUND + 4):
            for line in self._lines_coloured_by(register):
                yield register, line, WINDOW, 0x0F
        for line in self._open:
            yield vic.CONTROL_2, line, _MODE, 0x1F
            yield vic.MEMORY, line, _FETCHES, 0x0E
        for line, _ in self._beam.fetches:
            yield vic.MEMORY, line, _FETCHES, 0xF0
        controls = [registers[vic.CONTROL_1] for registers in self._registers]
        for line, control in enumerate(controls):
            # The chip looks at it on every cycle, so a neighbour's value may not stray in.
            before, after = controls[line - 1], controls[(line + 1) % len(controls)]
            first = 0 if _triggers(line, before) - _triggers(line, control) else _STEERING[0]
            late = _triggers(line, after) - _triggers(line, control)
            yield vic.CONTROL_1, line, (first, self._length - 1 if late else _STEERING[1]), 0x7F
        yield from self._sprite_starts()
        yield from self._sprite_looks()

    def _lines_coloured_by(self, register: int) -> list[int]:
        if len({span.registers[register] for span in self._spans}) == 1:
            return []
        others = []
        for span in self._spans:
            registers = bytearray(span.registers)
            registers[register] ^= 1
            others.append(span._replace(registers=bytes(registers)))
        differs = raster.draw(self._spans, self.standard) != raster.draw(others, self.standard)
        return list(self._visible[differs.any(axis=1)].tolist())

    def _sprite_starts(self) -> Iterator[_Use]:
        fetch = bus.sprite_fetch(0, self.standard)
        check = (fetch - bus.WARNING, fetch)
        for number in range(8):
            y = vic.SPRITE_Y0 + 2 * number
            ys = {span.registers[y] for span in self._spans}
            for line, registers in enumerate(self._registers):
                if line & 0xFF in ys:
                    yield y, line, check, 0xFF
                if line & 0xFF == registers[y]:
                    yield vic.SPRITE_ENABLE, line, check, 1 << number

    def _sprite_looks(self) -> Iterator[_Use]:
        shown = set(self._open)
        check = bus.sprite_fetch(0, self.standard) - bus.WARNING - self._length
        for piece, before in zip(self._pieces, [None, *self._pieces], strict=False):
            number, look, bit = piece.number, piece.look, 1 << piece.number
            fetch = bus.sprite_fetch(number, self.standard) - self._length
            left = _WHOLE_WIDTH[0] - 1 + (look.x + sprites.FRAME_OFFSET) // 8
            last = min(max(left + (9 if look.wide else 6), _SECOND_HALF), WINDOW[1])
            drawing = (min(left, _MODE[0]), last)
            # An X beyond the window, even half written, would use up the row in the border.
            xs = look.x, before.look.x if before and piece.half_row else 0x1FF
            strays = max(x & 0x100 for x in xs) + max(x & 0xFF for x in xs) >= _HIDDEN_X
            if look.x >= _HIDDEN_X:
                drawing = (fetch, WINDOW[1])
            for line in range(piece.first, piece.stop):
                yield vic.SPRITE_TALL, line, (check, WINDOW[0]), bit
                if line not in shown:
                    continue
                may_stray = (strays and line == piece.first) or line - 1 not in shown
                placing = (fetch, drawing[1]) if may_stray else drawing
                yield vic.SPRITE_X0 + 2 * number, line, placing, 0xFF
                yield vic.SPRITE_X_HIGH, line, placing, bit
                yield vic.MEMORY, line, (fetch, fetch), 0xF0
                for flags in (vic.SPRITE_WIDE, vic.SPRITE_MULTICOLOUR, vic.SPRITE_BEHIND):
                    yield flags, line, drawing, bit
                shared = (vic.SPRITE_SHARED, vic.SPRITE_SHARED + 1) if look.multicolour else ()
                for colour in (vic.SPRITE_COLOUR + number, *shared):
                    yield colour, line, (WINDOW[0], drawing[1]), 0x0F

    def reads(self) -> Iterator[Numbers]:
        """For each span, a row for each read: its address, its value and its two cycles."""
        path, length = self._beam, self._length
        codes = graphics.fetch_rows(self._spans, path)[0]
        shown = np.zeros(self.standard.lines, np.bool_)
        shown[self._open] = True
        for span in self._spans:
            lines = slice(span.first, span.stop)
            patterns = graphics.pattern_addresses(
                span.registers, path, lines, codes[path.fetch[lines]]
            )
            groups = [(line, patterns[line - span.first], _FETCHES) for line in _among(shown, span)]
            for line, row in path.fetches:
                if span.first <= line < span.stop:
                    cells = np.arange(vic.COLUMNS) + row * vic.COLUMNS
                    both = np.add.outer([vic.matrix_base(span.registers), COLOUR_RAM], cells)
                    groups.append((line, both.ravel(), _FETCHES))
            for piece in self._pieces:
                pointer = sprites.pointer_address(span.registers, piece.number)
                fetch = bus.sprite_fetch(piece.number, self.standard) - length
                for line in range(max(piece.first, span.first), min(piece.stop, span.stop)):
                    row = piece.half_row + (line - piece.first) * (2 - piece.look.tall) >> 1
                    shape = 64 * span.bank.item(pointer) + 3 * row
                    if shown[line]:
                        addresses = np.array([pointer, shape, shape + 1, shape + 2])
                        groups.append((line, addresses, (fetch, _SECOND_HALF)))
            memory = np.zeros(COLOUR_RAM + vic.CELLS, np.intp)
            memory[: vic.BANK_SIZE], memory[COLOUR_RAM:] = span.bank, span.colour_ram & 15
            rows = [
                np.broadcast_arrays(read, memory[read], line * length + first, line * length + last)
                for line, read, (first, last) in groups
            ]
            if rows:
                yield np.concatenate(rows, axis=1).T


def _among(lines: NDArray[np.bool_], span: Span) -> list[int]:
    return [line for line in range(span.first, span.stop) if lines[line]]


def _triggers(line: int, control: int) -> set[str]:
    """What a value of $D011 sets off if the chip sees it on this line, however briefly."""
    top, bottom = beam.window_edges(control)
    is_on = control & vic.DISPLAY_ON
    may_be_bad = beam.FIRST_BAD_LINE <= line <= beam.LAST_BAD_LINE
    conditions = {
        "bad line": may_be_bad and line & 7 == control & vic.SCROLL,
        "display": is_on and line == beam.FIRST_BAD_LINE,
        "top": is_on and line == top,
        "bottom": line == bottom,
    }
    return {name for name, holds in conditions.items() if holds}

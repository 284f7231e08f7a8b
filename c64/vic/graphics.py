"""The VIC-II's graphics sequencer: text and bitmaps in all eight modes. See `vic` for the sources.

A cell's eight pixels on one line are worked on together, as the bytes of a 64-bit word.
"""

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from c64.vic import registers as vic
from c64.vic.bands import Bytes, Span, joined
from c64.vic.beam import IDLE, Beam

Words = NDArray[np.uint64]

IDLE_ADDRESS = 0x3FFF
EXTENDED_COLOUR_ADDRESS_LINES = 0x39FF
MULTICOLOUR_CELL = 0x08

_BYTES = np.arange(256, dtype=np.uint8)
_MASK: Words = (np.unpackbits(_BYTES) * np.uint8(0xFF)).view(np.uint64)
_SOLID: Words = (_BYTES & 15).repeat(8).view(np.uint64)
# By a cell's pattern, and from 256 on in a multicolour cell: a hires bit counts as 00 or 11.
_HIGH_OF_PAIRS = np.append(_BYTES, _BYTES & 0xAA | (_BYTES & 0xAA) >> 1).astype(np.uint8)
_LOW_OF_PAIRS = np.append(_BYTES, _BYTES & 0x55 | (_BYTES & 0x55) << 1).astype(np.uint8)
_HIGH_MASK, _LOW_MASK = _MASK[_HIGH_OF_PAIRS], _MASK[_LOW_OF_PAIRS]
_COLUMNS = np.arange(vic.COLUMNS)
_IDLE_ROW = bytes(vic.COLUMNS)


class Strip(NamedTuple):
    """Lines that share a mode, with 41 cells to a line.

    The first cell fills the gap that scrolling opens at the left. The sequencer has run out of
    bits there, but still holds the code and colour of the last cell that it drew.
    """

    lines: slice
    registers: bytes
    codes: Bytes
    colours: Bytes
    patterns: Bytes

    @property
    def columns(self) -> slice:
        """Where the cells fall in the frame."""
        left = vic.WINDOW_LEFT - 8 + (self.registers[vic.CONTROL_2] & vic.SCROLL)
        return slice(left, left + 8 * (vic.COLUMNS + 1))


def fetch_rows(spans: Sequence[Span], beam: Beam) -> tuple[Bytes, Bytes]:
    """The codes and colours read on each bad line, and a last row of zeros for the idle state."""
    codes, colours = [], []
    later, stop = iter(spans), 0
    for line, row in beam.fetches:
        while line >= stop:
            span = next(later)
            stop = span.stop
        cell = row * vic.COLUMNS
        address = vic.matrix_base(span.registers) + cell
        codes.append(span.bank[address : address + vic.COLUMNS].tobytes())
        colours.append(span.colour_ram[cell : cell + vic.COLUMNS].tobytes())
    read = b"".join([*codes, _IDLE_ROW, *colours, _IDLE_ROW])
    rows = np.frombuffer(read, np.uint8).reshape(2, -1, vic.COLUMNS)
    return rows[0], rows[1] & 15


def pattern_addresses(registers: bytes, beam: Beam, lines: slice, codes: Bytes) -> NDArray[np.intp]:
    """Where the chip reads the eight pixels of each cell on each of `lines`."""
    start = vic.pattern_base(registers) + beam.glyph_row[lines, None]
    if registers[vic.CONTROL_1] & vic.BITMAP:
        addresses = (beam.row[lines, None] * vic.COLUMNS + _COLUMNS) * 8 + start
    else:
        addresses = codes.astype(np.intp) * 8 + start
    addresses[beam.fetch[lines] == IDLE] = IDLE_ADDRESS
    if registers[vic.CONTROL_1] & vic.EXTENDED_COLOUR:
        addresses &= EXTENDED_COLOUR_ADDRESS_LINES
    return addresses


def strips(spans: Sequence[Span], beam: Beam, first: int, stop: int) -> Iterator[Strip]:
    """What the sequencer reads from line `first` until line `stop`."""
    first, stop = max(first, beam.open_lines.start), min(stop, beam.open_lines.stop)
    if first >= stop:
        return
    rows = np.zeros((3, len(beam.fetches) + 1, vic.COLUMNS + 1), np.uint8)
    rows[0, :, 1:], rows[1, :, 1:] = fetch_rows(spans, beam)
    cells = rows.take(beam.fetch[first:stop], axis=1)
    cells[:, :, 0] = rows[:, :, -1].take(beam.fetch_before[first:stop], axis=1)
    for span in joined(spans, _mode):
        lines = slice(max(first, span.first), min(stop, span.stop))
        if lines.start >= lines.stop:
            continue
        codes, colours, patterns = cells[:, lines.start - first : lines.stop - first]
        addresses = pattern_addresses(span.registers, beam, lines, codes[:, 1:])
        patterns[:, 1:] = span.bank.take(addresses)
        patterns[beam.border[lines]] = 0
        yield Strip(lines, span.registers, codes, colours, patterns)


def _mode(registers: bytes) -> tuple[int, int, int]:
    return (
        registers[vic.CONTROL_1] & (vic.BITMAP | vic.EXTENDED_COLOUR),
        registers[vic.CONTROL_2] & (vic.MULTICOLOUR | vic.SCROLL),
        vic.pattern_base(registers),
    )


def foreground(strip: Strip) -> Bytes:
    """The bits that cover sprites and collide with them. The pair 01 counts as background."""
    if not strip.registers[vic.CONTROL_2] & vic.MULTICOLOUR:
        return strip.patterns
    bitmap = bool(strip.registers[vic.CONTROL_1] & vic.BITMAP)
    return _HIGH_OF_PAIRS.take(_pair_places(bitmap, strip.colours, strip.patterns))


def paint(strip: Strip, backgrounds: Bytes) -> Bytes:
    """The strip's pixels, given the four background colours on each of its lines."""
    bitmap = strip.registers[vic.CONTROL_1] & vic.BITMAP
    extended = strip.registers[vic.CONTROL_1] & vic.EXTENDED_COLOUR
    multicolour = strip.registers[vic.CONTROL_2] & vic.MULTICOLOUR
    cells = strip.codes.tobytes() + strip.colours.tobytes() + strip.patterns.tobytes()
    return _paint(bitmap, extended, multicolour, cells, backgrounds.tobytes())


@functools.lru_cache(maxsize=32)  # most strips stand still, or go round in a few steps
def _paint(bitmap: int, extended: int, multicolour: int, cells: bytes, backgrounds: bytes) -> Bytes:
    codes, colours, patterns = np.frombuffer(cells, np.uint8).reshape(3, -1, vic.COLUMNS + 1)
    shared = _SOLID.take(np.frombuffer(backgrounds, np.uint8).reshape(-1, 4))
    paper = shared[:, :1]

    if extended and (bitmap or multicolour):
        words = np.zeros(codes.shape, np.uint64)
    elif bitmap and multicolour:
        places = _pair_places(True, colours, patterns)
        words = _pairs(places, paper, *_SOLID.take([codes >> 4, codes, colours]))
    elif bitmap:
        words = _choose(_MASK.take(patterns), _SOLID.take(codes), _SOLID.take(codes >> 4))
    elif multicolour:
        places = _pair_places(False, colours, patterns)
        words = _pairs(places, paper, shared[:, 1:2], shared[:, 2:3], _SOLID.take(colours & 7))
    else:
        if extended:
            paper = np.take_along_axis(shared, (codes >> 6).astype(np.intp), axis=1)
        words = _choose(_MASK.take(patterns), paper, _SOLID.take(colours))
    return words.view(np.uint8)


def _choose(mask: Words, zero: Words, one: Words) -> Words:
    words = mask & (zero ^ one)
    words ^= zero
    return words


def _pair_places(bitmap: bool, colours: Bytes, patterns: Bytes) -> NDArray[np.intp]:
    """Each cell's place in the tables of pairs, in a multicolour mode."""
    if bitmap:
        return patterns.astype(np.intp) + 256
    return (colours & MULTICOLOUR_CELL).astype(np.intp) << 5 | patterns


def _pairs(places: NDArray[np.intp], *colours: Words) -> Words:
    low = _LOW_MASK.take(places)
    return _choose(_HIGH_MASK.take(places), _choose(low, *colours[:2]), _choose(low, *colours[2:]))

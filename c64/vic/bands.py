"""What the VIC-II is given to draw: its memory and registers, band by band down the frame."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from c64.errors import C64Error
from c64.vic import registers as vic

Bytes = NDArray[np.uint8]
Memory = bytes | bytearray | memoryview | Sequence[int] | Bytes


class StandIn(NamedTuple):
    """A character for a glyph, with the bit pairs (0-3) whose colours are its ink and paper."""

    character: str
    ink: int = 3
    paper: int = 0


class Band(NamedTuple):
    """What the chip sees from a raster line until the next band. Nothing is copied.

    `stand_ins` gives the character that stands for a screen code in the frame's text.
    """

    line: int
    bank: Memory
    colour_ram: Memory
    registers: Memory
    stand_ins: Mapping[int, str | StandIn] = MappingProxyType({})


class Span(NamedTuple):
    """A band that has been checked, with the lines `first` <= line < `stop` that it covers."""

    first: int
    stop: int
    bank: Bytes
    colour_ram: Bytes
    registers: bytes
    stand_ins: Mapping[int, str | StandIn]


def spans_of(bands: Sequence[Band], standard: vic.Standard) -> list[Span]:
    """Spans that cover the frame from its first line to its last, none of them empty."""
    starts = [0, *(min(band.line, standard.lines) for band in bands[1:]), standard.lines]
    if not bands or starts != sorted(starts):
        raise C64Error("a frame needs one band or more, in the order of their lines")
    spans: list[Span] = []
    last = None
    for band, first, stop in zip(bands, starts, starts[1:], strict=False):
        if first == stop:
            continue
        # Bands that share memory go on sharing it, so that they can be drawn in one go.
        if last is None or band.bank is not last.bank:
            bank = _array(band.bank, vic.BANK_SIZE, "the bank")
        if last is None or band.colour_ram is not last.colour_ram:
            colour_ram = _array(band.colour_ram, vic.CELLS, "colour RAM")
        last = band
        registers = band.registers
        if not isinstance(registers, bytes) or len(registers) != vic.REGISTER_COUNT:
            registers = _array(registers, vic.REGISTER_COUNT, "the registers").tobytes()
        spans.append(Span(first, stop, bank, colour_ram, registers, band.stand_ins))
    return spans


def joined(spans: Sequence[Span], key: Callable[[bytes], object]) -> list[Span]:
    """Neighbours that share a bank and the `key` of their registers, as one span."""
    runs = []
    run, run_key = spans[0], key(spans[0].registers)
    for span in spans[1:]:
        if (span_key := key(span.registers)) != run_key or span.bank is not run.bank:
            runs.append(run._replace(stop=span.first))
            run, run_key = span, span_key
    return [*runs, run._replace(stop=spans[-1].stop)]


def _array(memory: Memory, size: int, name: str) -> Bytes:
    if isinstance(memory, bytes | bytearray | memoryview):
        array = np.frombuffer(memory, np.uint8)
    else:
        array = np.asarray(memory, np.uint8).ravel()
    if len(array) < size:
        raise C64Error(f"{name} must have {size} bytes, not {len(array)}")
    return array[:size]

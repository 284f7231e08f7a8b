"""What the VIC-II is given to draw: its memory and registers, band by band down the frame."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from c64 import vic
from c64.errors import C64Error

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
    seen = None
    for band, first, stop in zip(bands, starts, starts[1:], strict=False):
        if first == stop:
            continue
        # Bands that share a bank go on sharing it, so that they can be drawn in one go.
        bank = spans[-1].bank if band.bank is seen else _array(band.bank, vic.BANK_SIZE, "the bank")
        seen = band.bank
        colour_ram = _array(band.colour_ram, vic.CELLS, "colour RAM")
        registers = _array(band.registers, vic.REGISTER_COUNT, "the registers").tobytes()
        spans.append(Span(first, stop, bank, colour_ram, registers, band.stand_ins))
    return spans


def _array(memory: Memory, size: int, name: str) -> Bytes:
    if isinstance(memory, bytes | bytearray | memoryview):
        array = np.frombuffer(memory, np.uint8)
    else:
        array = np.asarray(memory, np.uint8).reshape(-1)
    if len(array) < size:
        raise C64Error(f"{name} must have {size} bytes, not {len(array)}")
    return array[:size]

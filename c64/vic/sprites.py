"""The VIC-II's eight sprite sequencers. See `vic` for the sources.

A sprite starts on the line after the one whose low eight bits equal its Y, unless it is still
running, and then shows all its 21 rows whatever becomes of Y. Everything else about it may change
from line to line.
"""

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from c64.vic import registers as vic
from c64.vic.bands import Bytes, Span, joined

POINTERS = 0x3F8
SHAPE_SIZE = 63
HALF_ROWS = 42
FRAME_OFFSET = 8  # a sprite's X plus this is its column in the frame


class Look(NamedTuple):
    """A sprite as the registers and memory have it on one line."""

    shape: bytes
    x: int
    wide: bool
    tall: bool
    multicolour: bool
    behind: bool
    colours: bytes  # for the bit pairs 01, 10 and 11


class Piece(NamedTuple):
    """Lines over which a sprite keeps its look. Rows are counted in halves, for tall sprites."""

    number: int
    first: int
    stop: int
    half_row: int
    look: Look

    def pixels(self) -> tuple[Bytes, NDArray[np.bool_]]:
        """The colour of each pixel, and whether it is drawn at all."""
        look = self.look
        colours, solid = _picture(look.shape, look.wide, look.multicolour, look.colours)
        step = 1 if look.tall else 2
        rows = slice(self.half_row, self.half_row + step * (self.stop - self.first), step)
        return colours[rows], solid[rows]

    def columns(self, standard: vic.Standard) -> Iterator[tuple[slice, slice]]:
        """Columns of the whole line and of the piece that meet: two pairs if it wraps round."""
        width = 48 if self.look.wide else 24
        left = (self.look.x + FRAME_OFFSET) % standard.sprite_positions
        fits = min(width, standard.sprite_positions - left)
        yield slice(left, left + fits), slice(0, fits)
        if fits < width:
            yield slice(0, width - fits), slice(fits, width)


def pieces(spans: Sequence[Span], standard: vic.Standard) -> list[Piece]:
    """Every sprite in the frame, from number 0 (which is in front) to 7."""
    # The beam never reaches a PAL line's last eight positions.
    return [each for each in all_pieces(spans, standard) if each.look.x < standard.sprite_positions]


def all_pieces(spans: Sequence[Span], standard: vic.Standard) -> list[Piece]:
    """With those that are fetched and never drawn."""
    spans = joined(spans, _what_sprites_see)
    enabled = 0
    for span in spans:
        enabled |= span.registers[vic.SPRITE_ENABLE]
    return [
        piece
        for number in range(8)
        if enabled >> number & 1
        for piece in _pieces_of(number, spans, standard)
    ]


def pointer_address(registers: bytes, number: int) -> int:
    return vic.matrix_base(registers) + POINTERS + number


def _what_sprites_see(registers: bytes) -> object:
    return (
        registers[: vic.CONTROL_2],
        registers[vic.SPRITE_TALL],
        vic.matrix_base(registers),
        registers[vic.SPRITE_BEHIND : vic.BORDER],
        registers[vic.SPRITE_SHARED :],
    )


def _pieces_of(number: int, spans: Sequence[Span], standard: vic.Standard) -> Iterator[Piece]:
    starts = []
    for span in spans:
        if span.registers[vic.SPRITE_ENABLE] >> number & 1:
            y = span.registers[vic.SPRITE_Y0 + 2 * number]
            starts += [line + 1 for line in (y, y + 256) if span.first <= line < span.stop]
    # One that starts low in the frame runs on into the top of the next, taken to be the same.
    # Whether it did start depends on the showings before it.
    runs_on = starts and starts[-1] + HALF_ROWS > standard.lines
    carried = [start - standard.lines for start in starts if runs_on]
    free = -standard.lines
    for start in carried + starts:
        if start >= free:
            for piece in _run(number, start, spans):
                free = piece.stop
                if piece.first >= 0:
                    yield piece


def _run(number: int, line: int, spans: Sequence[Span]) -> list[Piece]:
    """One showing of a sprite. A negative line is in the frame before."""
    run: list[Piece] = []
    half_row = 0
    for shift in (-spans[-1].stop, 0) if line < 0 else (0,):
        for span in spans:
            if line >= span.stop + shift:
                continue
            look = _look(number, span)
            step = 1 if look.tall else 2
            half_row -= half_row % step  # one that stops being tall forgets a row half done
            stop = min(span.stop + shift, line + -(-(HALF_ROWS - half_row) // step))
            if run and line != 0 and run[-1].look == look:
                run[-1] = run[-1]._replace(stop=stop)
            else:
                run.append(Piece(number, line, stop, half_row, look))
            half_row += (stop - line) * step
            line = stop
            if half_row >= HALF_ROWS:
                return run
    return run


def _look(number: int, span: Span) -> Look:
    registers, bit = span.registers, 1 << number
    address = 64 * span.bank.item(pointer_address(registers, number))
    colours = (vic.SPRITE_SHARED, vic.SPRITE_COLOUR + number, vic.SPRITE_SHARED + 1)
    return Look(
        span.bank[address : address + SHAPE_SIZE].tobytes(),
        registers[vic.SPRITE_X0 + 2 * number] + (256 if registers[vic.SPRITE_X_HIGH] & bit else 0),
        bool(registers[vic.SPRITE_WIDE] & bit),
        bool(registers[vic.SPRITE_TALL] & bit),
        bool(registers[vic.SPRITE_MULTICOLOUR] & bit),
        bool(registers[vic.SPRITE_BEHIND] & bit),
        bytes([registers[register] & 15 for register in colours]),
    )


@functools.lru_cache(maxsize=256)
def _picture(
    shape: bytes, wide: bool, multicolour: bool, colours: bytes
) -> tuple[Bytes, NDArray[np.bool_]]:
    bits = np.unpackbits(np.frombuffer(shape, np.uint8)).reshape(21, 24)
    pairs = (bits[:, ::2] * 2 + bits[:, 1::2]).repeat(2, axis=1) if multicolour else bits * 2
    pairs = pairs.repeat(2, axis=0).repeat(2 if wide else 1, axis=1)
    return np.frombuffer(b"\0" + colours, np.uint8).take(pairs), pairs != 0

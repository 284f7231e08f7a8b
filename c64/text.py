"""A frame read as Unicode text, with an ink and a paper colour for each character.

A glyph is known by its bytes, so the ROM's glyphs keep their meaning wherever a program has copied
them. Any other glyph reads as its stand-in, or else as its screen code would in the ROM.
"""

import functools
import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from c64.characters import LOWER_CASE, REVERSE, REVERSED_BLOCKS, UPPER_CASE
from c64.vic import beam, graphics
from c64.vic import registers as vic
from c64.vic.bands import Bytes, Span, StandIn

SET_SIZE = 2048
QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"

# A glyph's style: a full block, a reversed letter or sign, or anything else.
_FULL, _REVERSED_TEXT, _PLAIN = b"FT."
_REVERSED_RUN = re.compile(rb"[FT]+")
_COLUMNS = np.arange(vic.COLUMNS)


class Label(NamedTuple):
    """Text for what the frame shows by other means, such as sprites. It draws no pixel."""

    row: int
    column: int
    text: str
    colour: int


class Row(NamedTuple):
    """A text row as the chip read it, and the band in force half-way down it."""

    number: int
    codes: Bytes
    colours: Bytes
    drawn_in: Span


@dataclass(frozen=True, eq=False)
class Meanings:
    """For each screen code: its character, its style, and the pens of its ink and paper."""

    characters: str
    styles: bytes
    pens: NDArray[np.intp]


class Text(NamedTuple):
    lines: list[str]
    ink: Bytes
    paper: Bytes


def rows_shown(spans: Sequence[Span]) -> Iterator[Row]:
    path = beam.follow(spans)
    codes, colours = graphics.fetch_rows(spans, path)
    firsts, closed = [span.first for span in spans], path.border.tobytes()
    last_fetches = {row: (index, line) for index, (line, row) in enumerate(path.fetches)}
    for row, (index, line) in last_fetches.items():
        if False in closed[line : line + 8]:
            yield Row(row, codes[index], colours[index], spans[bisect(firsts, line + 4) - 1])


def read_text(spans: Sequence[Span], chargen: bytes, labels: Iterable[Label]) -> Text:
    lines = [" " * vic.COLUMNS] * vic.ROWS
    colours = np.full((vic.ROWS, 2, vic.COLUMNS), spans[0].registers[vic.BORDER], np.uint8)
    ink, paper = colours[:, 0], colours[:, 1]
    for _, rows in groupby(rows_shown(spans), _font):
        meanings = None
        for row in rows:
            span = row.drawn_in
            registers = span.registers
            if registers[vic.CONTROL_1] & vic.BITMAP:
                lines[row.number] = _bitmap_row(row, ink[row.number], paper[row.number])
                continue
            meanings = meanings or _meanings(glyphs_of(span), chargen, (*span.stand_ins.items(),))
            lines[row.number], colours[row.number] = _text_row(
                row.codes.tobytes(),
                row.colours.tobytes(),
                meanings,
                registers[vic.BACKGROUND : vic.BACKGROUND + 4],
                registers[vic.CONTROL_2] & vic.MULTICOLOUR,
                registers[vic.CONTROL_1] & vic.EXTENDED_COLOUR,
            )
    for number, column, text, colour in labels:
        text, column = text[max(-column, 0) :], max(column, 0)
        text = text[: max(vic.COLUMNS - column, 0)]
        if 0 <= number < vic.ROWS:
            lines[number] = lines[number][:column] + text + lines[number][column + len(text) :]
            ink[number, column : column + len(text)] = colour
    colours &= 15
    return Text(lines, ink, paper)


def glyphs_of(span: Span) -> bytes:
    start = vic.pattern_base(span.registers)
    return span.bank[start : start + SET_SIZE].tobytes()


@functools.lru_cache(maxsize=2)
def places_in(chargen: bytes) -> Mapping[bytes, int]:
    """The first place, 0-511, at which each glyph stands in a character ROM."""
    return {chargen[8 * place : 8 * place + 8]: place for place in reversed(range(512))}


def has_small_letters(glyphs: bytes) -> bool:
    """Whether a font's "e" is shorter than its "h", which tells the two kinds of set apart."""
    e, h = (glyphs[8 * code : 8 * code + 8].lstrip(b"\0") for code in (5, 8))
    return 0 < len(e) < len(h)


def _font(row: Row) -> object:
    """Equal for rows whose codes mean the same."""
    span = row.drawn_in
    return id(span.bank), vic.pattern_base(span.registers), id(span.stand_ins)


@functools.lru_cache(maxsize=256)  # most rows of a frame were in the last
def _text_row(
    codes: bytes,
    colours: bytes,
    meanings: Meanings,
    backgrounds: bytes,
    multicolour: int,
    extended: int,
) -> tuple[str, Bytes]:
    """Its characters, and their inks over their papers."""
    numbers, shared = np.frombuffer(codes, np.uint8), np.frombuffer(backgrounds, np.uint8)
    pens = np.empty((4, vic.COLUMNS), np.uint8)
    pens[:3] = shared[:3, None]
    pens[3] = np.frombuffer(colours, np.uint8) & (7 if multicolour else 15)
    if extended:
        pens[0] = shared[numbers >> 6]
        numbers = numbers & np.uint8(0x3F)
    ink, paper = shown = pens[meanings.pens[:, numbers], _COLUMNS]

    line = numbers.tobytes().decode("latin-1").translate(meanings.characters)
    for run in _REVERSED_RUN.finditer(numbers.tobytes().translate(meanings.styles)):
        if _REVERSED_TEXT in run[0]:
            # Among reversed words, a full block is the space between them.
            cells = slice(*run.span())
            line = line[: cells.start] + line[cells].replace("█", " ") + line[cells.stop :]
            ink[cells], paper[cells] = pens[0, cells], pens[3, cells]
    return line, shown


@functools.lru_cache(maxsize=32)
def _meanings(
    glyphs: bytes, chargen: bytes, stand_ins: tuple[tuple[int, str | StandIn], ...]
) -> Meanings:
    own_set = 256 if has_small_letters(glyphs) else 0
    places = places_in(chargen)
    meanings = []
    for code in range(256):
        glyph, place = glyphs[8 * code : 8 * code + 8], own_set + code
        if glyph != chargen[8 * place : 8 * place + 8]:
            place = places.get(glyph, place)
        meanings.append(_meaning(place))
    for code, stand_in in stand_ins:
        meanings[code] = StandIn(stand_in) if isinstance(stand_in, str) else stand_in, _PLAIN
    shown, styles = zip(*meanings, strict=True)
    characters, *pens = zip(*shown, strict=True)
    return Meanings("".join(characters), bytes(styles), np.array(pens))


def _meaning(place: int) -> tuple[StandIn, int]:
    """What one of the ROM's 512 glyphs reads as, and its style."""
    character = (LOWER_CASE if place >= 256 else UPPER_CASE)[place & 0x7F]
    if not place & REVERSE:
        return StandIn(character), _PLAIN
    if character in REVERSED_BLOCKS:
        return StandIn(REVERSED_BLOCKS[character]), _FULL if character == " " else _PLAIN
    is_text = character.isascii() or character in "£↑←"
    return StandIn(character, ink=0, paper=3), _REVERSED_TEXT if is_text else _PLAIN


def _bitmap_row(row: Row, ink: Bytes, paper: Bytes) -> str:
    """A bitmap's cells as blocks of two by two."""
    registers = row.drawn_in.registers
    start = vic.pattern_base(registers) + row.number * 8 * vic.COLUMNS
    bits = np.unpackbits(row.drawn_in.bank[start : start + 8 * vic.COLUMNS])
    if registers[vic.CONTROL_2] & vic.MULTICOLOUR:
        bits = (bits[::2] | bits[1::2]).repeat(2)
        ink[:], paper[:] = row.colours, registers[vic.BACKGROUND]
    else:
        ink[:], paper[:] = row.codes >> 4, row.codes
    filled = bits.reshape(vic.COLUMNS, 2, 4, 2, 4).sum(axis=(2, 4)) >= 8
    return "".join(QUADRANTS[index] for index in filled.reshape(-1, 4) @ (1, 2, 4, 8))

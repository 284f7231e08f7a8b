"""Writing a screen dump.

The writer keeps the memory that a reader would have so far, and writes down only those bytes that
the chip reads and the reader would get wrong. That makes a dump both exact and short.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import roms_free
from c64.characters import REVERSE, code_for
from c64.dump import format as form
from c64.text import SET_SIZE, places_in
from c64.vic import beam, graphics, sprites
from c64.vic import registers as vic
from c64.vic.bands import Bytes, Span

GLYPH_SIZE = 8
BYTES_TO_A_LINE = 32
FEWEST_GLYPHS_FOR_A_SET = 3


class Reads(NamedTuple):
    """A band's registers and memory, and the addresses that the chip reads in it."""

    first: int
    registers: bytes
    memory: Bytes
    patterns: NDArray[np.intp]
    shapes: list[int]
    others: NDArray[np.intp]

    def addresses(self) -> NDArray[np.intp]:
        shapes = np.add.outer(np.array(self.shapes, np.intp), np.arange(sprites.SHAPE_SIZE))
        return np.concatenate([self.patterns, shapes.ravel(), self.others])


def write_dump(
    spans: Sequence[Span], standard: vic.Standard, chargen: bytes, text: Sequence[str]
) -> str:
    path = beam.follow(spans)
    fetched = graphics.fetch_rows(spans, path)
    codes, colours = grids = np.zeros((2, vic.ROWS, vic.COLUMNS), np.uint8)
    for index, (_, row) in enumerate(path.fetches):
        grids[:, row] = fetched[0][index], fetched[1][index]
    unread = set(range(vic.ROWS)) - {row for _, row in path.fetches}
    codes[sorted(unread)] = ord(" ")

    built_in = chargen == roms_free.chargen()
    lines = [
        *text,
        f"{form.SIGNATURE} {form.VERSION}",
        f"video {'ntsc' if standard is vic.NTSC else 'pal'}",
        f"font {form.BUILT_IN_FONT if built_in else 'sha256 ' + form.font_hash(chargen)}",
        "colours",
        *(row.tobytes().hex()[1::2] for row in colours),
        *min((_codes(text, codes, name) for name in form.SETS), key=_unexplained),
    ]
    bands = _merged(list(_reads(spans, standard, path, fetched[0])))
    memory = np.zeros(form.MEMORY_SIZE, np.uint8)
    before = None
    for band, stop in zip(bands, [*(b.first for b in bands[1:]), standard.lines], strict=True):
        lines += _registers(band, before)
        rows = form.rows_between(path.fetches, band.first, stop)
        form.place_rows(memory, band.registers, rows, codes, colours)
        lines += _patches(band, memory, chargen)
        before = band.registers
    return "\n".join([*lines, "end", ""])


def _codes(text: Sequence[str], codes: Bytes, set_name: str) -> list[str]:
    """The screen codes that the characters do not give by themselves."""
    lines = [f"set {set_name}"]
    for row, (characters, row_codes) in enumerate(zip(text, codes.tolist(), strict=True)):
        cells = []
        for character, code in zip(characters, row_codes, strict=True):
            usual = code_for(character, set_name == "lower")
            marks = {} if usual is None else {usual: form.AS_SHOWN, usual ^ REVERSE: form.REVERSED}
            cells.append(marks.get(code) or f"{code:02x}")
        if listed := "".join(cells).rstrip("."):
            lines.append(f"codes {row:02} {listed}")
    return lines


def _unexplained(lines: list[str]) -> int:
    return sum(len(line) - line.count(".") for line in lines)


def _reads(
    spans: Sequence[Span], standard: vic.Standard, path: beam.Beam, codes: Bytes
) -> Iterator[Reads]:
    pieces = sprites.pieces(spans, standard)
    masks = _register_masks(spans)
    for span in spans:
        memory = np.zeros(form.MEMORY_SIZE, np.uint8)
        memory[: vic.BANK_SIZE], memory[form.COLOUR_RAM :] = span.bank, span.colour_ram & 15

        lines = slice(span.first, span.stop)
        read = graphics.pattern_addresses(span.registers, path, lines, codes[path.fetch[lines]])
        shown, idle = ~path.border[lines], path.fetch[lines] == beam.IDLE
        others = read[shown & idle, 0].tolist()
        for line, row in path.fetches:
            if span.first <= line < span.stop:
                for base in (vic.matrix_base(span.registers), form.COLOUR_RAM):
                    others += range(base + row * vic.COLUMNS, base + (row + 1) * vic.COLUMNS)
        numbers = {p.number for p in pieces if p.first < span.stop and p.stop > span.first}
        pointers = [sprites.pointer_address(span.registers, number) for number in sorted(numbers)]

        yield Reads(
            span.first,
            bytes(value & mask for value, mask in zip(span.registers, masks, strict=True)),
            memory,
            read[shown & ~idle].ravel(),
            [64 * memory.item(pointer) for pointer in pointers],
            np.array(others + pointers, np.intp),
        )


def _register_masks(spans: Sequence[Span]) -> bytearray:
    """The bits that bear on the picture, which leaves out every sprite that is never on."""
    masks = bytearray(vic.REGISTER_COUNT)
    for register, mask in form.REGISTERS.values():
        masks[register] = mask
    for number in range(8):
        if any(span.registers[vic.SPRITE_ENABLE] >> number & 1 for span in spans):
            masks[vic.SPRITE_X0 + 2 * number] = masks[vic.SPRITE_Y0 + 2 * number] = 0xFF
            masks[vic.SPRITE_COLOUR + number] = 0x0F
            for register in (vic.SPRITE_X_HIGH, *form.SPRITE_FLAGS.values()):
                masks[register] |= 1 << number
    return masks


def _merged(bands: Sequence[Reads]) -> list[Reads]:
    """Without the splits that change nothing which the chip goes on to read."""
    merged = [bands[0]]
    for band in bands[1:]:
        last, read = merged[-1], band.addresses()
        if band.registers == last.registers and (band.memory[read] == last.memory[read]).all():
            merged[-1] = last._replace(
                patterns=np.concatenate([last.patterns, band.patterns]),
                shapes=last.shapes + band.shapes,
                others=np.concatenate([last.others, band.others]),
            )
        else:
            merged.append(band)
    return merged


def _registers(band: Reads, before: bytes | None) -> Iterator[str]:
    changes = [
        f"{name}={band.registers[register]:0{2 if mask > 15 else 1}x}"
        for name, (register, mask) in form.REGISTERS.items()
        if before is None or band.registers[register] != before[register]
    ]
    yield " ".join([f"line {band.first}", *changes])
    for number in range(8):
        sprite = _sprite(band.registers, number)
        if sprite != _sprite(before or bytes(vic.REGISTER_COUNT), number):
            yield sprite


def _sprite(registers: bytes, number: int) -> str:
    x = registers[vic.SPRITE_X0 + 2 * number] + 256 * (registers[vic.SPRITE_X_HIGH] >> number & 1)
    y, colour = registers[vic.SPRITE_Y0 + 2 * number], registers[vic.SPRITE_COLOUR + number]
    flags = [name for name, flag in form.SPRITE_FLAGS.items() if registers[flag] >> number & 1]
    return " ".join([f"sprite {number} x={x} y={y} colour={colour:x}", *flags])


def _patches(band: Reads, memory: Bytes, chargen: bytes) -> Iterator[str]:
    """Statements that make `memory` right wherever the band reads it; it is changed to match."""
    yield from _whole_set(band, memory, chargen)

    glyph_starts = _wrong(band, memory, band.patterns) & -GLYPH_SIZE
    wanted = np.zeros(form.MEMORY_SIZE, np.bool_)
    wanted[np.add.outer(glyph_starts, np.arange(GLYPH_SIZE))] = True
    for start in sorted(set(band.shapes)):
        place = slice(start, start + sprites.SHAPE_SIZE)
        shape = band.memory[place].tobytes()
        if shape == memory[place].tobytes():
            continue
        if upright := _glyphs_in_sprite(shape, chargen):
            memory[place] = band.memory[place]
            yield f"shape {start:04x} {upright}"
        else:
            wanted[start : start + 64] = True
    wanted[_wrong(band, memory, band.others)] = True

    addresses = np.flatnonzero(wanted)
    memory[addresses] = band.memory[addresses]
    breaks = (np.diff(addresses) != 1) | (addresses[1:] % BYTES_TO_A_LINE == 0)
    for run in np.split(addresses, np.flatnonzero(breaks) + 1):
        if len(run):
            yield f"bytes {run[0]:04x} {_tokens(memory[run].tobytes(), chargen)}"


def _glyphs_in_sprite(shape: bytes, chargen: bytes) -> str | None:
    """The sprite column by column, if a program has set glyphs of a user's ROM upright in it."""
    if chargen == roms_free.chargen():
        return None
    upright = _tokens(form.by_columns(shape), chargen, step=1)
    return upright if upright.count("@") > _tokens(shape, chargen).count("@") else None


def _whole_set(band: Reads, memory: Bytes, chargen: bytes) -> Iterator[str]:
    """One of the ROM's sets, if that saves listing its glyphs."""
    start = vic.pattern_base(band.registers)
    if band.registers[vic.CONTROL_1] & vic.BITMAP:
        return
    place = slice(start, start + SET_SIZE)
    used = band.patterns[(band.patterns >= place.start) & (band.patterns < place.stop)]
    used = np.unique((used - start) // GLYPH_SIZE)
    truth, known = (each[place].view(np.uint64)[used] for each in (band.memory, memory))
    sets = np.frombuffer(chargen, np.uint64).reshape(2, -1)
    matches = (sets[:, used] == truth).sum(axis=1)
    if matches.max() >= (known == truth).sum() + FEWEST_GLYPHS_FOR_A_SET:
        best = int(matches.argmax())
        memory[place] = sets[best].view(np.uint8)
        yield f"glyphs {start:04x} {form.SETS[best]}"


def _wrong(band: Reads, memory: Bytes, addresses: NDArray[np.intp]) -> NDArray[np.intp]:
    wrong: NDArray[np.intp] = addresses[memory[addresses] != band.memory[addresses]]
    return wrong


def _tokens(data: bytes, chargen: bytes, step: int = GLYPH_SIZE) -> str:
    """Hex, but with each glyph of the ROM, looked for at every `step`, given by its number."""
    places = places_in(chargen)
    tokens, position = [], 0
    while position < len(data):
        glyph = data[position : position + GLYPH_SIZE]
        if glyph in places and len(set(glyph)) > 1:
            tokens.append(f"@{places[glyph]:03x}")
            position += GLYPH_SIZE
        else:
            tokens.append(glyph[:step].hex())
            position += step
    return " ".join(tokens)

"""A screen as the PETSCII that prints it, which is what a `.seq` picture holds.

PETSCII has the ROM's characters, of one set, and a colour for each. The 1,000 cells are printed in
order with no returns, as editors write them.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

import roms_free
from c64.characters import LOWER_CASE, REVERSE, SPACE, UPPER_CASE, code_for, screen_code
from c64.editor.screen import COLOUR_CODES, QUOTE, Control
from c64.text import SET_SIZE, glyphs_of, has_small_letters, read_text, rows_shown
from c64.vic import registers as vic
from c64.vic.bands import Span
from c64.vic.palette import COLOUR_NAMES

_PRINTED_BY = {screen_code(byte): byte for byte in (*range(0x20, 0x60), *range(0xA0, 0xE0))}
_SMALL_SET = 6  # where the chip finds the ROM's second set
_MODES = {
    "a bitmap": (vic.CONTROL_1, vic.BITMAP),
    "extended colour": (vic.CONTROL_1, vic.EXTENDED_COLOUR),
    "multicolour": (vic.CONTROL_2, vic.MULTICOLOUR),
    "sprites": (vic.SPRITE_ENABLE, 0xFF),
}


class Cell(NamedTuple):
    code: int
    colour: int
    is_exact: bool = True


def to_seq(spans: Sequence[Span], text: str, chargen: bytes | None) -> tuple[bytes, list[str]]:
    """The PETSCII, and what it cannot hold. `text` stands in for glyphs that the ROM lacks."""
    chargen = chargen or roms_free.chargen()
    middle = spans[len(spans) // 2]
    small = has_small_letters(glyphs_of(middle)) or middle.registers[vic.MEMORY] & 14 == _SMALL_SET
    sets = {lower: _cells(spans, text, chargen, lower) for lower in (small, not small)}
    inexact = {lower: sum(not cell.is_exact for cell in cells) for lower, cells in sets.items()}
    lower_case = min(inexact, key=inexact.__getitem__)
    lost = list(_lost(spans))
    if count := inexact[lower_case]:
        lost.append(f"the glyphs of {count} of its cells, for which characters stand in")
    return _printed(sets[lower_case], lower_case), lost


def _cells(spans: Sequence[Span], text: str, chargen: bytes, lower_case: bool) -> list[Cell]:
    rom = chargen[lower_case * SET_SIZE :][:SET_SIZE]
    by_glyph = {rom[8 * code : 8 * code + 8]: code for code in reversed(range(256))}
    lines = [line.ljust(vic.COLUMNS) for line in text.split("\n")]
    ink = read_text(spans, chargen, ()).ink
    cells = [Cell(SPACE, colour) for colour in ink.ravel().tolist()]
    for row in rows_shown(spans):
        registers, glyphs = row.drawn_in.registers, glyphs_of(row.drawn_in)
        is_bitmap = registers[vic.CONTROL_1] & vic.BITMAP
        codes = row.codes & (0x3F if registers[vic.CONTROL_1] & vic.EXTENDED_COLOUR else 0xFF)
        colours = row.colours & (7 if registers[vic.CONTROL_2] & vic.MULTICOLOUR else 15)
        colours = np.asarray(ink[row.number] if is_bitmap else colours).tolist()
        for column, (code, colour) in enumerate(zip(codes.tolist(), colours, strict=True)):
            glyph = None if is_bitmap else glyphs[8 * code : 8 * code + 8]
            if glyph == rom[8 * code : 8 * code + 8]:
                cell = Cell(code, colour)
            elif glyph in by_glyph:
                cell = Cell(by_glyph[glyph], colour)
            else:
                character = lines[row.number][column]
                cell = Cell(_stand_in(character, code * (not is_bitmap), lower_case), colour, False)
            cells[row.number * vic.COLUMNS + column] = cell
    return cells


def _stand_in(character: str, code: int, lower_case: bool) -> int:
    """The cell's own code if that reads as the character, which keeps it reversed."""
    if (LOWER_CASE if lower_case else UPPER_CASE)[code & ~REVERSE] == character:
        return code
    found = (code_for(each, lower_case) for each in (character, character.upper()[0], "▒"))
    return next(each for each in found if each is not None)


def _lost(spans: Sequence[Span]) -> Iterator[str]:
    usual = vic.default_registers()
    for name, register in (("border", vic.BORDER), ("background", vic.BACKGROUND)):
        colours = dict.fromkeys(span.registers[register] & 15 for span in spans)
        if list(colours) != [usual[register]]:
            yield f"its {name} ({', '.join(COLOUR_NAMES[colour] for colour in colours)})"
    for name, (register, bits) in _MODES.items():
        if any(span.registers[register] & bits for span in spans):
            yield name
    edges = (
        (vic.CONTROL_1, vic.SCROLL | vic.ROWS_25),
        (vic.CONTROL_2, vic.SCROLL | vic.COLUMNS_40),
    )
    if any((span.registers[at] ^ usual[at]) & bits for span in spans for at, bits in edges):
        yield "fine scrolling or a narrowed screen"


def _printed(cells: list[Cell], lower_case: bool) -> bytes:
    case = Control.LOWER_CASE if lower_case else Control.UPPER_CASE
    pen = Cell(SPACE, cells[-1].colour)
    petscii = [case, Control.REVERSE_OFF, COLOUR_CODES[pen.colour], Control.CLEAR]

    def put(cell: Cell, *first: int) -> None:
        nonlocal pen
        if cell.colour != pen.colour:
            petscii.append(COLOUR_CODES[cell.colour])
        if (cell.code ^ pen.code) & REVERSE:
            petscii.append(Control.REVERSE_ON if cell.code & REVERSE else Control.REVERSE_OFF)
        pen = cell
        petscii.extend([*first, _PRINTED_BY[cell.code & ~REVERSE]])
        if petscii[-1] == QUOTE and not first:
            # After one quote, colours would print as symbols. Typing it twice undoes that.
            petscii.extend([Control.DELETE, QUOTE])

    last_row = range(vic.CELLS - vic.COLUMNS, vic.CELLS - 1)
    unquoted = [place for place in last_row if cells[place].code & ~REVERSE != QUOTE]
    if cells[-1].code == SPACE and len(unquoted) == len(last_row):
        for cell in cells[:-1]:
            put(cell)
    else:
        # Printing in the last cell would scroll, so an insert pushes its character there.
        held = max(unquoted, default=last_row[-1])
        for cell in cells[:held] + cells[held + 1 :]:
            put(cell)
        petscii.extend([Control.LEFT] * (vic.CELLS - 1 - held))
        put(cells[held], Control.INSERT)
    return bytes(petscii + [Control.REVERSE_OFF] * (petscii[-1] != QUOTE or bool(unquoted)))

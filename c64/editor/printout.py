"""A sequential file as a C64 would print it, on a screen as tall as the file needs.

Rows that scroll off the top are kept, and so is a screen that the file clears. Cursor keys reach
only the 25 rows then on the screen, as they do on the machine.
"""

import contextlib
import re
from typing import NamedTuple

import numpy as np

import roms_free
from c64.characters import LOWER_CASE, REVERSE, REVERSED_BLOCKS, SPACE, UPPER_CASE
from c64.editor.screen import Control, Screen
from c64.errors import C64Error
from c64.vic import registers as vic
from c64.vic.bands import Bytes
from c64.vic.palette import Colour, to_rgb
from disk import limits, petscii
from disk.quest import characters, encoding
from disk.text import encoding_of

TOP = vic.WINDOW_TOP_LINE - vic.PAL.first_line
MARGINS = vic.PAL.height - 8 * vic.ROWS
MOST_ROWS = (limits.MAX_SIDE - MARGINS) // 8
MOST_BYTES = 256 * 1024  # half as much again as a 1541 disk holds

_SAMPLE = 1 << 16
_ONLY_IN_PETSCII = re.compile(rb"[\x05\x0e\x11-\x14\x1c-\x1f]")
_MOVES_ABOUT = re.compile(rb"[\x11\x13\x14\x91\x94\x9d]")
_DRAWING = re.compile(rb"[\x12\x60\x7b-\x7f\xa1-\xc0\xdb-\xdf\xe1-\xff]")
_SHIFTED_LETTER = re.compile(rb"[\x61-\x7a\xc1-\xda]")
_LETTERS = re.compile(rb"[\x41-\x5a\x61-\x7a\xc1-\xda]{2,}")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_LOOK_ALIKES = str.maketrans("_|~", "▁│▔")

_PROSE: dict[int, dict[int, str]] = {
    switch: {code: "" if petscii.is_control(code) else table[code] for code in range(256)}
    | {Control.RETURN: "\n", Control.SHIFTED_RETURN: "\n", Control.CLEAR: "\f"}
    | dict.fromkeys([Control.RIGHT, petscii.PAD, 0xE0], " ")
    for switch, table in ((Control.UPPER_CASE, petscii.UPPER), (Control.LOWER_CASE, petscii.MIXED))
}


class _Row(NamedTuple):
    codes: bytes
    colours: bytes
    lower_case: bool


class _TooLong(Exception):
    pass


class _Roll(Screen):
    """A screen that keeps the rows which leave it."""

    def __init__(self) -> None:
        self.rows: list[_Row] = []
        super().__init__()
        self.rows.clear()  # of the memory that was there before the first clearing

    def clear(self) -> None:
        if written := len(self.codes.tobytes().rstrip(bytes([SPACE]))):
            self._keep(-(-written // vic.COLUMNS))
        super().clear()

    def _drop_top_row(self) -> None:
        self._keep(1)
        super()._drop_top_row()

    def _keep(self, count: int) -> None:
        for codes, colours in zip(self.codes[:count], self.colours, strict=False):
            self.rows.append(_Row(codes.tobytes(), colours.tobytes(), self.lower_case))
        if len(self.rows) > MOST_ROWS:
            raise _TooLong


def to_text(data: bytes) -> str:
    """Prose keeps its own lines, however long; a picture comes in the screen's 40 columns."""
    if (text := _plain_text(data)) is not None:
        return text
    data = _with_case_chosen(data)
    if _is_picture(data):
        with contextlib.suppress(_TooLong):
            return "".join(_row_text(row) + "\n" for row in _print(data))
    pieces = []
    for switch, printed in re.findall(rb"([\x0e\x8e])([^\x0e\x8e]*)", data):
        pieces.append(printed.decode("latin-1").translate(_PROSE[switch[0]]))
    # A cleared screen ends the line in hand.
    return re.sub("(?<=[^\n\f])\f", "\n", "".join(pieces)).replace("\f", "")


def to_pixels(data: bytes, name: str = "the file") -> Bytes:
    """RGB, 384 wide and at least a frame high, starting in light blue on blue."""
    try:
        if len(data) > 4 * MOST_BYTES:
            raise _TooLong
        text = _plain_text(data)
        rows = _print(_with_case_chosen(data) if text is None else _as_petscii(text))
    except _TooLong:
        raise C64Error(
            f"{name}: too long for one picture, which holds {MOST_ROWS} rows "
            f"({limits.MAX_SIDE} pixels) from {MOST_BYTES // 1024} KB; "
            "convert it to text, or split it"
        ) from None
    rows += [_Row(b" " * vic.COLUMNS, bytes(vic.COLUMNS), False)] * (vic.ROWS - len(rows))

    codes = np.array([list(row.codes) for row in rows], np.uint8)
    colours = np.array([list(row.colours) for row in rows], np.uint8)
    sets = np.array([[row.lower_case] for row in rows], np.intp)
    glyphs = np.frombuffer(roms_free.chargen(), np.uint8).reshape(2, 256, 8)[sets, codes]
    bits = np.unpackbits(glyphs.transpose(0, 2, 1), axis=2)
    window = np.where(bits, colours.repeat(8, axis=1)[:, None], np.uint8(Colour.BLUE))
    margins = (TOP, MARGINS - TOP), (vic.WINDOW_LEFT, vic.WINDOW_LEFT)
    window = window.reshape(-1, 8 * vic.COLUMNS)
    return to_rgb(np.pad(window, margins, constant_values=Colour.LIGHT_BLUE))


def _print(data: bytes) -> list[_Row]:
    if len(data) > MOST_BYTES:
        raise _TooLong
    roll = _Roll()
    roll.write(data)
    roll.clear()
    return roll.rows


def _plain_text(data: bytes) -> str | None:
    """The file's text if it is ASCII or Unicode; None if it is PETSCII."""
    sample = data[:_SAMPLE]
    high, small = (len(re.findall(kind, sample)) for kind in (rb"[\x80-\xff]", rb"[a-z]"))
    if encoding.detect(data) == encoding.PETSCII:
        return None
    name = encoding_of(data)
    if not name.startswith(("utf-16", "utf-32")) and (
        _ONLY_IN_PETSCII.search(sample) or (high > small and not name.startswith("utf"))
    ):
        return None
    return _UNPRINTABLE.sub("", encoding.decode(encoding.without_padding(data), name))


def _as_petscii(text: str) -> bytes:
    lines = text.expandtabs().translate(_LOOK_ALIKES).split("\n")
    shown = "\n".join(characters.make_plain(line, {}) for line in lines)
    storable = "".join(each if petscii.can_encode(each) else "?" for each in shown)
    return bytes([Control.LOWER_CASE]) + petscii.encode(storable)


def _with_case_chosen(data: bytes) -> bytes:
    """Files leave the choice of character set to their reader, so tell words from graphics."""
    if b"\r" not in data:
        data = data.replace(b"\n", b"\r")
    runs = [run for run in _LETTERS.findall(data[:_SAMPLE]) if _SHIFTED_LETTER.search(run)]
    words = sum(_is_word(run) for run in runs)
    return bytes([Control.LOWER_CASE if 2 * words > len(runs) else Control.UPPER_CASE]) + data


def _is_word(run: bytes) -> bool:
    if re.search(rb"(.)\1\1", run):
        return False
    return bool(re.search(rb"[\x41-\x5a]", run)) or len(set(run)) > 3


def _is_picture(data: bytes) -> bool:
    sample = data[:_SAMPLE]
    drawn = len(_DRAWING.findall(sample))
    if data[0] == Control.UPPER_CASE and Control.LOWER_CASE not in data:
        drawn += len(_SHIFTED_LETTER.findall(sample))
    return bool(_MOVES_ABOUT.search(sample)) or 10 * drawn > len(sample)


def _row_text(row: _Row) -> str:
    table = LOWER_CASE if row.lower_case else UPPER_CASE
    cells = [(table[code & ~REVERSE], code & REVERSE) for code in row.codes]
    # Reversed words keep their spaces; elsewhere a reversed block is the opposite block.
    has_words = any(reverse and character.isalnum() for character, reverse in cells)
    blocks = REVERSED_BLOCKS | ({" ": " "} if has_words else {})
    return "".join(blocks.get(each, each) if reverse else each for each, reverse in cells).rstrip()

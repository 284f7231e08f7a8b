"""KoalaPainter's pictures: a load address, a bitmap, screen codes, colours and the background."""

import re

from c64.errors import C64Error
from c64.vic import registers as vic
from c64.vic.frame import Band, Frame

SUFFIXES = (".koa", ".kla", ".koala", ".gg")

_BITMAP, _SIZE = 8000, 10_001
_LOAD_ADDRESSES = (b"\x00\x60", b"\x00\x44")
_MOST_PADDING = 256
_RUN = re.compile(rb"\xfe(.)(.)", re.DOTALL)
_CODES_AT, _BITMAP_AT = 0x0400, 0x2000


def is_koala(data: bytes) -> bool:
    """It has no signature, only its usual addresses and its size."""
    return data.startswith(_LOAD_ADDRESSES) and 0 <= len(data) - 2 - _SIZE <= 16


def read_koala(data: bytes, name: str) -> Frame:
    """Also with no load address, and packed as the files whose names start with GG are."""
    content = data if len(data) == _SIZE else data[2:]
    if len(content) < _SIZE and name.lower().endswith(".gg"):
        content = _RUN.sub(lambda run: run[1] * (run[2][0] or 256), content)
    if not 0 <= len(content) - _SIZE <= _MOST_PADDING:
        raise C64Error(
            f"{name}: not a Koala picture, or one that was cut off: it has {len(content) + 2:,} "
            f"bytes, not {_SIZE + 2:,}; find a whole copy"
        )
    bank, registers = bytearray(vic.BANK_SIZE), vic.default_registers()
    bank[_BITMAP_AT : _BITMAP_AT + _BITMAP] = content[:_BITMAP]
    bank[_CODES_AT : _CODES_AT + vic.CELLS] = content[_BITMAP : _BITMAP + vic.CELLS]
    registers[vic.CONTROL_1] |= vic.BITMAP
    registers[vic.CONTROL_2] |= vic.MULTICOLOUR
    registers[vic.MEMORY] = _CODES_AT >> 6 | _BITMAP_AT >> 10
    registers[vic.BORDER], registers[vic.BACKGROUND] = 0, content[_SIZE - 1] & 15
    return Frame([Band(0, bank, content[_BITMAP + vic.CELLS : _SIZE - 1], registers)])

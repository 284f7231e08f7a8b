"""ByteRun1, the run-length code of ILBM.

A code n below 128 is followed by n + 1 bytes to copy; one above 128 by a byte to repeat
257 - n times; 128 does nothing.
"""

import re

LONGEST = 128
GREATEST_RATIO = LONGEST // 2

_RUN = re.compile(rb"(.)\1{2,127}", re.DOTALL)
_IDLE = re.compile(rb"\x80+")


def unpack(data: bytes, size: int) -> bytearray:
    """Up to `size` bytes. Runs may cross rows, as some programs wrote them."""
    result = bytearray()
    at, end = 0, len(data)
    while at < end and len(result) < size:
        code = data[at]
        at += 1
        if code < LONGEST:
            result += data[at : (at := at + code + 1)]
        elif code > LONGEST:
            result += data[at : (at := at + 1)] * (257 - code)
        elif idle := _IDLE.match(data, at):
            at = idle.end()
    del result[size:]
    return result


def pack(row: bytes) -> bytearray:
    result = bytearray()

    def copy(literal: bytes) -> None:
        for start in range(0, len(literal), LONGEST):
            piece = literal[start : start + LONGEST]
            result.append(len(piece) - 1)
            result.extend(piece)

    done = 0
    for run in _RUN.finditer(row):
        copy(row[done : run.start()])
        done = run.end()
        result.extend((257 - len(run[0]), row[run.start()]))
    copy(row[done:])
    return result

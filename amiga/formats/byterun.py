"""ByteRun1, the run-length code of ILBM.

A code n below 128 is followed by n + 1 bytes to copy; one above 128 by a byte to repeat
257 - n times; 128 does nothing.
"""

import re

import numpy as np
from numpy.typing import NDArray

LONGEST = 128
GREATEST_RATIO = LONGEST // 2

_RUN = re.compile(rb"(.)\1{2,127}", re.DOTALL)
_BLOCK = 16_384  # the arrays for one stay in the cache
_DOUBLINGS = 4
_CODES = np.arange(256)
_LENGTHS = np.select([_CODES < LONGEST, _CODES > LONGEST], [_CODES + 2, 2], 1)
_FIRST_REPEATS = np.where(_CODES > LONGEST, 257 - _CODES, 1)
_PLACES = np.arange(_BLOCK + LONGEST + 2)


def unpack(data: bytes, size: int) -> bytearray:
    """Up to `size` bytes. Runs may cross rows, as some programs wrote them."""
    result = bytearray()
    rest = np.frombuffer(data, np.uint8)
    while len(rest) and len(result) < size:
        starts = _code_places(rest[:_BLOCK])
        last = int(starts.max())
        end = last + _LENGTHS.item(rest[last])
        repeats = np.ones(end + 1, np.intp)
        repeats[starts + 1] = _FIRST_REPEATS.take(rest.take(starts))
        repeats[starts] = 0
        packed, rest = rest[:end], rest[end:]
        result += packed.repeat(repeats[: len(packed)]).data
    del result[size:]
    return result


def _code_places(block: NDArray[np.uint8]) -> NDArray[np.intp]:
    """In no order. Only each code tells where the next is, so Python steps, but 16 at a time."""
    end = len(block)
    jump = _PLACES[: end + LONGEST + 2].copy()  # past the end, a place leads to itself
    jump[:end] += _LENGTHS.take(block)
    jumps = []
    for _ in range(_DOUBLINGS):
        jumps.append(jump)
        jump = jump.take(jump, mode="wrap")  # the quickest mode; nothing wraps
    at, far, reached = 0, jump.data, []
    while at < end:
        reached.append(at)
        at = far[at]
    places = np.array(reached)
    for jump in jumps:
        places = np.concatenate([places, jump.take(places)])
    return places.compress(places < end)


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

"""The blitter in area mode, at register level.

It reads up to three sources, A, B and C, a word at a time. A is masked at the ends of each row;
A and B are shifted, taking in the bits that left the word before, even across rows. A minterm
joins the three, the result may be filled, and it is written to D one word late: a source word is
read before the result of the word before it is stored.

Not modelled: line mode, timing, the zero flag, and anything that one blit leaves in the
registers for the next. Facts are from the Amiga Hardware Reference Manual, chapter 6, and are
checked against blits recorded on FS-UAE.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from amiga.errors import AmigaError

# BLTCON0, below the A shift and above the minterm
USEA, USEB, USEC, USED = 0x800, 0x400, 0x200, 0x100
# BLTCON1, below the B shift
EFE, IFE, FCI, DESC, LINE = 0x10, 0x08, 0x04, 0x02, 0x01
# Minterms are written with these, as in (A & B) | (NOT_A & C).
A, B, C, NOT_A = 0xF0, 0xCC, 0xAA, 0x0F

MAX_ROWS, MAX_WORDS = 1024, 64
ONES = 0xFFFF

_BYTE, _WORD, _BIG_ENDIAN = np.dtype(np.uint8), np.dtype(np.uint16), np.dtype(">u2")
_ROWS = tuple(np.dtype((np.void, 2 * words)) for words in range(MAX_WORDS + 1))
# As arrays, which numpy need not convert at each use.
_BYTES = tuple(np.array(value, np.uint8) for value in range(0x81))

# One word as an int, or all the words of a blit as a uint16 array.
_Words = Any

_FUNCTIONS_OF_B_AND_C: tuple[Callable[[_Words, _Words], _Words], ...] = (
    lambda b, c: 0,
    lambda b, c: (b | c) ^ ONES,
    lambda b, c: (b ^ ONES) & c,
    lambda b, c: b ^ ONES,
    lambda b, c: b & (c ^ ONES),
    lambda b, c: c ^ ONES,
    lambda b, c: b ^ c,
    lambda b, c: (b & c) ^ ONES,
    lambda b, c: b & c,
    lambda b, c: b ^ c ^ ONES,
    lambda b, c: c,
    lambda b, c: (b ^ ONES) | c,
    lambda b, c: b,
    lambda b, c: b | (c ^ ONES),
    lambda b, c: b | c,
    lambda b, c: ONES,
)

# A DMA channel: the address of its first word, and the bytes from one row's start to the next's.
_Channel = tuple[int, int]


@dataclass(slots=True)
class _Blit:
    rows: int
    words: int
    step: int
    a: _Channel | None
    b: _Channel | None
    c: _Channel | None
    d: _Channel
    a_data: int
    b_data: int
    c_data: int
    a_shift: int
    b_shift: int
    first_mask: int
    last_mask: int
    minterm: int
    fill: int


def size_word(rows: int, words: int) -> int:
    """The value of BLTSIZE for up to `MAX_ROWS` rows of up to `MAX_WORDS` words."""
    return rows % MAX_ROWS << 6 | words % MAX_WORDS


def blit(
    chip: NDArray[np.uint8],
    *,
    bltcon0: int,
    bltsize: int,
    bltcon1: int = 0,
    bltafwm: int = ONES,
    bltalwm: int = ONES,
    bltapt: int = 0,
    bltbpt: int = 0,
    bltcpt: int = 0,
    bltdpt: int = 0,
    bltamod: int = 0,
    bltbmod: int = 0,
    bltcmod: int = 0,
    bltdmod: int = 0,
    bltadat: int = 0,
    bltbdat: int = 0,
    bltcdat: int = 0,
) -> None:
    """Run one blit on `chip`, a one-dimensional uint8 array, in place.

    Pointers are byte offsets and wrap round at the end of `chip`. Modulos are signed, given
    either as negative numbers or as 16-bit words. A height or width of 0 means 1024 or 64.
    """
    if chip.dtype != _BYTE or chip.ndim != 1 or len(chip) % 2 or not len(chip):
        raise AmigaError("chip memory must be a one-dimensional uint8 array of even length")
    con0, con1, size = int(bltcon0) & ONES, int(bltcon1) & ONES, int(bltsize) & ONES
    if con1 & LINE:
        raise AmigaError("BLTCON1 asks for line mode; only area mode is modelled")
    if not con0 & USED:
        return
    words = size % MAX_WORDS or MAX_WORDS
    step = -2 if con1 & DESC else 2
    job = _Blit(
        size >> 6 or MAX_ROWS,
        words,
        step,
        _channel(bltapt, bltamod, words, step) if con0 & USEA else None,
        _channel(bltbpt, bltbmod, words, step) if con0 & USEB else None,
        _channel(bltcpt, bltcmod, words, step) if con0 & USEC else None,
        _channel(bltdpt, bltdmod, words, step),
        int(bltadat) & ONES,
        # Unlike A's, B's data register is shifted just once, as it is loaded.
        _shift(int(bltbdat) & ONES, 0, con1 >> 12, step),
        int(bltcdat) & ONES,
        con0 >> 12,
        con1 >> 12,
        int(bltafwm) & ONES,
        int(bltalwm) & ONES,
        con0 & 0xFF,
        con1 & (EFE | IFE | FCI) if con1 & (EFE | IFE) else 0,
    )
    if chip.flags.c_contiguous and _order_is_free(job, len(chip)):
        _run_at_once(job, chip)
    else:
        _run_word_by_word(job, chip.data)


def _channel(pointer: int, modulo: int, words: int, step: int) -> _Channel:
    modulo_words = (((int(modulo) & ONES) ^ 0x8000) - 0x8000) >> 1
    return int(pointer) & ~1, (words + modulo_words) * step


def _shift(word: int, previous: int, by: int, step: int) -> int:
    if step > 0:
        return (previous << 16 | word) >> by & ONES
    return (word << 16 | previous) >> (16 - by) & ONES


def _combine(minterm: int, a: _Words, b: _Words, c: _Words) -> _Words:
    if minterm == A:
        return a
    without_a = _FUNCTIONS_OF_B_AND_C[minterm & 0xF](b, c)
    with_a = _FUNCTIONS_OF_B_AND_C[minterm >> 4](b, c)
    return without_a ^ (a & (with_a ^ without_a))


def _running_parity(words: _Words) -> _Words:
    """Each bit joined by exclusive or with all those to its right in the word."""
    for by in (1, 2, 4, 8):
        words = words ^ (words << by & ONES)
    return words


def _order_is_free(job: _Blit, memory_size: int) -> bool:
    """Whether reading every source first surely gives what the hardware would."""
    d_start, d_stride = d = job.d
    d_low, d_high = _extent(job, d)
    if d_low < 0 or d_high >= memory_size or abs(d_stride) < 2 * job.words:
        return False
    for source in (job.a, job.b, job.c):
        if source is None or source == d:
            continue
        low, high = _extent(job, source)
        if low < 0 or high >= memory_size:
            return False
        if low <= d_high and d_low <= high:
            start, stride = source
            in_step = stride == d_stride and stride * job.step > 0
            if not (in_step and (start - d_start) * job.step > 0):
                return False
    return True


def _extent(job: _Blit, channel: _Channel) -> tuple[int, int]:
    """The lowest and highest addresses of a channel's words."""
    start, stride = channel
    end, across = start + (job.rows - 1) * stride, (job.words - 1) * job.step
    low, high = (end, start) if stride < 0 else (start, end)
    return (low + across, high) if across < 0 else (low, high + across)


def _run_at_once(job: _Blit, chip: NDArray[np.uint8]) -> None:
    """Each source is one string of bits, from left to right even when descending.

    Words stay in the Amiga's byte order, which no minterm minds.
    """
    step = job.step
    left, right = (job.first_mask, job.last_mask)[:: step // 2]
    a = np.frombuffer(_edge_masks(left, right, job.words) * job.rows, _WORD)
    if job.a or job.a_data != ONES:
        a = a & _fetch(job, chip, job.a, job.a_data)
    a = _shift_all(a, job.a_shift, step)
    b = _shift_all(_fetch(job, chip, job.b, job.b_data), job.b_shift if job.b else 0, step)
    d = _combine(job.minterm, a, b, _fetch(job, chip, job.c, job.c_data))
    _rows(job, chip, job.d)[...] = np.frombuffer(
        _fill_all(d, job) if job.fill else d, _ROWS[job.words]
    )


def _rows(job: _Blit, chip: NDArray[np.uint8], channel: _Channel) -> NDArray[np.void]:
    """With a whole row as one item, numpy needs no inner loop to gather or store it."""
    start, stride = channel
    if job.step < 0:
        start, stride = start + (job.rows - 1) * stride - 2 * (job.words - 1), -stride
    return np.ndarray(job.rows, _ROWS[job.words], chip, start, (stride,))


def _fetch(job: _Blit, chip: NDArray[np.uint8], channel: _Channel | None, data: int) -> _Words:
    if channel:
        return np.frombuffer(_rows(job, chip, channel).copy(), _WORD)
    return np.frombuffer(data.to_bytes(2) * (job.rows * job.words), _WORD)


def _edge_masks(left: int, right: int, words: int) -> bytes:
    if words == 1:
        return (left & right).to_bytes(2)
    return left.to_bytes(2) + b"\xff\xff" * (words - 2) + right.to_bytes(2)


def _shift_all(words: _Words, by: int, step: int) -> _Words:
    if not by:
        return words
    padded = b"\0\0" + words.tobytes() + b"\0\0"
    first, bits = divmod(16 - by if step > 0 else 16 + by, 8)
    high = np.frombuffer(padded, _BYTE, words.nbytes, first) * _BYTES[1 << bits]
    high |= np.frombuffer(padded, _BYTE, words.nbytes, first + 1) >> _BYTES[8 - bits]
    return np.frombuffer(high, _WORD)


def _fill_all(words: _Words, job: _Blit) -> _Words:
    in_order = np.s_[:, :: job.step // 2]
    d = words.view(_BIG_ENDIAN).reshape(job.rows, job.words)[in_order]
    parity = _running_parity(d)
    odd = parity >> 15
    carries = np.bitwise_xor.accumulate(odd, axis=1) ^ odd ^ int(bool(job.fill & FCI))
    inside = parity ^ carries * ONES
    return (inside if job.fill & EFE else inside | d)[in_order].astype(_BIG_ENDIAN).ravel()


def _run_word_by_word(job: _Blit, chip: memoryview) -> None:
    """For blits that read their own output, overwrite it, or wrap round memory."""

    def address(channel: _Channel) -> int:
        return (channel[0] + row * channel[1] + column * job.step) % len(chip)

    def fetch(channel: _Channel) -> int:
        at = address(channel)
        return chip[at] << 8 | chip[at + 1]

    def store(at: int, word: int) -> None:
        chip[at], chip[at + 1] = divmod(word, 256)

    old_a = old_b = 0
    pending = None
    for row in range(job.rows):  # noqa: B007
        carry = ONES if job.fill & FCI else 0
        for column in range(job.words):
            new_a = fetch(job.a) if job.a else job.a_data
            if column == 0:
                new_a &= job.first_mask
            if column == job.words - 1:
                new_a &= job.last_mask
            a, old_a = _shift(new_a, old_a, job.a_shift, job.step), new_a
            b = job.b_data
            if job.b:
                new_b = fetch(job.b)
                b, old_b = _shift(new_b, old_b, job.b_shift, job.step), new_b
            d = _combine(job.minterm, a, b, fetch(job.c) if job.c else job.c_data)
            if job.fill:
                inside = _running_parity(d) ^ carry
                carry = ONES * (inside >> 15)
                d = inside if job.fill & EFE else inside | d
            if pending:
                store(*pending)
            pending = address(job.d), d
    if pending:
        store(*pending)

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
from typing import Any, NamedTuple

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

_BIG_ENDIAN = np.dtype(">u2")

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


class _Blit(NamedTuple):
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
    if chip.dtype != np.uint8 or chip.ndim != 1 or len(chip) % 2 or not len(chip):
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
    d_start, d_stride = job.d
    d_low, d_high = _extent(job, job.d)
    if d_low < 0 or d_high >= memory_size or abs(d_stride) < 2 * job.words:
        return False
    for source in (job.a, job.b, job.c):
        if source is None or source == job.d:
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
    start, stride = channel
    down, across = (job.rows - 1) * stride, (job.words - 1) * job.step
    return start + min(down, 0) + min(across, 0), start + max(down, 0) + max(across, 0)


def _run_at_once(job: _Blit, chip: NDArray[np.uint8]) -> None:
    shape = job.rows, job.words

    def view(channel: _Channel) -> NDArray[np.uint16]:
        return np.ndarray(shape, _BIG_ENDIAN, chip, channel[0], (channel[1], job.step))

    a = view(job.a).astype(np.uint16, "C") if job.a else np.full(shape, job.a_data, np.uint16)
    if job.first_mask != ONES:
        a[:, 0] &= job.first_mask
    if job.last_mask != ONES:
        a[:, -1] &= job.last_mask
    _shift_all(a, job.a_shift, job.step)
    b: _Words = job.b_data
    if job.b:
        b = view(job.b).astype(np.uint16, "C")
        _shift_all(b, job.b_shift, job.step)
    c = view(job.c).astype(np.uint16, "C") if job.c else job.c_data
    d = _combine(job.minterm, a, b, c)
    if job.fill:
        parity = _running_parity(d)
        odd = parity >> 15
        carries = np.bitwise_xor.accumulate(odd, axis=1) ^ odd ^ int(bool(job.fill & FCI))
        inside = parity ^ carries * ONES
        d = inside if job.fill & EFE else inside | d
    view(job.d)[...] = d


def _shift_all(words: NDArray[np.uint16], by: int, step: int) -> None:
    if not by:
        return
    stream = words.ravel()
    if step > 0:
        spilled = stream[:-1] << (16 - by)
        stream >>= by
    else:
        spilled = stream[:-1] >> (16 - by)
        stream <<= by
    stream[1:] |= spilled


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

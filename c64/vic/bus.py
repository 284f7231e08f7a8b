"""The cycles in which the VIC-II has the bus, counted from 0 at the start of a line.

It stops the processor three cycles before it reads. A write in those three still goes ahead.
The figures are from the article that `vic` names; NTSC's are as x64sc has them, one cycle earlier.
"""

import functools

from c64.vic import registers as vic

WARNING = 3
BAD_LINE_STALL = range(11, 54)


def sprite_fetch(number: int, standard: vic.Standard) -> int:
    """The first of a sprite's two cycles, counted in the line before the one that it shows on."""
    return (58 if standard is vic.NTSC else 57) + 2 * number


@functools.cache
def sprite_stalls(sprites: int, standard: vic.Standard) -> tuple[range, ...]:
    """For a mask of sprites. Neighbours share their warnings."""
    stalls: list[range] = []
    for number in range(8):
        if sprites >> number & 1:
            fetch = sprite_fetch(number, standard)
            joins = stalls and stalls[-1].stop >= fetch - WARNING
            stalls.append(range(stalls.pop().start if joins else fetch - WARNING, fetch + 2))
    return tuple(stalls)

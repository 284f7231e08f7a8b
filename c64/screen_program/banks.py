"""Where in the C64's memory a screen goes, and which bytes must change under the beam."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from c64.dump.format import COLOUR_RAM
from c64.screen_program.needs import VIC, Need, Needs, Numbers, Scan
from c64.vic import registers as vic

BANK_PORT = 0xDD00
# The two banks in which the chip sees no character ROM, and what selects each.
BANKS = {0x4000: 0x06, 0xC000: 0x04}


class Layout(NamedTuple):
    """The processor's 64 KB, then colour RAM, with -1 where nothing is read. And every need."""

    memory: Numbers
    needs: Needs


COLOURS_AT = 0x10000
"""Where a layout has colour RAM, whose own addresses are also those of RAM in the last bank."""


def layouts(scan: Scan) -> Iterator[Layout]:
    """In one bank, and then in two if memory changes down the frame."""
    reads, registers = list(scan.reads()), scan.register_needs()
    for banks in ([*BANKS][:1], [*BANKS]):
        memory, needs = _place(reads, banks)
        yield Layout(memory, registers | needs)
        if needs.keys() == {BANK_PORT}:
            break


def _place(reads: Sequence[Numbers], banks: list[int]) -> Layout:
    """Each span goes to the bank in which the fewest of its bytes must change."""
    known = np.full(COLOURS_AT + vic.CELLS, -1, np.intp)
    needs: Needs = defaultdict(list)
    placed = [np.zeros((0, 4), np.intp)]
    for span in reads:
        addresses, values = span[:, 0], span[:, 1]
        in_bank = addresses < vic.BANK_SIZE

        def clashes(bank: int, read: Numbers = span[in_bank]) -> int:
            there = known[bank + read[:, 0]]
            return len(np.unique(read[(there >= 0) & (there != read[:, 1]), 0]))

        banks = sorted(banks, key=clashes)
        addresses = addresses + np.where(in_bank, banks[0], COLOURS_AT - COLOUR_RAM)
        known[addresses] = values
        placed.append(np.column_stack([addresses, span[:, 1:]]))
        cycles = np.unique(span[:, 2:], axis=0).tolist()
        needs[BANK_PORT] += [Need(first, last, BANKS[banks[0]]) for first, last in cycles]
    needs[BANK_PORT] = needs[BANK_PORT] or [Need(0, 0, BANKS[banks[0]])]
    every = np.concatenate(placed)
    changing = every[known[every[:, 0]] != every[:, 1], 0]
    for address, value, first, last in np.unique(
        every[np.isin(every[:, 0], changing)], axis=0
    ).tolist():
        needs[_for_processor(address)].append(Need(first, last, value))
    return Layout(known, needs)


def _for_processor(address: int) -> int:
    """Negative for RAM that lies under the chips, where a plain write cannot reach."""
    if address >= COLOURS_AT:
        return address - COLOURS_AT + COLOUR_RAM
    return -address if address >> 12 == VIC >> 12 else address

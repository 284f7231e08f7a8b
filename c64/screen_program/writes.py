"""From what the chip needs to the writes of a loop that goes round once a frame."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from c64.screen_program.needs import VIC, Need, Needs, Scan
from c64.vic import registers as vic

QUIET_LINES = 5
"""The loop starts by finding the beam to the cycle, which takes lines with nothing else in them."""

CHANGE_LESS = "change less from split to split"


class Crowded(Exception):
    """Why the screen cannot be shown, and the way out."""


class Write(NamedTuple):
    """It may land on any cycle from `earliest` to `latest`."""

    latest: int
    earliest: int
    address: int
    value: int


class Loop(NamedTuple):
    """Cycles count from the start of `first_line`, the first of the quiet lines."""

    standard: vic.Standard
    first_line: int
    stalls: NDArray[np.bool_]
    start_values: dict[int, int]
    writes: list[Write]

    def place(self, cycle: int) -> tuple[int, int]:
        """A raster line, and the cycle within it."""
        line, cycle = divmod(cycle, self.standard.cycles_per_line)
        return (self.first_line + line) % self.standard.lines, cycle


def plan_loop(scan: Scan, needs: Needs) -> Loop:
    standard, stalls = scan.standard, scan.stalls()
    length, frame = standard.cycles_per_line, len(stalls)
    values = {VIC + register: value for register, value in enumerate(scan.first_registers)}
    changing = {}
    for address, its_needs in needs.items():
        values[address] = its_needs[0].value if its_needs else values[address]
        if any(_clash(need, values[address]) for need in its_needs):
            changing[address] = its_needs
    if not changing:
        return Loop(standard, 0, stalls, values, [])

    quiet, foot = QUIET_LINES * length, standard.first_line + standard.height
    for first_line in (line % standard.lines for line in range(foot, foot + standard.lines)):
        turned = np.roll(stalls, -first_line * length)
        # Line 0 is of no use, as the raster counter reaches it a cycle late.
        if turned[:quiet].any() or first_line + QUIET_LINES > standard.lines:
            continue
        rounds = {
            address: _from_quiet_lines(its_needs, first_line * length, quiet, frame)
            for address, its_needs in changing.items()
        }
        if not any(
            _clash(need, its[-1].value)
            for its in rounds.values()
            for need in its
            if need.last >= frame
        ):
            values |= {address: its[-1].value for address, its in rounds.items()}
            writes = [each for item in rounds.items() for each in _writes(*item, frame)]
            return Loop(standard, first_line, turned, values, sorted(writes))
    raise Crowded(
        f"the program needs {QUIET_LINES} raster lines in a row with no sprite, bad line or split, "
        "to find the beam in; clear some"
    )


def _clash(need: Need, value: int) -> bool:
    return bool((need.value ^ value) & need.mask)


def _from_quiet_lines(needs: list[Need], start: int, quiet: int, frame: int) -> list[Need]:
    """In order from the end of the quiet lines, which come again at `frame`."""
    turned = []
    for need in needs:
        first = (need.first - start - quiet) % frame + quiet
        turned.append(need._replace(first=first, last=first + need.last - need.first))
    return sorted(turned)


def _writes(address: int, needs: list[Need], frame: int) -> list[Write]:
    writes = []
    held = needs[-1].value
    earliest = 0
    met = [need._replace(last=need.last - frame) for need in needs if need.last >= frame]
    for need in [*needs, needs[-1]._replace(mask=0xFF)]:  # so that each round starts alike
        if _clash(need, held):
            held = need.value
            earliest = max([earliest, *(each.last for each in met if _clash(each, held))])
            writes.append(Write(min(need.first, frame) - 1, earliest, address, held))
            earliest, met = need.first, [each for each in met if each.last > need.first]
        met.append(need)
    return writes

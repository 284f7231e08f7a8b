"""Giving each write its cycle, among those that the VIC-II leaves to the processor.

A store takes four cycles and writes in the last. Loading its value takes two, at any time before,
so A, X and Y let three stores follow one another. Time is counted in the processor's own cycles.
"""

import bisect
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from c64.dump.format import COLOUR_RAM
from c64.screen_program.needs import VIC, WINDOW
from c64.screen_program.writes import CHANGE_LESS, Crowded, Loop, Write
from c64.vic import bus
from engine.wording import first_few

STORE, LOAD = 4, 2
REGISTERS = "AXY"
SYNCHRONISED = (4, 20)
"""The quiet line, and the cycle in it, at which the code that finds the beam has ended."""

_ANY = -1  # in a register: whatever it is next needed for was loaded in good time
_JOBS_IN_VIEW, _TIMES_TRIED = 48, 4
_MOST_STEPS_BACK = 2000
_MOST_WRITES = 1500


class Store(NamedTuple):
    """A write on a `cycle` of a raster `line`, after `gap` cycles for loading and waiting."""

    line: int
    cycle: int
    address: int
    value: int
    gap: int


class _Job(NamedTuple):
    latest: int
    times: list[int]
    into_stall: set[int]  # those on the first cycle of a stall, which cost the processor nothing
    write: Write


class _State(NamedTuple):
    time: int
    registers: tuple[int, ...]  # the longest unused first
    waiting: tuple[int, ...]


def schedule(loop: Loop, border_only: bool) -> list[Store]:
    if len(loop.writes) > _MOST_WRITES:
        raise Crowded(
            f"{len(loop.writes):,} bytes change in each frame, and there is time for "
            f"{_MOST_WRITES:,} at most; {CHANGE_LESS}"
        )
    length = loop.standard.cycles_per_line
    free = np.flatnonzero(~loop.stalls)
    # A write straight after a stall would have been made as it began. We leave that to the chips'
    # registers, since our own machine does not time other writes so finely.
    after_stall = np.diff(free, prepend=-1) > 1
    landings = np.where(after_stall, np.roll(free, 1) + 1, free)
    in_border = (landings % length < WINDOW[0]) | (landings % length >= WINDOW[1])
    allowed = in_border | (not border_only)
    jobs = []
    for write in loop.writes:
        times = np.arange(*np.searchsorted(landings, [write.earliest, write.latest + 1]))
        is_chip = write.address >> 12 == VIC >> 12 and not COLOUR_RAM <= write.address < 0xDC00
        times = times[allowed[times] & (is_chip | ~after_stall[times]) & (write.address >= 0)]
        if not len(times):
            raise _crowded(loop, write)
        jobs.append(_Job(int(times[-1]), times.tolist(), set(times[after_stall[times]]), write))
    jobs.sort(key=lambda job: job.latest)

    time = SYNCHRONISED[0] * length + SYNCHRONISED[1] - 1
    stores = []
    for number, at in _search(loop, jobs, _State(time, (-2, -2, -2), tuple(range(len(jobs))))):
        write = jobs[number].write
        stores.append(
            Store(*loop.place(int(landings[at])), write.address, write.value, at - time - STORE)
        )
        time = at - int(after_stall[at])
    return stores


def _search(loop: Loop, jobs: list[_Job], start: _State) -> list[tuple[int, int]]:
    """Depth first, with each write as early as it can be."""
    path: list[tuple[int, int]] = []
    stack, seen = [_moves(jobs, start)], set()
    stuck, steps_back = start, 0
    while len(path) < len(jobs):
        move = next((each for each in stack[-1] if each[2] not in seen), None)
        if move:
            number, time, state = move
            seen.add(state)
            path.append((number, time))
            stack.append(_moves(jobs, state))
            if len(state.waiting) < len(stuck.waiting):
                stuck = state
        elif path and steps_back < _MOST_STEPS_BACK:
            steps_back += 1
            del path[-1], stack[-1]
        else:
            raise _crowded(loop, jobs[stuck.waiting[0]].write)
    return path


def _moves(jobs: list[_Job], state: _State) -> Iterator[tuple[int, int, _State]]:
    urgent = jobs[state.waiting[0]].latest
    choices = []
    for place, number in enumerate(state.waiting[:_JOBS_IN_VIEW]):
        job = jobs[number]
        if job.times[0] > urgent:
            continue
        first = bisect.bisect_left(job.times, state.time + STORE)
        for time in job.times[first : first + _TIMES_TRIED]:
            if place == 0 or time + STORE - 1 <= urgent:
                choices.append((time, place))
    for time, place in sorted(choices):
        number = state.waiting[place]
        waiting = state.waiting[:place] + state.waiting[place + 1 :]
        registers = _after_store(
            state.registers, time - state.time - STORE, jobs[number].write.value
        )
        end = time - (time in jobs[number].into_stall)
        if registers and all(
            jobs[each].latest > end + (STORE - 1) * count
            for count, each in enumerate(waiting[:_JOBS_IN_VIEW], 1)
        ):
            yield number, time, _State(end, registers, waiting)


def loads_in(gap: int) -> int:
    """An odd gap starts with three cycles of waiting."""
    return max(gap - 3 * (gap % 2), 0) // LOAD


def _after_store(registers: tuple[int, ...], gap: int, value: int) -> tuple[int, ...] | None:
    """None if the value cannot be at hand, or for a gap of one cycle, which nothing fills."""
    loaded, loads = list(registers), loads_in(gap)
    for place, held in enumerate(registers):
        if loads and held != _ANY:
            loaded[place], loads = _ANY, loads - 1
    if gap == 1 or not (value in loaded or _ANY in loaded):
        return None
    loaded.remove(value if value in loaded else _ANY)
    return (*loaded, value)


def _crowded(loop: Loop, write: Write) -> Crowded:
    length = loop.standard.cycles_per_line
    due = (write.latest + length // 2) // length
    rivals = [each for each in loop.writes if (each.latest + length // 2) // length == due]
    names = [f"${abs(address):04X}" for address in sorted({each.address for each in rivals})]
    listed = first_few(names, 8)
    window = np.arange(write.earliest, write.latest + 1)
    stalled = window[loop.stalls[window]] % length
    for_bad_line = np.isin(stalled, bus.BAD_LINE_STALL)
    thieves = ["sprites"] * (not for_bad_line.all()) + ["a bad line"] * bool(for_bad_line.any())
    taken = f" ({len(stalled)} more go to {' and '.join(thieves)})" if thieves else ""
    return Crowded(
        f"raster line {loop.place(due * length)[0]} needs {listed} changed. From the VIC-II's last "
        f"use of ${abs(write.address):04X} to its next, the processor has "
        f"{len(window) - len(stalled)} cycles{taken}, and a write takes {STORE}. "
        "Spread the changes over more lines, or move them away from sprites"
    )

"""A screen dump as a C64 program that shows it.

`needs` says when the VIC-II needs each value, `banks` lays out memory, `writes` gives each change a
deadline, `schedule` gives it a cycle, and `code` assembles the result.
"""

from typing import NamedTuple

from c64.dump import Dump
from c64.errors import C64Error
from c64.screen_program import code
from c64.screen_program.banks import layouts
from c64.screen_program.code import HEADER
from c64.screen_program.needs import Scan
from c64.screen_program.schedule import Store, schedule
from c64.screen_program.writes import Crowded, plan_loop

__all__ = ["HEADER", "Program", "program_for"]


class Program(NamedTuple):
    """A PRG file, and the writes that it makes in each frame."""

    data: bytes
    stores: list[Store]


def program_for(dump: Dump, chargen: bytes | None = None) -> Program:
    """Writes are kept to the side border, unless some fit only where they change no pixel."""
    scan = Scan(dump.spans(chargen), dump.standard)
    try:
        plans = [(plan_loop(scan, needs), memory) for memory, needs in layouts(scan)]
        loop, memory = min(plans, key=lambda plan: len(plan[0].writes))
        try:
            stores = schedule(loop, border_only=True)
        except Crowded:
            stores = schedule(loop, border_only=False)
        return Program(code.assemble(memory, loop, stores), stores)
    except Crowded as cause:
        raise C64Error(f"{dump.name}: cannot be shown on a C64: {cause}") from None

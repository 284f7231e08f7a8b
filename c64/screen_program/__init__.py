"""A screen dump as a C64 program that shows it.

`needs` says when the VIC-II needs each value, `writes` turns that into writes with deadlines,
`schedule` gives each its cycle, and `code` assembles the result.
"""

from typing import NamedTuple

from c64.dump import Dump
from c64.errors import C64Error
from c64.screen_program import code
from c64.screen_program.needs import Screen
from c64.screen_program.schedule import Crowded, Store, schedule
from c64.screen_program.writes import Loop, plan_loop

__all__ = ["Program", "program_for"]


class Program(NamedTuple):
    """A PRG file, and the writes that it makes in each frame."""

    data: bytes
    stores: list[Store]


def program_for(dump: Dump, chargen: bytes | None = None) -> Program:
    """Writes are kept to the side border, unless some fit only where they change no pixel."""
    screen = Screen(dump.spans(chargen), dump.standard)
    failures = []
    for layout in screen.layouts():
        for border_only in (True, False):
            try:
                loop: Loop = plan_loop(screen, layout.needs)
                stores = schedule(loop, border_only)
                return Program(code.assemble(layout.memory, loop, stores), stores)
            except Crowded as failure:
                failures.append(failure)
    raise C64Error(f"{dump.name}: a C64 cannot show this screen: {failures[-1]}")

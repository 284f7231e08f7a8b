"""The spec of `retrodice run`, which is hosted as a game is."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import InputError
from retrodice.games.options import TEXT, MachineOptions, file, one_of, option, rom_folder, switch
from retrodice.games.spec import GameSpec

if TYPE_CHECKING:
    from engine.events import Listener, Tell
    from engine.machine import Machine


@dataclass(frozen=True)
class RunOptions(MachineOptions):
    program: Path | None = file("program", "[PROGRAM]")
    name: str | None = option(None, TEXT, argument=True)
    roms: Path | None = rom_folder("Your kernal, basic and chargen ROMs.")
    ntsc: bool = switch("Emulate an NTSC C64, not a PAL one.")
    write: bool = switch("Put the program's saves in the image, and not in a copy.", recorded=False)
    run_by: str = option("launch", one_of("launch", "script", "person"), recorded=False)
    """Handed in by the host. It decides where saves go without `write`."""
    labels: Path | None = file("labels", "FILE", "VICE labels, for a script's peek and poke.")
    debug_cart: bool = switch("A write to $D7FF ends the run, and is its status.")


def _build(options: RunOptions, tell: Tell) -> Machine:
    from c64.computer import Computer
    from c64.computer.labels import Labels
    from retrodice.files import read_text

    if options.program is None:
        raise InputError("There is nothing to run. Name a program: a disk image or a PRG file.")
    return Computer(
        options.program,
        options.name,
        roms=options.roms,
        ntsc=options.ntsc,
        seed=options.seed,
        labels=Labels(read_text(options.labels), str(options.labels)) if options.labels else None,
        debug_cart=options.debug_cart,
    )


def _write_back(machine: Machine, options: RunOptions, tell: Tell) -> Listener | None:
    from c64.computer import Computer
    from retrodice.storage import write_back

    assert isinstance(machine, Computer)
    assert options.program
    if options.write:
        write_back.check_image(machine, options.program)
    if options.write or options.run_by == "person":
        return write_back.WriteBack(machine, options.write, tell).hear
    return write_back.InMemory(tell).hear if options.run_by == "script" else None


def _is_editing(machine: Machine) -> bool:
    from c64.computer import Computer
    from roms_free import editor

    assert isinstance(machine, Computer)
    is_ours = machine.last_loaded == editor.program()
    return is_ours and editor.may_hold_changes(machine.frame().text())


EMULATOR = GameSpec(
    name="run",
    title="Commodore 64",
    help="Run a 6502 program on an emulated C64.\n\n"
    "PROGRAM is a disk image, a PRG file or a VICE snapshot. NAME picks a file on a disk; "
    "without it the first program runs. F9 lists the keys.",
    options=RunOptions,
    build=_build,
    watch=_write_back,
    has_unsaved_work=_is_editing,
    c64_colours=True,
    emulator=True,
)

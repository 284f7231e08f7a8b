"""The options that say how pictures and videos look, shared by several commands."""

import functools
import os
from collections.abc import Callable
from typing import Any

import click

from retrodice.export.look import MAX_SCALE, PALETTES, Look, load_palette

Command = Callable[..., Any]


def _switch(name: str, meaning: str) -> Callable[[Command], Command]:
    return click.option(f"--{name}/--no-{name}", default=None, help=meaning)


def look_options(command: Command) -> Command:
    """Add the options. The command takes them as one argument, `look`."""

    @click.option(
        "--scale",
        type=click.IntRange(1, MAX_SCALE),
        metavar="N",
        help="Make each pixel N times as wide and high.",
    )
    @_switch("true-shape", "Shape pixels as a monitor of the time did.")
    @click.option(
        "--palette",
        metavar=f"[{'|'.join(PALETTES)}|FILE.vpl]",
        help="The shades of the C64's colours.",
    )
    @_switch("scan-lines", "Darken the gaps between lines.")
    @_switch("crt", "Show what a monitor of the time did: blur, scan lines and glow.")
    @functools.wraps(command)
    def with_look(*args: Any, scale: int | None, palette: str | None, **rest: Any) -> Any:
        switches = {name: rest.pop(name) for name in ("true_shape", "scan_lines", "crt")}
        if scale == 1 and (switches["scan_lines"] or switches["crt"]):
            lines = "--crt" if switches["crt"] else "--scan-lines"
            raise click.UsageError(f"{lines} needs a --scale of 2 or more")
        colours = None if palette is None else _palette(palette)
        return command(*args, look=Look(scale, palette=colours, **switches), **rest)

    return with_look


def _palette(name: str) -> bytes:
    if not (name.lower() in PALETTES or name.lower().endswith(".vpl") or os.path.lexists(name)):
        raise click.UsageError(f"--palette takes {', '.join(PALETTES)} or a .vpl file")
    return load_palette(name)

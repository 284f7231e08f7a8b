"""The options that say how pictures and videos look, shared by several commands."""

import functools
from collections.abc import Callable
from typing import Any

import click

from retrodice.export.look import MAX_SCALE, PALETTES, Look


def look_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options. The command takes them as one argument, `look`."""

    @click.option(
        "--scale",
        type=click.IntRange(1, MAX_SCALE),
        metavar="N",
        help="Make each pixel N times as wide and high.",
    )
    @click.option("--true-shape", is_flag=True, help="Shape pixels as a monitor of the time did.")
    @click.option(
        "--palette",
        type=click.Choice(PALETTES, case_sensitive=False),
        default=PALETTES[0],
        help="The shades of the C64's colours.",
    )
    @click.option("--scan-lines", is_flag=True, help="Darken the gaps between lines.")
    @functools.wraps(command)
    def with_look(
        *args: Any, scale: int | None, true_shape: bool, palette: str, scan_lines: bool, **rest: Any
    ) -> Any:
        if scan_lines and scale == 1:
            raise click.UsageError("--scan-lines needs a --scale of 2 or more")
        return command(*args, look=Look(scale, true_shape, palette, scan_lines), **rest)

    return with_look

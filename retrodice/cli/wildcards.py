"""Windows leaves wildcards to the program. click would expand them in every argument, even in
the name of a file on a disk image, so they are expanded here, in paths alone."""

import glob
import os
from typing import Any

import click

SHELL_EXPANDS = os.name != "nt"


def expand_paths_of(command: click.Command) -> click.Command:
    for parameter in command.params:
        if isinstance(parameter.type, click.Path) and not parameter.callback:
            parameter.callback = _expanded
    if isinstance(command, click.Group):
        for each in command.commands.values():
            expand_paths_of(each)
    return command


def _expanded(_: click.Context, __: click.Parameter, given: Any) -> Any:
    if SHELL_EXPANDS or given is None:
        return given
    if isinstance(given, tuple):
        return tuple(path for each in given for path in _matches(each))
    first, *others = _matches(given)
    return given if others else first


def _matches(given: Any) -> list[Any]:
    if os.path.lexists(given):
        return [given]
    path = os.path.expandvars(os.path.expanduser(given))  # noqa: PTH111 - Path's would raise
    pattern = path.replace("[", "[[]")  # on Windows a bracket is only a bracket
    found = sorted(glob.glob(pattern, recursive=True))  # noqa: PTH207 - it may be absolute
    return [type(given)(each) for each in found or [path]]

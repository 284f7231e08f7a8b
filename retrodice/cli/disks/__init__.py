"""`retrodice disk`: listing, copying and checking the files of disk images."""

import click

from retrodice.cli.disks.changing import mv_command, new_command, put_command, rm_command
from retrodice.cli.disks.reading import check_command, get_command, ls_command

_COMMANDS = ls_command, get_command, check_command, put_command, mv_command, rm_command, new_command


@click.group("disk", commands=_COMMANDS)
def disk_command() -> None:
    """List, copy and check the files on disk images.

    Reads D64, D71, D81, X64, G64, T64, P00, ADF and LHA, also inside gzip and zip. Writes D64.
    """

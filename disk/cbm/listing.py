"""A directory laid out as LOAD"$",8 and LIST show it."""

from disk import petscii
from disk.cbm.directory import NAME_SIZE, PADDING
from disk.model import File, Volume


def _shown(raw: bytes, mixed: bool) -> str:
    return petscii.decode(raw, mixed).replace("\n", "\ufffd").replace("\xa0", " ")


def header(volume: Volume, mixed: bool = False) -> str:
    """What follows the drive number on the first line, in reverse video."""
    name = volume.raw_name.ljust(NAME_SIZE)
    return _shown(b'"' + name + b'" ' + volume.raw_id.ljust(5), mixed)


def name(file: File) -> str:
    return _shown(file.raw_name, mixed=False)


def line(file: File, mixed: bool = False) -> str:
    # The closing quote takes the place of the first shifted space, so ",8,1" can follow it.
    name = (file.raw_name + PADDING).replace(PADDING, b'"', 1).ljust(NAME_SIZE + 1)
    marks = f"{' ' if file.closed else '*'}{file.kind}{'<' if file.locked else ''}"
    return _shown(f'{file.blocks:<4} "'.encode() + name + marks.encode(), mixed)


def footer(volume: Volume, mixed: bool = False) -> str:
    return _shown(f"{volume.blocks_free} BLOCKS FREE.".encode(), mixed)

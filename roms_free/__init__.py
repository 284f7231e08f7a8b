"""Fonts and 6502 code of our own, in place of the machines' ROMs, kept as readable source."""

from roms_free.characters import chargen

__all__ = ["chargen"]

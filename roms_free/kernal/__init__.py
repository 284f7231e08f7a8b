"""A KERNAL of our own, and the few routines of BASIC that machine code calls. See kernal.s."""

from pathlib import Path

_ROM_SIZE = 0x2000


def roms() -> tuple[bytes, bytes]:
    """What stands in for the KERNAL and for BASIC."""
    both = Path(__file__).with_name("kernal.bin").read_bytes()
    return both[_ROM_SIZE:], both[:_ROM_SIZE]

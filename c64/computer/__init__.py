"""A Commodore 64 that runs real 6502 programs. docs/machine.md says what it emulates."""

from c64.computer.machine import Computer

__all__ = ["Computer"]

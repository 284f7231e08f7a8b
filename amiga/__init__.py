"""A model of the Amiga's custom chips, and its picture and sound files."""

from amiga.chips.blitter import blit
from amiga.errors import AmigaError

__all__ = ["AmigaError", "blit"]

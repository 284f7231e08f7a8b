"""The Commodore 64: its screen editor, its chips, and a computer made of them."""

from c64.errors import C64Error
from c64.raster import render
from c64.screen import Screen

__all__ = ["C64Error", "Screen", "render"]

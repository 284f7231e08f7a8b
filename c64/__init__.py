"""The Commodore 64: its screen editor, its chips, and a computer made of them."""

from c64.editor.screen import Screen
from c64.errors import C64Error
from c64.vic.raster import render

__all__ = ["C64Error", "Screen", "render"]

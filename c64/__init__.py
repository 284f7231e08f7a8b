"""The Commodore 64: its screen editor, its chips, and a computer made of them."""

from typing import TYPE_CHECKING

from c64.errors import C64Error
from engine.lazy import lazy_names

if TYPE_CHECKING:
    from c64.editor.screen import Screen
    from c64.vic.raster import render

__all__ = ["C64Error", "Screen", "render"]
__getattr__, __dir__ = lazy_names(__name__, {"Screen": "editor.screen", "render": "vic.raster"})

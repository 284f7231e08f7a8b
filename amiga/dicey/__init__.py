"""Dicey! (Bill Mullen and Mike Monastero, 1990), remade from its manual.

`scenes` decide what happens and `views` describe each frame as a `page`, which `renderer` blits.
"""

from amiga.dicey.art.arts import BUILT_IN_ARTS
from amiga.dicey.machine import Dicey

__all__ = ["BUILT_IN_ARTS", "Dicey"]

"""Reading the snapshots that VICE's x64sc and x64 save.

These module versions are read:

- MAINCPU 1.1-1.4, MAINC64CPU 1.5
- VIC-II 1.1-1.3, VIC-IISC 1.4
- CIA1 and CIA2 2.2-2.5
- SID 1.2-1.5, C64MEM 0.0-0.1, C64ROM 0.0
"""

from c64.snapshot.container import is_snapshot
from c64.snapshot.state import Snapshot, read_snapshot

__all__ = ["Snapshot", "is_snapshot", "read_snapshot"]

"""Reading the snapshots that VICE's x64sc and x64 save. docs/snapshots.md lists the versions."""

from c64.snapshot.container import is_snapshot
from c64.snapshot.state import Snapshot, read_snapshot

__all__ = ["Snapshot", "is_snapshot", "read_snapshot"]

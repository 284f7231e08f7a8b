"""Screen dumps: a frame as text that reads well in a diff. docs/screen-dumps.md has the format."""

from c64.dump.reader import Dump, is_dump, read_dump

__all__ = ["Dump", "is_dump", "read_dump"]

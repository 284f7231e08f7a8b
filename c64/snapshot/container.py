"""A snapshot's file: a header, and then a module for each part, with its name, version and size."""

import struct
import zlib
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from c64.errors import C64Error
from disk.archives.gunzip import gunzip
from disk.limits import Budget

Layout = TypeVar("Layout")

_SIGNATURE = b"VICE Snapshot File\x1a"
_HEADER = struct.Struct("<19xBB16s")
_RELEASE_SIGNATURE, _RELEASE_SIZE = b"VICE Version\x1a", 21
_MODULE = struct.Struct("<16sBBI")
_FORMATS = ("1.1", "2.0")
_MACHINES = ("C64SC", "C64")
_MOST_MODULES = 1000
_GZIP_WINDOW = 16 + zlib.MAX_WBITS
_WAY_OUT = "save the snapshot with x64sc or x64 of VICE 3.5 to 3.10"


def is_snapshot(data: bytes) -> bool:
    """Plain or gzipped, and whole or not."""
    try:
        start = zlib.decompressobj(_GZIP_WINDOW).decompress(data[:4096], len(_SIGNATURE))
    except zlib.error:
        start = data[: len(_SIGNATURE)]
    return len(start) >= len(b"VICE Snap") and _SIGNATURE.startswith(start)


def damaged(source: str, what: str) -> C64Error:
    return C64Error(f"{source}: the snapshot is cut off or damaged: {what}; save or copy it again")


class Module(NamedTuple):
    source: str
    name: str
    version: str
    data: bytes

    def unpack(self, fields: str, offset: int = 0) -> tuple[Any, ...]:
        """`fields` is a little-endian format of `struct`. A negative offset is from the end."""
        try:
            return struct.unpack_from(f"<{fields}", self.data, offset)
        except struct.error:
            raise damaged(self.source, f"its {self.name} module is too short") from None


class Container:
    def __init__(self, data: bytes, source: str) -> None:
        if not is_snapshot(data):
            raise C64Error(f"{source}: is not a VICE snapshot, or is a damaged one; {_WAY_OUT}")
        if not data.startswith(_SIGNATURE[:1]):
            data = gunzip(data, source, Budget())
        if len(data) < _HEADER.size + _RELEASE_SIZE:
            raise damaged(source, f"it has only {len(data)} bytes")
        major, minor, machine = _HEADER.unpack_from(data)
        self.source, self.machine = source, _text(machine)
        if self.machine not in _MACHINES:
            raise C64Error(
                f'{source}: is a snapshot of a "{self.machine}", and only a C64 is emulated; '
                + _WAY_OUT
            )
        if f"{major}.{minor}" not in _FORMATS or not data.startswith(
            _RELEASE_SIGNATURE, _HEADER.size
        ):
            raise self._unknown(f"its format is version {major}.{minor}")
        self.modules: dict[str, Module] = {}
        at = _HEADER.size + _RELEASE_SIZE
        for _ in range(_MOST_MODULES):
            # What is left is nothing, or padding.
            if not data[at : at + _MODULE.size].strip(b"\0\x1a"):
                return
            at = self._add_module(data, at)
        raise damaged(source, f"it has more than {_MOST_MODULES:,} modules")

    def find(self, layouts: Mapping[str, Layout]) -> tuple[Module, Layout]:
        """A module and its layout. `layouts` goes by name and version, such as "CIA1 2.3"."""
        names = [key.split()[0] for key in layouts]
        for name in names:
            if module := self.modules.get(name):
                if (key := f"{name} {module.version}") not in layouts:
                    raise self._unknown(f"its {name} module is version {module.version}")
                return module, layouts[key]
        raise damaged(self.source, f"it has no {names[0]} module")

    def _add_module(self, data: bytes, at: int) -> int:
        if at + _MODULE.size > len(data):
            raise damaged(self.source, "it ends between two modules")
        raw_name, major, minor, size = _MODULE.unpack_from(data, at)
        name = _text(raw_name)
        if not _MODULE.size <= size <= len(data) - at:
            raise damaged(
                self.source, f"its {name} module has {len(data) - at:,} of {size:,} bytes"
            )
        content = data[at + _MODULE.size : at + size]
        self.modules.setdefault(name, Module(self.source, name, f"{major}.{minor}", content))
        return at + int(size)

    def _unknown(self, what: str) -> C64Error:
        return C64Error(f"{self.source}: {what}, which is an unknown version here; {_WAY_OUT}")


def _text(name: bytes) -> str:
    return "".join(chr(code) if 32 <= code < 127 else "?" for code in name.partition(b"\0")[0])

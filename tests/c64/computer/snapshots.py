"""The snapshots recorded on VICE, and taking them apart to make others."""

import gzip
import struct
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parent / "recordings" / "snapshots"
NAMES = sorted(path.stem for path in FOLDER.glob("*.npz"))
_HEADER_SIZE = 58
_MODULE = struct.Struct("<16sBBI")


def path_of(name):
    return FOLDER / f"{name}.vsf.gz"


def recorded(name):
    return gzip.decompress(path_of(name).read_bytes())


def shown(name):
    return np.load(FOLDER / f"{name}.npz")["frame"]


class Parts:
    """`modules` has the content of each by its name and version, such as "CIA1 2.3"."""

    def __init__(self, name):
        data, at = recorded(name), _HEADER_SIZE
        self.header, self.modules = bytearray(data[:at]), {}
        while at < len(data):
            raw_name, major, minor, size = _MODULE.unpack_from(data, at)
            key = f"{raw_name.strip(bytes(1)).decode()} {major}.{minor}"
            self.modules[key] = bytearray(data[at + _MODULE.size : at + size])
            at += size

    def rename(self, old, new):
        self.modules[new] = self.modules.pop(old)
        return self.modules[new]

    def poke(self, address, content):
        self.modules["C64MEM 0.1"][4 + address : 4 + address + len(content)] = content

    def jump(self, address):
        self.modules["MAINCPU 1.2"][12:14] = address.to_bytes(2, "little")

    def __bytes__(self):
        data = bytes(self.header)
        for key, content in self.modules.items():
            name, major, minor = key.replace(".", " ").split()
            data += _MODULE.pack(name.encode(), int(major), int(minor), _MODULE.size + len(content))
            data += content
        return data

"""Pictures as palette indices, with only what changed. static/picture.js reads them.

A message is `_HEADER`, then one zlib stream of: the palette as RGB, if it changed; a bit for each
eight bytes of the indices, set where they changed; and those eight bytes for each set bit.
One that crosses no network is not compressed, which would only cost a phone time.
"""

import struct
import zlib

import numpy as np
from numpy.typing import NDArray

from engine.machine import Indexed

_COMPRESSED, _UNCOMPRESSED = 1, 3
_HEADER = struct.Struct("<BBHHH")  # kind, bytes in an index, width, height, colours that follow


class PictureEncoder:
    def __init__(self, compress: bool = True) -> None:
        self._compress = compress
        self._shape = (0, 0, 0)
        self._groups = np.empty(0, np.uint64)
        self._palette = b""

    def change(self, picture: Indexed) -> bytes | None:
        """What turns the last picture into this one; None if they are the same."""
        indices, palette = picture.indices, picture.palette.tobytes()
        shape = indices.itemsize, indices.shape[1], indices.shape[0]
        groups = np.frombuffer(indices.tobytes() + bytes(-indices.nbytes % 8), np.uint64)
        changed = groups != self._groups if shape == self._shape else np.ones(len(groups), bool)
        recoloured = palette != self._palette
        self._shape, self._groups, self._palette = shape, groups, palette
        if not recoloured and not changed.any():
            return None
        return self._message(changed, palette if recoloured else b"")

    def whole(self) -> bytes:
        """The last picture, for a viewer who has seen nothing yet."""
        return self._message(np.ones(len(self._groups), bool), self._palette)

    def _message(self, changed: NDArray[np.bool_], palette: bytes) -> bytes:
        body = palette + np.packbits(changed).tobytes() + self._groups[changed].tobytes()
        kind = _COMPRESSED if self._compress else _UNCOMPRESSED
        header = _HEADER.pack(kind, *self._shape, len(palette) // 3)
        return header + (zlib.compress(body, 1) if self._compress else body)

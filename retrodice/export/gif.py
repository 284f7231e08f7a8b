"""The GIF89a container. Each patch has its own palette, of which entry 0 is transparent."""

import struct
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from retrodice.export.colours import Packed, unpacked

_MOST_COLOURS = 255
_EIGHT_BIT_CHANNELS = 0x70
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_LEAVE_IN_PLACE = 1


class GifWriter:
    ticks_a_second = 100
    shortest = 2  # browsers show anything shorter for a tenth of a second
    longest = 0xFFFF

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream

    def start(self, width: int, height: int) -> None:
        screen = struct.pack("<HHBBB", width, height, _EIGHT_BIT_CHANNELS, 0, 0)
        self._stream.write(b"GIF89a" + screen + _LOOP_FOR_EVER)

    def is_exact(self, patch: Packed) -> bool:
        return len(_colours(patch)[0]) <= _MOST_COLOURS

    def write(self, x: int, y: int, patch: Packed, ticks: int) -> Packed:
        colours, counts = _colours(patch)
        kept, entries = colours, np.arange(len(colours))
        if len(colours) > _MOST_COLOURS:
            kept, entries = _representatives(colours, counts)
        palette = np.append(np.uint32(0), kept)
        indices = np.zeros(patch.shape, np.uint8)
        changed = patch != 0
        indices[changed] = entries[np.searchsorted(colours, patch[changed])] + 1
        image = Image.fromarray(indices)
        image.putpalette(unpacked(palette)[:, :3].tobytes())
        transparency = {} if changed.all() else {"transparency": 0}
        self._stream.writelines(
            GifImagePlugin.getdata(
                image,
                (x, y),
                duration=10 * ticks,
                disposal=_LEAVE_IN_PLACE,
                include_color_table=True,
                **transparency,
            )
        )
        return palette.take(indices)

    def finish(self) -> None:
        self._stream.write(b";")


def _colours(patch: Packed) -> tuple[Packed, NDArray[np.intp]]:
    return np.unique(patch[patch != 0], return_counts=True)


def _representatives(colours: Packed, counts: NDArray[np.intp]) -> tuple[Packed, NDArray[np.intp]]:
    """Some of the colours themselves, so that those are exact, and which stands for each."""
    rgb = unpacked(colours)[:, :3].astype(np.int64)
    errors = np.full(len(colours), 1 << 20)
    entries = np.zeros(len(colours), np.intp)
    chosen = []
    for entry in range(_MOST_COLOURS):
        chosen.append(int((errors * counts).argmax()))
        distances = np.square(rgb - rgb[chosen[-1]]).sum(axis=1)
        entries[distances < errors] = entry
        errors = np.minimum(errors, distances)
    return colours[chosen], entries

"""The animated WebP container, holding lossless patches. Facts are from RFC 9649."""

import io
import struct
from typing import BinaryIO

from PIL import Image

from retrodice.export.colours import Packed, unpacked

_ANIMATION, _ALPHA = 0x02, 0x10
_BLACK_AND_LOOP_FOR_EVER = b"\x00\x00\x00\xff\x00\x00"
_BLEND_AND_LEAVE_IN_PLACE = b"\x00"
_FILE_HEADER = 12


class WebpWriter:
    ticks_a_second = 1000
    shortest = 11  # browsers show anything shorter for a tenth of a second
    longest = 0xFFFFFF

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream

    def start(self, width: int, height: int) -> None:
        canvas = struct.pack("<I", _ANIMATION | _ALPHA) + _triples(width - 1, height - 1)
        self._stream.write(_chunk(b"RIFF", b"WEBP"))
        self._stream.write(_chunk(b"VP8X", canvas) + _chunk(b"ANIM", _BLACK_AND_LOOP_FOR_EVER))

    def is_exact(self, patch: Packed) -> bool:
        return True

    def write(self, x: int, y: int, patch: Packed, ticks: int) -> Packed:
        still = io.BytesIO()
        # For lossless pictures these two set only how hard the encoder tries.
        Image.fromarray(unpacked(patch)).save(still, "WEBP", lossless=True, quality=25, method=1)
        place = _triples(x // 2, y // 2, patch.shape[1] - 1, patch.shape[0] - 1, ticks)
        bitstream = still.getvalue()[_FILE_HEADER:]
        self._stream.write(_chunk(b"ANMF", place + _BLEND_AND_LEAVE_IN_PLACE + bitstream))
        return patch

    def finish(self) -> None:
        length = self._stream.tell()
        self._stream.seek(4)
        self._stream.write(struct.pack("<I", length - 8))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return kind + struct.pack("<I", len(data)) + data + bytes(len(data) % 2)


def _triples(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)

"""Taking off gzip, within the limits."""

import io
import zlib

from disk.errors import DiskError
from disk.limits import Budget

_MARK = b"\x1f\x8b"
_WINDOW = 16 + zlib.MAX_WBITS
_STEP = 4096


def gunzip(data: bytes, source: str, budget: Budget) -> bytes:
    """Joins streams that follow each other, and ignores padding after the last."""
    output, at = io.BytesIO(), 0
    try:
        while data.startswith(_MARK, at):
            budget.count_files(1, source)
            stream = zlib.decompressobj(_WINDOW)
            while not stream.eof:
                # A small step can grow only a thousandfold before it is counted.
                step = data[at : at + _STEP]
                if not step:
                    raise DiskError(f"{source}: the gzip file is cut off. Download it again.")
                budget.unpacked.spend(output.write(stream.decompress(step)), source)
                at += len(step) - len(stream.unused_data)
    except zlib.error:
        raise DiskError(
            f"{source}: the gzip file is damaged after byte {at:,}. Download it again."
        ) from None
    return output.getvalue()


def gunzipped_name(name: str) -> str:
    return name[:-3] if name.lower().endswith(".gz") else name

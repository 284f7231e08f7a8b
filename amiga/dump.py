"""An Amiga screen dump: the words shown, the palette and a hash of the frame.

Bitplanes would not read well in a diff, so the dump alone cannot be turned into pixels.
"""

import re

import numpy as np
from numpy.typing import NDArray

KIND = "retrodice amiga dump"
VERSION = 1


def is_dump(data: bytes) -> bool:
    """Whether a file, in UTF-8 or UTF-16, has the line that marks an Amiga dump."""
    return f"\n{KIND} ".encode() in data[:8192].replace(b"\0", b"").replace(b"\r", b"\n")


def format_dump(text: str, colours: NDArray[np.uint16], pixels: NDArray[np.uint8]) -> str:
    lines = [text, f"{KIND} {VERSION}"]
    for first in range(0, len(colours), 8):
        values = " ".join(f"{colour:03x}" for colour in colours[first : first + 8])
        lines.append(f"palette {first:2}: {values}")
    lines.append(f"frame sha256: {frame_hash(pixels)}")
    return "\n".join(lines) + "\n"


def is_dump_of(dump: str, pixels: NDArray[np.uint8]) -> bool:
    return bool(re.search(rf"^frame sha256: {frame_hash(pixels)}\s*$", dump, re.MULTILINE))


def frame_hash(pixels: NDArray[np.uint8]) -> str:
    import hashlib  # slow to load, and play needs none

    return hashlib.sha256(pixels.tobytes()).hexdigest()

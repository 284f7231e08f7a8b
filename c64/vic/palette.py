"""The sixteen colours, by name and as Philip "Pepto" Timmermann measured them."""

import enum
import functools
import re

import numpy as np
from numpy.typing import NDArray

from c64.errors import C64Error

_VPL_COLOUR = re.compile(
    r"([0-9a-f]{1,2})\s+([0-9a-f]{1,2})\s+([0-9a-f]{1,2})(?:\s+[0-9a-f]+)?", re.I
)


class Colour(enum.IntEnum):
    BLACK = 0
    WHITE = 1
    RED = 2
    CYAN = 3
    PURPLE = 4
    GREEN = 5
    BLUE = 6
    YELLOW = 7
    ORANGE = 8
    BROWN = 9
    LIGHT_RED = 10
    DARK_GREY = 11
    GREY = 12
    LIGHT_GREEN = 13
    LIGHT_BLUE = 14
    LIGHT_GREY = 15


COLOUR_NAMES = tuple(colour.name.lower().replace("_", " ") for colour in Colour)


def _palette(colours: str) -> NDArray[np.uint8]:
    return np.frombuffer(bytes.fromhex(colours), np.uint8).reshape(16, 3)


PEPTO = _palette(
    "000000 ffffff 68372b 70a4b2 6f3d86 588d43 352879 b8c76f"
    "6f4f25 433900 9a6759 444444 6c6c6c 9ad284 6c5eb5 959595"
)
COLODORE = _palette(
    "000000 ffffff 813338 75cec8 8e3c97 56ac4d 2e2c9b edf171"
    "8e5029 553800 c46c71 4a4a4a 7b7b7b a9ff9f 706deb b2b2b2"
)


def read_vpl(text: str, name: str) -> bytes:
    """The RGB bytes of a VICE palette file. Older files have a fourth number, for dithering."""
    colours = []
    for number, line in enumerate(text.split("\n"), 1):
        if not (words := line.partition("#")[0].strip()):
            continue
        if not (found := _VPL_COLOUR.fullmatch(words)):
            raise C64Error(
                f"{name}, line {number}: not a colour of a VICE palette, which is red, green and "
                "blue in hexadecimal, such as 68 37 2B"
            )
        colours.append(bytes(int(level, 16) for level in found.groups()))
    if len(colours) != len(Colour):
        raise C64Error(f"{name}: a C64's palette has 16 colours, and this has {len(colours)}")
    return b"".join(colours)


def in_palette(pixels: NDArray[np.uint8], palette: bytes) -> NDArray[np.uint8]:
    """A picture in Pepto's colours, which all differ in their green, in sixteen others."""
    by_green = np.zeros((256, 3), np.uint8)
    by_green[PEPTO[:, 1]] = np.frombuffer(palette, np.uint8).reshape(-1, 3)
    return by_green.take(pixels[..., 1], axis=0)


def to_rgb(indices: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Pepto's colours for a picture whose width is a multiple of four."""
    pairs = np.ascontiguousarray(indices).view("<u2")
    packed = (pairs | pairs >> 4).astype(np.uint8).view("<u2")
    fours: NDArray[np.uint8] = _four_pixels().take(packed, axis=0)
    return fours.reshape(*indices.shape, 3)


@functools.cache
def _four_pixels() -> NDArray[np.uint8]:
    """RGB for every four colours packed in a word: a quarter of the look-ups."""
    two = np.hstack([np.tile(PEPTO, (16, 1)), PEPTO.repeat(16, axis=0)]).view("V6")
    four = np.empty((256, 256, 2), "V6")
    four[..., 0], four[..., 1] = two.T, two
    return four.view(np.uint8).reshape(-1, 12)

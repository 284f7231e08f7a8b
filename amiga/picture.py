"""A picture or brush as a file holds it: colour indices and a palette."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from amiga.chips.denise import REGISTERS, Mode, halved, look_up, to_12_bit, to_rgb
from amiga.cycling import Cycle
from amiga.errors import AmigaError
from disk.limits import MAX_SIDE

MAX_FILE_PLANES = 8


def check_size(width: int, height: int, name: str) -> None:
    if not width or not height:
        raise AmigaError(f"{name}: a size of {width}x{height} is impossible; the file is damaged")
    if max(width, height) > MAX_SIDE:
        raise AmigaError(
            f"{name}: {width}x{height} pixels is past the limit of {MAX_SIDE}x{MAX_SIDE}; "
            "use a smaller picture"
        )


def ham_value_bits(planes: int) -> int:
    return 4 if planes <= 6 else 6


@dataclass(frozen=True, eq=False)
class Picture:
    """`indices` is (height, width) and `palette` is (colours, 3), both uint8.

    `opaque` says which pixels show. If it is not given, it follows from the `transparent`
    colour; with neither, all do. `grab` is a brush's handle, and `aspect` the width and height
    of a pixel. `line_palettes`, if given, is (height, colours, 3) and takes the palette's place.
    `notes` tell of what was changed on the way in. A `laced` picture is for an interlaced screen.
    """

    indices: NDArray[np.uint8]
    palette: NDArray[np.uint8]
    planes: int
    mode: Mode = Mode.INDEXED
    opaque: NDArray[np.bool_] | None = None
    transparent: int | None = None
    grab: tuple[int, int] | None = None
    cycles: tuple[Cycle, ...] = ()
    aspect: tuple[int, int] = (10, 11)
    notes: tuple[str, ...] = ()
    line_palettes: NDArray[np.uint8] | None = None
    laced: bool = False

    def __post_init__(self) -> None:
        if self.opaque is None and self.transparent is not None:
            object.__setattr__(self, "opaque", self.indices != self.transparent)

    @property
    def width(self) -> int:
        return int(self.indices.shape[1])

    @property
    def height(self) -> int:
        return int(self.indices.shape[0])

    @property
    def colours(self) -> NDArray[np.uint16]:
        """The palette as 12-bit register values."""
        return to_12_bit(self.palette)

    @property
    def has_one_palette(self) -> bool:
        """Whether an index means the same colour wherever it stands."""
        return self.mode is not Mode.HAM and self.line_palettes is None

    def is_keyed(self) -> bool:
        """Whether the transparent colour alone says which pixels show."""
        if self.opaque is None or self.transparent is None:
            return False
        return np.array_equal(self.opaque, self.indices != self.transparent)

    def full_palette(self) -> NDArray[np.uint8]:
        """A colour for every index: black where none is stored, and the half-brite halves."""
        return self._filled(self.palette)

    def row_palettes(self) -> NDArray[np.uint8]:
        """The full palette of each row, or of one row that stands for all."""
        stored = self.palette[None] if self.line_palettes is None else self.line_palettes
        return self._filled(stored)

    def _filled(self, stored: NDArray[np.uint8]) -> NDArray[np.uint8]:
        count = 1 << self.planes
        full = np.zeros((*stored.shape[:-2], count, 3), np.uint8)
        full[..., : stored.shape[-2], :] = stored[..., :count, :]
        if self.mode is Mode.HALF_BRITE and count == 2 * REGISTERS:
            bright = full[..., :REGISTERS, :]
            colours = to_12_bit(bright)
            # Later machines halve 8-bit channels, so finer palettes keep their precision.
            is_12_bit = np.array_equal(to_rgb(colours), bright)
            full[..., REGISTERS:, :] = to_rgb(halved(colours)) if is_12_bit else bright >> 1
        return full

    def rgb(self) -> NDArray[np.uint8]:
        """(height, width, 3), with the colours under transparent pixels."""
        ham_bits = ham_value_bits(self.planes) if self.mode is Mode.HAM else 0
        return look_up(self.indices, self.row_palettes(), ham_bits)

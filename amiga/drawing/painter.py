"""Brushes, rectangles and stencils, drawn by the blitter at any position and clipped."""

import contextlib
import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from amiga.chips.blitter import (
    DESC,
    MAX_ROWS,
    NOT_A,
    ONES,
    USEA,
    USEB,
    USEC,
    USED,
    A,
    B,
    C,
    blit,
    size_word,
)
from amiga.chips.memory import Bitmap
from amiga.errors import AmigaError
from amiga.picture import Picture

Box = tuple[int, int, int, int]
"""x, y, width and height."""

COOKIE_CUT = (A & B) | (NOT_A & C)


@dataclass(frozen=True)
class Brush:
    """A picture in chip memory. Its mask is repeated for each plane, so one blit draws it."""

    image: Bitmap
    mask: Bitmap | None = None

    @property
    def width(self) -> int:
        return self.image.width

    @property
    def height(self) -> int:
        return self.image.height


class Painter:
    """Draws on `bitmap`, which may later be swapped for one that is no larger."""

    def __init__(self, bitmap: Bitmap) -> None:
        self.bitmap = bitmap
        self.clip: Box = (0, 0, bitmap.width, bitmap.height)
        self._ink_address = bitmap.memory.allocate(bitmap.view().size)
        self._stencil_address = bitmap.memory.allocate(bitmap.view().size)

    @contextlib.contextmanager
    def clipped(self, x: int, y: int, width: int, height: int) -> Iterator[None]:
        outer = self.clip
        self.clip = _overlap(outer, (x, y, width, height)) or (0, 0, 0, 0)
        try:
            yield
        finally:
            self.clip = outer

    @contextlib.contextmanager
    def onto(self, bitmap: Bitmap) -> Iterator[None]:
        outer, self.bitmap = self.bitmap, bitmap
        try:
            yield
        finally:
            self.bitmap = outer

    def load(self, picture: Picture) -> Brush:
        """Copy a picture to chip memory, at the depth that the bitmap has now."""
        memory, size = self.bitmap.memory, (picture.width, picture.height, self.bitmap.planes)
        image, mask = memory.new_bitmap(*size), None
        image.write(picture.indices)
        if picture.opaque is not None:
            mask = memory.new_bitmap(*size)
            _write_mask(mask, picture.opaque)
        return Brush(image, mask)

    def brush(self, brush: Brush, x: int, y: int) -> None:
        """Draw a brush with its top left at (x, y)."""
        if brush.image.planes != self.bitmap.planes:
            raise AmigaError(
                f"a brush of {brush.image.planes} planes cannot be drawn on {self.bitmap.planes}"
            )
        if box := _overlap(self.clip, (x, y, brush.width, brush.height)):
            _transfer(brush, box[0] - x, box[1] - y, self.bitmap, box)

    def patches(self, backdrop: Brush, boxes: Sequence[Box]) -> None:
        """Copy boxes from a brush of the bitmap's size to the same places, all in one blit."""
        if boxes and (area := _overlap(self.clip, (0, 0, backdrop.width, backdrop.height))):
            stencil = np.zeros((backdrop.height, backdrop.width), np.bool_)
            for x, y, width, height in boxes:
                stencil[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)] = True
            mask = replace(backdrop.image, address=self._stencil_address)
            _write_mask(mask, stencil)
            _transfer(Brush(backdrop.image, mask), *area[:2], self.bitmap, area)

    def rectangle(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        if box := _overlap(self.clip, (x, y, width, height)):
            left = box[0] % 16
            _transfer(Brush(self._ink(left + box[2], box[3], colour)), left, 0, self.bitmap, box)

    def template(self, x: int, y: int, stencil: NDArray[np.bool_], colour: int) -> None:
        """Paint through a (height, width) stencil.

        As with text in the Amiga's graphics library, the processor prepares the stencil in chip
        memory and the blitter cuts it into the bitmap.
        """
        if box := _overlap(self.clip, (x, y, stencil.shape[1], stencil.shape[0])):
            left, top, width, height = box[0] - x, box[1] - y, box[2], box[3]
            # Each pixel is set at its place in its word, so that the blit needs no shift.
            indent = box[0] % 16
            ink = self._ink(indent + width, height, colour)
            mask = Bitmap(ink.memory, self._stencil_address, ink.width, height, ink.planes)
            _write_mask(mask, stencil[top : top + height, left : left + width])
            _transfer(Brush(ink, mask), indent, 0, self.bitmap, box)

    def _ink(self, width: int, height: int, colour: int) -> Bitmap:
        """A patch of one colour. With it as a source, one blit serves all the planes."""
        ink = Bitmap(self.bitmap.memory, self._ink_address, width, height, self.bitmap.planes)
        patch = _solid_line(colour, ink.planes, ink.row_bytes) * height
        ink.memory.bytes.data[ink.address : ink.address + len(patch)] = patch
        return ink


@functools.lru_cache(maxsize=512)
def _solid_line(colour: int, planes: int, length: int) -> bytes:
    return b"".join((b"\xff" if colour >> plane & 1 else b"\0") * length for plane in range(planes))


def _write_mask(mask: Bitmap, pixels: NDArray[np.bool_]) -> None:
    """Set every plane alike, with the pixels at the mask's right edge."""
    height, width = pixels.shape
    words = np.zeros((height, 8 * mask.row_bytes), np.bool_)
    words[:, mask.width - width : mask.width] = pixels
    mask.view()[...] = np.packbits(words).reshape(height, 1, -1).repeat(mask.planes, axis=1)


def _overlap(first: Box, second: Box) -> Box | None:
    x, y, width, height = first
    left, top, across, down = second
    if left > x:
        x, width = left, width - (left - x)
    if top > y:
        y, height = top, height - (top - y)
    width, height = min(width, left + across - x), min(height, top + down - y)
    return (int(x), int(y), int(width), int(height)) if width > 0 and height > 0 else None


def _span(x: int, width: int) -> tuple[int, int, int]:
    """How many words a run of pixels touches, and the masks of its left and right words."""
    end = x % 16 + width
    return (end + 15) // 16, ONES >> x % 16, ONES << (-end % 16) & ONES


def _transfer(source: Brush, left: int, top: int, target: Bitmap, box: Box) -> None:
    """Copy from (left, top) of `source` into `box` of `target`. Both lie wholly inside."""
    x, y, width, height = box
    image, mask = source.image, source.mask
    if height > (most := MAX_ROWS // target.planes):
        _transfer(source, left, top, target, (x, y, width, most))
        _transfer(source, left, top + most, target, (x, y + most, width, height - most))
        return
    image_row, target_row = image.row_bytes, target.row_bytes
    words, left_mask, right_mask = _span(left, width)
    spills = x % 16 + width > 16 * words
    if spills and mask and left + width == image.width:
        # The mask is clear beyond the brush, so a further word can take what is shifted out.
        words, right_mask = words + 1, 0
    elif spills or 2 * words > target_row:
        # The blitter has two edge masks and this needs three: cut at a word's boundary.
        head = width - (x + width - 1) % 16 - 1 or 16 - left % 16
        _transfer(source, left, top, target, (x, y, head, height))
        _transfer(source, left + head, top, target, (x + head, y, width - head, height))
        return

    rows = height * target.planes
    image_at, target_at = image.word_at(left, top), target.word_at(x, y)
    shift, direction = x % 16 - left % 16, 0
    if shift < 0:
        # The blitter shifts left only when descending, from the last word to the first.
        shift, direction = -shift, DESC
        left_mask, right_mask = right_mask, left_mask
        image_at += (rows - 1) * image_row + 2 * (words - 1)
        target_at += (rows - 1) * target_row + 2 * (words - 1)
    blit(
        target.memory.bytes,
        bltcon0=shift << 12 | (USEA if mask else 0) | USEB | USEC | USED | COOKIE_CUT,
        bltcon1=shift << 12 | direction,
        bltafwm=left_mask,
        bltalwm=right_mask,
        bltadat=ONES,
        bltapt=image_at - image.address + mask.address if mask else 0,
        bltbpt=image_at,
        bltcpt=target_at,
        bltdpt=target_at,
        bltamod=image_row - 2 * words,
        bltbmod=image_row - 2 * words,
        bltcmod=target_row - 2 * words,
        bltdmod=target_row - 2 * words,
        bltsize=size_word(rows, words),
    )

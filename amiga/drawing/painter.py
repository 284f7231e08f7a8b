"""Brushes and sheets of pixels, drawn by the blitter at any position and clipped."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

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
from amiga.planar import row_bytes, to_planar

Box = tuple[int, int, int, int]
"""x, y, width and height."""

COOKIE_CUT = (A & B) | (NOT_A & C)
INKED = 0x80
"""Added to the register of each pixel of a sheet that is to be drawn."""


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
        self._sheet_address = bitmap.memory.allocate(bitmap.view().size)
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

    def load(self, indices: NDArray[np.uint8], opaque: NDArray[np.bool_] | None = None) -> Brush:
        """Copy a picture to chip memory, at the depth that the bitmap has now."""
        height, width = indices.shape
        memory, size = self.bitmap.memory, (width, height, self.bitmap.planes)
        image, mask = memory.new_bitmap(*size), None
        image.write(indices)
        if opaque is not None:
            mask = memory.new_bitmap(*size)
            _write_mask(mask, opaque)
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
            _, top, _, lines = area
            stencil = np.zeros((top + lines, backdrop.width), np.bool_)
            for x, y, width, height in boxes:
                stencil[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)] = True
            mask = self._scratch(self._stencil_address, backdrop.width, backdrop.height)
            _write_mask(self._scratch(mask.word_at(0, top), mask.width, lines), stencil[top:])
            _transfer(Brush(backdrop.image, mask), *area[:2], self.bitmap, area)

    def sheet(self, x: int, y: int, pixels: NDArray[np.uint8]) -> None:
        """Draw the pixels that are `INKED`. The rest are 0.

        As with text in the Amiga's graphics library, the processor prepares them in chip memory
        and the blitter cuts them into the bitmap.
        """
        if box := _overlap(self.clip, (x, y, pixels.shape[1], pixels.shape[0])):
            left, top, width, height = box[0] - x, box[1] - y, box[2], box[3]
            # Each pixel is set at its place in its word, so that the blit needs no shift.
            indent = box[0] % 16
            placed = np.zeros((height, 8 * row_bytes(indent + width)), np.uint8)
            placed[:, indent : indent + width] = pixels[top : top + height, left : left + width]
            image = self._scratch(self._sheet_address, placed.shape[1], height)
            mask = self._scratch(self._stencil_address, image.width, height)
            image.write(placed)
            _write_mask(mask, placed != 0)
            _transfer(Brush(image, mask), indent, 0, self.bitmap, box)

    def _scratch(self, address: int, width: int, height: int) -> Bitmap:
        return Bitmap(self.bitmap.memory, address, width, height, self.bitmap.planes)


def _write_mask(mask: Bitmap, pixels: NDArray[np.bool_]) -> None:
    """Set every plane alike."""
    mask.view()[...] = to_planar(pixels.view(np.uint8), 1)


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

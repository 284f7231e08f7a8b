"""Puts pages on the Amiga's screen, by blits and colour registers and nothing else.

Each picture has bitplanes of its own, which keep what was last drawn on them. A new page costs
only the area in which it differs from the old, and nothing at all until its pixels are wanted.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from amiga.chipset import Chipset
from amiga.copper import Change, gradient
from amiga.denise import HEIGHT, WIDTH
from amiga.dicey import brushes
from amiga.dicey.arts import SOUNDS, Arts
from amiga.dicey.geometry import SCREEN, Box, enclosing
from amiga.dicey.layout import PICTURES
from amiga.dicey.page import Fill, Image, Layer, Page, Words
from amiga.dicey.palette import Palette, make_room
from amiga.dicey.pens import Pen
from amiga.dicey.typesetter import blit_words
from amiga.drawing import Brush
from amiga.errors import AmigaError
from amiga.memory import Bitmap
from amiga.paula import MAX_VOLUME
from amiga.picture import Picture

_GLITTER = (0xEB2, 0xFC3, 0xFD5, 0xFE8, 0xFFC, 0xFE8, 0xFD5, 0xFC3, 0xEB2, 0xE92, 0xE72, 0xE92)
_GLITTER_LINES = 4


@dataclass
class _Set:
    """A picture, ready to be shown, and what stands on it."""

    picture: Picture
    palette: Palette
    copper: list[Change]
    bitmap: Bitmap
    drawn: Sequence[Layer] | None = None


class Stage:
    def __init__(self, arts: Arts, flashing: bool) -> None:
        self.arts = arts
        self.chips = chips = Chipset()
        self._flashing = flashing
        self._samples = {name: chips.paula.load(arts.sound(name)) for name in SOUNDS}
        self._planes = {name: chips.memory.new_bitmap(WIDTH, HEIGHT, 6) for name in PICTURES}
        self._brush_memory = chips.memory.mark()
        self._brushes: dict[object, Brush] = {}
        self._sets: dict[str, _Set] = {}
        self._showing = ""
        self._glitter: int | None = None
        (pointer,) = arts.frames("pointer")
        values = brushes.sprite_values(pointer)
        x, y = pointer.grab or (0, 0)
        on_it = 0 <= x < values.shape[1] and 0 <= y < values.shape[0]
        chips.pointer.set_image(values, (x, y) if on_it else (0, 0))

    def play(self, sound: str, volume: int = MAX_VOLUME, pitch: int = 100) -> None:
        """The bell has a pair of channels to itself, so that no click cuts it short."""
        sample = self._samples[sound]
        period = sample.period * 100 // pitch
        self.chips.paula.play_centred(sample, int(sound == "ELBELL"), volume, period, loop=False)

    def show(self, name: str) -> None:
        """Point the display at a picture's bitplanes and load its colours."""
        if name == self._showing:
            return
        if name not in self._sets:
            self._sets[name] = self._build_set(name)
        self._showing, self._glitter = name, None
        chosen, chips = self._sets[name], self.chips
        chips.paint.bitmap, chips.mode = chosen.bitmap, chosen.picture.mode
        chips.set_colours(chosen.picture.colours)
        chips.set_cycles(chosen.picture.cycles if self._flashing else ())
        chips.set_copper(chosen.copper)

    def draw(self, page: Page) -> None:
        chosen, paint = self._sets[self._showing], self.chips.paint
        if chosen.drawn != page.layers:
            area = SCREEN if chosen.drawn is None else _changed(chosen.drawn, page.layers)
            with paint.clipped(*area):
                paint.brush(self._brush(None, chosen), 0, 0)
                for layer in page.layers:
                    self._draw_layer([item for item in layer if area.touches(item.box)], chosen)
            chosen.drawn = page.layers
        ours = self._showing not in self.arts.foreign
        if self._flashing and ours and page.glitter != self._glitter:
            self._glitter = page.glitter
            self.chips.set_copper(chosen.copper + _glitter(page.glitter, chosen.palette))

    def _build_set(self, name: str) -> _Set:
        picture, copper = self.arts.picture(name), self.arts.section(name).copper
        coppered = [copper.register] if copper else []
        if name in self.arts.foreign:
            picture = make_room(picture, coppered, self.arts.foreign_colours())
        bitmap = replace(self._planes[name], planes=picture.planes)
        return _Set(
            picture, Palette(picture, coppered), gradient(*copper) if copper else [], bitmap
        )

    def _draw_layer(self, layer: Layer, chosen: _Set) -> None:
        paint = self.chips.paint
        for item in layer:
            if isinstance(item, Image):
                brush = self._brush(item, chosen)
                paint.brush(brush, *item.box.around_centre(brush.width, brush.height)[:2])
            elif isinstance(item, Fill):
                paint.rectangle(*item.box, chosen.palette.pen(item.pen))
        blit_words(paint, chosen.palette, [item for item in layer if isinstance(item, Words)])

    def _brush(self, image: Image | None, chosen: _Set) -> Brush:
        """The brush for an image, or the backdrop, loaded into chip memory if it is not there."""
        key = (chosen.palette.key, image.box[2:], image[1:]) if image else self._showing
        if key not in self._brushes:
            if image:
                fit = brushes.stretched if image.stretched else brushes.shrunk
                frame = fit(self.arts.frames(image.part)[image.frame], *image.box[2:])
                indices, opaque = chosen.palette.remap(frame.colours), frame.opaque
            else:
                indices, opaque = chosen.picture.indices, None
            picture = replace(chosen.picture, indices=indices, opaque=opaque, transparent=None)
            try:
                brush = self.chips.paint.load(picture)
            except AmigaError:  # chip memory is full, and any brush can be loaded again
                self._brushes.clear()
                self.chips.memory.release(self._brush_memory)
                brush = self.chips.paint.load(picture)
            self._brushes[key] = brush
        return self._brushes[key]


def _changed(before: Sequence[Layer], after: Sequence[Layer]) -> Box:
    boxes: list[Box] = []
    for old, new in zip_longest(before, after, fillvalue=()):
        if old != new:
            both = set(old) & set(new)
            if [item for item in old if item in both] != [item for item in new if item in both]:
                return SCREEN  # the same things, stacked in another order
            boxes += [item.box for item in set(old) ^ set(new)]
    return enclosing(boxes or [SCREEN])


def _glitter(phase: int | None, palette: Palette) -> list[Change]:
    if phase is None:
        return []
    register = palette.pen(Pen.GOLD)
    lines = range(phase % _GLITTER_LINES, HEIGHT, _GLITTER_LINES)
    return [(y, register, _GLITTER[(y - phase) // _GLITTER_LINES % len(_GLITTER)]) for y in lines]

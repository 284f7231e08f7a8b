"""Puts pages on the Amiga's screen, by blits and colour registers and nothing else.

Each picture has bitplanes of its own, which keep what was last drawn on them. A new page costs
only what differs from the old, and nothing at all until its pixels are wanted.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from amiga.chips.chipset import Chipset
from amiga.chips.copper import Change, gradient
from amiga.chips.denise import HEIGHT, WIDTH
from amiga.chips.memory import Bitmap
from amiga.chips.paula import MAX_VOLUME
from amiga.dicey.art import brushes
from amiga.dicey.art.arts import SOUNDS, Arts
from amiga.dicey.art.layout import PICTURES
from amiga.dicey.art.palette import Palette, make_room
from amiga.dicey.art.pens import Pen
from amiga.dicey.views.page import Page, Touch, View
from amiga.drawing.damage import repair
from amiga.drawing.geometry import SCREEN
from amiga.drawing.items import Fill, Image, Layer, Words
from amiga.drawing.painter import Brush
from amiga.drawing.typesetter import typeset
from amiga.errors import AmigaError
from amiga.picture import Picture

_GLITTER = (0xEB2, 0xFC3, 0xFD5, 0xFE8, 0xFFC, 0xFE8, 0xFD5, 0xFC3, 0xEB2, 0xE92, 0xE72, 0xE92)
_GLITTER_LINES = 4


@dataclass
class _Backdrop:
    """A picture, ready to be shown, and what stands on it."""

    name: str
    picture: Picture
    palette: Palette
    copper: list[Change]
    bitmap: Bitmap
    drawn: Sequence[Layer] | None = None


class Renderer:
    def __init__(self, arts: Arts) -> None:
        self.arts = arts
        self.chips = chips = Chipset()
        self._flashing = True
        self._samples = {name: chips.paula.load(arts.sound(name)) for name in SOUNDS}
        first, *others = PICTURES
        self._planes = {first: chips.screen} | {
            name: chips.memory.new_bitmap(WIDTH, HEIGHT, 6 if name in arts.foreign else 5)
            for name in others
        }
        self._brush_memory = chips.memory.mark()
        self._brushes: dict[object, Brush] = {}
        self._backdrops: dict[str, _Backdrop] = {}
        self._palettes: dict[bytes, Palette] = {}
        self.showing = ""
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

    def show(self, name: str, flashing: bool) -> None:
        """Point the display at a picture's bitplanes and load its colours."""
        if (name, flashing) == (self.showing, self._flashing):
            return
        self.showing, self._flashing, self._glitter = name, flashing, None
        chosen, chips = self._backdrop(name), self.chips
        chips.paint.bitmap, chips.mode = chosen.bitmap, chosen.picture.mode
        chips.set_colours(chosen.picture.colours)
        chips.set_cycles(chosen.picture.cycles if self._flashing else ())
        chips.set_copper(chosen.copper)

    def point(self, at: tuple[int, int] | None) -> None:
        """The pointer is hidden until there is a sign of a mouse."""
        self.chips.pointer.visible = at is not None
        if at:
            self.chips.pointer.move(*at)

    def page_of(self, view: View, touch: Touch) -> Page:
        page = Page(self.arts.section(view.picture), view.picture in self.arts.foreign, touch)
        view.draw(page, view.state)
        return page

    def draw(self, page: Page) -> bool:
        """Whether there was anything to blit."""
        chosen = self._backdrops[self.showing]
        if differs := chosen.drawn != page.layers:
            self.repaint(self.showing, page.layers)
        if self._flashing and not page.foreign and page.glitter != self._glitter:
            self._glitter = page.glitter
            self.chips.set_copper(chosen.copper + _glitter(page.glitter, chosen.palette))
        return differs

    def repaint(self, name: str, layers: Sequence[Layer]) -> None:
        """Draw on a picture's bitplanes, whether or not they are on show."""
        chosen, paint = self._backdrops[name], self.chips.paint
        area, bare, to_draw = repair(chosen.drawn, layers)
        with paint.onto(chosen.bitmap), paint.clipped(*area):
            if bare == [SCREEN]:
                paint.brush(self._brush(None, chosen), 0, 0)
            else:
                paint.patches(self._brush(None, chosen), bare)
            for layer in to_draw:
                self._draw_layer(layer, chosen)
        chosen.drawn = layers

    def _backdrop(self, name: str) -> _Backdrop:
        if name not in self._backdrops:
            picture, copper = self.arts.picture(name), self.arts.section(name).copper
            coppered, changes = ([copper.register], gradient(*copper)) if copper else ([], [])
            if name in self.arts.foreign:
                picture = make_room(picture, coppered, self.arts.foreign_colours())
            bitmap = replace(self._planes[name], planes=picture.planes)
            palette = Palette(picture, coppered)
            palette = self._palettes.setdefault(palette.key, palette)
            self._backdrops[name] = _Backdrop(name, picture, palette, changes, bitmap)
        return self._backdrops[name]

    def _draw_layer(self, layer: Layer, chosen: _Backdrop) -> None:
        """Fills wait for the words, unless an image has to lie over one."""
        paint, fills, words = self.chips.paint, list[Fill](), []
        for item in layer:
            if isinstance(item, Words):
                words.append(item)
            elif isinstance(item, Fill):
                fills.append(item)
            else:
                if any(item.box.touches(fill.box) for fill in fills):
                    typeset(paint, fills, (), chosen.palette)
                    fills = []
                brush, (x, y) = self._brush(item, chosen), item.box.centre
                paint.brush(brush, x - brush.image.width // 2, y - brush.image.height // 2)
        typeset(paint, fills, words, chosen.palette)

    def _brush(self, image: Image | None, chosen: _Backdrop) -> Brush:
        """The brush for an image, or the backdrop, loaded into chip memory if it is not there."""
        key = _key(image, chosen) if image else chosen.name
        if key not in self._brushes:
            if image:
                fit = brushes.stretched if image.stretched else brushes.shrunk
                frame = fit(self.arts.frames(image.part)[image.frame], *image.box[2:])
                indices, opaque = (
                    chosen.palette.remap(frame.palette).take(frame.indices),
                    frame.opaque,
                )
            else:
                indices, opaque = chosen.picture.indices, None
            self._brushes[key] = self._in_chip_memory(indices, opaque)
        return self._brushes[key]

    def _in_chip_memory(
        self, indices: NDArray[np.uint8], opaque: NDArray[np.bool_] | None
    ) -> Brush:
        try:
            return self.chips.paint.load(indices, opaque)
        except AmigaError:  # it is full, and any brush can be loaded again
            self._brushes.clear()
            self.chips.memory.release(self._brush_memory)
            return self.chips.paint.load(indices, opaque)


def _key(image: Image, chosen: _Backdrop) -> object:
    """Equal for images that one brush can draw."""
    return chosen.palette.key, image.box[2:], image[1:]


def _glitter(phase: int | None, palette: Palette) -> list[Change]:
    if phase is None:
        return []
    register = palette.pen(Pen.GOLD)
    lines = range(phase % _GLITTER_LINES, HEIGHT, _GLITTER_LINES)
    return [(y, register, _GLITTER[(y - phase) // _GLITTER_LINES % len(_GLITTER)]) for y in lines]

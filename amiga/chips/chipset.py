"""The chips wired together round one chip memory: an NTSC Amiga with a 320x200 screen."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from amiga.chips import denise
from amiga.chips.copper import Change, Copper
from amiga.chips.denise import FRAME_RATE, HEIGHT, MAX_PLANES, REGISTERS, WIDTH, Mode
from amiga.chips.memory import Bitmap, ChipMemory
from amiga.chips.paula import Paula
from amiga.chips.sprite import Sprite
from amiga.cycling import Cycle
from amiga.drawing.painter import Painter
from amiga.dump import format_dump
from amiga.errors import AmigaError
from amiga.picture import Picture

__all__ = ["FRAME_RATE", "HEIGHT", "PIXEL_ASPECT", "WIDTH", "Chipset"]

# 320x200 fills a 4:3 monitor.
PIXEL_ASPECT = 5 / 6


class Chipset:
    def __init__(self) -> None:
        self.memory = ChipMemory()
        self.colours = np.zeros(REGISTERS, np.uint16)
        self.copper = Copper(self.memory)
        self.pointer = Sprite(self.memory)
        self.paula = Paula(self.memory)
        self.paint = Painter(self.memory.new_bitmap(WIDTH, HEIGHT, MAX_PLANES))
        self.mode = Mode.INDEXED
        self.set_mode(5)
        self._cycles: tuple[Cycle, ...] = ()
        self._cycled_frames = 0
        self._playfield = denise.Playfield()

    @property
    def screen(self) -> Bitmap:
        return self.paint.bitmap

    def set_mode(self, planes: int, mode: Mode = Mode.INDEXED) -> None:
        """Choose the depth and clear the screen. Six planes are half-brite unless HAM."""
        if not 1 <= planes <= MAX_PLANES:
            raise AmigaError(f"a screen has 1 to {MAX_PLANES} planes, not {planes}")
        self.mode = Mode.HALF_BRITE if planes == MAX_PLANES and mode is Mode.INDEXED else mode
        self.paint.bitmap = Bitmap(self.memory, self.screen.address, WIDTH, HEIGHT, planes)
        self.screen.view()[...] = 0

    def set_colours(self, colours: ArrayLike, first: int = 0) -> None:
        values = np.asarray(colours, np.uint16)[: REGISTERS - first]
        self.colours[first : first + len(values)] = values & 0xFFF

    def set_copper(self, changes: Iterable[Change]) -> None:
        """Change colours down the screen. Every frame starts again from `colours`."""
        self.copper.load(changes)

    def set_cycles(self, cycles: Iterable[Cycle]) -> None:
        self._cycles, self._cycled_frames = tuple(cycles), 0

    def show(self, picture: Picture) -> None:
        """Load a whole screen, with its mode, colours and cycles, and no copper list."""
        if (picture.width, picture.height) != (WIDTH, HEIGHT):
            raise AmigaError(
                f"a screen is {WIDTH}x{HEIGHT} pixels, not {picture.width}x{picture.height}"
            )
        self.set_mode(picture.planes, picture.mode)
        self.screen.write(picture.indices)
        self.set_colours(picture.colours)
        self.set_cycles(picture.cycles)
        self.set_copper(())

    def tick(self) -> None:
        self._cycled_frames += 1
        for cycle in self._cycles:
            cycle.turn(self.colours, self._cycled_frames)
        self.paula.tick()

    def pixels(self) -> NDArray[np.uint8]:
        registers = self.copper.run(self.colours)
        rgb = self._playfield.pixels(self.screen.view(), registers, self.mode)
        if self.pointer.visible:
            rows, columns, picks = denise.sprite_pixels(*self.pointer.fetch())
            rgb[rows, columns] = denise.to_rgb(registers[rows, picks])
        return rgb

    def indexed(self) -> tuple[NDArray[Any], NDArray[np.uint8]]:
        """Indices, and an RGB palette with an entry for each register and each copper move."""
        if self.mode is Mode.HAM:
            return denise.to_12_bit(self.pixels()), denise.to_rgb(np.arange(0x1000))
        indices = self._indices()
        values, latest = self.copper.trace(self.colours)
        coppered = len(values) > REGISTERS
        if self.mode is Mode.HALF_BRITE:
            latest = np.hstack([latest, latest + len(values)])
            values = np.concatenate([values, denise.halved(values)])
        if coppered:
            entries = latest.astype(np.min_scalar_type(len(values) - 1))
            indices = np.take_along_axis(entries, indices, axis=1)
        return indices, denise.to_rgb(values)

    def picture(self) -> Picture:
        """The bitplanes with the pointer drawn in, and the registers on each line.

        Sprites keep out of HAM's sums, so there the pointer is left out.
        """
        palettes = denise.to_rgb(self.copper.run(self.colours))
        indices = self.screen.read() if self.mode is Mode.HAM else self._indices()
        planes = max(self.screen.planes, int(indices.max()).bit_length())
        steady = self.mode is not Mode.HALF_BRITE and (palettes == palettes[0]).all()
        changing = None if steady else palettes
        return Picture(indices, palettes[0], planes, self.mode, line_palettes=changing)

    def _indices(self) -> NDArray[np.uint8]:
        indices = self.screen.read()
        if self.pointer.visible:
            rows, columns, picks = denise.sprite_pixels(*self.pointer.fetch())
            indices[rows, columns] = picks
        return indices

    def sound(self) -> NDArray[np.int16]:
        return self.paula.sound()

    def dump(self, text: str) -> str:
        return format_dump(text, self.colours, self.pixels())

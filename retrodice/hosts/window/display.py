"""The window itself: sharp scaling, full screen and the pixel's shape."""

import os

import numpy as np

from engine.machine import Pixels
from retrodice.errors import NoDisplayError
from retrodice.export.look import Look
from retrodice.hosts.sdl import pygame
from retrodice.hosts.window.viewport import Size, Viewport, fit, opening_size

from pygame._sdl2.video import Renderer, Texture  # isort: skip

_SHARP, _SMOOTH = 0, 1
_TUBE_ROWS, _TUBE_COLUMNS = 4, 2  # the most to a pixel; the graphics card stretches them further


def connect() -> None:
    """Reach the display, or say why there is none."""
    chosen = os.environ.get("SDL_VIDEODRIVER")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplayError(str(error)) from error
    if not chosen and pygame.display.get_driver() in ("offscreen", "dummy"):
        pygame.display.quit()
        raise NoDisplayError("no window system answers")


class Display:
    def __init__(self, title: str, frame: Size, border: Size, aspect: float, look: Look) -> None:
        """`aspect` is the pixel's shape to begin with."""
        self.pixel_aspect = aspect
        self._look, scale = look, look.scale
        self._frame = frame
        self._border = border
        desktop = pygame.display.get_desktop_sizes()[0]
        size = opening_size(frame, desktop, aspect, scale, density=1)
        self.window = pygame.Window(title, size, resizable=True, allow_high_dpi=True)
        self._renderer = Renderer(self.window)
        # Only a window can tell how many pixels a point has. Scaling comes in steps of 1%.
        if (density := round(self._pixel_size()[0] / self.window.size[0], 2)) != 1:
            self.window.size = size = opening_size(frame, desktop, aspect, scale, density)
            self.window.position = pygame.WINDOWPOS_CENTERED
        self.window.minimum_size = (min(frame[0], size[0]), min(frame[1], size[1]))
        self._texture = Texture(self._renderer, frame, streaming=True, scale_quality=_SHARP)
        self._enlarged: Texture | None = None
        self._tube: Texture | None = None
        self._shown: tuple[Pixels, Viewport] | None = None
        self._full_screen = False

    def close(self) -> None:
        # SDL frees textures with their renderer, and that with its window: ours must go first.
        self._enlarged = self._tube = None
        del self._texture, self._renderer
        self.window.destroy()

    def toggle_full_screen(self) -> None:
        self._full_screen = not self._full_screen
        if self._full_screen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def to_frame(self, point: tuple[int, int]) -> tuple[int, int]:
        """Mouse events count in points, of which a HiDPI screen has fewer than pixels."""
        (width, height), (points_across, points_down) = self._pixel_size(), self.window.size
        x, y = (point[0] + 0.5) * width / points_across, (point[1] + 0.5) * height / points_down
        return self._viewport().to_frame(x, y, self._frame)

    @property
    def scale(self) -> int:
        """Rows of the window to a line of the frame."""
        return max(self._viewport().height // self._frame[1], 1)

    def rows_shown(self) -> slice:
        return self._viewport().rows_shown(self._frame)

    def invalidate(self) -> None:
        self._shown = None

    def show(self, pixels: Pixels) -> None:
        viewport = self._viewport()
        if self._shown and viewport == self._shown[1] and np.array_equal(pixels, self._shown[0]):
            return
        pixels = np.array(pixels, order="C")
        self._shown = pixels, viewport
        if self._look.crt:
            source = self._on_tube(pixels)
        else:
            self._texture.update(pygame.image.frombuffer(pixels.data, self._frame, "RGB"))
            source = self._texture if self.pixel_aspect == 1 else self._enlarge()
        self._renderer.draw_color = (0, 0, 0, 255)
        self._renderer.clear()
        source.draw(dstrect=viewport)
        if self._look.scan_lines and not self._look.crt:
            self._darken_between_lines(viewport)
        self._renderer.present()

    def _on_tube(self, pixels: Pixels) -> Texture:
        from retrodice.export.crt import on_tube  # Pillow is slow to import

        rows, width = min(self.scale, _TUBE_ROWS), _TUBE_COLUMNS * self._frame[0]
        shown = on_tube(pixels, width, rows, self._look.signal)
        size = width, len(shown)
        if self._tube is None or self._tube.get_rect().size != size:
            self._tube = Texture(self._renderer, size, streaming=True, scale_quality=_SMOOTH)
        self._tube.update(pygame.image.frombuffer(shown.data, size, "RGB"))
        return self._tube

    def _enlarge(self) -> Texture:
        """Whole steps first, so that the uneven squeeze blurs only the pixels' edges."""
        size = (self._frame[0] * self.scale, self._frame[1] * self.scale)
        if self._enlarged is None or (self._enlarged.width, self._enlarged.height) != size:
            self._enlarged = Texture(self._renderer, size, target=True, scale_quality=_SMOOTH)
        self._renderer.target = self._enlarged
        self._texture.draw()
        self._renderer.target = None
        return self._enlarged

    def _darken_between_lines(self, viewport: Viewport) -> None:
        if (scale := self.scale) < 2:
            return
        self._renderer.draw_blend_mode = pygame.BLENDMODE_BLEND
        self._renderer.draw_color = (0, 0, 0, 110)
        for y in range(viewport.y + scale - 1, viewport.y + viewport.height, scale):
            self._renderer.fill_rect((viewport.x, y, viewport.width, 1))

    def _pixel_size(self) -> Size:
        return self._renderer.get_viewport().size

    def _viewport(self) -> Viewport:
        return fit(self._frame, self._pixel_size(), self.pixel_aspect, self._border)

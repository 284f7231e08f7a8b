"""A page as a host sees it."""

from dataclasses import dataclass, field

from amiga.dicey.renderer import Renderer
from amiga.dicey.views.cells import colours_of, text_of
from amiga.dicey.views.page import Page
from amiga.picture import Picture
from engine.machine import Indexed, Pixels


@dataclass(frozen=True)
class PageFrame:
    """Equal frames look the same. Nothing is blitted until the pixels are wanted."""

    renderer: Renderer
    page: Page = field(compare=False)
    looks: object

    def pixels(self) -> Pixels:
        self.renderer.draw(self.page)
        return self.renderer.chips.pixels()

    def indexed(self) -> Indexed:
        self.renderer.draw(self.page)
        return Indexed(*self.renderer.chips.indexed())

    def bitplanes(self) -> Picture:
        self.renderer.draw(self.page)
        return self.renderer.chips.picture()

    def text(self) -> str:
        return text_of(self.page)

    def text_colours(self) -> tuple[Pixels, Pixels]:
        return colours_of(self.page)

    def dump(self) -> str:
        self.renderer.draw(self.page)
        return self.renderer.chips.dump(self.text())

"""A page as a host sees it."""

from dataclasses import dataclass, field

from amiga.dicey.cells import Cells
from amiga.dicey.page import Page
from amiga.dicey.stage import Stage
from engine.machine import Indexed, Pixels


@dataclass(frozen=True)
class PageFrame:
    """Equal frames look the same. Nothing is blitted until the pixels are wanted."""

    stage: Stage
    page: Page = field(compare=False)
    looks: object

    def pixels(self) -> Pixels:
        self.stage.draw(self.page)
        return self.stage.chips.pixels()

    def indexed(self) -> Indexed:
        self.stage.draw(self.page)
        return Indexed(*self.stage.chips.indexed())

    def text(self) -> str:
        return Cells(self.page).text()

    def text_colours(self) -> tuple[Pixels, Pixels]:
        return Cells(self.page).colours()

    def dump(self) -> str:
        self.stage.draw(self.page)
        return self.stage.chips.dump(self.text())

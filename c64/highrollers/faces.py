"""The contestants' faces, as sprites for the screen and as pictures for a phone."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from c64.drawing.artwork import Figure, figure
from c64.highrollers.views.charsets import ART
from c64.vic.palette import PEPTO, Colour

LIGHT, _TAN, _DARK = Colour.LIGHT_RED, Colour.ORANGE, Colour.RED


class Face(NamedTuple):
    head: str
    skin: Colour
    hair: Colour

    def figure(self, mood: str = "calm") -> Figure:
        layers = [f"robot {mood}"] if self is ROBOT else [self.head, mood]
        return figure(ART / "faces.txt", *layers)


# Saved games hold a face's place here, so a new one goes last.
FACES = (
    Face("curls", LIGHT, Colour.YELLOW),
    Face("quiff", LIGHT, Colour.ORANGE),
    Face("round", _DARK, Colour.DARK_GREY),
    Face("cap", _TAN, Colour.LIGHT_BLUE),
    Face("bun", LIGHT, Colour.LIGHT_GREY),
    Face("moustache", _TAN, Colour.WHITE),
    Face("pigtails", LIGHT, Colour.RED),
    Face("beard", _DARK, Colour.GREY),
    Face("scarf", _TAN, Colour.PURPLE),
    Face("puffs", _DARK, Colour.DARK_GREY),
    Face("long", _TAN, Colour.DARK_GREY),
    Face("glasses", LIGHT, Colour.DARK_GREY),
)
ROBOT = Face("robot", Colour.BLACK, Colour.LIGHT_GREY)


def face(number: int | None) -> Face:
    """None is the computer's."""
    return ROBOT if number is None else FACES[number % len(FACES)]


def portraits() -> list[NDArray[np.uint8]]:
    """Each of `FACES` as (21, 24, 4) RGBA. They are drawn to be seen against black."""
    pictures = []
    for each in FACES:
        top, filling = (np.unpackbits(np.frombuffer(part, np.uint8)) for part in each.figure())
        pens = np.where(top, 4, (2 * filling[::2] + filling[1::2]).repeat(2))
        colours = PEPTO[[Colour.BLACK, Colour.BLACK, each.hair, Colour.WHITE, each.skin]]
        rgba = np.column_stack([colours[pens], 255 * (pens > 0)])
        pictures.append(rgba.astype(np.uint8).reshape(21, 24, 4))
    return pictures

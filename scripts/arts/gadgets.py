"""Buttons and panels. The game stretches each to size by repeating its middle."""

from amiga.dicey.art.pens import Pen

from .canvas import Canvas, moved, sheet
from .shapes import rounded_box

SIZE = 24


def _bevelled(face, *bevels, radius=2.5):
    """A black edge, then a (lit, shaded) pair of pens for each pixel inwards."""
    canvas = Canvas(SIZE, SIZE)
    inside = rounded_box(canvas.x, canvas.y, 0, 0, SIZE, SIZE, radius) < 0
    for light, dark in ((Pen.BLACK, Pen.BLACK), *bevels):
        canvas.fill(inside, light)
        canvas.fill(inside & (canvas.x + canvas.y > SIZE), dark)
        for right, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            inside = inside & moved(canvas.painted & inside, right, down)
    canvas.fill(inside, face)
    return canvas


def _button(gleam, light, face, dark):
    """Up, and pressed in."""
    return sheet([_bevelled(face, (gleam, dark)), _bevelled(dark, (Pen.BLACK, light))])


def blue_button():
    return _button(Pen.SKY, Pen.BLUE, Pen.DEEP_BLUE, Pen.NAVY)


def red_button():
    return _button(Pen.CORAL, Pen.CORAL, Pen.RED, Pen.MAROON)


def icon_button():
    up = _bevelled(Pen.DEEP_BLUE, (Pen.SKY, Pen.NAVY), (Pen.BLUE, Pen.NAVY))
    down = _bevelled(Pen.NAVY, (Pen.BLACK, Pen.BLUE), (Pen.BLACK, Pen.DEEP_BLUE))
    return sheet([up, down])


def plaque():
    """Sunk into the wood, and in brass for the player whose turn it is."""
    return sheet(
        [_bevelled(Pen.EBONY, (Pen.BLACK, Pen.OAK)), _bevelled(Pen.GOLD, (Pen.YELLOW, Pen.BRASS))]
    )


def field():
    """A slip of paper for a name, and the same while it is being written."""
    return sheet(
        [
            _bevelled(Pen.CREAM, (Pen.RULED, Pen.PAPER)),
            _bevelled(Pen.WHITE, (Pen.SILVER, Pen.WHITE)),
        ]
    )


def panel():
    rims = (
        (Pen.YELLOW, Pen.OAK),
        (Pen.GOLD, Pen.BRASS),
        (Pen.OAK, Pen.GOLD),
        (Pen.BLACK, Pen.BLACK),
    )
    return _bevelled(Pen.NAVY, *rims, radius=4.5)


def focus():
    """A ring around the control that Return will work."""
    canvas = _bevelled(Pen.FELT_SHADOW, (Pen.WHITE, Pen.YELLOW), radius=3.5)
    canvas.fill(
        canvas.painted & (rounded_box(canvas.x, canvas.y, 1, 1, SIZE - 2, SIZE - 2, 2.5) > 0),
        Pen.GOLD,
    )
    return canvas


def shade():
    """Dims what lies under the menu."""
    canvas = Canvas(SIZE, SIZE)
    canvas.fill(canvas.checker, Pen.BLACK)
    return canvas

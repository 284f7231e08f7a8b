"""MSETUP, MROLL and MBOARD: a felt table in a wooden rim, and what lies on it."""

import numpy as np

from amiga.dicey.pens import Pen

from . import dice, icons
from .canvas import FELTS, GOLDS, WOODS, Canvas, clouds, grown, moved, speckle
from .lettering import logo_shape
from .shapes import cushion, disc, lit, rounded_box


def _table(left, top, width, height, radius=14):
    """Felt within the given box, under a lamp, and wood around it."""
    canvas = Canvas(320, 200)
    x, y = canvas.x, canvas.y
    well = rounded_box(x, y, left, top, width, height, radius)

    pool = np.hypot((x - 156) / 190, (y - top - height * 0.45) / (height * 0.8))
    rim_shadow = np.clip(
        rounded_box(x, y, left + 6, top + 7, width, height, radius) / 7 + 0.4, 0, 1
    )
    nap = (speckle(x, y) - 0.5) * 0.07
    canvas.shade(well < 0, 1.04 - pool**2 * 0.8 - rim_shadow * 0.45 + nap, FELTS)

    # The side rails are mitred in, so their grain runs down the screen.
    upright = np.minimum(x / left, (320 - x) / left) < np.minimum(
        y / top, (200 - y) / (200 - top - height)
    )
    along, across = np.where(upright, y, x), np.where(upright, x, y)
    rings = (across / 5 + clouds(along / 70, across / 11, 1) * 3.2) % 1
    grain = rings * 0.13 + clouds(along / 16, across / 1.1, 2) * 0.16
    edges = np.maximum(1.5 - well, rounded_box(x, y, 0, 0, 320, 200, 1))
    canvas.shade(well >= 0, 0.26 + grain + (cushion(edges, 3) - 0.64) * 0.55, WOODS, dither=0.55)

    bead = np.abs(well - 1) - 1
    canvas.shade(bead < 0, 0.3 + lit(well * 0.8) * 0.45, GOLDS, dither=0)
    canvas.fill((well < 0) & (well > -1), Pen.BLACK)
    return canvas


def _lay(canvas, thing, x, y):
    """Put something on the felt with its shadow."""
    shadow = moved(canvas.stamp(thing, x, y), 3, 3)
    canvas.darken(shadow, FELTS)
    canvas.darken(grown(shadow), FELTS)
    canvas.stamp(thing, x, y)


def _screw(canvas, x, y):
    head = disc(canvas.x, canvas.y, x, y, 2.4)
    canvas.fill(head < 0.9, Pen.EBONY)
    canvas.shade(head < 0, 0.6 - (canvas.x - x + canvas.y - y) / 9, GOLDS, dither=0)
    canvas.fill((head < -0.5) & (canvas.x - x == y - canvas.y), Pen.TEAK)


def setup():
    canvas = _table(8, 8, 304, 184)
    _lay(canvas, icons.cup(), 7, 128)
    _lay(canvas, dice.die(5, dice.rotation(26, -14, 24), 9, 30), 14, 92)
    _lay(canvas, dice.die(3, dice.rotation(26, 12, -14), 9, 30, red=True), 11, 60)
    _lay(canvas, dice.die(6, dice.rotation(26, -10, -28), 9, 30), 277, 22)
    _lay(canvas, icons.pencil((36, 92), 86, -76, 3.4), 275, 84)
    for x in (6.5, 313.5):
        for y in (6.5, 193.5):
            _screw(canvas, x, y)
    return canvas


def rolling():
    canvas = _table(7, 29, 306, 119)
    x, y = canvas.x, canvas.y
    printed = logo_shape((x - 160) * 1.3 + 132, (y - 78) * 1.3 + 42)
    canvas.darken((printed < 1.5) & (printed > -0.3), FELTS)
    line = np.abs(rounded_box(x, y, 14, 46, 292, 80, 9)) < 0.5
    canvas.fill(line & canvas.checker, Pen.GREEN)
    for screw_x in (6.5, 313.5):
        _screw(canvas, screw_x, 150.5)
    return canvas


def board():
    """The card is ruled for the places of Layout.txt: rows of 9 and columns of 50."""
    canvas = _table(3, 0.1, 314, 175, radius=4)
    x, y = canvas.x, canvas.y
    paper = canvas.box(6, 0, 307, 166)
    for _ in range(3):
        canvas.darken(moved(paper, 2, 2), FELTS)
    canvas.fill(moved(paper, 1, 1), Pen.RULED)
    canvas.fill(paper, Pen.PAPER)
    canvas.fill(paper & (x < 111), Pen.CREAM)
    for top, height in ((66, 18), (147, 9)):
        canvas.fill(canvas.box(111, top, 202, height), Pen.CREAM)
    for top in range(21, 157, 9):
        canvas.fill(canvas.box(6, top - 1, 307, 1), Pen.RULED)
    canvas.fill(canvas.box(6, 0, 307, 12), Pen.MAROON)
    canvas.fill(canvas.box(6, 156, 307, 10), Pen.NAVY)
    for left in range(111, 312, 50):
        canvas.fill(canvas.box(left, 12, 1, 144), Pen.RULED)
        canvas.fill(canvas.box(left, 0, 1, 12) & (left < 311), Pen.RED)
        canvas.fill(canvas.box(left, 156, 1, 10) & (left < 311), Pen.DEEP_BLUE)
    for top in (65, 83, 146):
        canvas.fill(canvas.box(6, top, 307, 1), Pen.OAK)
    canvas.fill(canvas.box(111, 12, 1, 144), Pen.RED)
    for face, pips in dice.PIPS.items():
        top = 3 + face * 9
        canvas.fill(rounded_box(x, y, 100, top, 9, 8, 1.5) < 0, Pen.CREAM)
        canvas.fill(
            canvas.box(100, top, 7, 7) & (rounded_box(x, y, 100, top, 7, 7, 2) < 0), Pen.RED
        )
        for across, down in pips:
            canvas.fill(canvas.box(103 + across * 2, top + 3 + down * 2, 1, 1), Pen.WHITE)
    return canvas

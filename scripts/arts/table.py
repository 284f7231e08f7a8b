"""MSETUP, MROLL and MBOARD: a felt table in a wooden rim, and what lies on it."""

import numpy as np

from amiga.dicey.art.pens import Pen

from . import dice, icons
from .canvas import FELTS, GOLDS, WOODS, Canvas, clouds, grown, moved, speckle
from .lettering import logo_shape
from .shapes import cushion, disc, lit, rounded_box, turned, union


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
    rails = np.minimum(y / max(top, 0.01), (200 - y) / max(200 - top - height, 0.01))
    upright = np.minimum(x, 320 - x) / left < rails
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
    canvas = _table(6, 5, 308, 173)
    _lay(canvas, icons.cup(), 9, 122)
    _lay(canvas, dice.die(5, dice.rotation(20, -14, 24), 9, 30), 15, 86)
    _lay(canvas, dice.die(3, dice.rotation(20, 12, -14), 9, 30, red=True), 11, 54)
    _lay(canvas, dice.die(6, dice.rotation(20, -10, -28), 9, 30), 276, 32)
    _lay(canvas, icons.pencil((36, 92), 86, -76, 3.4), 273, 74)
    for x in (6.5, 313.5):
        _screw(canvas, x, 190.5)
    return canvas


def rolling():
    canvas = _table(7, 29, 306, 119)
    x, y = (canvas.x - 160) * 1.3 + 132, (canvas.y - 78) * 1.3 + 42
    dot = rounded_box(*turned(x, y, 94, 13, 18), -7, -7, 14, 14, 3)
    printed = union(logo_shape(x, y), dot) < 0.8
    canvas.fill(moved(printed, 1, 1), Pen.FELT_LIT)
    canvas.fill(printed, Pen.FELT)
    canvas.fill(printed & ~moved(printed, 1, 1), Pen.FELT_DIM)
    for screw_x in (6.5, 313.5):
        _screw(canvas, screw_x, 150.5)
    return canvas


def board():
    """The card is ruled for the places of Layout.txt: rows of 9 and columns of 50."""
    canvas = _table(2, -20, 316, 300, radius=3)
    paper = canvas.box(6, 0, 306, 168)
    for _ in range(3):
        canvas.darken(moved(paper, 3, 2), FELTS)
    canvas.fill(moved(paper, 1, 0), Pen.RULED)
    canvas.fill(paper, Pen.PAPER)
    for top in range(20, 156, 9):
        canvas.fill(canvas.box(6, top, 306, 1), Pen.CREAM)
    for top, height in ((65, 18), (146, 10)):
        canvas.fill(canvas.box(6, top, 306, height), Pen.CREAM)
    for top in (65, 83, 146):
        canvas.fill(canvas.box(6, top, 306, 1), Pen.RULED)
    canvas.fill(canvas.box(6, 0, 306, 11), Pen.MAROON)
    canvas.fill(canvas.box(6, 11, 306, 1), Pen.RULED)
    canvas.fill(canvas.box(6, 156, 306, 12), Pen.NAVY)
    for left in range(111, 300, 50):
        canvas.fill(canvas.box(left, 0, 1, 11), Pen.RED)
        canvas.fill(canvas.box(left, 11, 1, 145), Pen.RULED)
        canvas.fill(canvas.box(left, 156, 1, 12), Pen.DEEP_BLUE)
    canvas.fill(canvas.box(18, 12, 1, 144), Pen.CORAL)
    for face, pips in dice.PIPS.items():
        top = 4 + face * 9
        canvas.fill(canvas.box(100, top, 7, 7), Pen.MAROON)
        for across, down in pips:
            canvas.fill(canvas.box(103 + across * 2, top + 3 + down * 2, 1, 1), Pen.WHITE)
    return canvas

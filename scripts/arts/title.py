"""MTITLE: five sixes over a chequered floor, which colour cycling sets in motion.

The sky is register 0. Layout.txt has the copper list that turns it into a sunset.
"""

import numpy as np

from amiga.cycling import Cycle
from amiga.dicey.art.pens import Pen

from . import dice
from .canvas import Canvas, clouds, speckle
from .lettering import logo

HORIZON = 122
FLOOR_END = 158
SKY = 0x113
STARS = Cycle(21, 23, rate=1100)
FLOOR = Cycle(24, 31, rate=4096)
CYCLES = (STARS, FLOOR)
STAR_COLOURS = (0xFFF, 0xAAD, 0x659)
FLOOR_COLOURS = (0x84A, 0x84A, 0x84A, 0x638, 0x214, 0x214, 0x214, 0x426)
COLOURS = (SKY, *list(Pen)[1 : STARS.low], *STAR_COLOURS, *FLOOR_COLOURS)

# Left, top, half an edge and the pose of each die, from the back to the front.
THROW = (
    (8, 88, 13, (24, 28, -24)),
    (262, 86, 13, (-18, -30, 20)),
    (56, 90, 17, (22, -26, 16)),
    (204, 92, 17, (26, 24, -14)),
    (122, 82, 22, (-20, -24, -18)),
)


def _stars(canvas):
    chance = speckle(canvas.x, canvas.y, 5)
    shining = chance < 0.011 * (1 - canvas.y / 85)
    phase = (speckle(canvas.x, canvas.y, 6) * len(STAR_COLOURS)).astype(int)
    canvas.pixels[shining] = STARS.low + phase[shining]


def _mountains(canvas):
    x, y = canvas.x, canvas.y
    for seed, reach, dark, light in (
        (3, 20, Pen.MAROON, Pen.RED),
        (8, 11, Pen.NAVY, Pen.DEEP_BLUE),
    ):
        crags = sum(clouds(x / size, y * 0, seed) * size / 34 for size in (22, 9, 3))
        top = HORIZON - crags * reach * (0.45 + np.abs(x - 160) / 190)
        rock = (y > top) & (y < HORIZON)
        canvas.fill(rock, dark)
        canvas.fill(rock & (y < top + 1) & (np.gradient(top, axis=1) * (x - 160) < 0), light)


def _floor(canvas):
    below = np.maximum(canvas.y - HORIZON, 0) + 7
    stripe = np.floor((canvas.x - 160) / below * 0.9).astype(int)
    phase = (np.floor(-760 / below).astype(int) + stripe * 4) % len(FLOOR_COLOURS)
    floor = canvas.y > HORIZON
    canvas.pixels[floor] = FLOOR.low + phase[floor]
    canvas.fill(floor & (canvas.dither > (canvas.y - HORIZON) / 7), Pen.NAVY)
    canvas.fill(canvas.dither < (canvas.y - FLOOR_END + 5) / 7, Pen.BLACK)


def picture():
    canvas = Canvas(320, 200)
    _stars(canvas)
    _mountains(canvas)
    _floor(canvas)
    for left, _, half_edge, _ in THROW:
        frame = int(half_edge * 3.4)
        across = (canvas.x - left - frame / 2 - 3) / (half_edge * 1.3)
        down = (canvas.y - 121 - half_edge * 1.4) / (half_edge * 0.2)
        canvas.fill(canvas.dither < 1.7 - 1.5 * np.hypot(across, down), Pen.BLACK)
    for left, top, half_edge, pose in THROW:
        canvas.stamp(dice.die(6, dice.rotation(*pose), half_edge, int(half_edge * 3.4)), left, top)
    canvas.stamp(logo(), 26, 3)
    return canvas

"""The logo and the headings, as strokes of a round nib."""

import numpy as np

from amiga.dicey.art.pens import Pen

from . import dice
from .canvas import BLUES, GOLDS, Canvas, clouds, grown, moved
from .shapes import curve, cushion, disc, lit, stroke, union

# Each letter of the logo is strokes through (x, y, radius), on a baseline at y = 60.
LOGO = (
    [[(17, 12, 8), (17, 52, 8)], [(7, 9, 4.5), (32, 9, 5)], [(7, 56, 4.5), (32, 56, 5)],
     [(32, 9, 5), (47, 15, 7), (54, 32, 8), (47, 50, 7), (32, 56, 5)]],
    [[(78, 31, 7), (78, 53, 7)], [(71, 28, 4), (78, 28, 4)], [(71, 57, 4), (86, 57, 4)]],
    [[(123, 33, 6), (116, 27, 4), (106, 30, 5.5), (100, 42, 7), (105, 53, 6.5), (116, 57, 4.5),
      (126, 53, 3.5)]],
    [[(144, 42, 3), (166, 41, 3.5)],
     [(165, 39, 5), (163, 31, 5), (154, 27, 4), (144, 31, 5.5), (140, 42, 7), (145, 53, 6.5),
      (156, 57, 4.5), (167, 53, 3.5)]],
    [[(182, 30, 6.5), (195, 55, 6.5)], [(176, 28, 4), (188, 28, 4)], [(204, 28, 4), (214, 28, 4)],
     [(210, 29, 4.5), (198, 56, 4.5), (191, 68, 4.5), (183, 71, 4.5), (177, 68, 5.5)]],
    [[(233, 12, 8.5), (232, 38, 4)], [(232, 54, 7), (232, 54, 7)]],
)  # fmt: skip
LOGO_SIZE = (272, 90)

# Capitals 8 high. A stroke is digits in x, y pairs; one that starts with ~ is a curve.
CAPITALS = {
    "A": "083068 1656", "C": "~61401104174867", "D": "0008 ~003051645738 3808",
    "E": "50000858 0444", "G": "~61401104173867 676444", "H": "0008 6068 0464", "I": "0008",
    "L": "000858", "N": "08006860", "O": "~301104173857645130",
    "P": "080030 ~30515335 3505", "R": "080030 ~30515334 3404 3458",
    "S": "~513010021344563818 1807", "T": "0060 3038", "U": "0005 ~0517385765 6560",
    "W": "0028426880", "Y": "003460 3438",
}  # fmt: skip


def logo_shape(x, y):
    """Slanted, and a little wider than it was drawn."""
    x = (x - 6 + (y - 50) * 0.2) / 1.04
    return union(*(stroke(x, y - 4, *curve(*line)) for letter in LOGO for line in letter))


def logo():
    """Chrome that mirrors a desert under a blue sky, in a gold rim, standing on a red block."""
    canvas = Canvas(*LOGO_SIZE)
    shape = logo_shape(canvas.x, canvas.y)
    rim = shape < 2.2
    for depth in range(6, 0, -1):
        side = moved(rim, depth * 2 // 3, depth)
        canvas.fill(side, Pen.MAROON if depth > 2 else Pen.RED)
        canvas.fill(side & canvas.checker & (depth == 3), Pen.RED)
    canvas.fill(grown(rim), Pen.EBONY)
    canvas.shade(rim, lit(np.clip(2.4 - shape, 0, 4) * 0.9) * 0.62 + 0.3, GOLDS, dither=0.3)

    face = shape < -0.6
    horizon = 44 + clouds(canvas.x / 9, canvas.y * 0) * 4
    bulge = (cushion(shape + 0.6, 2.5) - 0.64) * 0.45
    sky, ground = face & (canvas.y < horizon), face & (canvas.y >= horizon)
    canvas.shade(sky, 0.18 + (canvas.y - 6) / 44 + bulge, BLUES)
    canvas.shade(ground, (canvas.y - horizon) / 23 + bulge, (Pen.EBONY, *GOLDS))
    canvas.fill(face & ~moved(face, 1, 1), Pen.WALNUT)
    canvas.outline(Pen.BLACK)
    canvas.stamp(dice.die(5, dice.rotation(20, -20, 18), 8, 26, red=True), 81, 0)
    for x, y, reach in ((17, 8, 7), (150, 31, 5), (251, 8, 6)):
        _glint(canvas, x, y, reach)
    return canvas


def _glint(canvas, x, y, reach):
    across, down = np.abs(canvas.x - x - 0.5), np.abs(canvas.y - y - 0.5)
    canvas.fill((across * down == 0) & (across + down <= reach), Pen.SKY)
    canvas.fill((across + down <= reach - 2) & (across * down == 0), Pen.WHITE)
    canvas.fill(disc(across, down, 0, 0, 1.5) < 0, Pen.WHITE)


def _strokes(letter):
    for line in CAPITALS[letter].split():
        digits = [int(digit) for digit in line.lstrip("~")]
        points = list(zip(digits[::2], digits[1::2], strict=True))
        yield curve(*points) if line.startswith("~") else points


def heading(words):
    """Gold capitals with a drop shadow."""
    scale, nib, lines, left = 1.4, 1.9, [], 5.0
    for letter in words:
        strokes = [] if letter == " " else list(_strokes(letter))
        lines += [[(left + x * scale, 3.4 + y * scale, nib) for x, y in each] for each in strokes]
        left += max((x for each in strokes for x, _ in each), default=0) * scale + 6
    canvas = Canvas(int(left) + 3, 20)
    shape = union(*(stroke(canvas.x + (canvas.y - 9) * 0.18, canvas.y, *line) for line in lines))
    light = 0.95 - canvas.y / 36 + (cushion(shape, 1.5) - 0.64) * 0.3
    canvas.fill(moved(shape < 0, 1, 2), Pen.MAROON)
    canvas.shade(shape < 0, light, GOLDS, dither=0.3)
    canvas.outline(Pen.BLACK)
    return canvas


def banner():
    """The logo at two thirds of its size, all in gold, for the moment of a Dicey."""
    canvas = Canvas(176, 58)
    shape = logo_shape(canvas.x * 1.55, canvas.y * 1.55) / 1.55 - 0.9
    for depth, pen in ((4, Pen.MAROON), (3, Pen.MAROON), (2, Pen.RED), (1, Pen.RED)):
        canvas.fill(moved(shape < 0.8, depth * 2 // 3, depth), pen)
    canvas.fill(shape < 0.8, Pen.EBONY)
    canvas.shade(shape < 0, cushion(shape, 3) * 0.6 + 0.46 - canvas.y / 190, GOLDS, dither=0.7)
    canvas.outline(Pen.BLACK)
    canvas.stamp(dice.die(5, dice.rotation(20, -20, 18), 5.6, 18, red=True), 52, 0)
    return canvas

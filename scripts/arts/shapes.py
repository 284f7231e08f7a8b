"""Flat shapes as each pixel's distance from their edge (negative inside), and their lighting."""

from functools import reduce
from itertools import pairwise

import numpy as np

LAMP = np.array([-0.48, -0.6, 0.64])
"""Towards the light: left, up the screen and out of it."""


def disc(x, y, centre_x, centre_y, radius):
    return np.hypot(x - centre_x, y - centre_y) - radius


def rounded_box(x, y, left, top, width, height, radius):
    across = np.abs(x - left - width / 2) - width / 2 + radius
    down = np.abs(y - top - height / 2) - height / 2 + radius
    outside = np.hypot(np.maximum(across, 0), np.maximum(down, 0))
    return outside + np.minimum(np.maximum(across, down), 0) - radius


def stroke(x, y, *points):
    """A round nib drawn through (x, y, radius) points."""
    return union(*(_segment(x, y, start, end) for start, end in pairwise(points)))


def _segment(x, y, start, end):
    (x0, y0, radius0), (x1, y1, radius1) = start, end
    length_squared = (x1 - x0) ** 2 + (y1 - y0) ** 2 or 1
    along = np.clip(((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / length_squared, 0, 1)
    radius = radius0 + along * (radius1 - radius0)
    return disc(x, y, x0 + along * (x1 - x0), y0 + along * (y1 - y0), radius)


def curve(*points, steps=6):
    """More points, on a Catmull-Rom spline through these."""
    knots = np.array([points[0], *points, points[-1]], float)
    smooth = []
    for before, start, end, after in zip(knots, knots[1:], knots[2:], knots[3:], strict=False):
        for t in np.arange(steps) / steps:
            bend = 2 * before - 5 * start + 4 * end - after
            twist = 3 * (start - end) + after - before
            smooth.append(start + t * (end - before + t * (bend + t * twist)) / 2)
    return [*smooth, knots[-1]]


def union(*shapes):
    return reduce(np.minimum, shapes)


def turned(x, y, centre_x, centre_y, degrees):
    """Coordinates along and across a line through the centre, turned clockwise."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return (x - centre_x) * cos + (y - centre_y) * sin, (y - centre_y) * cos - (x - centre_x) * sin


def lit(height):
    """How squarely a relief faces the lamp: 1 at best, 0.64 where it is flat."""
    down, across = np.gradient(height)
    return (LAMP[2] - across * LAMP[0] - down * LAMP[1]) / np.sqrt(1 + across**2 + down**2)


def cushion(shape, depth):
    """The light on a shape whose edges are rounded over `depth` pixels."""
    inward = np.clip(-shape, 0, depth)
    return lit(np.sqrt(depth**2 - (depth - inward) ** 2))

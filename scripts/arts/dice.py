"""Dice, ray-traced as cubes with rounded edges and drilled pips."""

import numpy as np

from amiga.dicey.art.pens import Pen

from .canvas import GREYS, REDS, Canvas, grown, moved, sheet
from .shapes import LAMP, disc, rounded_box

FRAME = 52
HALF_EDGE = 17.5
ROUNDING = 0.34
PIPS = {
    1: [(0, 0)],
    2: [(1, -1), (-1, 1)],
    3: [(1, -1), (0, 0), (-1, 1)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    6: [(-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)],
}
# With a face towards the eye: the faces to its right and below it. Opposite faces add up to 7.
NEIGHBOURS = {1: (3, 2), 2: (1, 3), 3: (2, 1), 4: (1, 2), 5: (3, 1), 6: (2, 3)}


def rotation(pitch, yaw, roll):
    """Degrees about the screen's x, y and z axes, z first."""
    matrix = np.eye(3)
    for degrees, (a, b) in ((pitch, (1, 2)), (yaw, (2, 0)), (roll, (0, 1))):
        turn = np.eye(3)
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        turn[[a, a, b, b], [a, b, a, b]] = cos, -sin, sin, cos
        matrix = matrix @ turn
    return matrix


def _beyond_core(points):
    return np.sign(points) * np.maximum(np.abs(points) - (1 - ROUNDING), 0)


def _trace(canvas, half_edge, pose):
    """Where each pixel's ray meets the die, in the die's own axes, and whether it does."""
    middle = canvas.pixels.shape[0] / 2
    across, down = (canvas.x - middle) / half_edge, (canvas.y - middle) / half_edge
    points = np.stack([across, down, np.full_like(down, 2)], axis=-1) @ pose
    for _ in range(48):
        gap = np.linalg.norm(_beyond_core(points), axis=-1) - ROUNDING
        points = points - np.minimum(gap, 1)[..., None] * pose[2]
    return points, gap < 0.01


def _pip_distance(points, face):
    """For each point, how far it is from the middle of a pip, in pip radii, and which way."""
    right, below = NEIGHBOURS[face]
    nearest, offset = np.full(points.shape[:2], 9.0), np.zeros_like(points)
    for axis, value in enumerate((right, below, face)):
        for side, pips in ((1, value), (-1, 7 - value)):
            for pip in PIPS[pips]:
                away = points - np.insert(np.array(pip) * 0.5, axis, side)
                distance = np.linalg.norm(away, axis=-1) / (0.27 if pips == 1 else 0.195)
                offset[distance < nearest] = away[distance < nearest]
                nearest = np.minimum(nearest, distance)
    return nearest, offset


def die(face, pose, half_edge=HALF_EDGE, frame=FRAME, red=False):
    canvas = Canvas(frame, frame)
    points, hit = _trace(canvas, half_edge, pose)
    normals = _beyond_core(points) @ pose.T
    normals /= np.linalg.norm(normals, axis=-1, keepdims=True)
    facing = normals @ LAMP
    sheen = -(canvas.x + canvas.y - frame) / half_edge * 0.045
    pip, offset = _pip_distance(points, face)
    far_wall = (offset @ pose.T @ LAMP < -0.075) & (pip > 0.45) & (pip < 0.8)
    if red:
        gleam = np.clip(facing, 0, 1) ** 60 * 0.22
        canvas.shade(hit, 0.27 + facing * 0.27 + gleam + sheen * 0.8, REDS, dither=0.8)
        canvas.shade(hit & (pip < 1), 0.62 + facing * 0.5, GREYS, dither=0)
    else:
        canvas.shade(hit, 0.42 + facing * 0.6 + sheen * 1.5, GREYS, dither=0.7)
        canvas.darken(hit & (pip < 1.14), GREYS)
        canvas.fill(hit & (pip < 1), Pen.BLACK)
        canvas.fill(hit & far_wall, Pen.SLATE)
    canvas.outline(Pen.BLACK)
    return canvas


def _with_shadow(canvas):
    shadow = moved(canvas.painted, 3, 3)
    canvas.fill(grown(shadow) & canvas.checker & ~canvas.painted, Pen.BLACK)
    return canvas


def resting():
    return sheet([_with_shadow(die(face, rotation(17, -12, 0))) for face in PIPS])


def landing():
    """Each face as it rocks over one edge, and then back over the other."""
    poses = (rotation(30, -34, -20), rotation(8, 8, 8))
    return sheet([_with_shadow(die(face, pose)) for pose in poses for face in PIPS])


def tumbling():
    poses = (rotation(25 + step * 30, step * 15, 20 + step * 15) for step in range(24))
    return sheet([die(1, pose) for pose in poses])


def shadow():
    canvas = Canvas(40, 30)
    shape = disc((canvas.x - 20) / 20, (canvas.y - 15) / 15, 0, 0, 1)
    canvas.fill((shape < 0) & canvas.checker, Pen.BLACK)
    return canvas


def small(face):
    """A die for the scorecard, too small to trace."""
    canvas = Canvas(16, 16)
    body = rounded_box(canvas.x, canvas.y, 1, 1, 14, 14, 2) < 0
    canvas.fill(body, Pen.SILVER)
    canvas.fill(body & moved(body, -1, -1), Pen.WHITE)
    for across, down in PIPS[face]:
        canvas.fill(canvas.box(7 + across * 3, 7 + down * 3, 2, 2), Pen.BLACK)
    canvas.outline(Pen.BLACK)
    return canvas


def small_faces():
    return sheet([small(face) for face in PIPS])

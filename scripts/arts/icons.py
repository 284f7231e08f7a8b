"""The hand, the magnifying glass and the pencil, and the smaller things that move about."""

import numpy as np

from amiga.dicey.art.pens import Pen

from .canvas import BLUES, GOLDS, GREYS, REDS, SKINS, WOODS, Canvas, from_rows, moved, sheet
from .shapes import curve, cushion, disc, rounded_box, stroke, turned, union

ICON = (44, 32)


def hand():
    canvas = Canvas(*ICON)
    x, y = turned(canvas.x, canvas.y, 23, 19, 12)
    fingers = [
        stroke(x, y, (-5, -1, 2.3), (-8.5, -13, 1.9)),
        stroke(x, y, (-1, -2, 2.3), (-2, -15.5, 2)),
        stroke(x, y, (3, -2, 2.2), (4.5, -14.5, 1.9)),
        stroke(x, y, (6.5, 0, 2), (10.5, -10.5, 1.7)),
        stroke(x, y, (-3, 6, 3.4), (-9, 3.5, 2.5), (-14, -1, 2)),
    ]
    shape = union(rounded_box(x, y, -7.2, -4, 15.4, 14, 5), *fingers)
    hollow = np.exp(-((x - 1) ** 2 + (y - 2) ** 2) / 14) * 0.22
    canvas.shade(shape < 0, cushion(shape, 2.2) * 0.6 + 0.36 - hollow, SKINS, dither=0.4)
    crease = stroke(x, y, *curve((-5, 0.5, 0.5), (-1.5, 3, 0.5), (-0.5, 7, 0.5)))
    canvas.fill(crease < 0, Pen.PINE)
    cuff = rounded_box(x, y, -6.5, 8.3, 14, 5, 1)
    canvas.shade((cuff < 0) & (canvas.y < 31), 0.95 - (x + 6) / 26, GREYS, dither=0.4)
    canvas.outline(Pen.BLACK)
    return canvas


def glass():
    canvas = Canvas(*ICON)
    along, across = turned(canvas.x, canvas.y, 17, 13, 40)
    handle = stroke(along, across, (14, 0, 2.3), (23.5, 0, 3))
    canvas.shade(handle < 0, cushion(handle, 2.5) * 0.45 + 0.2, REDS, dither=0.3)
    collar = rounded_box(along, across, 10, -2, 5, 4, 0.5)
    canvas.shade(collar < 0, 0.6 + across / -7, GOLDS, dither=0)
    radius = np.hypot(along, across)
    canvas.shade(radius < 10, 0.62 - along / 34, BLUES, dither=0.9)
    canvas.fill((np.abs(radius - 6.4) < 0.9) & (along < -4.2), Pen.WHITE)
    canvas.fill((np.abs(radius - 6.8) < 0.6) & (along > 6), Pen.SKY)
    ring = np.abs(radius - 10.5) - 1.5
    canvas.fill(np.abs(radius - 9) < 0.7, Pen.NAVY)
    canvas.shade(ring < 0, cushion(ring, 1.5) * 0.45 + 0.36 - along / 70, GOLDS, dither=0.2)
    canvas.outline(Pen.BLACK)
    return canvas


def pencil(size=ICON, length=42, degrees=-36, half_width=3.9):
    """Point at the lower left."""
    canvas = Canvas(*size)
    along, across = turned(canvas.x, canvas.y, size[0] / 2 - 1, size[1] / 2 + 0.5, degrees)
    along, across = along + length / 2, across / half_width
    body = np.abs(across) < np.minimum(along / 10, 1)
    body &= (
        rounded_box(along, across * half_width, -9, -half_width, length + 9, half_width * 2, 2) < 0
    )
    canvas.shade(body, 0.66 - across * 0.3, GOLDS, dither=0)
    canvas.shade(body & (along < 10.5), 0.66 - across * 0.4, SKINS, dither=0)
    canvas.fill(body & (along < 4.5), Pen.SLATE)
    canvas.shade(body & (along > length - 10), 0.6 - across * 0.45, GREYS, dither=0)
    canvas.darken(body & (np.abs(along - length + 7.7) < 0.5), GREYS)
    canvas.shade(body & (along > length - 5.5), 0.64 - across * 0.2, REDS, dither=0)
    canvas.outline(Pen.BLACK)
    return canvas


def trophy():
    canvas = Canvas(60, 72)
    x, y = canvas.x - 30, canvas.y
    handles = stroke(
        np.abs(x),
        y,
        *curve((15, 11, 1.6), (24, 8, 1.9), (26, 17, 1.8), (19, 27, 1.5), (10, 32, 1.4)),
    )
    canvas.shade(handles < 0, cushion(handles, 1.6) * 0.6 + 0.2, GOLDS, dither=0.3)
    heights = (2, 5, 6, 18, 27, 34, 38, 41, 43, 45, 47, 51, 54, 56)
    radii = (19, 19, 17, 16.5, 14, 9, 3.5, 3, 6, 3, 3, 5, 12, 13)
    round_it = x / np.interp(y, heights, radii)
    light = np.interp(
        round_it, (-1, -0.5, -0.3, 0.1, 0.55, 0.8, 1), (0.5, 1, 0.8, 0.56, 0.2, 0.5, 0.3)
    )
    light -= canvas.box(0, 5, 60, 2) * 0.3 + canvas.box(0, 35, 60, 6) * 0.18
    canvas.shade((np.abs(round_it) < 1) & (y > 2) & (y < 56), light, GOLDS, dither=0.8)
    for top, half_width, height in ((56, 15, 12), (67, 18, 4)):
        plinth = rounded_box(x, y, -half_width, top, half_width * 2, height, 1)
        canvas.shade(plinth < 0, cushion(plinth, 1.5) * 0.7 - 0.05 - x / 90, WOODS, dither=0.6)
    canvas.shade(canvas.box(21, 59, 18, 5), 0.7 - x / 40, GOLDS)
    canvas.outline(Pen.BLACK)
    return canvas


def cup():
    """A leather dice cup, standing on the table."""
    canvas = Canvas(38, 50)
    x, y = (canvas.x - 19) * 1.17, canvas.y * 1.05
    half_width = 20 - (y - 9) * 0.11
    sag = np.sqrt(np.clip(1 - (x / half_width) ** 2, 0, 1)) * 7
    wall = (np.abs(x) < half_width) & (y > 9) & (y - sag < 43)
    light = np.interp(x / half_width, (-1, -0.5, 0.1, 0.8, 1), (0.3, 0.6, 0.4, 0.1, 0.18))
    canvas.shade(wall, light, REDS)
    for band in (15, 38):
        canvas.shade(wall & (np.abs(y - sag - band) < 1), light + 0.25, GOLDS, dither=0.3)
    mouth = disc(x / 20.5, (y - 9) / 8, 0, 0, 1)
    canvas.shade(mouth < 0, 0.7 - x / 60, WOODS, dither=0.5)
    inside = disc(x / 18, (y - 9) / 6, 0, 0, 1) < 0
    canvas.shade(inside, 0.4 + x / 40 - (y - 5) / 14, (Pen.BLACK, Pen.EBONY, Pen.MAROON))
    canvas.outline(Pen.BLACK)
    return canvas


def stars():
    """A spark, from its brightest to its last."""
    frames = []
    for reach, tip, core in (
        (5, Pen.YELLOW, Pen.WHITE),
        (4, Pen.GOLD, Pen.YELLOW),
        (3, Pen.BRASS, Pen.GOLD),
        (1, Pen.BRASS, Pen.GOLD),
    ):
        canvas = Canvas(11, 11)
        across, down = np.abs(canvas.x - 5.5), np.abs(canvas.y - 5.5)
        spread = across + down + 1.5 * np.minimum(across, down)
        canvas.fill(spread <= reach, tip)
        canvas.fill(spread <= reach - 2, core)
        frames.append(canvas)
    return sheet(frames)


def confetti():
    """Four colours of paper, each in three stages of a flutter."""
    frames = []
    for front, back in (
        (Pen.CORAL, Pen.RED),
        (Pen.YELLOW, Pen.GOLD),
        (Pen.SKY, Pen.BLUE),
        (Pen.WHITE, Pen.GREEN),
    ):
        for rows in (
            "..ff... .ffff.. ffffff. .fffffb ..fffb. ...bb..",
            ".....f. ....ffb ..fffb. .fffb.. ffbb... .b.....",
            "....... bb..... fbbb... .ffbbbb ...fff. .......",
        ):
            frames.append(from_rows(rows, f=front, b=back))
    return sheet(frames)


def lamps():
    """A roll that is used up, and one still to come."""
    frames = []
    for ramp, glow in (((Pen.BLACK, Pen.EBONY, Pen.WALNUT, Pen.TEAK), 0.1), (REDS, 0.25)):
        canvas = Canvas(12, 12)
        bulb = disc(canvas.x, canvas.y, 6, 6, 3.8)
        canvas.shade(bulb < 1.3, 0.55 - (canvas.x + canvas.y - 12) / 22, GOLDS, dither=0)
        canvas.shade(bulb < 0, cushion(bulb, 3.8) ** 3 * 0.7 + glow, ramp, dither=0)
        canvas.outline(Pen.BLACK)
        frames.append(canvas)
    return sheet(frames)


def coach():
    """A mortarboard marks the coach's choice."""
    canvas = from_rows(
        """
        ...............
        ......sss......
        ...ssssbbbbb...
        .sssbbbybbbbbb.
        ...dbbbbyyybd..
        ....ddbbbddy...
        ....bdddddby...
        ....bbbbbbdyy..
        .....bbbbd.yy..
        ...............
        """,
        s=Pen.SKY,
        b=Pen.BLUE,
        d=Pen.DEEP_BLUE,
        y=Pen.YELLOW,
    )
    canvas.outline(Pen.BLACK)
    return canvas


def arrow():
    """Points at a box of the scorecard."""
    canvas = from_rows("....r... ....rr.. rrrrrrr. rrrrrrrr rrrrrrr. ....rr.. ....r...", r=Pen.RED)
    canvas.fill(canvas.painted & ~moved(canvas.painted, 0, -1), Pen.MAROON)
    return canvas


def pointer():
    return from_rows(
        """
        kkkkkkk....
        kwwwwwwk...
        kwrrrrk....
        kwrrrk.....
        kwrrrrk....
        kwrkrrrk...
        kwk.krrrk..
        .k...krrrk.
        ......krrrk
        .......krk.
        ........k..
        """,
        k=Pen.BLACK,
        w=Pen.WHITE,
        r=Pen.RED,
    )

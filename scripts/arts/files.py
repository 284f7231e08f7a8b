"""Every file that the script makes, by its path in the Arts folder."""

import numpy as np

from amiga.chips.denise import to_rgb
from amiga.dicey.art.pens import Pen
from amiga.formats.ilbm import write_picture
from amiga.formats.svx import write_sound
from amiga.picture import Picture

from . import dice, gadgets, icons, lettering, sounds, table, title
from .canvas import CLEAR

SCREENS = {"MSETUP": table.setup, "MROLL": table.rolling, "MBOARD": table.board}
BRUSHES = {
    "dice": dice.resting,
    "landing": dice.landing,
    "tumble": dice.tumbling,
    "shadow": dice.shadow,
    "small-dice": dice.small_faces,
    "hand": icons.hand,
    "glass": icons.glass,
    "pencil": icons.pencil,
    "trophy": icons.trophy,
    "stars": icons.stars,
    "confetti": icons.confetti,
    "lamps": icons.lamps,
    "coach": icons.coach,
    "arrow": icons.arrow,
    "pointer": icons.pointer,
    "button": gadgets.blue_button,
    "red-button": gadgets.red_button,
    "icon-button": gadgets.icon_button,
    "plaque": gadgets.plaque,
    "field": gadgets.field,
    "panel": gadgets.panel,
    "focus": gadgets.focus,
    "shade": gadgets.shade,
    "banner": lettering.banner,
}
UNPACKED = (*SCREENS, "tumble", "landing")
"""These load while the game runs, and would take too much of a frame to unpack."""
HEADINGS = {
    "players": "WHO PLAYS",
    "results": "RESULTS",
    "high-scores": "HIGH SCORES",
    "help": "HOW TO PLAY",
}
SOUNDS = {"ELBELL": sounds.bell, "CLICK": sounds.click, "TICK": sounds.tick}


def _ilbm(canvas, colours=tuple(Pen), compress=True, **more):
    return write_picture(Picture(canvas.pixels, to_rgb(np.array(colours)), 5, **more), compress)


def draw_all():
    files = {"Pictures/MTITLE": _ilbm(title.picture(), title.COLOURS, cycles=title.CYCLES)}
    for name, draw in SCREENS.items():
        files[f"Pictures/{name}"] = _ilbm(draw(), compress=name not in UNPACKED)
    for name, draw in BRUSHES.items():
        files[f"Pictures/{name}.br"] = _ilbm(
            draw(), compress=name not in UNPACKED, transparent=CLEAR
        )
    for name, words in HEADINGS.items():
        files[f"Pictures/{name}.br"] = _ilbm(lettering.heading(words), transparent=CLEAR)
    for name, make in SOUNDS.items():
        files[f"Sounds/{name}"] = write_sound(make())
    return files

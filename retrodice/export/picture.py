"""A frame as a PNG or an IFF file."""

import io
import os
from pathlib import Path

from PIL import Image

from disk.limits import MAX_SIDE
from engine.errors import InputError
from engine.machine import Frame, Pixels
from retrodice.export.look import Look
from retrodice.files import ILBM, PNG, FileName, Sort, write_output

_PLAIN = Look()
_SORTS = {".png": PNG, ".iff": ILBM, ".ilbm": ILBM, ".lbm": ILBM}


def picture_sort(path: Path) -> Sort:
    if path.suffix.lower() not in _SORTS:
        raise InputError(f"{path}: does not end in .png or .iff. Give the picture another name.")
    return _SORTS[path.suffix.lower()]


def render(path: FileName, pixels: Pixels, look: Look, pixel_aspect: float) -> Pixels:
    """`look` applied, unless the result would be too large for the file at `path`."""
    width, height = look.size(pixels.shape[1], pixels.shape[0], pixel_aspect)
    if max(width, height) > MAX_SIDE:
        raise InputError(
            f"{os.fspath(path)}: {width}x{height} pixels would be past the limit of "
            f"{MAX_SIDE}x{MAX_SIDE}; use a smaller --scale"
        )
    return look.apply(pixels, pixel_aspect)


def save_png(
    path: FileName,
    pixels: Pixels,
    look: Look = _PLAIN,
    pixel_aspect: float = 1.0,
    replace: bool = False,
) -> None:
    png = io.BytesIO()
    png.name = "picture.png"  # told the format, Pillow would load five formats' code
    Image.fromarray(render(path, pixels, look, pixel_aspect)).save(png)
    write_output(path, png.getvalue(), PNG, replace)


def save_frame(path: Path, frame: Frame, look: Look, pixel_aspect: float, replace: bool) -> None:
    """As a PNG, unless the name asks for IFF. Bitplanes take no look but its palette."""
    if _SORTS.get(path.suffix.lower()) is not ILBM:
        save_png(path, frame.pixels(), look, pixel_aspect, replace)
        return
    from fractions import Fraction

    from amiga.formats.ilbm import write_picture
    from amiga.picture import Picture

    if hasattr(frame, "bitplanes"):
        picture = frame.bitplanes()
    else:
        indices, palette = frame.indexed()
        planes = (len(palette) - 1).bit_length()
        aspect = Fraction(pixel_aspect).limit_denominator(50).as_integer_ratio()
        picture = Picture(indices.astype("u1"), look.recoloured(palette), planes, aspect=aspect)
    write_output(path, write_picture(picture), ILBM, replace)

"""A frame as a PNG file."""

import os

from PIL import Image

from disk.limits import MAX_SIDE
from engine.errors import InputError
from engine.machine import Pixels
from retrodice.export.look import Look
from retrodice.files import PNG, open_output

__all__ = ["Look", "render", "save_png"]

_PLAIN = Look()


def render(path: str | os.PathLike[str], pixels: Pixels, look: Look, pixel_aspect: float) -> Pixels:
    """`look` applied, unless the result would be too large for the file at `path`."""
    width, height = look.size(pixels.shape[1], pixels.shape[0], pixel_aspect)
    if max(width, height) > MAX_SIDE:
        raise InputError(
            f"{os.fspath(path)}: {width}x{height} pixels would be past the limit of "
            f"{MAX_SIDE}x{MAX_SIDE}; use a smaller --scale"
        )
    return look.apply(pixels, pixel_aspect)


def save_png(
    path: str | os.PathLike[str],
    pixels: Pixels,
    look: Look = _PLAIN,
    pixel_aspect: float = 1.0,
    replace: bool = False,
) -> None:
    image = Image.fromarray(render(path, pixels, look, pixel_aspect))
    with open_output(path, PNG, replace) as stream:
        image.save(stream, "PNG")

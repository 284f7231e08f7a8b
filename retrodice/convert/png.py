"""Between PNG and Amiga pictures, keeping the palette's order and what lies under transparency."""

import io
import re
import struct
import warnings
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image, PngImagePlugin, UnidentifiedImageError

from amiga.chips.denise import REGISTERS, Mode
from amiga.cycling import Cycle
from amiga.drawing.fitting import exact_ham, reduce_colours
from amiga.formats import iff
from amiga.picture import MAX_FILE_PLANES, Picture, check_size
from disk.limits import MAX_BYTES
from engine.errors import InputError
from retrodice.export.colours import packed, unpacked

Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]

GAME_PLANES = 5

_HEADER = struct.Struct(">8s4x4sIIBB")
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_CHANNELS_OF_COLOUR_TYPE = {2: 3, 4: 2, 6: 4}
_DEFLATE_RATIO = 1032
_MOST_COLOURS = 1 << MAX_FILE_PLANES
_HALF_OPAQUE = 128
_EXTRAS = "retrodice ILBM 1"
"""The keyword of a text chunk, for what PNG has no place for."""


def picture_pixels(picture: Picture) -> Bytes:
    """RGB, or RGBA if the picture has a mask."""
    if picture.opaque is None:
        return picture.rgb()
    return np.dstack([picture.rgb(), picture.opaque * np.uint8(0xFF)])


def write_png(picture: Picture) -> bytes:
    """An indexed PNG, unless the picture has too many colours for one."""
    stream, extras = io.BytesIO(), _extras_of(picture)
    indices, palette, opaque = picture.indices, picture.full_palette(), picture.opaque
    alphas: Bytes | None = None
    if opaque is not None:
        alphas = np.full(len(palette), 0xFF, np.uint8)
        alphas[picture.transparent if picture.is_keyed() else np.unique(indices[~opaque])] = 0
        if not alphas[np.unique(indices[opaque])].all():
            # A colour is both shown and hidden, so the palette is given again, transparent.
            indices = indices + ~opaque * np.uint8(len(palette) % _MOST_COLOURS)
            alphas = np.repeat(np.array([0xFF, 0], np.uint8), len(palette))
            palette = np.concatenate([palette, palette])
    if not picture.has_one_palette or len(palette) > _MOST_COLOURS:
        Image.fromarray(picture_pixels(picture)).save(stream, "PNG", pnginfo=extras)
    else:
        image = Image.fromarray(indices)
        image.putpalette(palette.tobytes())
        if alphas is not None:
            image.info["transparency"] = alphas.tobytes()
        image.save(stream, "PNG", pnginfo=extras)
    return stream.getvalue()


def read_png(data: bytes, name: str = "the picture", planes: int | None = None) -> Picture:
    """In `planes` planes, or as few as hold it. The picture's notes tell of any loss."""
    return from_image(_decode(data, name), planes)


def read_rgba(data: bytes, name: str) -> Bytes:
    return _to_rgba(_decode(data, name))


def from_image(image: Image.Image, planes: int | None) -> Picture:
    extras = str(image.info.get(_EXTRAS, ""))
    if image.mode == "P":
        picture, alphas = _from_indexed(image)
        picture = replace(picture, cycles=_cycles_in(extras, picture.planes))
        picture = picture if planes is None else with_planes(picture, planes)
    else:
        rgba = _to_rgba(image)
        alphas = rgba[..., 3]
        opaque = None if alphas.min() >= _HALF_OPAQUE else alphas >= _HALF_OPAQUE
        picture = _from_rgb(rgba[..., :3], opaque, planes)
    if grab := re.search(r"^grab (-?\d{1,4}) (-?\d{1,4})$", extras, re.MULTILINE):
        picture = replace(picture, grab=(int(grab[1]), int(grab[2])))
    if ((alphas > 0) & (alphas < 0xFF)).any():
        note = "partly transparent pixels were made either clear or solid"
        return replace(picture, notes=(*picture.notes, note))
    return picture


def with_planes(picture: Picture, planes: int) -> Picture:
    """The picture at another depth. Its indices are kept if they fit."""
    if planes == picture.planes and picture.line_palettes is None:
        return picture
    highest = max(int(picture.indices.max()), picture.transparent or 0)
    if not picture.has_one_palette or highest >> planes:
        fewer = _from_rgb(picture.rgb(), picture.opaque, planes)
        notes = picture.notes + fewer.notes
        return replace(fewer, grab=picture.grab, aspect=picture.aspect, notes=notes)
    palette = picture.full_palette()[: 1 << planes]
    return replace(picture, palette=palette, planes=planes, mode=Mode.INDEXED)


def _extras_of(picture: Picture) -> PngImagePlugin.PngInfo:
    lines = ["grab {} {}".format(*picture.grab)] if picture.grab else []
    lines += [f"cycle {c.low} {c.high} {c.rate} {c.reverse:d}" for c in picture.cycles]
    extras = PngImagePlugin.PngInfo()
    if lines:
        extras.add_text(_EXTRAS, "\n".join(lines))
    return extras


def _cycles_in(extras: str, planes: int) -> tuple[Cycle, ...]:
    found = re.findall(r"^cycle (\d{1,3}) (\d{1,3}) (\d{1,5}) ([01])$", extras, re.MULTILINE)
    cycles = (Cycle(int(low), int(high), int(rate), way == "1") for low, high, rate, way in found)
    return tuple(c for c in cycles if c.low < c.high < 1 << planes and c.rate < 1 << 15)


def _decode(data: bytes, name: str) -> Image.Image:
    if not _SIGNATURE.startswith(data[:8]):
        raise InputError(f"{name}: not a PNG picture, or a damaged one; save it again as PNG")
    if len(data) < _HEADER.size or data[12:16] != b"IHDR":
        raise iff.cut_off(name, "it has no IHDR chunk")
    if _header_count(data) > 1:  # Pillow would mix the size and the modes of both
        raise iff.cut_off(name, "it has two IHDR chunks")
    _, _, width, height, depth, colour_type = _HEADER.unpack_from(data)
    check_size(width, height, name)
    size = width * height * depth * _CHANNELS_OF_COLOUR_TYPE.get(colour_type, 1) // 8
    if size > len(data) * _DEFLATE_RATIO:
        raise iff.cut_off(name, f"{len(data):,} bytes cannot hold {width}x{height} pixels")
    if size > MAX_BYTES:
        raise InputError(
            f"{name}: {width}x{height} pixels unpack to more than the limit of "
            f"{MAX_BYTES >> 20} MB; use a smaller picture"
        )
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=["PNG"])
            image.load()
    except UnidentifiedImageError as error:
        raise iff.cut_off(name, "the chunks before its pixels cannot be read") from error
    except Exception as error:  # Pillow raises many kinds, and documents no list of them
        raise iff.cut_off(name, f"its pixels cannot be read ({error})") from error
    return image


def _header_count(data: bytes) -> int:
    count, at = 0, len(_SIGNATURE)
    while (kind := data[at + 4 : at + 8]).strip(b"\0") and kind != b"IEND":
        count += kind == b"IHDR"
        at += 12 + int.from_bytes(data[at : at + 4])
    return count


def _to_rgba(image: Image.Image) -> Bytes:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow's conversion would clip
        levels = np.asarray(image)
        alpha = (levels != image.info.get("transparency", -1)) * np.uint8(0xFF)
        return np.dstack([*[(levels >> 8).astype(np.uint8)] * 3, alpha])
    return np.asarray(image.convert("RGBA"))


def _from_indexed(image: Image.Image) -> tuple[Picture, Bytes]:
    indices = np.asarray(image)
    stored = np.array(image.getpalette() or [], np.uint8).reshape(-1, 3)
    alphas = np.full(_MOST_COLOURS, 0xFF, np.uint8)
    clear = image.info.get("transparency", b"")
    if isinstance(clear, int):
        alphas[clear : clear + 1] = 0
    else:
        alphas[: len(clear)] = list(clear[:_MOST_COLOURS])
    solid = alphas >= _HALF_OPAQUE
    opaque = None if solid.all() else solid[indices]

    count, half = len(stored), len(stored) // 2
    doubled = half > 0 and np.array_equal(stored[:half], stored[half:])
    if doubled and solid[:half].all() and not solid[half:count].any():
        indices, count, solid = indices % np.uint8(half), half, solid[:half]
    elif count == _MOST_COLOURS:
        # Many programs fill a palette up to 256 with one colour, or with each index as a grey.
        filler = (stored == stored[-1]).all(axis=1) | (np.arange(count) == stored.T).all(axis=0)
        count = int(np.flatnonzero(~filler).max(initial=0)) + 1
    planes = _planes_for(max(count, int(indices.max()) + 1))
    hidden = np.flatnonzero(~solid[: 1 << planes])
    key = int(hidden[0]) if len(hidden) == 1 else None
    picture = Picture(indices, stored[: 1 << planes], planes, opaque=opaque, transparent=key)
    if planes == 6:
        halves = replace(picture, palette=stored[:REGISTERS], mode=Mode.HALF_BRITE)
        if np.array_equal(halves.full_palette(), picture.full_palette()):
            return halves, alphas
    return picture, alphas


def _from_rgb(rgb: Bytes, opaque: Mask | None, planes: int | None) -> Picture:
    colours = packed(rgb)
    distinct = np.unique(colours)
    most = 1 << (planes or MAX_FILE_PLANES)
    if len(distinct) > most:
        ham = exact_ham(rgb) if planes in (None, 6) else None
        if ham:
            return replace(ham, opaque=opaque)
        return _reduced(rgb, opaque, planes or GAME_PLANES, len(distinct))
    notes = (f"its {len(distinct)} colours were all kept, in a new palette",)
    under = np.unique(colours[~opaque]) if opaque is not None else distinct[:0]
    shown = np.unique(colours[opaque]) if len(under) == 1 else distinct
    # A single hidden colour becomes a transparent colour 0, as brushes have it.
    keyed = len(under) == 1 and len(shown) < most
    if keyed:
        indices = (np.searchsorted(shown, colours) + 1) * np.asarray(opaque)
        distinct = np.concatenate([under, shown])
    else:
        indices = np.searchsorted(distinct, colours)
    return Picture(
        indices.astype(np.uint8),
        unpacked(distinct)[:, :3],
        planes or _planes_for(len(distinct)),
        opaque=opaque,
        transparent=0 if keyed else None,
        notes=notes,
    )


def _reduced(rgb: Bytes, opaque: Mask | None, planes: int, had: int) -> Picture:
    if opaque is None or not opaque.any():
        indices, palette = reduce_colours(rgb, 1 << planes)
        key = None
    else:
        # No colours are spent on what is hidden: it all becomes its commonest colour.
        shown, palette = reduce_colours(rgb[opaque], (1 << planes) - 1)
        under, counts = np.unique(packed(rgb[~opaque]), return_counts=True)
        commonest = under[counts.argmax() :][:1] if len(under) else np.zeros(1, np.uint32)
        palette = np.concatenate([unpacked(commonest)[:, :3], palette])
        indices, key = np.zeros(opaque.shape, np.uint8), 0
        indices[opaque] = shown + 1
    note = f"its {had:,} colours were reduced to {len(palette)}; --planes says how many to keep"
    return Picture(indices, palette, planes, opaque=opaque, transparent=key, notes=(note,))


def _planes_for(colours: int) -> int:
    return max((colours - 1).bit_length(), 1)

"""ILBM pictures and brushes, and the chunky PBM of Deluxe Paint for the PC.

Facts are from the ILBM specification in the Amiga ROM Kernel Reference Manual: Devices.
"""

import struct
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from amiga.chips.denise import HEIGHT, REGISTERS, WIDTH, Mode
from amiga.cycling import Cycle
from amiga.errors import AmigaError
from amiga.formats import byterun, iff
from amiga.formats.line_palettes import read_line_palettes, write_changes
from amiga.picture import MAX_FILE_PLANES, Picture, check_size, ham_value_bits
from amiga.planar import row_bytes, to_chunky, to_planar
from disk.limits import MAX_BYTES

_BMHD = struct.Struct(">HHhhBBBBHBBhh")
_CRNG = struct.Struct(">2xhHBB")
_GRAB = struct.Struct(">hh")

_NO_MASK, _MASK_PLANE, _TRANSPARENT_COLOUR, _LASSO = range(4)
_DEEP = (24, 32)
_RAW, _BYTERUN1 = range(2)
_FULL_PRECISION = 0x80
_HIRES, _EXTENDED, _HAM, _HALF_BRITE, _LACE = 0x8000, 0x1000, 0x800, 0x80, 0x4
_ACTIVE, _REVERSE = 1, 2
# Deluxe Paint's way of saying that a range stands still.
_RESTING_RATE = 36


class _Header(NamedTuple):
    width: int
    height: int
    x: int
    y: int
    planes: int
    masking: int
    compression: int
    flags: int
    transparent: int
    x_aspect: int
    y_aspect: int
    page_width: int
    page_height: int

    @property
    def aspect(self) -> tuple[int, int]:
        return (self.x_aspect, self.y_aspect) if self.x_aspect and self.y_aspect else (1, 1)


def read_picture(data: bytes, name: str = "the picture") -> Picture:
    """Decode an ILBM or PBM file. `name` is what messages call it."""
    chunks, header = _open(data, name)
    if not 1 <= header.planes <= MAX_FILE_PLANES:
        way_out = "save the picture with 2 to 256 colours"
        raise AmigaError(
            f"{name}: BMHD gives {header.planes} planes, and only 1 to {MAX_FILE_PLANES} are read; "
            + ("reduce it with `retrodice convert`" if header.planes in _DEEP else way_out)
        )
    body = iff.require(chunks, b"BODY", name).data
    planes, opaque = header.planes, None
    if iff.form_of(data) == b"PBM ":
        indices = _read_chunky(body, header, name)
        planes = max(planes, int(indices.max()).bit_length())
    else:
        rows, opaque = _read_planar(body, header, name)
        indices = to_chunky(rows, header.width)

    stored = _stored_palette(iff.find(chunks, b"CMAP"), name)
    camg = iff.find(chunks, b"CAMG")
    mode = _choose_mode(camg, planes, len(stored))
    laced = bool(camg and int.from_bytes(camg.data[:4]) & _LACE)
    registers = _register_count(planes, mode)
    palette = _palette(stored, registers, header.flags)
    every_register = np.zeros((registers, 3), np.uint8)
    every_register[: len(palette)] = palette
    keyed = header.masking in (_TRANSPARENT_COLOUR, _LASSO) and header.transparent < 1 << planes
    grab = iff.find(chunks, b"GRAB")
    return Picture(
        indices,
        palette,
        planes,
        mode,
        opaque,
        header.transparent if keyed else None,
        _GRAB.unpack_from(grab.data) if grab and len(grab.data) >= _GRAB.size else None,
        _cycles(chunks, planes),
        header.aspect,
        line_palettes=read_line_palettes(chunks, every_register, header.height, laced, name),
        laced=laced,
    )


def is_deep(data: bytes) -> bool:
    """Whether this is an ILBM whose planes are red, green, blue and perhaps alpha."""
    try:
        return iff.form_of(data) == b"ILBM" and _open(data, "")[1].planes in _DEEP
    except AmigaError:
        return False


def read_deep(data: bytes, name: str) -> tuple[NDArray[np.uint8], tuple[int, int]]:
    """RGB or RGBA, and the shape of a pixel."""
    chunks, header = _open(data, name)
    rows, opaque = _read_planar(iff.require(chunks, b"BODY", name).data, header, name)
    channels = [to_chunky(rows[:, at : at + 8], header.width) for at in range(0, header.planes, 8)]
    # Some programs fill the alpha planes with zeros, and mean nothing by it.
    alpha = [each for each in channels[3:] if each.any()]
    if opaque is not None:
        alpha = [opaque * (alpha[0] if alpha else np.uint8(0xFF))]
    return np.dstack(channels[:3] + alpha), header.aspect


def _open(data: bytes, name: str) -> tuple[list[iff.Chunk], _Header]:
    chunks = iff.read_chunks(data, name, iff.PICTURE_FORMS, "an ILBM picture")
    header = _Header(*_BMHD.unpack_from(iff.require(chunks, b"BMHD", name, _BMHD.size).data))
    check_size(header.width, header.height, name)
    if header.compression not in (_RAW, _BYTERUN1):
        raise AmigaError(
            f"{name}: BMHD gives compression {header.compression}, which is unknown; "
            "save the picture with ByteRun1 or none"
        )
    return chunks, header


def _unpack(body: bytes, header: _Header, size: int, least: int, name: str) -> NDArray[np.uint8]:
    """From `least` to `size` bytes of pixels."""
    packed = header.compression == _BYTERUN1
    shape = f"{header.width}x{header.height} pixels of {header.planes} planes"
    if least > len(body) * (byterun.GREATEST_RATIO if packed else 1):
        raise iff.cut_off(name, f"a BODY of {len(body):,} bytes cannot hold {shape}")
    if size > MAX_BYTES:
        raise AmigaError(f"{name}: {shape} unpack to more than the limit of {MAX_BYTES >> 20} MB")
    pixels = byterun.unpack(body, size) if packed else body[:size]
    if len(pixels) not in (size, least):
        line = len(pixels) * header.height // size + 1
        raise iff.cut_off(name, f"BODY ends in line {line} of {header.height}")
    return np.frombuffer(pixels, np.uint8)


def _read_planar(
    body: bytes, header: _Header, name: str
) -> tuple[NDArray[np.uint8], NDArray[np.bool_] | None]:
    masked = header.masking == _MASK_PLANE
    shape = header.height, header.planes + masked, row_bytes(header.width)
    size = shape[0] * shape[1] * shape[2]
    rows = _unpack(body, header, size, size, name).reshape(shape)
    opaque = to_chunky(rows[:, -1:], header.width).view(np.bool_) if masked else None
    return rows[:, : header.planes], opaque


def _read_chunky(body: bytes, header: _Header, name: str) -> NDArray[np.uint8]:
    # Rows should be padded to even, and not every program does so.
    width, height = header.width, header.height
    pixels = _unpack(body, header, (width + width % 2) * height, width * height, name)
    return pixels.reshape(height, -1)[:, :width]


def _stored_palette(cmap: iff.Chunk | None, name: str) -> NDArray[np.uint8]:
    if cmap and len(cmap.data) < cmap.declared:
        raise iff.cut_off(name, f"its CMAP chunk has {len(cmap.data)} bytes of {cmap.declared}")
    data = cmap.data if cmap else b""
    return np.frombuffer(data, np.uint8, len(data) // 3 * 3).reshape(-1, 3)


def _choose_mode(camg: iff.Chunk | None, planes: int, colours: int) -> Mode:
    """By CAMG where that is sound, else by how many colours are stored."""
    bits = int.from_bytes(camg.data[:4]) if camg else 0
    # A monitor's number with no flag to announce it is memory that a program forgot to clear.
    junk = bits >> 16 and not bits & _EXTENDED
    if bits & _HAM and planes >= 5:
        plausible = planes in (6, 8) and colours <= (32 if planes == 6 else 64)
        if not junk or (plausible and not bits & _HALF_BRITE):
            return Mode.HAM
    if planes != 6:
        return Mode.INDEXED
    if (junk or not camg) and 0 < colours <= 16:
        return Mode.HAM
    return Mode.HALF_BRITE if bits & _HALF_BRITE or colours == REGISTERS else Mode.INDEXED


def _register_count(planes: int, mode: Mode) -> int:
    if mode is Mode.HAM:
        return 1 << ham_value_bits(planes)
    return REGISTERS if mode is Mode.HALF_BRITE else 1 << planes


def _palette(stored: NDArray[np.uint8], count: int, flags: int) -> NDArray[np.uint8]:
    if not len(stored):
        greys = np.arange(count) * 255 // (count - 1)
        return np.repeat(greys.astype(np.uint8)[:, None], 3, axis=1)
    palette = stored[:count].copy()
    if not flags & _FULL_PRECISION and not (palette & 0x0F).any():
        palette |= palette >> 4  # an old program's $F0 means full brightness
    return palette


def _cycles(chunks: list[iff.Chunk], planes: int) -> tuple[Cycle, ...]:
    ranges = (
        _CRNG.unpack_from(chunk.data)
        for chunk in chunks
        if chunk.kind == b"CRNG" and len(chunk.data) >= _CRNG.size
    )
    cycles = (
        Cycle(low, high, rate, bool(flags & _REVERSE))
        for rate, flags, low, high in ranges
        if flags & _ACTIVE and rate > _RESTING_RATE and low < high < 1 << planes
    )
    return tuple(cycles)[: 1 << planes]


def write_picture(picture: Picture, compress: bool = True) -> bytes:
    """An ILBM file. It has a mask plane only where a transparent colour does not say it all."""
    check_size(picture.width, picture.height, "the picture")
    planes, opaque = picture.planes, picture.opaque
    if not 1 <= planes <= MAX_FILE_PLANES or int(picture.indices.max()) >> planes:
        raise AmigaError(f"colour {picture.indices.max()} cannot be stored in {planes} planes")
    rows, masking = to_planar(picture.indices, planes), _NO_MASK
    if opaque is not None:
        masking = _TRANSPARENT_COLOUR
        if not picture.is_keyed():
            masking = _MASK_PLANE
            rows = np.concatenate([rows, to_planar(opaque.astype(np.uint8), 1)], axis=1)
    hires, laced = picture.width >= 2 * WIDTH, picture.laced or picture.height >= 2 * HEIGHT
    header = _Header(
        *(picture.width, picture.height, 0, 0, planes, masking),
        _BYTERUN1 if compress else _RAW,
        _FULL_PRECISION,
        picture.transparent or 0,
        *picture.aspect,
        max(picture.width, WIDTH),
        max(picture.height, HEIGHT),
    )
    view = {Mode.INDEXED: 0, Mode.HALF_BRITE: _HALF_BRITE, Mode.HAM: _HAM}[picture.mode]
    palettes, registers = picture.row_palettes(), _register_count(planes, picture.mode)
    chunks = [(b"BMHD", _BMHD.pack(*header)), (b"CMAP", palettes[0, :registers].tobytes())]
    if picture.grab is not None:
        chunks.append((b"GRAB", _GRAB.pack(*picture.grab)))
    chunks.append((b"CAMG", (view | hires * _HIRES | laced * _LACE).to_bytes(4)))
    for cycle in picture.cycles:
        flags = _ACTIVE | cycle.reverse * _REVERSE
        chunks.append((b"CRNG", _CRNG.pack(cycle.rate, flags, cycle.low, cycle.high)))
    if picture.line_palettes is not None:
        # The half-brite halves are spelled out for readers that do not follow a change with them.
        changing = palettes[:, :registers] if picture.mode is Mode.HAM else palettes
        chunks.append((b"PCHG", write_changes(changing, registers)))
    if compress:
        body = b"".join(byterun.pack(row.tobytes()) for row in rows.reshape(-1, rows.shape[2]))
    else:
        body = rows.tobytes()
    return iff.write_form(b"ILBM", [*chunks, (b"BODY", body)])

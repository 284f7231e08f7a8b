"""The VIC-II's picture: graphics, then sprites, then the border. See `vic` for the sources."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from c64.vic import beam, graphics, sprites
from c64.vic import registers as vic
from c64.vic.bands import Band, Bytes, Memory, Span, spans_of

# The first column of the window and the first after it, with 40 columns and with 38.
WIDE_WINDOW = (32, 352)
NARROW_WINDOW = (39, 343)


def render(bank: Memory, colour_ram: Memory, registers: Memory) -> Bytes:
    """A PAL frame as (272, 384) colour numbers.

    `bank` is the 16 KB that the VIC-II sees, `colour_ram` has 1000 entries and `registers` are
    $D000-$D02E. Each may be bytes or an array.
    """
    return draw(spans_of([Band(0, bank, colour_ram, registers)], vic.PAL), vic.PAL)


def draw(spans: Sequence[Span], standard: vic.Standard) -> Bytes:
    first, stop = standard.first_line, standard.first_line + standard.height
    path = beam.follow(spans)
    registers = _registers_by_line(spans)
    strips = list(graphics.strips(spans, path, 0, stop))

    picture = np.empty((standard.lines, standard.sprite_positions), np.uint8)
    for strip in strips:
        backgrounds = registers[strip.lines, vic.BACKGROUND : vic.BACKGROUND + 4]
        picture[strip.lines, strip.columns] = graphics.paint(strip, backgrounds)
    _draw_sprites(picture, sprites.pieces(spans, standard), strips, standard)
    picture = picture[:, : vic.FRAME_WIDTH]
    _draw_border(picture, registers, path.border)
    if stop > standard.lines:
        # On NTSC the first raster lines are at the foot of the picture.
        return np.concatenate([picture[first:], picture[: stop - standard.lines]])
    return picture[first:stop].copy()


def collisions_by_line(
    bands: Sequence[Band], first: int = 0, stop: int = vic.PAL.lines, ntsc: bool = False
) -> tuple[Bytes, Bytes]:
    """For each raster line, the sprites that touch a sprite and those that touch graphics.

    Both are bit masks, as $D01E and $D01F give them, and are zero outside `first` <= line < `stop`.
    """
    standard = vic.NTSC if ntsc else vic.PAL
    spans = spans_of(bands, standard)
    with_sprites, with_graphics = hits = np.zeros((2, standard.lines), np.uint8)
    pieces = [p for p in sprites.pieces(spans, standard) if p.first < stop and p.stop > first]
    if not pieces:
        return with_sprites, with_graphics

    present = np.zeros((standard.lines, standard.sprite_positions), np.uint8)
    for piece in pieces:
        bits = piece.pixels()[1] * np.uint8(1 << piece.number)
        for columns, own in piece.columns(standard):
            present[piece.first : piece.stop, columns] |= bits[:, own]
    lines = slice(max(first, min(p.first for p in pieces)), min(stop, max(p.stop for p in pieces)))
    strips = graphics.strips(spans, beam.follow(spans), lines.start, lines.stop)
    present = present[lines]
    several = present & (present - np.uint8(1)) != 0
    for hit, where in zip(hits, (several, _foreground(strips, standard)[lines]), strict=True):
        hit[lines] = np.bitwise_or.reduce(present * where, axis=1)
    return with_sprites, with_graphics


def _registers_by_line(spans: Sequence[Span]) -> Bytes:
    joined = b"".join(span.registers * (span.stop - span.first) for span in spans)
    return np.frombuffer(joined, np.uint8).reshape(-1, vic.REGISTER_COUNT)


def _foreground(strips: Iterable[graphics.Strip], standard: vic.Standard) -> NDArray[np.bool_]:
    mask = np.zeros((standard.lines, standard.sprite_positions), np.uint8)
    for strip in strips:
        mask[strip.lines, strip.columns] = np.unpackbits(graphics.foreground(strip), axis=1)
    return mask.view(np.bool_)


def _draw_sprites(
    picture: Bytes,
    pieces: Sequence[sprites.Piece],
    strips: Sequence[graphics.Strip],
    standard: vic.Standard,
) -> None:
    """Sprites settle their order first, so one behind the graphics cuts a hole in those below."""
    if any(piece.look.behind for piece in pieces):
        plain, foreground = picture.copy(), _foreground(strips, standard)
    for piece in reversed(pieces):
        colours, solid = piece.pixels()
        for columns, own in piece.columns(standard):
            area = slice(piece.first, piece.stop), columns
            shown = colours[:, own]
            if piece.look.behind:
                shown = np.where(foreground[area], plain[area], shown)
            np.copyto(picture[area], shown, where=solid[:, own])


def _draw_border(picture: Bytes, registers: Bytes, closed: NDArray[np.bool_]) -> None:
    colour = registers[:, vic.BORDER, None] & 15
    left, right = WIDE_WINDOW
    picture[:, :left] = picture[:, right:] = colour
    picture[closed] = colour[closed]
    narrow = registers[:, vic.CONTROL_2] & vic.COLUMNS_40 == 0
    if narrow.any():
        left, right = NARROW_WINDOW
        picture[narrow, :left] = picture[narrow, right:] = colour[narrow]

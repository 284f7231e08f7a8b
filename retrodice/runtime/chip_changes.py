"""The sprites and registers of the VIC-II that lie behind pixels which differ."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from c64.dump.format import REGISTERS
from c64.vic import registers as vic
from c64.vic import sprites
from c64.vic.palette import COLOUR_NAMES
from retrodice.runtime.shot import Shot

Area = tuple[slice, slice]
Mask = NDArray[np.bool_]

_FLAGS = ("multicolour", "wide", "tall", "behind")


def chip_changes(expected: Shot, actual: Shot, changed: Mask, areas: Sequence[Area]) -> list[str]:
    """`changed` covers `areas`, one of each shot's picture."""
    if not (expected.c64 and actual.c64):
        return []
    shots = expected, actual
    before, after = (sprites.pieces(shot.spans, _standard(shot)) for shot in shots)
    lines = []
    for number in range(8):
        pair = [[piece for piece in each if piece.number == number] for each in (before, after)]
        covered = map(_covered, shots, pair, areas)
        if pair[0] != pair[1] and any((each & changed).any() for each in covered):
            lines.append(f"sprite {number}: {_sprite_change(*pair)}")
    top = areas[1][0].start + _standard(actual).first_line
    return [*lines, *_register_changes(expected, actual, top + np.flatnonzero(changed.any(axis=1)))]


def _standard(shot: Shot) -> vic.Standard:
    assert shot.c64
    return shot.c64.standard


def _covered(shot: Shot, pieces: list[sprites.Piece], area: Area) -> Mask:
    standard = _standard(shot)
    solid = np.zeros((standard.lines, standard.sprite_positions), np.bool_)
    for piece in pieces:
        for columns, own in piece.columns(standard):
            solid[piece.first : piece.stop, columns] = piece.pixels()[1][:, own]
    return np.roll(solid, -standard.first_line, axis=0)[area]


def _sprite_change(before: list[sprites.Piece], after: list[sprites.Piece]) -> str:
    """Of the first showing that differs, as a multiplexer shows a sprite many times."""
    old, new = (
        next((piece for piece in own if piece not in others), None)
        for own, others in ((before, after), (after, before))
    )
    reshaped = old and new and old.look.shape != new.look.shape
    if reshaped and _sprite(old) == _sprite(new):
        return f"has another shape, at {_sprite(new)}"
    return f"expected {_sprite(old)}, got {_sprite(new)}{', in another shape' if reshaped else ''}"


def _sprite(piece: sprites.Piece | None) -> str:
    if piece is None:
        return "none"
    look = piece.look
    colours = look.colours if look.multicolour else look.colours[1:2]
    y = piece.first - 1 - piece.half_row // (1 if look.tall else 2)
    flags = "".join(f" {flag}" for flag in _FLAGS if getattr(look, flag))
    return f"x={look.x} y={y}{flags} in {'/'.join(COLOUR_NAMES[each] for each in colours)}"


def _register_changes(expected: Shot, actual: Shot, lines: NDArray[np.intp]) -> Iterator[str]:
    """Each on the first of `lines` where it differs. Those that only sprites use are left out."""
    before, after = (
        np.array([np.frombuffer(span.registers, np.uint8) for span in shot.spans])[
            np.searchsorted([span.first for span in shot.spans], lines, side="right") - 1
        ]
        for shot in (expected, actual)
    )
    in_use = ["border", "background0", "control1", "control2", "memory"]
    if (after[:, vic.CONTROL_1] & vic.EXTENDED_COLOUR).any():
        in_use += "background1", "background2", "background3"
    elif (after[:, vic.CONTROL_2] & vic.MULTICOLOUR).any():
        in_use += "background1", "background2"
    for name in in_use:
        register, bits = REGISTERS[name]
        for at in np.flatnonzero(before[:, register] != after[:, register])[:1]:
            old, new = (
                COLOUR_NAMES[each[at, register]] if bits == 0x0F else f"{each[at, register]:02x}"
                for each in (before, after)
            )
            yield f"{name} (${0xD000 + register:X}) on line {lines[at]}: expected {old}, got {new}"

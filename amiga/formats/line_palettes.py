"""Palettes that change down an ILBM picture: the SHAM, CTBL and PCHG chunks.

SHAM and CTBL hold sixteen 12-bit colours for every line. PCHG holds only the registers that
change, and may be Huffman coded. Facts are from the PCHG specification by Sebastiano Vigna, and
are checked against netpbm.
"""

import struct
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from amiga.chips.denise import REGISTERS, to_12_bit, to_rgb
from amiga.formats import iff

Palettes = NDArray[np.uint8]

_TABLE_COLOURS = 16
_SHAM_VERSION_SIZE = 2
_PCHG = struct.Struct(">HHhH12x")
_HUFFMAN = struct.Struct(">II")
_FINE_CHANGE = struct.Struct(">HxBBB")
_PCHG_TOTALS = struct.Struct(">HHHHI")
_TWELVE_BIT, _FINE = 0x01, 0x02
_LEAF = 0x100
_LONGEST_PCHG = 1 << 20


def read_line_palettes(
    chunks: list[iff.Chunk], palette: Palettes, height: int, laced: bool, name: str
) -> Palettes | None:
    """`palette` as it stands on each line, or None if it never changes."""
    if pchg := iff.find(chunks, b"PCHG"):
        try:
            return _from_changes(pchg.data[:_LONGEST_PCHG], palette, height)
        except (struct.error, IndexError, ValueError) as error:
            raise iff.cut_off(name, "its PCHG chunk does not hold all its colours") from error
    if sham := iff.find(chunks, b"SHAM"):
        return _from_table(sham.data[_SHAM_VERSION_SIZE:], palette, height, laced)
    ctbl = iff.find(chunks, b"CTBL")
    return _from_table(ctbl.data, palette, height, laced=False) if ctbl else None


def _from_table(data: bytes, palette: Palettes, height: int, laced: bool) -> Palettes | None:
    """Both fields of an interlaced picture share a row. The last row serves to the end."""
    rows = len(data) // (2 * _TABLE_COLOURS)
    if not rows:
        return None
    table = np.frombuffer(data, ">u2", rows * _TABLE_COLOURS).reshape(rows, -1)
    palettes = np.repeat(palette[None], height, axis=0)
    by_line = table[np.minimum(np.arange(height) >> laced, rows - 1), : len(palette)]
    palettes[:, :_TABLE_COLOURS] = to_rgb(by_line)
    return palettes


def _from_changes(data: bytes, palette: Palettes, height: int) -> Palettes:
    coded, flags, first_line, line_count = _PCHG.unpack_from(data)
    data = _decoded(data[_PCHG.size :]) if coded else data[_PCHG.size :]
    at = (line_count + 31) // 32 * 4
    changing = np.unpackbits(np.frombuffer(data, np.uint8, at), count=line_count)
    read_changes = _coarse_changes if flags & _TWELVE_BIT else _fine_changes
    changes = read_changes(data, at)

    palettes, current, done = np.empty((height, *palette.shape), np.uint8), palette.copy(), 0
    for line in (np.flatnonzero(changing) + first_line).tolist():
        if line >= height:
            break
        palettes[done : max(line, 0)] = current
        done = max(line, 0)
        for register, rgb in next(changes):
            if register < len(current):
                current[register] = rgb
    palettes[done:] = current
    return palettes


_Changes = Iterator[list[tuple[int, list[int]]]]


def _coarse_changes(data: bytes, at: int) -> _Changes:
    """Counts for registers 0-15 and 16-31, then words of a register's low bits and its colour."""
    while True:
        low, high = struct.unpack_from("BB", data, at)
        words = struct.unpack_from(f">{low + high}H", data, at + 2)
        at += 2 + 2 * len(words)
        registers = [(word >> 12) + 16 * (n >= low) for n, word in enumerate(words)]
        yield list(zip(registers, to_rgb(words).tolist(), strict=True))


def _fine_changes(data: bytes, at: int) -> _Changes:
    while True:
        (count,) = struct.unpack_from(">H", data, at)
        changes = (
            _FINE_CHANGE.unpack_from(data, at + 2 + n * _FINE_CHANGE.size) for n in range(count)
        )
        yield [(register, [red, green, blue]) for register, red, blue, green in changes]
        at += 2 + count * _FINE_CHANGE.size


def _decoded(data: bytes) -> bytes:
    """The tree's root is its last word. A 0 steps back a word; a 1 follows the word it is on."""
    tree_size, size = _HUFFMAN.unpack_from(data)
    tree = struct.unpack_from(f">{tree_size // 2}h", data, _HUFFMAN.size)
    result = bytearray()
    node = root = len(tree) - 1
    for bit in np.unpackbits(np.frombuffer(data[_HUFFMAN.size + tree_size :], np.uint8)).tobytes():
        node -= not bit
        word = tree[node]
        if word >= 0 and (bit or word & _LEAF):
            result.append(word & 0xFF)
            node = root
            if len(result) == size:
                break
        elif bit:
            node += word // 2
    return bytes(result)


def write_changes(palettes: Palettes, stored: int) -> bytes:
    """A PCHG chunk for a picture whose CMAP has the first `stored` colours of the first row."""
    changed = np.ones(palettes.shape[:2], bool)
    changed[0, :stored] = False
    changed[1:] = (palettes[1:] != palettes[:-1]).any(axis=2)
    colours = to_12_bit(palettes)
    coarse = palettes.shape[1] <= REGISTERS and np.array_equal(to_rgb(colours), palettes)
    rows, registers = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
    header = _PCHG.pack(0, _TWELVE_BIT if coarse else _FINE, 0, len(palettes))
    ends = registers[[0, -1]] if len(registers) else (0, 0)
    totals = _PCHG_TOTALS.pack(len(rows), *ends, changed.sum(axis=1).max(), changed.sum())
    mask = np.packbits(changed.any(axis=1)).tobytes()
    parts = [header[: -len(totals)], totals, mask, bytes(-len(mask) % 4)]
    for row in rows:
        registers = np.flatnonzero(changed[row])
        if coarse:
            parts.append(bytes(np.bincount(registers >> 4, minlength=2).tolist()))
            parts.append(((registers & 15) << 12 | colours[row, registers]).astype(">u2").tobytes())
        else:
            parts.append(len(registers).to_bytes(2))
            parts += (_FINE_CHANGE.pack(n, *palettes[row, n, [0, 2, 1]]) for n in registers)
    return b"".join(parts)

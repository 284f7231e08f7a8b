"""Stands in for pylhasa, which has no browser build: as much of it as disk.archives.lha uses.

It reads header levels 0 to 2, and the methods -lh0-, -lh1- and -lh4- to -lh7-.
"""

import bisect
import contextlib
import io
import itertools
import struct
from collections.abc import Iterator, Sequence

from disk.errors import DiskError

Token = int | tuple[int, int]
"""A byte; or how many to copy, and from how far back."""

_SHORTEST_COPY = 3
_LONGEST_WINDOW = 1 << 16
_DISTANCE_COUNT_BITS = {"-lh4-": 4, "-lh5-": 4, "-lh6-": 5, "-lh7-": 5}
_NAME, _FOLDER = 1, 2  # kinds of extended header

_LH1_SYMBOLS = 314
_LH1_HEAVIEST = 0x8000
_LH1_DISTANCE_LENGTHS = [3] + [4] * 3 + [5] * 8 + [6] * 12 + [7] * 24 + [8] * 16

PylhasaError = struct.error


class Entry:
    is_symlink = False  # a link has a folder's method

    def __init__(self, data: bytes, start: int) -> None:
        fields = struct.unpack_from("<BB5sII5xBB", data, start)
        length, check, method, packed, self.size, level, name_length = fields
        self.method = method.decode("latin-1")
        self.is_dir = self.method == "-lhd-"
        if level < 2 and sum(data[start + 2 : start + 2 + length]) % 256 == check:
            end, name_end = start + 2 + length, start + 22 + name_length
            names = {_NAME: data[start + 22 : name_end].replace(b"\\", b"/")}
        elif level == 2:
            end, name_end, names = start + 26, start + 21, {}
        else:
            raise PylhasaError
        (self.crc,), base_end = struct.unpack_from("<H", data, name_end), end
        while level and (extension := struct.unpack_from("<H", data, end - 2)[0]):
            names[struct.unpack_from("B", data, end)[0]] = data[end + 1 : end + extension - 2]
            end += extension
        if level == 1:
            packed -= end - base_end
        elif level == 2:
            end = start + length + 256 * check
        if packed < 0 or end < base_end:
            raise PylhasaError
        folders = filter(None, names.get(_FOLDER, b"").split(b"\xff"))
        self.raw_path_bytes = b"/".join([*folders, names.get(_NAME, b"")])
        self.raw_header_bytes, self.compressed_size = data[start:end], packed
        self._packed = data[end : end + packed]

    def open(self) -> io.BytesIO:
        if self.method == "-lh0-":
            return io.BytesIO(self._packed)
        bits = _Bits(self._packed)
        if self.method == "-lh1-":
            tokens = _adaptive_tokens(bits)
        elif self.method in _DISTANCE_COUNT_BITS:
            tokens = _block_tokens(bits, _DISTANCE_COUNT_BITS[self.method])
        else:
            raise DiskError(f"A browser cannot unpack {self.method}. Unpack and zip the archive.")
        out = bytearray(b" " * _LONGEST_WINDOW)
        with contextlib.suppress(IndexError):  # damage, which the caller finds by the size
            while len(out) < _LONGEST_WINDOW + self.size:
                if isinstance(token := next(tokens), int):
                    out.append(token)
                else:
                    count, distance = token
                    source = out[len(out) - distance : len(out) - distance + count]
                    out += (source * (count // distance + 1))[:count]
        return io.BytesIO(out[_LONGEST_WINDOW:])


def open_bytes(data: bytes) -> Iterator[Entry]:
    start = 0
    with contextlib.suppress(PylhasaError):
        while data[start + 2 : start + 4] == b"-l":
            yield (entry := Entry(data, start))
            start += len(entry.raw_header_bytes) + entry.compressed_size


class _Bits:
    def __init__(self, data: bytes) -> None:
        self._data, self._at, self._end = data + bytes(3), 0, 8 * len(data)

    def take(self, count: int) -> int:
        """At most 16."""
        byte, skipped = divmod(self._at, 8)
        if self._at > self._end or count > 16:
            raise IndexError
        self._at += count
        return int.from_bytes(self._data[byte : byte + 3]) >> 24 - skipped - count & ~(-1 << count)

    def symbol(self, code: Sequence[tuple[int, int]]) -> int:
        longest = code[-1][0]
        length, symbol = code[self.take(longest)]
        self._at -= longest - length
        return symbol


def _code(lengths: Sequence[int]) -> list[tuple[int, int]]:
    """A canonical Huffman code: the length and symbol for each value of its longest length."""
    used = sorted((length, symbol) for symbol, length in enumerate(lengths) if 0 < length <= 16)
    shares = ([each] * (1 << used[-1][0] - each[0]) for each in used)
    return list(itertools.islice(itertools.chain.from_iterable(shares), 1 << 16))


def _small_code(bits: _Bits, count_bits: int, gap_after: int = 0) -> list[tuple[int, int]]:
    if not (count := bits.take(count_bits)):
        return [(0, bits.take(count_bits))]
    lengths: list[int] = []
    while len(lengths) < count:
        lengths.append(bits.take(3))
        while lengths[-1] >= 7 and bits.take(1):
            lengths[-1] += 1
        if len(lengths) == gap_after:
            lengths += [0] * bits.take(2)
    return _code(lengths)


def _main_code(bits: _Bits) -> list[tuple[int, int]]:
    small = _small_code(bits, 5, gap_after=3)
    if not (count := bits.take(9)):
        return [(0, bits.take(9))]
    lengths: list[int] = []
    while len(lengths) < count:
        if (symbol := bits.symbol(small)) > 2:
            lengths.append(symbol - 2)
        else:
            lengths += [0] * ((1, 3, 20)[symbol] + bits.take((0, 4, 9)[symbol]))
    return _code(lengths)


def _block_tokens(bits: _Bits, distance_count_bits: int) -> Iterator[Token]:
    while True:
        count, main = bits.take(16), _main_code(bits)
        distances = _small_code(bits, distance_count_bits)
        for _ in range(count):
            if (symbol := bits.symbol(main)) < 256:
                yield symbol
            else:
                width = bits.symbol(distances)
                back = (1 << width - 1) + bits.take(width - 1) if width else 0
                yield symbol - 256 + _SHORTEST_COPY, back + 1


class _AdaptiveCode:
    """-lh1-'s tree. Nodes lie in order of weight; each holds its children's place, or ~symbol."""

    def __init__(self) -> None:
        self._grow([1] * _LH1_SYMBOLS, [~symbol for symbol in range(_LH1_SYMBOLS)])

    def _grow(self, weights: list[int], nodes: list[int]) -> None:
        for first in range(0, 2 * _LH1_SYMBOLS - 2, 2):
            place = bisect.bisect(weights, weight := weights[first] + weights[first + 1])
            weights.insert(place, weight)
            nodes.insert(place, first)
        self._weights, self._nodes = weights, nodes
        self._places = {node: place for place, node in enumerate(nodes)}

    def read(self, bits: _Bits) -> int:
        leaf = self._nodes[-1]
        while leaf >= 0:
            leaf = self._nodes[leaf + bits.take(1)]
        if self._weights[-1] == _LH1_HEAVIEST:
            kept = [place for place, node in enumerate(self._nodes) if node < 0]
            self._grow(
                [(self._weights[at] + 1) // 2 for at in kept], [self._nodes[at] for at in kept]
            )
        weights, nodes, places, node = self._weights, self._nodes, self._places, leaf
        while (place := places.get(node)) is not None:
            last = bisect.bisect(weights, weights[place]) - 1  # of those as heavy
            nodes[place], nodes[last] = nodes[last], node
            places[nodes[place]], places[node] = place, last
            weights[last] += 1
            node = last & ~1
        return ~leaf


def _adaptive_tokens(bits: _Bits) -> Iterator[Token]:
    code, distances = _AdaptiveCode(), _code(_LH1_DISTANCE_LENGTHS)
    while True:
        if (symbol := code.read(bits)) < 256:
            yield symbol
        else:
            yield symbol - 256 + _SHORTEST_COPY, (bits.symbol(distances) << 6 | bits.take(6)) + 1

"""LHA's methods of packing: each is a stream of bytes, and of copies from what went before."""

import bisect
import contextlib
import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import partial

Token = int | tuple[int, int]
"""A byte; or how many to copy, and from how far back."""

_SHORTEST_COPY = 3
_STORED = ("-lh0-", "-lz4-")
_LONGEST_FIELD = 24  # bits

_LH1_SYMBOLS = 314
_LH1_HEAVIEST = 0x8000
_LH1_DISTANCE_LENGTHS = [3] + [4] * 3 + [5] * 8 + [6] * 12 + [7] * 24 + [8] * 16


class _Bits:
    def __init__(self, data: bytes) -> None:
        self._data, self._at, self._end = data + bytes(4), 0, 8 * len(data)

    def take(self, count: int) -> int:
        at = self._at
        if at > self._end or count > _LONGEST_FIELD:
            raise IndexError
        self._at += count
        word = int.from_bytes(self._data[at >> 3 : (at >> 3) + 4])
        return word >> 32 - (at & 7) - count & ~(-1 << count)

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


def _block_tokens(distance_count_bits: int, bits: _Bits) -> Iterator[Token]:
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


def _lzs_tokens(bits: _Bits) -> Iterator[Token]:
    """LArc's copies name a place in a ring, where writing starts just short of the end."""
    at = -17
    while True:
        if bits.take(1):
            yield bits.take(8)
            at += 1
        else:
            place, count = bits.take(11), bits.take(4) + 2
            yield count, (at - place - 1) % 2048 + 1
            at += count


def _lz5_tokens(bits: _Bits) -> Iterator[Token]:
    at = -18
    while True:
        kinds = bits.take(8)
        for turn in range(8):
            if kinds >> turn & 1:
                yield bits.take(8)
                at += 1
            else:
                place, count = bits.take(8) | bits.take(4) << 8, bits.take(4) + _SHORTEST_COPY
                yield count, (at - place - 1) % 4096 + 1
                at += count


def _history(method: str) -> bytes:
    """What a copy from before the start gives."""
    if method != "-lz5-":
        return b" " * (1 << 20 if method == "-lhx-" else 1 << 16)
    rising = bytes(range(256))
    runs = bytes(sorted(rising * 13))
    return bytes(18) + runs + rising + rising[::-1] + bytes(128) + b" " * 110


_TOKENS: dict[str, Callable[[_Bits], Iterator[Token]]] = {
    "-lh1-": _adaptive_tokens,
    **dict.fromkeys(("-lh4-", "-lh5-"), partial(_block_tokens, 4)),
    **dict.fromkeys(("-lh6-", "-lh7-", "-lhx-"), partial(_block_tokens, 5)),
    "-lzs-": _lzs_tokens,
    "-lz5-": _lz5_tokens,
}
METHODS = (*_STORED, *_TOKENS)


def unpack(method: str, packed: bytes, size: int) -> bytes:
    """Damaged data gives fewer than `size` bytes, or wrong ones."""
    if method in _STORED:
        return packed[:size]
    out = bytearray(_history(method))
    start, tokens = len(out), _TOKENS[method](_Bits(packed))
    with contextlib.suppress(IndexError):
        while (end := len(out)) < start + size:
            if isinstance(token := next(tokens), int):
                out.append(token)
            else:
                count, distance = token
                source = out[end - distance : end - distance + count]
                if not source:
                    break
                out += (source * (count // distance + 1))[:count]
    return bytes(out[start : start + size])

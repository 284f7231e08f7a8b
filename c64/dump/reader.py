"""Reading a screen dump back into a frame."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

import roms_free
from c64.characters import REVERSE, code_for
from c64.dump import format as form
from c64.errors import C64Error
from c64.text import SET_SIZE
from c64.vic import beam, raster, sprites
from c64.vic import registers as vic
from c64.vic.bands import Band, Bytes, Span, spans_of
from c64.vic.palette import to_rgb
from disk.text import decode, plain_lines

_SIGNATURE = re.compile(rf"^{form.SIGNATURE} (\d{{1,6}})[ \t]*$", re.MULTILINE | re.ASCII)
_WAY_OUT = "Mend that line, or take the dump again"

# Memory is a list of bytes and glyph numbers until it is known which ROM to draw with.
Content = list[bytes | int]


@dataclass
class _Patch:
    address: int
    content: Content
    upright: bool = False

    def apply(self, memory: Bytes, chargen: bytes) -> None:
        parts = (chargen[8 * p : 8 * p + 8] if isinstance(p, int) else p for p in self.content)
        data = np.frombuffer(b"".join(parts), np.uint8)
        if self.upright:
            data = data.reshape(3, -1).T.ravel()
        memory[self.address : self.address + len(data)] = data


@dataclass
class _Split:
    line: int
    registers: bytearray
    patches: list[_Patch] = field(default_factory=list)


@dataclass
class Dump:
    """A dump that has been read and checked.

    `font_hash` is the SHA-256 of the user's character ROM, or None for our own.
    """

    name: str
    text: str
    ntsc: bool
    font_hash: str | None
    codes: Bytes
    colours: Bytes
    _splits: list[_Split]

    @property
    def standard(self) -> vic.Standard:
        return vic.NTSC if self.ntsc else vic.PAL

    def indices(self, chargen: bytes | None = None) -> Bytes:
        """The frame's colour numbers. Without the ROM that it names, our glyphs stand in."""
        return raster.draw(self.spans(chargen), self.standard)

    def spans(self, chargen: bytes | None = None) -> list[Span]:
        if chargen is None or self.font_hash is None:
            chargen = roms_free.chargen()
        elif form.font_hash(chargen) != self.font_hash:
            raise C64Error(
                f"{self.name}: it was taken with another character ROM; "
                f"give the one whose SHA-256 is {self.font_hash}"
            )
        memory = np.zeros(form.MEMORY_SIZE, np.uint8)
        bands = [Band(split.line, memory, memory, split.registers) for split in self._splits]
        outline = spans_of(bands, self.standard)
        fetches = beam.follow(outline).fetches
        spans = []
        for span, split in zip(outline, self._splits, strict=True):
            rows = form.rows_between(fetches, span.first, span.stop)
            form.place_rows(memory, span.registers, rows, self.codes, self.colours)
            for patch in split.patches:
                patch.apply(memory, chargen)
            bank, colour_ram = memory[: vic.BANK_SIZE].copy(), memory[form.COLOUR_RAM :].copy()
            spans.append(span._replace(bank=bank, colour_ram=colour_ram))
        return spans

    def pixels(self, chargen: bytes | None = None) -> Bytes:
        return to_rgb(self.indices(chargen))


def is_dump(content: str | bytes) -> bool:
    """Whether this is meant to be a C64 screen dump, sound or not."""
    return _SIGNATURE.search(_as_text(content[:0x8000])) is not None


def read_dump(content: str | bytes, name: str = "the dump") -> Dump:
    text = _as_text(content)
    signature = _SIGNATURE.search(text)
    if not signature:
        raise C64Error(
            f"{name}: not a C64 screen dump, whose line 26 is “{form.SIGNATURE} {form.VERSION}”; "
            "make one with --dump"
        )
    if int(signature[1]) > form.VERSION:
        raise C64Error(
            f"{name}: a version {signature[1]} screen dump, and this retrodice reads version "
            f"{form.VERSION}; upgrade retrodice"
        )
    parser = _Parser([line.rstrip(" \t") for line in text.rstrip().split("\n")])
    try:
        return parser.parse(name, signature_line=text.count("\n", 0, signature.start()) + 1)
    except _Mistake as mistake:
        raise C64Error(f"{name}, line {parser.number}: {mistake}. {_WAY_OUT}") from None


def _as_text(content: str | bytes) -> str:
    return decode(content) if isinstance(content, bytes) else plain_lines(content)


class _Mistake(Exception):
    """What is wrong with the line in hand."""


class _Parser:
    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self.number = 0
        self._standard = vic.PAL
        self._splits: list[_Split] = []
        self._marks: dict[int, str] = {}

    def parse(self, name: str, signature_line: int) -> Dump:
        self.number = signature_line
        if signature_line != vic.ROWS + 1:
            raise _Mistake(f"{signature_line - 1} rows of characters come before it, not 25")
        self._standard = form.STANDARDS[
            self._expect("video (pal|ntsc)", "“video pal” or “video ntsc”")[1]
        ]
        font = self._expect(
            f"font (?:{form.BUILT_IN_FONT}|sha256 ([0-9a-f]{{64}}))",
            f"“font {form.BUILT_IN_FONT}”, or “font sha256” and 64 hex digits",
        )
        self._expect("colours", "“colours”")
        digits = "".join(
            self._expect("[0-9a-fA-F]{40}", "40 hex digits, one for each cell")[0]
            for _ in range(vic.ROWS)
        )
        colours = np.array([int(digit, 16) for digit in digits], np.uint8).reshape(vic.ROWS, -1)
        lower_case = self._expect("set (upper|lower)", "“set upper” or “set lower”")[1] == "lower"
        self._statements()

        rows = [line.ljust(vic.COLUMNS) for line in self._lines[: vic.ROWS]]
        codes = [list(self._codes(row, line, lower_case)) for row, line in enumerate(rows)]
        return Dump(
            name,
            "\n".join(rows),
            self._standard is vic.NTSC,
            font[1],
            np.array(codes, np.uint8),
            colours,
            self._splits,
        )

    def _next(self) -> str:
        while self.number < len(self._lines):
            self.number += 1
            if line := self._lines[self.number - 1]:
                return line
        raise _Mistake("the dump is cut short here")

    def _expect(self, pattern: str, wanted: str) -> re.Match[str]:
        if match := re.fullmatch(pattern, self._next()):
            return match
        raise _Mistake(f"expected {wanted}")

    def _statements(self) -> None:
        readers: dict[str, Callable[[str, list[str]], None]] = {
            "codes": self._note_marks,
            "line": self._line,
            "sprite": self._sprite,
            "glyphs": self._glyphs,
            "bytes": self._bytes,
            "shape": self._shape,
        }
        while (line := self._next()) != "end":
            keyword, *words = line.split() or [""]
            if keyword not in readers or not words:
                raise _Mistake(f"expected end, or one of {', '.join(readers)} with its values")
            readers[keyword](words[0], words[1:])
        if not self._splits:
            raise _Mistake("no “line 0” gives the registers")
        if self.number < len(self._lines):
            raise _Mistake("more follows the end")

    @property
    def _split(self) -> _Split:
        if not self._splits:
            raise _Mistake("“line 0” must come before this")
        return self._splits[-1]

    def _note_marks(self, row: str, words: list[str]) -> None:
        marks = "".join(words)
        if not re.fullmatch(rf"(?:\.\.|{form.REVERSED}|[0-9a-fA-F]{{2}}){{0,40}}", marks):
            raise _Mistake(f"expected up to 40 cells, each “..”, “{form.REVERSED}” or a hex code")
        self._marks[_number(row, 10, vic.ROWS, "the row")] = marks

    def _codes(self, row: int, line: str, lower_case: bool) -> Iterator[int]:
        self.number = row + 1
        if len(line) > vic.COLUMNS:
            raise _Mistake(f"the row has {len(line)} characters, not 40")
        marks = self._marks.get(row, "").ljust(2 * vic.COLUMNS, ".")
        for column, character in enumerate(line):
            mark = marks[2 * column : 2 * column + 2]
            if mark not in (form.AS_SHOWN, form.REVERSED):
                yield int(mark, 16)
            elif (code := code_for(character, lower_case)) is not None:
                yield code ^ REVERSE if mark == form.REVERSED else code
            else:
                raise _Mistake(f"the character set has no {character!r} (column {column + 1})")

    def _line(self, number: str, settings: list[str]) -> None:
        line = _number(number, 10, self._standard.lines, "the raster line")
        if not self._splits and line != 0:
            raise _Mistake("the first raster line must be 0")
        if self._splits and line <= self._split.line:
            raise _Mistake(f"the raster line must come after {self._split.line}")
        registers = bytearray(self._split.registers if self._splits else vic.REGISTER_COUNT)
        for setting in settings:
            name, _, value = setting.partition("=")
            if name not in form.REGISTERS:
                raise _Mistake(f"the registers are {', '.join(form.REGISTERS)}, not {name[:20]!r}")
            register, mask = form.REGISTERS[name]
            registers[register] = _number(value, 16, 256 if mask > 15 else 16, name)
        self._splits.append(_Split(line, registers))

    def _sprite(self, which: str, words: list[str]) -> None:
        number, registers = _number(which, 10, 8, "the sprite"), self._split.registers
        place = re.fullmatch(r"x=(\S+) y=(\S+) colour=(\S+)", " ".join(words[:3]))
        if not place or set(words[3:]) - set(form.SPRITE_FLAGS):
            raise _Mistake(
                f"expected x=, y= and colour=, then any of {', '.join(form.SPRITE_FLAGS)}"
            )
        high, registers[vic.SPRITE_X0 + 2 * number] = divmod(_number(place[1], 10, 512, "x"), 256)
        registers[vic.SPRITE_Y0 + 2 * number] = _number(place[2], 10, 256, "y")
        registers[vic.SPRITE_COLOUR + number] = _number(place[3], 16, 16, "the colour")
        bits = {register: int(name in words) for name, register in form.SPRITE_FLAGS.items()}
        for register, bit in (bits | {vic.SPRITE_X_HIGH: high}).items():
            registers[register] = registers[register] & ~(1 << number) | bit << number

    def _glyphs(self, address: str, words: list[str]) -> None:
        if len(words) != 1 or words[0] not in form.SETS:
            raise _Mistake("expected an address, then upper or lower")
        first = 256 * form.SETS.index(words[0])
        self._patch(address, list(range(first, first + 256)), SET_SIZE)

    def _bytes(self, address: str, words: list[str]) -> None:
        self._patch(address, *_content(words))

    def _shape(self, address: str, words: list[str]) -> None:
        content, size = _content(words)
        if size != sprites.SHAPE_SIZE:
            raise _Mistake(f"a sprite's shape has {sprites.SHAPE_SIZE} bytes, not {size}")
        self._patch(address, content, size, upright=True)

    def _patch(self, address: str, content: Content, size: int, upright: bool = False) -> None:
        start = _number(address, 16, form.MEMORY_SIZE, "the address")
        if start + size > (vic.BANK_SIZE if start < form.COLOUR_RAM else form.MEMORY_SIZE):
            raise _Mistake("the bytes lie outside the bank (0000-3fff) and colour RAM (d800-dbe7)")
        self._split.patches.append(_Patch(start, content, upright))


def _content(words: list[str]) -> tuple[Content, int]:
    """Bytes and glyph numbers, and how many bytes they come to."""
    content: Content = []
    for word in words:
        if word.startswith("@"):
            content.append(_number(word[1:], 16, 512, "the glyph"))
        elif re.fullmatch("[0-9a-fA-F]+", word) and len(word) % 2 == 0:
            content.append(bytes.fromhex(word))
        else:
            raise _Mistake(f"{word[:20]!r} is neither pairs of hex digits nor a glyph like @001")
    return content, sum(8 if isinstance(part, int) else len(part) for part in content)


def _number(word: str, base: int, limit: int, what: str) -> int:
    digits = "[0-9a-fA-F]{1,4}" if base == 16 else "[0-9]{1,4}"
    if re.fullmatch(digits, word) and int(word, base) < limit:
        return int(word, base)
    most = f"{limit - 1:x} in hex" if base == 16 else limit - 1
    raise _Mistake(f"{what} must be from 0 to {most}, not {word[:20]!r}")

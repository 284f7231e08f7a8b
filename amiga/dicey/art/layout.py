"""Layout.txt: the brushes of an Arts disk and the places on its pictures. See docs/arts.md."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from amiga.chips.denise import HEIGHT, REGISTERS, WIDTH
from amiga.drawing.geometry import Box
from amiga.errors import AmigaError
from disk.text import decode

VERSION = 1
PICTURES = ("MTITLE", "MSETUP", "MROLL", "MBOARD")
SMALLEST_PLACE = 6

FRAMES = {
    "dice": 6,
    "landing": 12,
    "tumble": 24,
    "small-dice": 6,
    "lamps": 2,
    "button": 2,
    "red-button": 2,
    "icon-button": 2,
    "plaque": 2,
    "field": 2,
    "stars": 4,
    "confetti": 12,
}
"""The parts that have more than one frame."""


class Place(NamedTuple):
    box: Box
    painted: bool = False


class Gradient(NamedTuple):
    register: int
    top: int
    bottom: int
    stops: tuple[int, ...]


@dataclass
class Section:
    """What the layout says of one picture."""

    places: dict[str, Place] = field(default_factory=dict)
    copper: Gradient | None = None
    plates: bool = True


@dataclass
class Layout:
    brushes: dict[str, tuple[str, ...]] = field(default_factory=dict)
    pictures: dict[str, Section] = field(default_factory=lambda: {n: Section() for n in PICTURES})


class _LineError(Exception):
    """What is wrong with the line in hand."""


def read_layout(
    data: bytes, name: str, known: Layout | None = None, encoding: str | None = None
) -> Layout:
    """What one file says. Its parts and places must be among those of `known`."""
    layout, heading, versioned = Layout(), None, False
    first_seen: dict[tuple[str | None, str], int] = {}
    for number, raw in enumerate(decode(data, encoding).rstrip("\x1a\0").split("\n"), 1):
        line = re.sub(r"(^|\s)[#;].*", "", raw).strip()
        if not line:
            continue
        try:
            if not versioned:
                _check_version(line)
                versioned = True
            elif line.startswith("["):
                heading = _heading(line)
            else:
                key, value = _setting(line)
                if (first := first_seen.setdefault((heading, key), number)) != number:
                    raise _LineError(f"{key} was already given on line {first}: remove one")
                _apply(layout, heading, key, value, known)
        except _LineError as error:
            raise AmigaError(f"{name}, line {number}: {error}") from None
    if not versioned:
        raise AmigaError(f"{name} is empty: a layout starts with 'version = {VERSION}'")
    return layout


def _quoted(text: str) -> str:
    return repr(text if len(text) <= 30 else f"{text[:30]}...")


def _check_version(line: str) -> None:
    found = re.fullmatch(r"version\s*=\s*([1-9][0-9]{0,8})", line, re.IGNORECASE)
    if not found:
        raise _LineError(f"a layout starts with 'version = {VERSION}', not {_quoted(line)}")
    if int(found[1]) > VERSION:
        raise _LineError(
            f"this is layout version {found[1]}, and this release reads up to {VERSION}: "
            "upgrade retrodice"
        )


def _heading(line: str) -> str:
    headings = {f"[{each.lower()}]": each for each in ("brushes", *PICTURES)}
    if heading := headings.get("".join(line.lower().split())):
        return heading
    choices = ", ".join(f"[{each}]" for each in headings.values())
    raise _LineError(f"there is no section {_quoted(line)}: choose from {choices}")


def _setting(line: str) -> tuple[str, str]:
    key, equals, value = (part.strip() for part in line.partition("="))
    if not (key and equals and value):
        raise _LineError(f"expected 'name = value', found {_quoted(line)}")
    return key.lower(), value


def _apply(layout: Layout, heading: str | None, key: str, value: str, known: Layout | None) -> None:
    if heading is None:
        raise _LineError(f"{_quoted(key)} needs a section above it, such as [MROLL]")
    if heading == "brushes":
        if known:
            _check_name(key, known.brushes, "[brushes] has no part")
        layout.brushes[key] = _brush_files(key, value)
        return
    section, words = layout.pictures[heading], value.lower().replace(",", " ").split()
    if key == "copper":
        section.copper = _gradient(words)
    elif key == "plates":
        if words not in (["yes"], ["no"]):
            raise _LineError(f"plates is yes or no, not {_quoted(value)}")
        section.plates = words == ["yes"]
    else:
        if known:
            _check_name(key, known.pictures[heading].places, f"[{heading}] has no place")
        section.places[key] = _place(key, words)


def _check_name(key: str, names: Collection[str], complaint: str) -> None:
    if key not in names:
        from difflib import get_close_matches

        close = get_close_matches(key[:30], names, n=1)
        advice = f"did you mean {close[0]}?" if close else f"choose from {', '.join(names)}"
        raise _LineError(f"{complaint} called {_quoted(key)}: {advice}")


def _brush_files(part: str, value: str) -> tuple[str, ...]:
    files = tuple(filter(None, (each.strip().strip('"“”') for each in value.split(","))))
    frames = FRAMES.get(part, 1)
    if len(files) not in (1, frames):
        wanted = "one file" if frames == 1 else f"one file or {frames}"
        raise _LineError(f"{part} takes {wanted}, not {len(files)}")
    return files


def _numbers(words: list[str]) -> list[int]:
    for word in words:
        if not re.fullmatch(r"[0-9]{1,9}", word):
            raise _LineError(f"{_quoted(word)} is not a whole number of 0 or more")
    return [int(word) for word in words]


def _place(key: str, words: list[str]) -> Place:
    painted = words[-1:] == ["painted"]
    numbers = _numbers(words[:-1] if painted else words)
    if len(numbers) != len(Box._fields):
        raise _LineError(f"{key} takes 4 numbers (left, top, width, height), not {len(numbers)}")
    box = Box(*numbers)
    if min(box.width, box.height) < SMALLEST_PLACE:
        raise _LineError(f"{key} must be at least {SMALLEST_PLACE} pixels wide and high")
    if box.right > WIDTH or box.bottom > HEIGHT:
        raise _LineError(
            f"{key} reaches to {box.right}, {box.bottom}, off the {WIDTH}x{HEIGHT} screen: "
            "the last two numbers are its width and height"
        )
    return Place(box, painted)


def _gradient(words: list[str]) -> Gradient:
    if len(words) < 5:
        raise _LineError("copper takes a register, a first and a last line, and 2 or more colours")
    register, top, bottom = _numbers(words[:3])
    if register >= REGISTERS:
        raise _LineError(f"there is no register {register}: they go from 0 to {REGISTERS - 1}")
    if not top < bottom < HEIGHT:
        raise _LineError(f"the copper's lines must go down the screen, within 0 to {HEIGHT - 1}")
    for word in words[3:]:
        if not re.fullmatch(r"\$?[0-9a-f]{3}", word):
            raise _LineError(f"{_quoted(word)} is not a colour of three hex digits, such as $F80")
    return Gradient(register, top, bottom, tuple(int(word[-3:], 16) for word in words[3:]))

"""HTML and XML, by the standard library's parsers, and raised or lowered text as characters."""

import contextlib
import html
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, XMLPullParser
from xml.parsers import expat

from disk.errors import LimitError
from disk.quest.notes import Level, NoteKind
from engine.wording import one_line

PICTURE = NoteKind("picture", Level.PROBLEM, "it has a picture or a sound, which cannot be shown")
RAISED, LOWERED = "^", "_"

_SMALL = {
    RAISED: dict(zip("0123456789+-−–=()n ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ ", strict=True)),
    LOWERED: dict(zip("0123456789+-−–=() ", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ ", strict=True)),
}
_ORDINALS = ("st", "nd", "rd", "th", "e", "er", "re", "ère", "ème")
_SHIFTS = {"sup": RAISED, "sub": LOWERED}
_MEDIA = ("img", "svg", "math", "audio", "video", "object", "embed", "iframe")
_UNSEEN = ("style", "script", "title", "xml", "s", "del", "strike", "rt", "rp")
_BLOCKS = ("p", "br", "div", "li", "tr", "td", "th", "dt", "dd", "hr", "pre", "blockquote")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_MOST_TAGS = 6_000_000
_PIECE = 1 << 18


def joined(runs: Iterable[tuple[str, str]]) -> str:
    """Runs of text, each with RAISED, LOWERED or "", so that ten squared is not 102."""
    merged: list[tuple[list[str], str]] = []
    for text, shift in runs:
        if merged and merged[-1][1] == shift:
            merged[-1][0].append(text)
        elif text:
            merged.append(([text], shift))
    return "".join(_shifted("".join(texts), shift) for texts, shift in merged)


def _shifted(text: str, shift: str) -> str:
    bare = text.strip()
    if not shift or bare in _ORDINALS:
        return text
    if set(bare) <= _SMALL[shift].keys():
        return text.translate(str.maketrans(_SMALL[shift]))
    if (bare, shift) == ("o", RAISED):
        return text.replace("o", "°")
    if not any(map(str.isalnum, bare)):
        return text
    return text.replace(bare, shift + (bare if len(bare) == 1 else f"({bare})"))


class Rendered(NamedTuple):
    text: str
    has_picture: bool = False


def from_html(source: str) -> Rendered:
    """What a browser would show, on one line and without what is struck out."""
    if "<" not in source:
        return Rendered(one_line(html.unescape(source)))
    page = _Page()
    with contextlib.suppress(AssertionError):  # how the parser refuses "<![" and a strange word
        page.feed(source)
    # What no > closes is text, as in x<y. Closing the parser would drop it, and slowly.
    page.handle_data(html.unescape(page.rawdata))
    return Rendered(one_line(joined(page.runs)), page.has_picture)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.runs: list[tuple[str, str]] = []
        self.has_picture = False
        self._shift = self._unseen = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.has_picture |= tag in _MEDIA
        self._shift = _SHIFTS.get(tag, self._shift)
        self._unseen = self._unseen or tag * (tag in _UNSEEN)
        self._part(tag)

    def handle_endtag(self, tag: str) -> None:
        self._shift *= tag not in _SHIFTS
        self._unseen *= tag != self._unseen
        self._part(tag)

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self.runs.append((data, self._shift))

    def _part(self, tag: str) -> None:
        if tag in _BLOCKS or tag in _HEADINGS:
            self.runs.append((" ", ""))


def local(name: str) -> str:
    """An element's or attribute's name without its namespace."""
    return name.rpartition("}")[2]


def attributes(element: Element) -> dict[str, str]:
    return {local(name): value for name, value in element.items()}


def elements(xml: str | bytes, name: str, *wanted: str) -> Iterator[Element]:
    """Each element of those names as it ends, whole until the next is asked for.

    Raises ParseError, also for a document that declares entities, which could fill the memory.
    """
    if (xml.count("<") if isinstance(xml, str) else xml.count(b"<")) > _MOST_TAGS:
        raise LimitError(
            f"{name}: more than {_MOST_TAGS:,} XML tags, which is the limit; "
            "split it into smaller files"
        )
    _refuse_declarations(xml)
    parser: XMLPullParser[Element] = XMLPullParser()
    endings = tuple(f"}}{each}" for each in wanted)
    at = 0
    while at < len(xml):
        # A piece that ends inside a tag is parsed again with the next, so pieces must grow.
        size = max(_PIECE, at // 8)
        parser.feed(xml[at : at + size])
        at += size
        for event in parser.read_events():
            element = event[-1]
            assert isinstance(element, Element)
            if element.tag.endswith(endings) or element.tag in wanted:
                yield element
                element.clear()
    parser.close()


def _refuse_declarations(xml: str | bytes) -> None:
    def doctype(name: str, system: str | None, public: str | None, has_own: bool) -> None:
        if has_own:
            raise ParseError("it declares entities of its own")

    def root(name: str, given: dict[str, str]) -> None:
        raise StopIteration

    prolog = expat.ParserCreate()
    prolog.StartDoctypeDeclHandler, prolog.StartElementHandler = doctype, root
    with contextlib.suppress(StopIteration, expat.ExpatError):
        prolog.Parse(xml, True)

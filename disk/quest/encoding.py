"""Telling PETSCII from text, by the whole file."""

import codecs
import re

from disk import petscii, text
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.question_file import QuestionError

PETSCII = "petscii"
TEXT = "ascii"
"""Anything but PETSCII. Which code page or form of Unicode is for `disk.text` to say."""

_ADVICE = (
    "or give --encoding: cp1252 (Western), cp1250 (Polish, Czech), cp1254 (Turkish), "
    "cp1251 (Cyrillic), cp1253 (Greek), cp1257 (Baltic), cp850 (MS-DOS) or mac-roman"
)
_GARBLED_WORD = NoteKind(
    "garbled", Level.WARNING, "{word:q} looks garbled; save it as UTF-8", flags=_ADVICE
)
_OLD_PAGE = NoteKind(
    "old-code-page",
    Level.WARNING,
    "it was read as {page} text; if {word:q} is wrong, save it as UTF-8",
    flags=_ADVICE,
)

_LOW_LETTERS = bytes(range(0x41, 0x5B))  # small in PETSCII, capital in ASCII
_MIDDLE_LETTERS = bytes(range(0x61, 0x7B))  # capital in PETSCII, small in ASCII
_HIGH_LETTERS = bytes(range(0xC1, 0xDB))  # capital in PETSCII
_CAPITALISED_WORD = re.compile(rb"[\xc1-\xda][A-Z]{2}")
_INNER_CAPITAL = re.compile(rb"(?<=[^\r\n][A-Z])[\xc1-\xda]")
_SAMPLE = 1 << 16
_RECORD_START = re.compile(rb"(?<![^\r\n\x8d])[^\r\n\x8d]{1,2}")
_ASCII_CAPITALS_START = re.compile(rb"[abc][^a-z\xc1-\xda]")

# What accents become in the wrong code page: odd signs, a capital in a word, UTF-8's two bytes.
_GARBLED = re.compile(
    r"[\x80-\x9f]|[ÃÂ][€-™\xa0-¿ŒœŠšŸŽž]|â€|[a-z][À-ÖØ-ÞŒŠŸŽ]|[A-Za-z][„”•‹›¡¿ŸŽ™§][a-z]"
    r"|[A-Za-z][‚ƒ†‡ˆ˜¢¤¦¨¬¯¸]|[ƒ†‡ˆ˜¤¦¨¬¯¸][A-Za-z]|\d[ø¡]|[a-z][А-я]"
)
_ACCENTED = re.compile(r"[^\0-\x7f]")
# Polish and Turkish letters, as Windows-1252 would show them.
_OTHER_LETTERS = re.compile(f"{_GARBLED.pattern}|[ðýþÐÝÞ]|[a-z][³¹¿±¶¼][a-z]")
_OLD_PAGES = {
    "cp850": "MS-DOS",
    "mac-roman": "Macintosh",
    "cp1250": "Central European",
    "iso8859-2": "Central European",
    "cp1254": "Turkish",
}

# Control codes stay themselves, so that a message can name them.
_FROM_PETSCII = "".join(
    {0x8D: "\r", 0xA0: " ", 0xE0: " "}.get(code)
    or (chr(code) if petscii.is_control(code) else petscii.MIXED[code])
    for code in range(256)
)


def codec_name(encoding: str) -> str:
    """The usual name of an encoding that a user has named."""
    if encoding.lower() == PETSCII:
        return PETSCII
    try:
        name = codecs.lookup(encoding).name
        b"text\xff".decode(name, "replace")
        if name == "punycode":  # for host names, though from Python 3.13 it passes the test above
            raise LookupError(name)
    except (LookupError, ValueError):
        raise QuestionError(
            f"no text encoding is called {encoding}; try petscii, ascii, utf-8, utf-16 or cp1252"
        ) from None
    return name


def detect(data: bytes, is_loose: bool = False) -> str:
    """PETSCII or TEXT, for a file in the manual's format."""
    if _count(data, _MIDDLE_LETTERS) >= _count(data, _LOW_LETTERS + _HIGH_LETTERS):
        return TEXT
    starts = _RECORD_START.findall(data[:_SAMPLE])
    small_keys = sum(bool(_ASCII_CAPITALS_START.match(start)) for start in starts)
    if small_keys * 2 > len(starts):
        return TEXT
    # No C64 ends a line with a line feed, or has most of its capitals inside words.
    is_typed_here = is_loose and (b"\n" in data or b"\r" not in data)
    if is_typed_here and len(_INNER_CAPITAL.findall(data)) * 2 >= _count(data, _HIGH_LETTERS):
        return TEXT
    if _CAPITALISED_WORD.search(data):
        return PETSCII
    # What is left may still be Unicode in capitals.
    name = text.encoding_of(data)
    capitals = _count(text.decode(data, name).encode("ascii", "ignore"), _LOW_LETTERS)
    return TEXT if name.startswith("utf") and capitals * 2 > _count(data, _LOW_LETTERS) else PETSCII


def decode(data: bytes, encoding: str) -> str:
    """The text, with each line end as one line feed."""
    if encoding == PETSCII:
        return text.plain_lines(codecs.charmap_decode(data, "strict", _FROM_PETSCII)[0])
    decoded = text.decode(data, None if encoding == TEXT else encoding)
    return decoded.replace("\x85", "\n").replace("\u2028", "\n").replace("\u2029", "\n")


def decode_with_notes(data: bytes, encoding: str) -> tuple[str, tuple[Note, ...]]:
    """The text, and a word to check it by if its encoding was guessed and may be wrong."""
    if encoding != TEXT:
        return decode(data, encoding), ()
    guess = text.encoding_of(data)
    decoded = decode(data, guess)
    # The search is slow, and only a line with an accent can match.
    lines = "\n".join(line for line in decoded.split("\n") if not line.isascii())
    odd = _GARBLED if guess.startswith("utf") else _OTHER_LETTERS
    is_unusual = guess in _OLD_PAGES and decoded != decode(data, "cp1252")
    found = (_ACCENTED if is_unusual else odd).search(lines)
    if not found:
        return decoded, ()
    before = re.split(r"[\W_]", lines[max(found.start() - 20, 0) : found.start()])[-1]
    after = re.split(r"[\W_]", lines[found.end() : found.end() + 20])[0]
    kind = _OLD_PAGE if is_unusual else _GARBLED_WORD
    return decoded, (kind.at(word=before + found[0] + after, page=_OLD_PAGES.get(guess)),)


def without_padding(data: bytes) -> bytes:
    """Padding comes a byte at a time, so in wide text it would read as other characters."""
    end = len(data.rstrip(b"\0\x1a"))
    return data[: end + (-end % 4 if data[end : end + 3] == bytes(3) else end % 2)]


def _count(data: bytes, letters: bytes) -> int:
    return len(data) - len(data.translate(None, letters))

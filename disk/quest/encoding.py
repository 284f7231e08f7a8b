"""Telling how a file's text is encoded, from the whole file."""

import codecs
import re

from disk import petscii
from disk.quest.question_file import QuestionError

PETSCII = "petscii"
_WINDOWS = "cp1252"
# Excel still offers these. As Windows-1252, their accents would be signs or capitals amid a word.
_OLD_PAGES = {"cp850": rb"[A-Za-z][\x81\x82\x84\x94][a-z]", "mac-roman": rb"[a-z][\x8e\x9f\xd5]"}
_WINDOWS_QUOTES = rb"[\x92\x93]"

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_LOW_LETTERS = bytes(range(0x41, 0x5B))  # small in PETSCII, capital in ASCII
_MIDDLE_LETTERS = bytes(range(0x61, 0x7B))  # capital in PETSCII, small in ASCII
_HIGH_LETTERS = bytes(range(0xC1, 0xDB))  # capital in PETSCII
_UNICODE_LINE_ENDS = dict.fromkeys((0x85, 0x2028, 0x2029), "\n")
_SAMPLE = 1 << 16
_RECORD_START = re.compile(rb"(?<![^\r\n\x8d])[^\r\n\x8d]{1,2}")
_ASCII_CAPITALS_START = re.compile(rb"[abc][^a-z\xc1-\xda]")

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


def unicode_encoding(data: bytes) -> str | None:
    """The Unicode form that `data` is in, if its bytes give that away."""
    for mark, name in _MARKS:
        if data.startswith(mark):
            return name
    start = data[:_SAMPLE].rstrip(b"\0")
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) * 4 > len(start):
        return "utf-16-be" if even > odd else "utf-16-le"
    if data.isascii():
        return None
    try:
        data.decode()
    except UnicodeDecodeError:
        return None
    return "utf-8"


def detect(data: bytes) -> str:
    """The encoding of a file in the manual's format."""
    if name := unicode_encoding(data):
        return name
    if _count(data, _MIDDLE_LETTERS) >= _count(data, _LOW_LETTERS + _HIGH_LETTERS):
        return "ascii"
    starts = _RECORD_START.findall(data[:_SAMPLE])
    small_keys = sum(bool(_ASCII_CAPITALS_START.match(start)) for start in starts)
    return "ascii" if small_keys * 2 > len(starts) else PETSCII


def decode(data: bytes, encoding: str) -> str:
    """The text, with each line end as one line feed and no byte-order mark."""
    if encoding == PETSCII:
        text = codecs.charmap_decode(data, "strict", _FROM_PETSCII)[0]
    elif encoding == "ascii":
        text = _decode_western(data)
    else:
        text = _without_padding(data, encoding).decode(encoding, "replace")
        text = text.translate(_UNICODE_LINE_ENDS)
    for line_end in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(line_end, "\n")
    return text.lstrip("\ufeff")


def _without_padding(data: bytes, encoding: str) -> bytes:
    """Padding comes a byte at a time, so in UTF-16 it would read as other characters."""
    if not encoding.startswith("utf-16"):
        return data
    end = len(data.rstrip(b"\0\x1a"))
    return data[: min(end + end % 2, len(data) // 2 * 2)] if len(data) - end > 1 else data


def _decode_western(data: bytes) -> str:
    """ASCII, and beyond it UTF-8 where that is valid and Windows-1252 where it is not.

    A file that shows signs of an older code page is read wholly in that.
    """
    for page, sign in _OLD_PAGES.items():
        if re.search(sign, data) and not re.search(_WINDOWS_QUOTES, data):
            return data.decode(page)
    strays = {0xDC00 + code: bytes([code]).decode(_WINDOWS, "replace") for code in range(128, 256)}
    return data.decode("utf-8", "surrogateescape").translate(strays)


def _count(data: bytes, letters: bytes) -> int:
    return len(data) - len(data.translate(None, letters))

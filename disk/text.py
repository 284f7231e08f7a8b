"""Bytes to text, for every text file that a user brings."""

import re
from collections.abc import Iterator

# Without Latin-1 on offer, much English text in Windows-1252 is taken for cp850.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "iso8859-1", "cp850", "mac-roman", "cp1250", "iso8859-2", "cp1251", "cp1254"),
)
_LINE = re.compile("[^\n \t\xa0\ufeff\u200b-\u200f][^\n]*")


def encoding_of(data: bytes) -> str:
    """The name of the codec that `data` is in. Bytes that are no text get Windows-1252's."""
    import chardet  # slow to load

    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        compat_names=False,
        prefer_superset=True,
        include_encodings=_ENCODINGS,
    )
    return found["encoding"] or "cp1252"


def decode(data: bytes, encoding: str | None = None) -> str:
    return plain_lines(data.decode(encoding or encoding_of(data), "replace"))


def plain_lines(text: str) -> str:
    """With each line end as one line feed, and no byte-order mark."""
    for line_end in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(line_end, "\n")
    return text.lstrip("\ufeff")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    number, counted = 1, 0
    for found in _LINE.finditer(text):
        number += text.count("\n", counted, found.start())
        counted = found.start()
        yield number, found[0].rstrip(" \t\xa0")

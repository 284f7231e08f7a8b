"""Addresses by name, from a VICE label file as `cl65 -Ln` and `acme --vicelabels` write it."""

import re
from collections import defaultdict
from numbers import Integral

from c64.errors import C64Error

_SIZE = 0x10000
_LABEL = re.compile(
    r"^[ \t]*(?:al|add_label)[ \t]+(?:C:)?\$?([0-9a-f]+)[ \t]+\.?(\S+)",
    re.IGNORECASE | re.MULTILINE,
)
_NUMBER = re.compile(r"(?:\$|0x)([0-9a-f]{1,9})|([0-9]{1,9})", re.IGNORECASE)


def number_in(text: str) -> int | None:
    """Decimal, or hexadecimal after $ or 0x."""
    found = _NUMBER.fullmatch(text)
    return None if not found else int(found[1], 16) if found[1] else int(found[2])


class Labels:
    def __init__(self, text: str = "", file: str | None = None) -> None:
        self._file = file
        self._addresses: dict[str, set[int]] = defaultdict(set)
        for address, name in _LABEL.findall(text):
            self._addresses[name].add(int(address, 16))
        if text.strip() and not self._addresses:
            raise C64Error(
                f"{file}: is not a VICE label file; make one with cl65 -Ln or acme --vicelabels"
            )

    def addresses(self, place: int | str, length: int) -> range:
        """`place` is a number, a label, or a sum of those, such as "board+3"."""
        if isinstance(place, str):
            start = sum(self._value(term.strip()) for term in place.split("+"))
        elif isinstance(place, Integral):
            start = int(place)
        else:
            raise C64Error(f"{place!r:.40} is neither an address nor a label")
        if not 0 <= start <= _SIZE - max(length, 1):
            raise C64Error(f"{length} bytes at {place!r:.40} do not lie within $0000 to $FFFF")
        return range(start, start + length)

    def _value(self, term: str) -> int:
        if (number := number_in(term)) is not None:
            return number
        if self._file is None:
            raise C64Error(f"{term!r:.40} is no address, and no file of labels was given")
        name = term.removeprefix(".")
        # cc65 puts an underscore before a name from C.
        match sorted(self._addresses.get(name) or self._addresses.get(f"_{name}") or ()):
            case [address]:
                return address
            case []:
                import difflib

                close = difflib.get_close_matches(name, self._addresses, n=1)
                hint = f"; did you mean {close[0]!r}?" if close else ""
                raise C64Error(f"{self._file}: has no label {name!r:.40}{hint}")
            case several:
                places = " and ".join(f"${each:04X}" for each in several[:4])
                raise C64Error(f"{self._file}: has the label {name!r:.40} at {places}; give one")

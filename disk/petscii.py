"""PETSCII, the Commodore character code, to Unicode and back.

A code's look depends on the character set shown: capitals and graphics (`UPPER`), or small
letters and capitals (`MIXED`). Graphics use Unicode's box, block and Legacy Computing characters.
"""

import codecs

PAD = 0xA0
"""The shifted space, which fills names in a directory."""

_CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_CONTROLS = "\ufffd" * 13 + "\n" + "\ufffd" * 18
_SIGNS = "".join(map(chr, range(0x20, 0x41)))


def _character_set(letters: str, shifted: str, graphics: str) -> str:
    # $60-$7F repeat $C0-$DF, $E0-$FE repeat $A0-$BE, and $FF repeats $DE.
    low = _CONTROLS + _SIGNS + letters + "[£]↑←" + shifted
    return low + _CONTROLS + graphics + shifted + graphics[:31] + shifted[30]


UPPER = _character_set(
    _CAPITALS,
    shifted="─♠│─🭷🭶🭺🭱🭴╮╰╯🭼╲╱🭽🭾●🭻♥🭰╭╳○♣🭵♦┼🮌│π◥",
    graphics="\xa0▌▄▔▁▏▒▕🮏◤🮇├▗└┐▂┌┴┬┤▎▍🮈🮂🮃▃🭿▖▝┘▘▚",
)
MIXED = _character_set(
    _CAPITALS.lower(),
    shifted="─" + _CAPITALS + "┼🮌│🮖🮘",
    graphics="\xa0▌▄▔▁▏▒▕🮏🮙🮇├▗└┐▂┌┴┬┤▎▍🮈🮂🮃▃✓▖▝┘▘▚",
)

# Of the codes that look alike, the one that the keyboard gives comes last and so is kept.
_WRITTEN = (0x0D, *range(0x20, 0x60), *range(0xA0, 0xE0), 0xC0)
_UPPER_CODES = {UPPER[code]: code for code in _WRITTEN}
_MIXED_CODES = {MIXED[code]: code for code in _WRITTEN}
_NAME_CODES = _MIXED_CODES | _UPPER_CODES
_NAME_CODES.pop("\n")

_PLAIN_LETTERS = bytes(range(0x41, 0x5B))
_SHIFTED_LETTERS = bytes(range(0xC1, 0xDB)) + bytes(range(0x61, 0x7B))
_FOLDED = bytes.maketrans(_SHIFTED_LETTERS, _PLAIN_LETTERS * 2)
_UPPER_NAMES, _MIXED_NAMES = (
    table.replace("\n", "\ufffd").replace("\xa0", " ") for table in (UPPER, MIXED)
)


def is_control(code: int) -> bool:
    return code & 0x7F < 0x20


def can_encode(char: str) -> bool:
    return char in _MIXED_CODES


def decode(data: bytes, mixed: bool = True) -> str:
    """One character a byte. A return is a line feed, and any other control code is U+FFFD."""
    return codecs.charmap_decode(data, "strict", MIXED if mixed else UPPER)[0]


def encode(text: str, mixed: bool = True) -> bytes:
    """Raises UnicodeEncodeError for a character that the set lacks."""
    return _encode(text, _MIXED_CODES if mixed else _UPPER_CODES)


def fold(raw: bytes) -> bytes:
    """Shifted letters as plain ones, to compare names in any case."""
    return raw.translate(_FOLDED)


def decode_name(raw: bytes) -> str:
    """A name as a C64 shows it when switched on, or in mixed case if it has shifted letters."""
    table = _UPPER_NAMES if raw.translate(_FOLDED) == raw else _MIXED_NAMES
    return codecs.charmap_decode(raw, "strict", table)[0]


def encode_name(text: str) -> bytes:
    """A name as it is typed on a C64: letters of either case are the unshifted keys."""
    capitals = "".join(char.upper() if char.isascii() else char for char in text)
    return _encode(capitals, _NAME_CODES)


def _encode(text: str, codes: dict[str, int]) -> bytes:
    try:
        return bytes(map(codes.__getitem__, text))
    except KeyError as error:
        place = text.index(error.args[0])
        raise UnicodeEncodeError("PETSCII", text, place, place + 1, "no such character") from None

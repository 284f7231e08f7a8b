"""Screen codes, and what they are in PETSCII and in Unicode."""

from disk import petscii

REVERSE = 0x80
SPACE = 0x20


def _by_screen_code(table: str) -> str:
    runs = (table[start : start + 0x20] for start in (0x40, 0x20, 0xC0, 0xA0))
    return "".join(runs).replace("\xa0", " ")


UPPER_CASE = _by_screen_code(petscii.UPPER)
LOWER_CASE = _by_screen_code(petscii.MIXED)

REVERSED_BLOCKS = dict(zip(" ▌▄▂▃▁▎▍🮇🮈🮂🮃▔▗▖▝▘▚◥◤", "█▐▀🮅🮄🮆🮊🮉▊▋▆▅▇▛▜▙▟▞◣◢", strict=True))
"""The blocks whose reverse is a character in its own right."""

# What to add to a PETSCII byte, for each run of 32, to get its screen code.
_OFFSETS = (0x80, 0, -0x40, -0x20, 0x40, -0x40, -0x80, -0x80)
_PI, _PI_CODE = 0xFF, 0x5E


def screen_code(byte: int) -> int:
    """The code that a byte prints as; for a control byte, the one it shows between quotes."""
    return _PI_CODE if byte == _PI else byte + _OFFSETS[byte >> 5]


def _codes_by_character(table: str) -> dict[str, int]:
    codes = {character: table.index(character) for character in table}
    codes["│"] = table.rindex("│")  # the one that both sets have
    return codes | {
        block: codes[plain] | REVERSE for plain, block in REVERSED_BLOCKS.items() if plain in codes
    }


_CODES = {False: _codes_by_character(UPPER_CASE), True: _codes_by_character(LOWER_CASE)}


def code_for(character: str, lower_case: bool) -> int | None:
    return _CODES[lower_case].get(character)


def screen_codes(text: str, lower_case: bool = True) -> bytes:
    """The codes that show `text`. Raises ValueError for a character that the set lacks."""
    try:
        return bytes(map(_CODES[lower_case].__getitem__, text))
    except KeyError as error:
        raise ValueError(f"the character set has no {error}") from None

"""Screen codes, and what they are in PETSCII and in Unicode.

The graphics follow the Unicode proposal for Symbols for Legacy Computing (L2/19-025), except that
codes which look the same as a plain space or line are given as that.
"""

REVERSE = 0x80
SPACE = 0x20

_SIGNS = "[£]↑← !\"#$%&'()*+,-./0123456789:;<=>?"
_CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

UPPER_CASE = (
    f"@{_CAPITALS}{_SIGNS}"
    "─♠│─🭷🭶🭺🭱🭴╮╰╯🭼╲╱🭽🭾●🭻♥🭰╭╳○♣🭵♦┼🮌│π◥"
    " ▌▄▔▁▏▒▕🮏◤🮇├▗└┐▂┌┴┬┤▎▍🮈🮂🮃▃🭿▖▝┘▘▚"
)  # fmt: skip
LOWER_CASE = (
    f"@{_CAPITALS.lower()}{_SIGNS}"
    f"─{_CAPITALS}┼🮌│🮖🮘"
    " ▌▄▔▁▏▒▕🮏🮙🮇├▗└┐▂┌┴┬┤▎▍🮈🮂🮃▃✓▖▝┘▘▚"
)  # fmt: skip

REVERSED_BLOCKS = dict(zip(" ▌▄▂▃▁▎▍🮇🮈🮂🮃▔▗▖▝▘▚◥◤", "█▐▀🮅🮄🮆🮊🮉▊▋▆▅▇▛▜▙▟▞◣◢", strict=True))
"""The blocks whose reverse is a character in its own right."""

# What to add to a PETSCII byte, for each run of 32, to get its screen code.
_OFFSETS = (0x80, 0, -0x40, -0x20, 0x40, -0x40, -0x80, -0x80)
_PI, _PI_CODE = 0xFF, 0x5E


def screen_code(petscii: int) -> int:
    """The code that a byte prints as; for a control byte, the one it shows between quotes."""
    return _PI_CODE if petscii == _PI else petscii + _OFFSETS[petscii >> 5]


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

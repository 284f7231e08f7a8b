"""Stand-ins for characters that a terminal's font or encoding lacks."""

import functools
import unicodedata
from collections.abc import Mapping

_LEGACY_COMPUTING = range(0x1FB00, 0x1FC00)

# These draw the block characters of Unicode 13 themselves, whatever the font.
_SELF_DRAWING_TERMS = ("kitty", "foot", "ghostty", "wezterm")
_SELF_DRAWING_VARIABLES = ("VTE_VERSION", "KITTY_WINDOW_ID", "WEZTERM_PANE")

# By the words of the character's Unicode name; the first that fits is taken.
_COMMON = (
    ("CHECK MARK", "√"),
    ("CHECKER", "▒"),
    ("SHADE", "▒"),
    ("FILL", "▒"),
    ("VERTICAL ONE EIGHTH", "│"),
    ("HORIZONTAL ONE EIGHTH", "─"),
    ("LEFT AND LOWER", "└"),
    ("LEFT AND UPPER", "┌"),
    ("RIGHT AND UPPER", "┐"),
    ("RIGHT AND LOWER", "┘"),
    ("UPPER", "▀"),
    ("LOWER", "▄"),
    ("RIGHT", "▐"),
    ("LEFT", "▌"),
    ("", "▒"),
)
_ASCII = (
    ("DIAGONAL CROSS", "X"),
    ("DIAGONAL UPPER RIGHT", "/"),
    ("DIAGONAL UPPER LEFT", "\\"),
    ("QUADRANT", "#"),
    (" AND ", "+"),
    ("ARC", "+"),
    ("HORIZONTAL", "-"),
    ("DASH", "-"),
    ("VERTICAL", "|"),
    ("LEFTWARDS", "<"),
    ("LEFT-POINTING", "<"),
    ("RIGHTWARDS", ">"),
    ("RIGHT-POINTING", ">"),
    ("UPWARDS", "^"),
    ("UP-POINTING", "^"),
    ("DOWNWARDS", "v"),
    ("DOWN-POINTING", "v"),
    ("WHITE CIRCLE", "o"),
    ("CIRCLE", "O"),
    ("DOT", "."),
    ("POUND", "L"),
    ("CHECK MARK", "v"),
    ("SHADE", ":"),
    ("UPPER HALF", '"'),
    ("LOWER HALF", ","),
    ("BLOCK", "#"),
    ("", "*"),
)


def repertoire(setting: str, encoding: str, environment: Mapping[str, str]) -> str:
    """Which of "all", "common" and "ascii" to draw with."""
    if not encoding.lower().replace("-", "").startswith("utf"):
        return "ascii"
    if setting != "auto":
        return setting
    draws_them = any(name in environment.get("TERM", "") for name in _SELF_DRAWING_TERMS) or any(
        name in environment for name in _SELF_DRAWING_VARIABLES
    )
    return "all" if draws_them else "common"


@functools.cache
def glyph(character: str, repertoire: str) -> str:
    """`character`, or the nearest thing in `repertoire`. Always one column wide."""
    if not character.isprintable() or unicodedata.east_asian_width(character) in "WF":
        return "?" if not character.isspace() else " "
    if character.isascii() or repertoire == "all":
        return character
    if repertoire == "common":
        return _by_name(character, _COMMON) if ord(character) in _LEGACY_COMPUTING else character
    unaccented = unicodedata.normalize("NFKD", character)[0]
    return unaccented if unaccented.isascii() else _by_name(character, _ASCII)


def _by_name(character: str, choices: tuple[tuple[str, str], ...]) -> str:
    name = unicodedata.name(character, "")
    return next(stand_in for words, stand_in in choices if words in name)

"""The characters that a question can hold, and plain stand-ins for some that it cannot."""

import re
import unicodedata
from functools import cache

from disk import petscii

STORED = frozenset(petscii.MIXED[code] for code in range(256) if not petscii.is_control(code)) - {
    "\xa0"
}
"""What a question on a disk can hold. A colon there separates the answers."""
SHOWN = STORED | frozenset("àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿœßÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞŸŒ¿¡°€_")
"""What a question that is played straight from a table may show."""

_OUTSIDE = {each: re.compile(f"[^{re.escape(''.join(each))}]") for each in (STORED, SHOWN)}
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
_POWER = re.compile("[⁰¹²³⁴-⁹⁺⁻]+")
_FRENCH_QUOTES = re.compile(r"(?<![^\s('’])«\s([^«»]*)\s»")
_MIXED_NUMBER = re.compile(r"(?<=[0-9])(?=[¼-¾⅐-⅞])")

_STAND_INS = {
    character: plain
    for characters, plain in {
        "‘’‚‛′´`ʻʼ‹›": "'",
        "“”„‟″«»": '"',
        "‐‑‒–—―−_": "-",
        "\t": " ",
        "\xad¿¡\ufe0f": "",
        "…": "...",
        "•·": "*",
        "×": "x",
        "÷⁄": "/",
        "^": "↑",
        "|": "│",
        "{": "(",
        "}": ")",
        "→": "->",
        "≤": "<=",
        "≥": ">=",
        "≠": "<>",
        "©": "(c)",
        "®": "(R)",
        "™": "(TM)",
    }.items()
    for character in characters
} | {
    pair[0]: pair[1:]
    for pair in "ßss æae ÆAe œoe ŒOe øo ØO łl ŁL đd ĐD ðd ÐD þth ÞTh ıi ħh ĦH".split()  # noqa: SIM905
}


# Where anyascii would lose the sense.
_SPELLED_OUT = {
    "\\": "(backslash)",
    "~": "(tilde)",
    "≈": "approx.",
    "±": "+/-",
    "∞": "infinity",
    "‰": " per mille",
    "¥": "JPY",
    "µ": "u",
    "∑": "sum",
    "⇒": "=>",
    "↔": "<->",
    "♯": "#",
    "℃": "°C",
    "℉": "°F",
} | {
    sign: f"({name})"
    for signs, name in {
        "♥♡": "heart",
        "♠♤": "spade",
        "♦♢": "diamond",
        "♣♧": "club",
        "♪♫": "note",
    }.items()
    for sign in signs
}
_LONE_GREEK = re.compile("(?<![Ͱ-Ͽἀ-῾])[Α-Ρ Σ-Ωα-ω](?![Ͱ-Ͽἀ-῾])".replace(" ", ""))


def first_outside(text: str, allowed: frozenset[str] = STORED) -> str | None:
    found = _OUTSIDE[allowed].search(text)
    return found[0] if found else None


def unaccented(text: str) -> str:
    """What the screen can show, with the plainest stand-ins. Questions' keys rest on these."""
    return text if text.isascii() and "_" not in text else text.translate(_unaccented())


@cache
def _unaccented() -> dict[int, str]:
    plain = {ord(each): _plain_stand_in(each) for each in SHOWN - STORED}
    return {code: each for code, each in plain.items() if each is not None}


def has_plain_spelling(text: str) -> bool:
    """Whether `text` can go on a disk with no word changed."""
    others = _OUTSIDE[STORED].findall(unicodedata.normalize("NFC", text))
    return ":" not in text and all(_plain_stand_in(each) is not None for each in others)


def without_controls(text: str) -> str:
    return _CONTROL.sub("", text)


def describe_character(character: str) -> str:
    if _CONTROL.match(character):
        return f"the control character ${ord(character):02X}"
    if character == "\ufffd":
        return "a character that could not be read; try --encoding, or type it again"
    shown = character if character.isprintable() else "an invisible character"
    return f"{shown} (U+{ord(character):04X}), which a C64 cannot show; spell it out"


def make_plain(text: str, replaced: dict[str, str], allowed: frozenset[str] = STORED) -> str:
    """`text` with stand-ins, each noted in `replaced`. Whatever has none is left as it is."""
    if not _OUTSIDE[allowed].search(text):
        return text

    def power(found: re.Match[str]) -> str:
        # Without the C64's sign for a power, ten squared would read as 102.
        raised = unicodedata.normalize("NFKC", found[0]).replace("−", "-")
        return replaced.setdefault(found[0], f"↑{raised}")

    def character(found: re.Match[str]) -> str:
        plain = _stand_in(found[0])
        return found[0] if plain is None else replaced.setdefault(found[0], plain)

    def greek(found: re.Match[str]) -> str:
        name = unicodedata.name(found[0]).split()[-1].replace("LAMDA", "LAMBDA")
        return replaced.setdefault(found[0], name.title() if found[0].isupper() else name.lower())

    text = _MIXED_NUMBER.sub(" ", unicodedata.normalize("NFC", text))
    text = _FRENCH_QUOTES.sub(r"«\1»", text)
    return _OUTSIDE[allowed].sub(character, _LONE_GREEK.sub(greek, _POWER.sub(power, text)))


def _stand_in(character: str) -> str | None:
    plain = _SPELLED_OUT.get(character) or _plain_stand_in(character)
    if plain is not None or _CONTROL.match(character) or character == "\ufffd":
        return plain
    # A stroke through a sign negates it, and would be lost.
    if "\u0338" in unicodedata.normalize("NFD", character):
        return None
    if unicodedata.combining(character):
        return ""
    from anyascii import anyascii  # slow to load

    spelled = re.sub(r"^:(.+):$", lambda emoji: f"({emoji[1]})", anyascii(character))
    plain = "".join(_STAND_INS.get(each, each) for each in spelled.replace("_", " "))
    return plain if plain and not first_outside(plain) else None


def _plain_stand_in(character: str) -> str | None:
    if character in _STAND_INS:
        return _STAND_INS[character]
    if unicodedata.category(character) == "Cf":
        return ""
    parts = unicodedata.normalize("NFKD", character)
    # A mark on a letter is an accent; on a sign it may be the stroke that negates it.
    if character.isalpha():
        parts = "".join(part for part in parts if not unicodedata.combining(part))
    plain = "".join(_STAND_INS.get(part, part) for part in parts)
    return None if first_outside(plain) else plain

"""The characters that a 1987 disk can hold, and plain stand-ins for some that it cannot."""

import re
import unicodedata
from functools import cache

from disk import petscii

STORED = frozenset(petscii.MIXED[code] for code in range(256) if not petscii.is_control(code)) - {
    "\xa0"
}
"""What a question on a disk can hold. A colon there separates the answers."""
_WESTERN = STORED | frozenset(
    "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿœßÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞŸŒ¿¡°€_"
)

_OUTSIDE = {each: re.compile(f"[^{re.escape(''.join(each))}]") for each in (STORED, _WESTERN)}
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


def first_outside(text: str) -> str | None:
    found = _OUTSIDE[STORED].search(text)
    return found[0] if found else None


def unaccented(text: str) -> str:
    """Western European text with the plainest stand-ins."""
    return text if text.isascii() and "_" not in text else text.translate(_unaccented())


def plainest(text: str) -> str:
    """Any text with the plainest stand-ins. Stored keys rest on these, so they may not change."""
    return unaccented(western(text, {}))


def western(text: str, replaced: dict[str, str]) -> str:
    """As `make_plain`, but Western European letters, degrees and euros stay."""
    return make_plain(text, replaced, _WESTERN)


def plain_punctuation(text: str, replaced: dict[str, str]) -> str:
    """With a typewriter's signs in place of a word processor's. Letters stay as they are."""
    text = _FRENCH_QUOTES.sub(r"«\1»", unicodedata.normalize("NFC", text))

    def character(found: re.Match[str]) -> str:
        is_typography = found[0].isascii() or unicodedata.category(found[0])[0] in "PZC"
        plain = None
        if is_typography and found[0] < "\u3000":
            plain = _SPELLED_OUT.get(found[0]) or _plain_stand_in(found[0])
        plain = "" if found[0] == "\ufeff" else plain
        return found[0] if plain is None else replaced.setdefault(found[0], plain)

    return _OUTSIDE[_WESTERN].sub(character, text)


@cache
def _unaccented() -> dict[int, str]:
    plain = {ord(each): _plain_stand_in(each) for each in _WESTERN - STORED}
    return {code: each for code, each in plain.items() if each is not None}


def has_plain_spelling(text: str) -> bool:
    """Whether `text` can go on a disk with no word changed."""
    others = _OUTSIDE[STORED].findall(unicodedata.normalize("NFC", text))
    return ":" not in text and all(_plain_stand_in(each) is not None for each in others)


def plain_spaces(text: str) -> str:
    """A paste may have left no-break spaces where a format wants ordinary ones."""
    return text.replace("\xa0", " ").replace("\u202f", " ")


def without_controls(text: str) -> str:
    return _CONTROL.sub("", text)


def describe_character(character: str) -> str:
    if _CONTROL.match(character):
        return f"the control character ${ord(character):02X}"
    shown = character if character.isprintable() else "an invisible character"
    return f"{shown} (U+{ord(character):04X}), which a C64 disk cannot hold; spell it out"


def make_plain(text: str, replaced: dict[str, str], allowed: frozenset[str] = STORED) -> str:
    """`text` with stand-ins, each noted in `replaced`. Whatever has none is left as it is."""
    if not _OUTSIDE[allowed].search(text):
        return text

    def power(found: re.Match[str]) -> str:
        # Without the C64's sign for a power, ten squared would read as 102.
        raised = unicodedata.normalize("NFKC", found[0]).replace("−", "-")
        return _spaced(found, replaced.setdefault(found[0], f"↑{raised}"), before=False)

    def character(found: re.Match[str]) -> str:
        plain = _stand_in(found[0])
        if plain is None:
            return found[0]
        is_word = len(plain) > 1 and unicodedata.category(found[0]) in ("Sm", "No")
        replaced.setdefault(found[0], plain)
        return _spaced(found, plain) if is_word and plain[-1].isalnum() else plain

    def greek(found: re.Match[str]) -> str:
        name = unicodedata.name(found[0]).split()[-1].replace("LAMDA", "LAMBDA")
        name = name.title() if found[0].isupper() else name.lower()
        return _spaced(found, replaced.setdefault(found[0], name))

    text = _MIXED_NUMBER.sub(" ", unicodedata.normalize("NFC", text))
    text = _FRENCH_QUOTES.sub(r"«\1»", text)
    return _OUTSIDE[allowed].sub(character, _LONE_GREEK.sub(greek, _POWER.sub(power, text)))


def _spaced(found: re.Match[str], word: str, before: bool = True) -> str:
    """So that πr is not "pir"."""
    left, right = found.string[: found.start()][-1:], found.string[found.end() :][:1]
    return " " * (before and left.isalnum()) + word + " " * (right.isalpha() or right.isdecimal())


@cache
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


@cache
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

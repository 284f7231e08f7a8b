"""The characters that a question can hold, and plain stand-ins for some that it cannot."""

import re
import unicodedata

from disk import petscii

STORED = frozenset(petscii.MIXED[code] for code in range(256) if not petscii.is_control(code)) - {
    "\xa0"
}
"""What a question on a disk can hold. A colon there separates the answers."""
SHOWN = STORED | frozenset("àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿœßÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖØÙÚÛÜÝÞŸŒ¿¡°€_")
"""What a question that is played straight from a table may show."""

_UNSTORABLE = re.compile(f"[^{re.escape(''.join(sorted(STORED)))}]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
_POWER = re.compile("[⁰¹²³⁴-⁹⁺⁻]+")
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


def first_unstorable(text: str) -> str | None:
    found = _UNSTORABLE.search(text)
    return found[0] if found else None


def without_controls(text: str) -> str:
    return _CONTROL.sub("", text)


def describe_character(character: str) -> str:
    if _CONTROL.match(character):
        return f"the control character ${ord(character):02X}"
    if character == "\ufffd":
        return "a character that could not be read; try --encoding, or type it again"
    shown = character if character.isprintable() else "an invisible character"
    return f"{shown} (U+{ord(character):04X}), which a C64 cannot show; spell it out"


def make_plain(text: str, replaced: dict[str, str]) -> str:
    """`text` with stand-ins, each noted in `replaced`. Whatever has none is left as it is."""
    if not _UNSTORABLE.search(text):
        return text

    def power(found: re.Match[str]) -> str:
        # Without the C64's sign for a power, ten squared would read as 102.
        raised = unicodedata.normalize("NFKC", found[0]).replace("−", "-")
        return replaced.setdefault(found[0], f"↑{raised}")

    def character(found: re.Match[str]) -> str:
        plain = _stand_in(found[0])
        return found[0] if plain is None else replaced.setdefault(found[0], plain)

    text = _MIXED_NUMBER.sub(" ", unicodedata.normalize("NFC", text))
    return _UNSTORABLE.sub(character, _POWER.sub(power, text))


def _stand_in(character: str) -> str | None:
    if character in _STAND_INS:
        return _STAND_INS[character]
    if unicodedata.category(character) == "Cf":
        return ""
    parts = unicodedata.normalize("NFKD", character)
    # A mark on a letter is an accent; on a sign it may be the stroke that negates it.
    if character.isalpha():
        parts = "".join(part for part in parts if not unicodedata.combining(part))
    plain = "".join(_STAND_INS.get(part, part) for part in parts)
    return None if first_unstorable(plain) else plain

"""Stand-ins that depend on the words around them: for colons, degrees, euros and umlauts."""

import re
from dataclasses import replace
from enum import Enum

from disk.quest.characters import SHOWN, STORED, make_plain
from disk.quest.collector import excerpt
from disk.quest.question import Question

_NEEDS_WORDING = re.compile("[:°€äöüÄÖÜ]")
_WORD = re.compile(r"\S+")
_UMLAUT = re.compile("[äöÄÖÜ]|(?<!g)ü|ü(?![eiéí])")  # Spanish güe and güi have none
_GERMAN = re.compile(r"\b(der|das|ist|sind|und|wie|wer|welche[mnrs]?|viele?)\b", re.IGNORECASE)
_RATIO = re.compile(r"\d:(?![0-5]\d(?!\d))\d|\b(ratio|odds|scale|verh[aä]ltnis)\b", re.IGNORECASE)
_NO_WORDS = "(colon)"


class Style(Enum):
    AS_WRITTEN = "with all that the screen can show"
    STORED = "as a disk must hold it"
    TIGHT = "the same in fewer characters"

    @classmethod
    def to_try(cls, for_disk: bool) -> tuple["Style", "Style"]:
        return cls.STORED if for_disk else cls.AS_WRITTEN, cls.TIGHT


def reworded(question: Question, style: Style, replaced: dict[str, str]) -> Question:
    """`question` with stand-ins, each noted in `replaced`."""
    parts = [make_plain(part, replaced, SHOWN) for part in (question.text, *question.answers)]
    if style is not Style.AS_WRITTEN:
        if _NEEDS_WORDING.search(whole := " ".join(parts)):
            wording = _Wording(whole, style is Style.TIGHT, replaced)
            parts = [wording.of(part, is_question=not at) for at, part in enumerate(parts)]
        parts = [make_plain(part, replaced, STORED) for part in parts]
    answers = tuple(answer.strip(" ") for answer in parts[1:])
    return replace(question, text=parts[0].rstrip(" "), answers=answers)


def merged_answers(before: Question, after: Question) -> str | None:
    """The problem, if stand-ins have made two answers the same."""
    typed: dict[str, str] = {}
    for old, new in zip(before.answers, after.answers, strict=True):
        if (other := typed.setdefault(new, old)) != old:
            return (
                f"the answers {excerpt(other)} and {excerpt(old)} would both be "
                f"{excerpt(new)} on a C64; reword one"
            )
    return None


class _Wording:
    """One question's choices, which hold for its answers too."""

    def __init__(self, whole: str, tight: bool, replaced: dict[str, str]) -> None:
        self._replaced = replaced
        to, degrees = ("zu", "Grad") if _GERMAN.search(whole) else ("to", "degrees")
        degrees = "deg" if tight else degrees
        self._ending = "" if tight else "..."
        self._rules = {
            r"(?<=\d):(?=\d)": ("-" if tight else f" {to} ") if _RATIO.search(whole) else ".",
            r"(?<=\w):(?=\w)|^:$": "-",
            r"(?<=[^\s:]):$": "," if tight else " -",
            r"(?<=\w):(?=[?.!]|[\"')\]]+[?.!,]?$)": "",
            ":": _NO_WORDS,
            r"\b([Nn])°": r"\1o.",
            r"(?<![\d.,])1°(?=[CF]?\b|$)": f"1 {degrees.removesuffix('s')} ",
            r"(?<=\w)(?=[°€])|(?<=[°€])(?=\w)": " ",
            "°": degrees,
            "€": "EUR",
        }

    def of(self, text: str, is_question: bool) -> str:
        def word(found: re.Match[str]) -> str:
            old = new = found[0]
            if not re.search("[:°€]", old):
                return old
            if not any(map(str.isalnum, old)) and (old != ":" or old == text):
                new = old.replace(":", _NO_WORDS)
            elif old.endswith(":") and found.end() == len(text):
                new = old[:-1] + (self._ending if is_question else "")
            for pattern, stand_in in self._rules.items():
                new = re.sub(pattern, stand_in, new)
            self._replaced.setdefault(old, new := new.strip())
            return new

        def umlaut(found: re.Match[str]) -> str:
            plain = "aouAOU"["äöüÄÖÜ".index(found[0])]
            around = text[max(found.start() - 1, 0) : found.end() + 1]
            shouted = around.isupper() and sum(map(str.isalpha, around)) > 1
            self._replaced.setdefault(found[0], plain := plain + "eE"[shouted])
            return plain

        text = _WORD.sub(word, text)
        return _UMLAUT.sub(umlaut, text)

"""Stand-ins that depend on the words around them: for colons, degrees, euros and umlauts."""

import re
import unicodedata
from dataclasses import replace

from disk.quest.characters import has_plain_spelling, make_plain, western
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.question import Question

STAND_IN = NoteKind("stand-in", Level.CHANGE, "{old} {became}")
_MERGED = NoteKind(
    "merged-answers",
    Level.PROBLEM,
    "the answers {one:q} and {other:q} would both be {plain:q} on a C64; reword one",
)

# These are compiled on first use, so that a game's first frame does not wait for them.
_CHANGES_SENSE = (
    r"[{}]|(?<=[^\W_])_(?=[^\W_])|[ⁿⁱ⁽ʰ-ʸᴬ-ᵪ]"  # a set is no bracket, and a_b no difference
    r"|(?<=[0-9])[₀-₉]|[₀-₉](?=[0-9])"  # 101₂ is not 1012, nor log₂8 log28
    r"|(?:(?<=[\d)] )|(?<=\bx )):(?= [-−\d(x])"  # 12 : 4 divides, in much of Europe
    r"|(?:(?<=[÷/^√])|(?<=[÷/] ))[¼-¾⅐-⅞]|[¼-¾⅐-⅞](?=[\^¹²³⁰-⁹])"  # 6÷½ is not 6/1/2
    r"|(?<=[0-9x])[\u0304\u0307]|[\u0305\u20d0-\u20ef]"  # a mean, a recurring digit, a vector
    r"|(?:(?<=\b[a-z])|(?<=\bx ))×|×(?= ?x\b)"  # x × y is not x x y
)
_FOREIGN = r"[^\0-\u052f\u1e00-\u1fff]"
_SPELLED_SIGNS = "≈∞∑⇒↔♯√"
_NEEDS_WORDING = "[:°€äöüÄÖÜ]"
_WORD = r"\S+"
_UMLAUT = "[äöÄÖÜ]|(?<!g)ü|ü(?![eiéí])"  # Spanish güe and güi have none
_GERMAN = r"(?i)\b(der|das|ist|sind|und|wie|wer|welche[mnrs]?|viele?)\b"
_RATIO = r"(?i)\d:(?![0-5]\d(?!\d))\d|\b(ratio|odds|scale|verh[aä]ltnis)\b"
_NO_WORDS = "(colon)"


def senseless(text: str) -> str | None:
    """A character whose stand-in would say something else, or nothing that a player could read.

    Latin, Greek and Cyrillic letters can be spelled out. Other scripts, and most of the signs of
    mathematics, cannot.
    """
    if found := re.search(_CHANGES_SENSE, text):
        return found[0]
    for each in re.findall(_FOREIGN, text):
        kind = unicodedata.category(each)
        if (kind[0] == "L" or kind == "Sm") and not (
            each in _SPELLED_SIGNS or has_plain_spelling(each)
        ):
            return str(each)
    return None


def reworded(question: Question, tight: bool, replaced: dict[str, str]) -> Question:
    """`question` with stand-ins, each noted in `replaced`. `tight` ones are shorter."""
    parts = [western(part, replaced) for part in (question.text, *question.answers)]
    if re.search(_NEEDS_WORDING, whole := " ".join(parts)):
        wording = _Wording(whole, tight, replaced)
        parts = [wording.of(part, is_question=not at) for at, part in enumerate(parts)]
    text, *answers = (make_plain(part, replaced) for part in parts)
    return replace(question, text=text.rstrip(" "), answers=tuple(a.strip(" ") for a in answers))


def stand_in_notes(record: int, replaced: dict[str, str]) -> list[Note]:
    return [
        STAND_IN.at(
            record,
            old=old if old.isprintable() else f"U+{ord(old[0]):04X}",
            became={"": "was dropped", " ": "became a space"}.get(new, f"became {new}"),
        )
        for old, new in replaced.items()
    ]


def merged_answers(before: Question, after: Question) -> Note | None:
    """The problem, if stand-ins have made two answers the same."""
    typed: dict[str, str] = {}
    for old, new in zip(before.answers, after.answers, strict=True):
        if (other := typed.setdefault(new, old)) != old:
            return _MERGED.of(before, one=other, other=old, plain=new)
    return None


class _Wording:
    """One question's choices, which hold for its answers too."""

    def __init__(self, whole: str, tight: bool, replaced: dict[str, str]) -> None:
        self._replaced = replaced
        to, degrees = ("zu", "Grad") if re.search(_GERMAN, whole) else ("to", "degrees")
        degrees = "deg" if tight else degrees
        self._ending = "" if tight else "..."
        self._rules = {
            r"(?<=\d):(?=\d)": ("-" if tight else f" {to} ") if re.search(_RATIO, whole) else ".",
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

        text = re.sub(_WORD, word, text)
        return re.sub(_UMLAUT, umlaut, text)

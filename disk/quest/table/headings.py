"""What a heading, or the name of a JSON field, says that its column holds."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

# Do not add languages: a column under any other word is judged by what it holds. The few words
# that are not English are those that released manuals promise. The first kind found decides.
_WORDS = {
    "file": "questfile",
    "layout": "layout",
    "explanation": "explanation|feedback|rationale",
    "skip": "points?|score|marks?|weight|time|type|hint|tag|image",
    "category": "categor(?:y|ie|ia)|kategorie|topic|them[ea]|subject|round",
    "difficulty": "difficult[ye]|level|schwierigkeit|dificultad|niveau",
    "wrong": "wrong|incorrect(?:[ae](?=s?\\d*$))?|distract[eo]r|decoy"
    "|(?:false|bad|other|fake)(?=ans|opt|choi)"
    "|falsche?|mauvaise|fausse|errata|sbagliata|foute?",
    "correct": "correct(?:[ae](?=s?\\d*$))?|right|key|solution"
    "|richtige?|korrekte?|losung|bonne|corretta|giusta|esatta|juiste?",
    "attempt": "(?:my|your|user|student|selected|chosen|given)(?=s?(?:answer|choice|option)$)",
    "option": "opt(?:ion|ie)?|choi(?:ce|x)|alternative|response|proposition|opcion|opzione",
    "answer": "ans(?:wer)?|definition|meaning|translation|back"
    "|antwort|reponse|respuesta|risposta|antwoord",
    "question": "question|fragen?|pregunta|domanda|vraag|q",
    "text": "text|prompt|clue|stem|statement|term|word|front|begriff",
    "side": "country|state|capital|english|german|french|spanish|italian|deutsch|englisch",
    "form": "letter|num(?:ber)?|no$|nr|inde?x|idx?",
    "filler": "the|your|what|which|is|possible",
}
_LABELS = {
    word: number
    for words in ("a b c d e f g h", "one two three four", "first second third fourth")
    for number, word in enumerate(words.split(), 1)
}
_WORD = re.compile(
    "|".join(f"(?P<{kind}>{words})(?:s(?!econd)|en)?" for kind, words in _WORDS.items())
    + r"|(?P<label>a?\d\d?(?!\d)|one|two|three|four(?:th)?|first|second|third|[a-h]$)"
    + "|(?P<unknown>.)"
)
_REMARK = re.compile(r" [-–] .{4,}|\((?:s|[^)]{3,})\)")
_LONGEST = 120
_CHOICES = ("answer", "option", "wrong")


class Heading(NamedTuple):
    kind: str = ""
    """One of `_WORDS`, or empty if the heading has any other word."""
    label: int | None = None
    """Where "Answer C" or "second option" belongs, wherever it stands. A is 1."""
    form: str | None = None
    """The form of key that a heading such as "Correct letter" promises."""
    is_plural: bool = False
    says_answer: bool = False


@lru_cache(1024)
def heading(cell: str) -> Heading:
    plain = _REMARK.sub("", unicodedata.normalize("NFKD", cell[:_LONGEST].lower()))
    plain = "".join(filter(str.isalnum, plain.replace("#", "number")))
    words = {found.lastgroup: found[0] for found in _WORD.finditer(plain)}
    if "unknown" in words or not words:
        return Heading()
    mark = words.get("label", "")
    label = _LABELS.get(mark) or (int(mark.lstrip("a")) if mark else None)
    form = words.get("form", "")
    is_plural = any(words.get(each, "").endswith(("s", "en")) for each in _CHOICES) and not mark
    is_plural &= words.get("answer") != "ans"
    kind = next((each for each in _WORDS if each in words and each != "filler"), "")
    if kind in ("answer", "option") and form:
        kind = "correct"
    elif (kind == "answer" and (mark or is_plural)) or (mark and not kind):
        kind = "option"
    elif kind not in (*_CHOICES, "correct") and (form or mark):
        kind = "skip"
    promised = "index" if "x" in form else {"l": "letter", "n": "number"}.get(form[:1])
    promised = promised or ("text" if words.get("text") == "text" else None)
    return Heading(kind, label, promised, is_plural, "answer" in words)


def is_header(cells: Sequence[str]) -> bool:
    """Answers such as Q, A and Right look like headings, so a header needs more than those."""
    named = [(cell, heading(cell).kind) for cell in cells if cell]
    sentences = [cell for cell, kind in named if not kind and len(cell.split(None, 2)) > 2]
    if any(cell.endswith("?") for cell in sentences):
        return False
    kinds = [kind for _, kind in named if kind not in ("skip", "category", "difficulty")]
    found = list(filter(None, kinds))
    if any(kind == "question" and len(cell.strip("?.: ")) > 1 for cell, kind in named):
        return len(set(found)) > 1
    if len(kinds) == 2:
        return kinds in (["text", "answer"], ["side", "side"], ["question", "option"])
    return ("correct" in found or "answer" in found) and len(found) > 2 and not sentences

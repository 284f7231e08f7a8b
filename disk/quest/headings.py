"""What a table's headings, and the names of JSON's fields, say their columns hold."""

import enum
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from disk.quest.right_answer import FORMS

# In English, German, French, Spanish, Italian and Dutch, without accents.
_QUESTION = "question|frage|pregunta|domanda|vraag"
_ANSWER = "answer|ans|antwort|reponse|respuesta|risposta|antwoord"
_CHOICE = f"{_ANSWER}|option|opt|choice|alternative|response|choix|proposition|opcion|opzione|optie"
_RIGHT = "correct[ae]?|right|richtige?|korrekte?|bonne|corretta|giusta|esatta|juiste?"
_WRONG = "wrong|incorrect[ae]?|falsche?|mauvaise|fausse|errata|sbagliata|foute?"
_PLURAL = "(?:s|en)"
_ORDINALS = ("first", "second", "third", "fourth")
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4"}

_LANGUAGE = "(english|german|french|spanish|italian|deutsch|englisch|francais|anglais|espanol)"
_CARD_SIDES = re.compile(
    "(term|word|front|begriff|q) (definition|meaning|translation|back|a)|(text|prompt|clue) answer"
    f"|(country|state) capital|{_LANGUAGE} {_LANGUAGE}"
)

_LONGEST_HEADING = 120
_HEADINGS_KEPT = 64  # JSON repeats its headings in every question


class Role(enum.Enum):
    """Each value matches the headings for that column, once reduced to letters and digits."""

    QUESTION = rf"({_QUESTION})[sn]?(text|title)?|q"
    TEXT = r"text|prompt|clue|stem|statement"
    WRONG = (
        rf"(({_WRONG})s?({_CHOICE})?|({_ANSWER})s?({_WRONG})"
        rf"|(false|bad|other)({_CHOICE})|distract[eo]r|decoy){_PLURAL}?[a-h0-8]?"
    )
    CORRECT = (
        rf"(is)?({_RIGHT})(({_CHOICE})s?|1)?(letter|number|no|num|index|text)?"
        rf"|({_ANSWER})({_RIGHT}|letter|number|index|key)|key|solution|losung"
    )
    ANSWER = _ANSWER
    OPTION = (
        rf"({_CHOICE}|a)?[a-h0-8]|({_CHOICE})s[0-8]"
        rf"|({'|'.join(_ORDINALS)})({_CHOICE})|option|choice"
    )
    OPTIONS = rf"({_CHOICE}){_PLURAL}"
    FILE = r"questfile"
    LAYOUT = r"layout"
    CATEGORY = r"categor(y|ie|ia)|kategorie|topic|theme|thema|subject|round"
    DIFFICULTY = r"difficulty(level)?|level|schwierigkeit|difficulte|dificultad|niveau"


_MENTIONS = {Role.CORRECT: rf"\b({_RIGHT})\b", Role.QUESTION: rf"\b({_QUESTION})\b"}


@lru_cache(_HEADINGS_KEPT)
def role(heading: str) -> Role | None:
    reduced = _reduced(heading)
    return next((each for each in Role if re.fullmatch(each.value, reduced)), None)


def roles(headings: Sequence[str]) -> list[Role | None]:
    """A form heads its columns with what it asked, such as "Which answer is correct?"."""
    found = [role(heading) for heading in headings]
    if sides := _card_sides(headings):
        found[sides[0]], found[sides[1]] = Role.QUESTION, Role.ANSWER
    if found.count(Role.OPTION) + found.count(Role.WRONG) < 2:
        return found
    named = list(found)
    for wanted, word in _MENTIONS.items():
        for at, heading in enumerate(headings):
            if wanted not in named and not named[at] and re.search(word, _plain(heading)):
                named[at] = wanted
    return named if Role.QUESTION in named and {Role.CORRECT, Role.ANSWER} & {*named} else found


def _card_sides(headings: Sequence[str]) -> list[int]:
    """Where the question and the answer are, under headings such as "Term" and "Definition"."""
    asides = (Role.CATEGORY, Role.DIFFICULTY)
    sides = [at for at, each in enumerate(headings) if each and role(each) not in asides]
    sides = [at for at in sides if _reduced(headings[at]) not in ("number", "no", "nr")]
    words = " ".join(_reduced(headings[at]) for at in sides)
    return sides if _CARD_SIDES.fullmatch(words) else []


def is_header(cells: Sequence[str]) -> bool:
    """Answers such as Q, A and Right look like headings, so a header needs more than those."""
    named = list(zip(cells, roles(cells), strict=True))
    found = [kind for _, kind in named if kind and kind not in (Role.CATEGORY, Role.DIFFICULTY)]
    sentences = [cell for cell, kind in named if not kind and len(cell.split(None, 2)) > 2]
    if any(cell.endswith("?") for cell in sentences):
        return False
    if _card_sides(cells):
        return True
    if any(role(cell) is Role.QUESTION and _reduced(cell) != "q" for cell in cells):
        return len(set(found)) > 1
    return (Role.CORRECT in found or Role.ANSWER in found) and len(found) > 2 and not sentences


def meaning(headings: Sequence[str]) -> list[tuple[int, Role, int]]:
    """The same for two headers that put the same things in the same columns."""
    return [
        (at, kind, label_order(headings[at]) if kind is Role.OPTION else 0)
        for at, kind in enumerate(roles(headings))
        if kind
    ]


def is_plural(heading: str) -> bool:
    return _reduced(heading).endswith(("s", "en"))


def form_hint(heading: str) -> str | None:
    """The form of right answer that a heading such as "Correct letter" promises."""
    return next((form for form in FORMS if _reduced(heading).endswith(form)), None)


def is_kahoots(headings: Sequence[str]) -> bool:
    """Kahoot's template gives right answers by number, and allows several."""
    header = " ".join(headings).lower()
    return "time limit" in header and "correct answer" in header


def says_answer(heading: str) -> bool:
    return bool(re.search(f"{_ANSWER}|solution|losung", _reduced(heading)))


def label_order(heading: str) -> int:
    """Where "Answer C" or "second option" belongs, wherever it stands. A is 1."""
    name = _reduced(heading)
    for place, ordinal in enumerate(_ORDINALS, 1):
        if name.startswith(ordinal):
            return place
    return int(name[-1]) if name[-1:].isdigit() else "abcdefgh".find(name[-1:]) + 1


def _plain(heading: str) -> str:
    return unicodedata.normalize("NFKD", heading[:_LONGEST_HEADING].lower())


@lru_cache(_HEADINGS_KEPT)
def _reduced(heading: str) -> str:
    """Without accents, punctuation, an article or a remark as in "Answer 1 - max 75 characters"."""
    name = re.sub(r"^(?:the|your) | [-–] .{4,}|\((?:s|[^)]{3,})\)", "", _plain(heading))
    name = re.sub(rf"(?<=[ _])({'|'.join(_NUMBERS)}) *$", lambda word: _NUMBERS[word[1]], name)
    return re.sub("[^a-z0-9]", "", name.replace("#", "number"))

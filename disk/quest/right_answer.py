"""Which answer a table means by "b", "2" or "Mercury".

Answers can be numbers or letters themselves, so a 2 may be a place, one answer's text, or the
right answer kept beside the wrong ones. The rest of its column decides, or else the column's
heading; failing both, the row is a problem.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import NamedTuple

from disk.quest.collector import MAX_RECORD, excerpt

FORMS = ("letter", "number", "index", "text")

_PLACE = re.compile(
    r"((?:answer|option|choice|antwort|r[eéÉ]ponse|respuesta|opci[oóÓ]n)[ _:]{0,2})?"
    r"\(?(?:([a-h])|([0-9])(?:[.,]0+)?)[.)]?",
    re.ASCII | re.IGNORECASE,
)
_SEVERAL = re.compile(r"[a-h1-8](?: *(?:[,;&+]|and) *[a-h1-8])+", re.IGNORECASE)
_LABELLED = re.compile(r"\(?([a-h1-8])(?:[.):]| -) +(.+)", re.IGNORECASE)
# As spreadsheets write a truth value in their several languages.
_PAIRS = (
    *("True False", "Wahr Falsch", "Vrai Faux", "Verdadero Falso"),
    *("Ja Nein", "Oui Non", "Sí No", "Yes No"),
)
_IMPLIED = {word.lower(): tuple(pair.split()) for pair in _PAIRS for word in pair.split()}
_INITIALS = {"t": "true", "f": "false", "y": "yes", "n": "no"}
_COUNTING = (
    "zero|none|null|keine?|aucun|cero",
    "one|once|first|eins?|eine[rn]?|une?|uno",
    "two|twice|second|zwei|deux|dos|due|twee",
    "three|third|drei|trois|tres|tre|drie",
    "four|fourth|vier|quatre|cuatro|quattro",
    "five|fünf|cinq|cinco",
    "six|sechs|seis",
    "seven|sieben|sept",
    "eight|acht|huit",
    "nine|neun|neuf",
)
_NUMERALS = {word: str(n) for n, words in enumerate(_COUNTING) for word in words.split("|")}
_AMOUNT = re.compile(r"\d+(?:[.,/:]\d+)?|[^\W\d]+")
_YEAR = re.compile(r"1\d{3}|20\d\d")
_ROMAN = ("0", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_MORE_AMOUNTS = {"ten", "eleven", "twelve", "twenty", "hundred", "many"}
# So many keys in a row are hardly all small by chance, unless the other answers are too.
_ENOUGH_ROWS = 8

Readings = dict[str, int]
"""The answer that a cell points at in each form that it can be read in."""


def is_letter_or_number(cell: str) -> bool:
    return bool(_PLACE.fullmatch(cell))


def implied_answers(cell: str) -> tuple[str, ...]:
    """True and False, for a question that has only one of them as its right answer."""
    return _IMPLIED.get(_spelled_out(cell), ())


def readings(cell: str, answers: Sequence[str]) -> Readings:
    found = {}
    if place := _PLACE.fullmatch(cell):
        if place[2]:
            found["letter"] = "abcdefgh".index(place[2].lower())
        else:
            found["number"], found["index"] = int(place[3]) - 1, int(place[3])
    if cell and (at := _by_text(cell, answers)) is not None:
        found["text"] = at
    return {form: at for form, at in found.items() if 0 <= at < len(answers) and answers[at]}


def could_be_an_answer(cell: str, answers: Sequence[str]) -> bool:
    """Whether a letter or a number is of a kind with the answers, as 2 is with "Four legs"."""
    place = _PLACE.fullmatch(cell)
    if not place or place[1]:
        return False
    bare = [_gist(answer)[1] for answer in answers if answer]
    if place[2]:
        letter = place[2].lower()
        return any(_is_letter(each) or each.endswith(f" {letter}") for each in bare)
    if bare and all(_YEAR.fullmatch(each) for each in bare):
        return False
    # As 2 is with "Apollo 2" and "Henry II".
    endings = (f" {place[3]}", f" {_ROMAN[int(place[3])]}")
    return any(_amount(each) or each.endswith(endings) for each in bare)


def in_digits(answer: str) -> str:
    return _NUMERALS.get(answer, answer)


def _is_letter(answer: str) -> bool:
    return bool(re.fullmatch(r"[a-h][#+\-0-9]*", answer))


def _amount(answer: str) -> str | None:
    """The number that an answer starts with, in digits."""
    first = found[0] if (found := _AMOUNT.search(answer[:20].lower())) else ""
    if first[:1].isdigit() or first in _MORE_AMOUNTS:
        return re.sub(r"[.,]0{1,2}$", "", first)
    return _NUMERALS.get(first)


def _by_text(cell: str, answers: Sequence[str]) -> int | None:
    if cell in answers:
        return answers.index(cell)
    folded = [_folded(answer) for answer in answers]
    for typed in (_folded(cell), _spelled_out(cell)):
        if folded.count(typed) == 1:
            return folded.index(typed)
    place = _PLACE.fullmatch(cell)
    if (place and (place[1] or place[2])) or len(cell) > MAX_RECORD:
        return None
    gists = [_gist(answer)[1] for answer in answers]
    label, gist = _gist(cell)
    alike = [
        at
        for at, each in enumerate(gists)
        if each and (_amount(each) == place[3] if place else each == gist)
    ]
    return alike[0] if len(alike) == 1 and label in (None, alike[0]) else None


def _gist(text: str) -> tuple[int | None, str]:
    """The place that a label as in "b) Plum" gives, and the rest without accents or a full stop."""
    labelled = _LABELLED.fullmatch(text)
    gist = _folded(labelled[2] if labelled else text)[:MAX_RECORD]
    if not gist.isascii():
        gist = "".join(
            c for c in unicodedata.normalize("NFKD", gist) if not unicodedata.combining(c)
        )
    return "abcdefgh12345678".find(labelled[1].lower()) % 8 if labelled else None, gist.rstrip(".")


def _spelled_out(cell: str) -> str:
    return _INITIALS.get(cell.lower(), cell.lower())


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())


@dataclass(frozen=True)
class Clues:
    """What a source says of its key apart from the cells themselves."""

    hint: str | None = None
    """The form that the heading promises."""
    from_program: bool = False
    """JSON's numbers count from 0 as often as from 1."""
    leads: bool = False
    """The column stands before the answers, under a header."""
    holds_answers: bool = False
    """It has a place or a heading that the right answer itself might have."""


class Key(NamedTuple):
    cell: str
    answers: Sequence[str]
    readings: Readings

    @property
    def place_form(self) -> str | None:
        return next((form for form in FORMS[:3] if form in self.readings), None)


BESIDE = -1
"""In place of an answer's place: the cell is the right answer, and the others are all wrong."""


class Column:
    """The cells that give the right answers, taken together."""

    def __init__(self, keys: Sequence[Key], clues: Clues, chosen: str | None) -> None:
        keys = [key for key in keys if key.cell and any(key.answers)]
        places = [key for key in keys if key.place_form and "text" not in key.readings]
        strays = [key for key in keys if not key.readings and not _SEVERAL.fullmatch(key.cell)]
        matches = sum("text" in key.readings for key in keys)
        self._places = Counter(key.place_form for key in places)
        self._sure = Counter(
            key.place_form for key in places if not could_be_an_answer(key.cell, key.answers)
        )
        self._texts = sum(key.readings.keys() == {"text"} and key.cell != "0" for key in keys)
        self._strays = sum(not is_letter_or_number(key.cell) for key in strays)
        all_small = all(any(len(_amount(each) or "") == 1 for each in key.answers) for key in keys)
        may_be_beside = clues.holds_answers and (
            clues.leads or all_small or len(keys) < _ENOUGH_ROWS
        )
        self._only_places_fit = not strays and (matches > 0 or not may_be_beside)

        zeros = sum(key.cell in ("0", "0.0") for key in keys)
        too_high = sum("number" in key.readings and "index" not in key.readings for key in keys)
        self._may_count_from_zero = bool(zeros or clues.from_program) and too_high <= zeros
        self._all_text = self._texts > 0 and not places
        self._chosen, self._leads = chosen, clues.leads
        self._hint = None if clues.hint == "index" and too_high > zeros else clues.hint
        self._if_beside = 'head the wrong answers "wrong"' + " or say --correct text" * (
            not matches
        )
        plainly_beside = clues.leads and not clues.hint and len(strays) >= max(len(keys) / 2, 2)
        self._beside = (
            not matches
            and (
                chosen == "text"
                or (not chosen and plainly_beside and self._sure.total() * 4 < len(strays))
            )
            and sum(map(_is_misspelt, strays[:50])) * 2 < max(len(strays[:50]), 1)
        )

    def choose(self, key: Key) -> int | str:
        """The right answer's place, BESIDE, or why it cannot be told."""
        cell, found, form = key.cell, key.readings, key.place_form
        if not cell:
            return "no right answer is given"
        if self._beside:
            return BESIDE
        if (said := self._chosen or self._hint) in found:
            return found[said]
        if _SEVERAL.fullmatch(cell) and not found:
            return f"several right answers are given, {excerpt(cell)}; keep one"
        if "text" in found and not is_letter_or_number(cell):
            return found["text"]
        if self._chosen or not found:
            beside = f"; if it is one more, {self._if_beside}" * (self._leads and not self._chosen)
            forms = self._chosen or "letter, number or text"
            return f"the right answer {excerpt(cell)} is not the {forms} of an answer{beside}"
        if form is None or (self._all_text and "text" in found):
            return found["text"]
        if form == "index" or (form == "number" and self._may_count_from_zero):
            return (
                "the right answers may count from 0 or from 1; "
                "use letters, or say --correct index (from 0) or --correct number"
            )
        if found.get("text") == found[form] or (said != "text" and self._is_place(key, form)):
            return found[form]
        if "text" in found:
            return (
                f"the right answer {excerpt(cell)} may be one answer's {form} or another's text; "
                f"say --correct {form} or --correct text, "
                f'or head its column "correct {form}" or "correct text"'
            )
        return (
            f"the right answer {excerpt(cell)} may be an answer's {form} or the answer itself; "
            f'head its column "correct {form}" or say --correct {form}; or else {self._if_beside}'
        )

    def _is_place(self, key: Key, form: str) -> bool:
        sure = self._sure[form]
        if "text" in key.readings or could_be_an_answer(key.cell, key.answers):
            backed = sure > self._strays or (self._places[form] > 0 and self._only_places_fit)
            return backed and not self._texts
        if form == "letter":
            return sure > self._strays or not self._leads
        return sure > self._texts + self._strays


def _is_misspelt(key: Key) -> bool:
    """Whether a cell that names no answer comes close to one."""
    cell, answers = _folded(key.cell)[:80], [_folded(each)[:80] for each in key.answers if each]
    near = get_close_matches(cell, answers, 1, 0.8) or any(
        cell in each or each in cell for each in answers
    )
    return bool(near) and not _amount(cell)

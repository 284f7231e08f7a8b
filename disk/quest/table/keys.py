"""Which answer a table means by "b", "2" or "Mercury".

Answers can be numbers or letters themselves, so a 2 may be a place, one answer's text, or the
right answer kept beside the wrong ones. The rest of its column decides, or else the column's
heading; failing both, the row is a problem.
"""

import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from disk.quest.choices import NO_RIGHT_ANSWER, UNKNOWN_KEY
from disk.quest.notes import Level, Note, NoteKind
from disk.quest.question import MAX_LENGTH, label_of
from disk.quest.table.headings import heading
from disk.quest.table.rows import Items
from engine.wording import one_line

_FROM_0_OR_1 = NoteKind(
    "from-0-or-1",
    Level.PROBLEM,
    "the right answers may count from 0 or from 1; use letters",
    flags="or say --correct index (from 0) or --correct number",
)
_PLACE_OR_TEXT = NoteKind(
    "place-or-text",
    Level.PROBLEM,
    "the right answer {key:q} may be an answer's {form} or an answer's text; "
    'head its column "correct {form}" or "correct text"',
    flags="or say --correct {form} or --correct text",
)
_ONE_MORE = NoteKind(
    "one-more",
    Level.PROBLEM,
    "the right answer {key:q} is not the letter, number or text of an answer; "
    'if it is one more, head the wrong answers "wrong"',
    flags="or say --correct text",
)

_PLACE = re.compile(r"\(?(?:([a-l])|([0-9]|1[0-2])(?:[.,]0+)?)[.)]?", re.ASCII | re.IGNORECASE)
# As a Chinese or Japanese keyboard types them.
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_BETWEEN_KEYS = re.compile(r" *(?:[,;&+|\n]|\band\b) *")
_PLAIN_LETTERS = frozenset("abcde")  # F may be short for False
_AMOUNT = re.compile(r"\d+(?:[.,/:]\d+)?|[^\W\d]+")
_YEAR = re.compile(r"1\d{3}|20\d\d")
_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMERALS = {word: str(number) for number, word in enumerate(_COUNTING.split())} | {
    "none": "0", "once": "1", "first": "1", "twice": "2", "second": "2", "third": "3",
    "fourth": "4", "twenty": "20", "hundred": "100",
}  # fmt: skip
_ANY_AMOUNT = re.compile("|".join([*"0123456789", *_NUMERALS]))
_ROMAN = ("0", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
# As spreadsheets write a truth value in their several languages.
_TRUTHS = (
    *("True False", "Wahr Falsch", "Vrai Faux", "Verdadero Falso"),
    *("Ja Nein", "Oui Non", "Sí No", "Yes No"),
)
_IMPLIED = {word.lower(): tuple(pair.split()) for pair in _TRUTHS for word in pair.split()}
_INITIALS = {"t": "true", "f": "false", "y": "yes", "n": "no"}
# So many keys in a row are hardly all small by chance, unless the other answers are too.
_ENOUGH_ROWS = 8
_SAMPLE = 200

NAMED = "named"
"""The form of a key that leaves no doubt: a flag, an id or a heading."""
Readings = dict[str, int]
"""The answer that a cell points at in each form that it can be read in."""


class _Place(NamedTuple):
    readings: Readings
    mark: str
    """Its bare letter or number. Empty for "Option B", which can be nothing but a place."""


@lru_cache(256)
def _place(cell: str) -> _Place | None:
    if found := _PLACE.fullmatch(cell.translate(_NARROW) if len(cell) < 4 else cell):
        mark = bare = found[1].lower() if found[1] else found[2]
    elif cell[:3].isalpha() and _PLACE.fullmatch(cell[-1]) and _is_word_for_option(cell[:-1]):
        mark, bare = cell[-1].lower(), ""
    else:
        return None
    if mark.isdigit():
        return _Place({"number": int(mark) - 1, "index": int(mark)}, bare)
    return _Place({"letter": ord(mark) - ord("a")}, bare)


def _is_word_for_option(word: str) -> bool:
    return heading(word)[:2] in (("answer", None), ("option", None))


def is_place(cell: str) -> bool:
    return _place(cell) is not None


def implied_answers(cell: str) -> tuple[str, ...]:
    """True and False, for a question that has only one of them as its right answer."""
    return _IMPLIED.get(_spelled_out(cell), ())


def readings(cell: str, answers: Sequence[str]) -> Readings:
    found = {}
    is_plain_text = cell in answers and len(cell) > 4 and cell[-1].islower() and cell[-2].isalpha()
    place = None if is_plain_text else _place(cell)
    if place:
        for form, at in place.readings.items():
            if 0 <= at < len(answers) and answers[at]:
                found[form] = at
    if cell and (by_text := _by_text(cell, answers, place)) is not None:
        found["text"] = by_text
    return found


def could_be_an_answer(cell: str, answers: Sequence[str]) -> bool:
    """Whether a letter or a number is of a kind with the answers, as 2 is with "Four legs"."""
    place = _place(cell)
    if not (place and place.mark):
        return False
    bare = [_gist(answer)[1] for answer in answers if answer]
    if place.mark.isalpha():
        letters = (each.rstrip("#+-0123456789") for each in bare)
        return any(each in tuple("abcdefgh") or each.endswith(f" {place.mark}") for each in letters)
    if bare and all(_YEAR.fullmatch(each) for each in bare):
        return False
    # As 2 is with "Apollo 2" and "Henry II".
    endings = (f" {place.mark}", f" {_ROMAN[int(place.mark)]}")
    return any(_amount(each) or each.endswith(endings) for each in bare)


def in_digits(answer: str) -> str:
    return _NUMERALS.get(answer, answer)


def _amount(answer: str) -> str | None:
    """The number that an answer starts with, in digits."""
    first = found[0] if (found := _AMOUNT.search(answer[:20].lower())) else ""
    if not first[:1].isdigit():
        return _NUMERALS.get(first)
    return first if first.isdigit() else re.sub(r"[.,]0{1,2}$", "", first)


def _by_text(cell: str, answers: Sequence[str], place: _Place | None) -> int | None:
    if cell in answers:
        return answers.index(cell)
    if place and place.mark in _PLAIN_LETTERS and min(map(len, answers), default=2) > 1:
        return None
    if place and place.mark.isdigit():
        if not _ANY_AMOUNT.search(" ".join(answers).lower()):
            return None
        amounts = [
            _amount(each[len(own[1]) :] if (own := label_of(each)) else each) for each in answers
        ]
        return amounts.index(place.mark) if amounts.count(place.mark) == 1 else None
    folded = [each.casefold() for each in answers] if place else list(map(_folded, answers))
    for typed in (_folded(cell), _spelled_out(cell)):
        if folded.count(typed) == 1:
            return folded.index(typed)
    if place or len(cell) > MAX_LENGTH:
        return None
    label, gist = _gist(cell)
    alike = [at for at, each in enumerate(answers) if each and _gist(each)[1] == gist]
    return alike[0] if len(alike) == 1 and label in (None, alike[0]) else None


def _gist(text: str) -> tuple[int | None, str]:
    """The place that a label as in "b) Plum" gives, and the rest without accents or a full stop."""
    place, label = label_of(text[:2].replace(":", ")") + text[2:]) or (None, "")
    gist = _folded(text[len(label) : MAX_LENGTH])
    if not gist.isascii():
        parts = unicodedata.normalize("NFKD", gist)
        gist = "".join(each for each in parts if not unicodedata.combining(each))
    return place, gist.rstrip(".")


def _spelled_out(cell: str) -> str:
    return _INITIALS.get(cell.lower(), cell.lower())


def _folded(text: str) -> str:
    return one_line(text.casefold())


class Clues(NamedTuple):
    """What a source says of its keys apart from the cells themselves."""

    form: str | None = None
    """The form that the heading promises."""
    from_program: bool = False
    """A program's numbers count from 0 as often as from 1."""
    leads: bool = False
    """The column stands before the answers, under a header."""
    holds_answers: bool = False
    """It has a place or a heading that the right answer itself might have."""


class Key(NamedTuple):
    cell: str
    answers: Sequence[str]
    readings: Readings


def keys_in(cell: str, answers: Sequence[str], form: str | None = None) -> list[Key]:
    """One key, or several for a cell such as "1,3" or "Plum | Fig"."""
    found = readings(cell, answers)
    if not found and len(cell) > 1:
        # Some spreadsheets make the number 1.3 of "1,3".
        typed = cell.replace(".", ",") if form == "number" else cell[:MAX_LENGTH]
        parts = cell.items if isinstance(cell, Items) else _BETWEEN_KEYS.split(typed.strip("[]"))
        if 0 < len(parts) <= len(answers):
            keys = [
                Key(bare := each.strip("'\""), answers, readings(bare, answers)) for each in parts
            ]
            if all(key.readings for key in keys):
                return keys
    return [Key(cell, answers, found)]


def by_names(cell: str, names: Mapping[str, int]) -> list[int]:
    """The places of the answers whose ids or headings are in `cell`, if it has nothing else."""
    parts = [each.lower() for each in (cell.items if isinstance(cell, Items) else [cell])]
    return [names[each] for each in parts] if names.keys() >= set(parts) else []


class KeyColumn:
    """The cells that give the right answers, taken together."""

    def __init__(self, keys: Sequence[Key], clues: Clues, chosen: str | None) -> None:
        keys = [key for key in keys if key.cell and any(key.answers)]
        places = [key for key in keys if key.readings and "text" not in key.readings]
        strays = [key for key in keys if not key.readings]
        matches = len(keys) - len(places) - len(strays)
        texts = sum(
            len(key.readings) == 1 and "text" in key.readings and key.cell != "0" for key in keys
        )
        odd = sum(not is_place(key.cell) for key in strays)

        zeros = sum(key.readings.get("index") == 0 for key in keys)
        plain_zero = any(key.readings == {"index": 0} for key in places)
        too_high = sum("number" in key.readings and "index" not in key.readings for key in keys)
        self._numbers: str | None = "number"
        if (zeros or clues.from_program) and too_high <= zeros:
            self._numbers = "index" if plain_zero and not too_high else None
        self._said = chosen or (None if clues.form == "index" and too_high > zeros else clues.form)
        self._chosen, self._leads = chosen, clues.leads
        self._all_text = texts > 0 and not places

        certain = (key for key in places if not could_be_an_answer(key.cell, key.answers))
        enough = _SAMPLE + 2 * (texts + len(strays))
        sure = Counter("letter" in key.readings for key in itertools.islice(certain, enough))
        may_be_beside = clues.holds_answers and (
            clues.leads or len(keys) < _ENOUGH_ROWS or all(map(_has_small_answer, keys))
        )
        only_places_fit = not strays and (matches > 0 or not may_be_beside)
        present = {"letter" in key.readings for key in places}
        # For letters and for numbers: is one a place where it may be an answer, and where not?
        self._is_place = {
            is_letter: (
                not texts and (sure[is_letter] > odd or (is_letter in present and only_places_fit)),
                sure[True] > odd or not clues.leads if is_letter else sure[False] > texts + odd,
            )
            for is_letter in (True, False)
        }

        stands_apart = not (chosen or clues.form) and len(strays) >= max(len(keys) / 2, 2)
        stands_apart &= clues.holds_answers and _like_answers(strays[:_SAMPLE])
        self.is_beside = (
            not matches
            and (self._said == "text" or (stands_apart and sure.total() * 4 < len(strays)))
            and sum(map(_is_misspelt, strays[:50])) * 2 < max(len(strays[:50]), 1)
        )
        """Whether each cell is the right answer itself, and the other answers are all wrong."""

    def choose(self, key: Key) -> int | Note:
        """The right answer's place, or why it cannot be told."""
        cell, answers, found = key
        if NAMED in found:
            return found[NAMED]
        if self._said in found:
            return found[self._said]
        if not cell:
            return NO_RIGHT_ANSWER.at()
        if "text" in found and not is_place(cell):
            return found["text"]
        if not (found or self._chosen) and self._leads:
            return _ONE_MORE.at(key=cell)
        if self._chosen or not found:
            return UNKNOWN_KEY.at(key=cell, forms=self._chosen or "letter, number or text")
        if "text" in found and (self._all_text or len(found) == 1):
            return found["text"]
        form = "letter" if "letter" in found else self._numbers
        if form is None:
            return _FROM_0_OR_1.at()
        if form not in found:
            return UNKNOWN_KEY.at(key=cell, forms="number")
        if_alike, otherwise = self._is_place[form == "letter"]
        if if_alike != otherwise and ("text" in found or could_be_an_answer(cell, answers)):
            otherwise = if_alike
        if found.get("text") == found[form] or (self._said != "text" and otherwise):
            return found[form]
        return _PLACE_OR_TEXT.at(key=cell, form=form)


def _has_small_answer(key: Key) -> bool:
    return any(len(_amount(each) or "") == 1 for each in key.answers)


def _like_answers(keys: Sequence[Key]) -> bool:
    """Keys in a form that we do not know are short or repeat, and a worked solution is long."""
    keys = list({(key.cell, *key.answers): key for key in keys}.values())  # rows may repeat
    cells = [key.cell for key in keys]
    longest = sum(max(map(len, key.answers)) for key in keys)
    coded = sum(_has_digit(key.cell) and not _has_digit("".join(key.answers)) for key in keys)
    is_varied = len(set(cells)) >= len(cells) * 0.6 and coded * 2 < len(keys)
    return is_varied and longest / 3 < sum(map(len, cells)) < longest * 2


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _is_misspelt(key: Key) -> bool:
    """Whether a cell that names no answer comes close to one."""
    cell, answers = _folded(key.cell)[:80], [_folded(each)[:80] for each in key.answers if each]
    near = get_close_matches(cell, answers, 1, 0.8) or any(
        cell in each or each in cell for each in answers
    )
    return bool(near) and not _amount(cell)

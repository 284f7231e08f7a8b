"""People's names: how they are typed, and how a small screen tells them apart."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, dropwhile
from typing import Self

from engine.wording import JOINERS

LONGEST_NAME = 24
TOO_LONG = f"A name has at most {LONGEST_NAME} letters"
_BLANK = re.compile(r"[\s\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159]")
"""Spaces, and the letters and symbols that are drawn as one."""
_LOOK_ALIKE = str.maketrans("αβεζηικμνορτυχавекмнорстухіјѕ", "abezhikmnoptyxabekmhopctyxijs")
"""Greek and Cyrillic letters whose capitals are drawn as Latin ones."""


class Shown(str):
    """Words as a screen draws them. `whole` has the real names in them."""

    whole: str

    @classmethod
    def of(cls, drawn: str, whole: str) -> Self:
        shown = cls(drawn)
        shown.whole = whole
        return shown


def whole(text: str) -> str:
    return text.whole if isinstance(text, Shown) else text


def worded(template: str, *parts: object) -> Shown:
    """As `str.format`, for a sentence with a name in it. An f-string would lose the real one."""
    real = (each.whole if isinstance(each, Shown) else each for each in parts)
    return Shown.of(template.format(*parts), template.format(*real))


def as_typed(text: str) -> str:
    """A name so far: in any script, with single spaces and its accents joined on."""
    kept = (c for c in _BLANK.sub(" ", text) if c.isprintable() or c in JOINERS)
    seen = "".join(dropwhile(lambda c: unicodedata.category(c)[0] not in "LNPS", kept))
    return unicodedata.normalize("NFC", re.sub(" +", " ", seen))


def same_name(one: str, other: str) -> bool:
    return folded(one) == folded(other)


def own_name_note(name: Shown) -> str:
    """For someone who might not know themselves on the screen."""
    return "" if name.whole.startswith(name) else f"On the screen you are {name}"


@dataclass(frozen=True)
class Lettering:
    """What a game's screens can make of a name."""

    width: int
    draws: Callable[[str], bool]
    stand_in: str
    """With a number, for someone whose letters it lacks."""

    def names(self, people: Iterable[str]) -> tuple[Shown, ...]:
        """All different, and each within `width`. A number in one is its place among `people`."""
        return _told_apart(self, tuple(map(whole, people)))

    def by_name(self, people: Iterable[str]) -> dict[str, Shown]:
        """For a list in which one person may come twice."""
        return {each.whole: each for each in self.names(dict.fromkeys(people))}

    def field(self, typed: str) -> str:
        """The end of a name that is being typed."""
        return "".join(self._letter(char) or "?" for char in typed[-self.width :])

    def spelled(self, name: str) -> str:
        """Without the signs that cannot be drawn, or the words with such a letter."""
        words = (
            "".join(map(self._letter, word))
            for word in unicodedata.normalize("NFC", name).split()
            if all(map(self._letter, filter(str.isalnum, word)))
        )
        spelled = " ".join(filter(None, words))
        return spelled if spelled == name or any(map(str.isalnum, spelled)) else ""

    def _letter(self, char: str) -> str:
        forms = char, unicodedata.normalize("NFKD", char)[0]
        return next((each for each in forms if each.isprintable() and self.draws(each)), "")


@lru_cache(maxsize=64)
def _told_apart(lettering: Lettering, names: tuple[str, ...]) -> tuple[Shown, ...]:
    """A name that fits is kept. Others are cut, to show their ends if need be, or numbered."""
    width, spelled = lettering.width, list(map(lettering.spelled, names))
    shown: dict[int, str] = {}
    taken = {""}

    def claim(place: int, form: str) -> bool:
        if place not in shown and len(form) <= width and _look(form) not in taken:
            shown[place] = form
            taken.add(_look(form))
        return place in shown

    for place, name in sorted(enumerate(spelled), key=lambda each: each[1] != names[each[0]]):
        claim(place, name)
    for ending in (0, 3):
        cut = {
            place: _cut(name, width, ending)
            for place, name in enumerate(spelled)
            if place not in shown and len(name) > width
        }
        uses = Counter(map(folded, cut.values()))
        for place, form in cut.items():
            if uses[folded(form)] == 1:
                claim(place, form)
    for place, name in enumerate(spelled):
        for number in count(place + 1):
            gap = " " * (bool(name) or len(f"{lettering.stand_in} {number}") <= width)
            if claim(place, _ending_in(name or lettering.stand_in, f"{gap}{number}", width)):
                break
    return tuple(Shown.of(shown[place], name) for place, name in enumerate(names))


def _cut(name: str, width: int, ending: int) -> str:
    """With `ending` letters of its last word, or else that word's initial."""
    first, *others = name.split()
    if others:
        last = others[-1] if len(others[-1]) <= 3 else others[-1][: ending or 1]
        return _ending_in(first, f" {last}", width)
    return _ending_in(name, f".{name[-ending:]}" if ending else "", width)


def _ending_in(name: str, end: str, width: int) -> str:
    return name[: width - len(end)].rstrip() + end


def _look(form: str) -> str:
    return folded(form).translate(_LOOK_ALIKE)


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()

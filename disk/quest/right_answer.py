"""Which answer a table means by "b", "2" or "Mercury".

Answers can be numbers or letters themselves, so one cell may point at two of them. The rest of
its column then decides, or else the column's heading; failing both, the row is a problem.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from disk.quest.collector import MAX_RECORD, excerpt

FORMS = ("letter", "number", "index", "text")

_PLACE = re.compile(
    r"(?:(?:answer|option|choice)[ _]?)?\(?(?:([a-h])|([0-9])(?:[.,]0+)?)[.)]?",
    re.ASCII | re.IGNORECASE,
)
_SEVERAL = re.compile(r"[a-h1-8](?: *(?:[,;&+]|and) *[a-h1-8])+", re.IGNORECASE)
_LABELLED = re.compile(r"\(?([a-h1-8])(?:[.):]| -) +(.+)", re.IGNORECASE)
# As spreadsheets write a truth value in their several languages.
_PAIRS = ("True False", "Wahr Falsch", "Vrai Faux", "Verdadero Falso", "Yes No")
_IMPLIED = {word.lower(): tuple(pair.split()) for pair in _PAIRS for word in pair.split()}
_INITIALS = {"t": "true", "f": "false", "y": "yes", "n": "no"}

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
        if place[1]:
            found["letter"] = "abcdefgh".index(place[1].lower())
        else:
            found["number"], found["index"] = int(place[2]) - 1, int(place[2])
    if cell and (at := _by_text(cell, answers)) is not None:
        found["text"] = at
    return {form: at for form, at in found.items() if 0 <= at < len(answers) and answers[at]}


def _by_text(cell: str, answers: Sequence[str]) -> int | None:
    if cell in answers:
        return answers.index(cell)
    folded = [_folded(answer) for answer in answers]
    for typed in (_folded(cell), _spelled_out(cell)):
        if typed in folded:
            return folded.index(typed)
    if is_letter_or_number(cell) or len(cell) > MAX_RECORD:
        return None
    label, gist = _gist(cell)
    alike = [at for at, answer in enumerate(answers) if answer and _gist(answer)[1] == gist]
    return alike[0] if len(alike) == 1 and label in (None, alike[0]) else None


def _gist(text: str) -> tuple[int | None, str]:
    """The place that a label as in "b) Plum" gives, and the rest without accents or a full stop."""
    labelled = _LABELLED.fullmatch(text)
    letters = unicodedata.normalize("NFKD", _folded(labelled[2] if labelled else text)[:MAX_RECORD])
    gist = "".join(char for char in letters if not unicodedata.combining(char)).rstrip(".")
    return "abcdefgh12345678".find(labelled[1].lower()) % 8 if labelled else None, gist


def _spelled_out(cell: str) -> str:
    return _INITIALS.get(cell.lower(), cell.lower())


class Column:
    """The cells that give the right answers, taken together.

    `from_program` is for JSON, whose numbers count from 0 as often as from 1.
    """

    def __init__(
        self, rows: Iterable[Readings], hint: str | None, chosen: str | None, from_program: bool
    ) -> None:
        readable = [row for row in rows if row]
        fitting = {form for form in FORMS if all(form in row for row in readable)}
        has_zero = any(row == {"index": 0} for row in readable)
        in_doubt = has_zero or (from_program and "text" not in fitting)
        self._may_count_from_zero = in_doubt and "index" in fitting and not (chosen or hint)
        if chosen:
            self._allowed = {chosen}
        elif hint == "index" and (has_zero or "index" in fitting):
            self._allowed = {"index"}
        else:
            self._allowed = set(FORMS) - {"index"}
        self._preferred = {hint} if hint in fitting else fitting

    def choose(self, cell: str, row: Readings) -> int | str:
        """The right answer's place, or why it cannot be told."""
        if not cell:
            return "no right answer is given"
        if self._may_count_from_zero and row:
            return (
                "the right answers may count from 0 or from 1; "
                "use letters, or say --correct index (from 0) or --correct number"
            )
        places = {at for form, at in row.items() if form in self._allowed}
        if not places and _SEVERAL.fullmatch(cell):
            return f"several right answers are given, {excerpt(cell)}; keep one"
        if not places:
            return (
                f"the right answer {excerpt(cell)} is not the letter, number or text of an answer"
            )
        if len(places) > 1:
            places = {at for form, at in row.items() if form in self._allowed & self._preferred}
        if len(places) == 1:
            return places.pop()
        form, other = ("letter", "number") if "letter" in row else ("number", "letter")
        return (
            f"the right answer {excerpt(cell)} may be one answer's {form} or another's text; "
            f"give its {other}, or say --correct {form} or --correct text"
        )


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())

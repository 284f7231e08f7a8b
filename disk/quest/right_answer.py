"""Which answer a table means by "b", "2" or "Mercury".

Answers can be numbers or letters themselves, so one cell may point at two of them. The rest of
its column then decides, or else the column's heading; failing both, the row is a problem.
"""

import re
from collections.abc import Iterable, Sequence

from disk.quest.collector import excerpt

FORMS = ("letter", "number", "index", "text")

_PLACE = re.compile(
    r"(?:(?:answer|option|choice)[ _]?)?\(?(?:([a-h])|([0-9])(?:[.,]0+)?)[.)]?",
    re.ASCII | re.IGNORECASE,
)

Readings = dict[str, int]
"""The answer that a cell points at in each form that it can be read in."""


def is_letter_or_number(cell: str) -> bool:
    return bool(_PLACE.fullmatch(cell))


def readings(cell: str, answers: Sequence[str]) -> Readings:
    found = {}
    if place := _PLACE.fullmatch(cell):
        if place[1]:
            found["letter"] = "abcdefgh".index(place[1].lower())
        else:
            found["number"], found["index"] = int(place[2]) - 1, int(place[2])
    if cell and cell in answers:
        found["text"] = answers.index(cell)
    elif cell and _folded(cell) in (folded := [_folded(answer) for answer in answers]):
        found["text"] = folded.index(_folded(cell))
    return {form: at for form, at in found.items() if 0 <= at < len(answers) and answers[at]}


class Column:
    """The cells that give the right answers, taken together."""

    def __init__(self, rows: Iterable[Readings], hint: str | None, chosen: str | None) -> None:
        readable = [row for row in rows if row]
        fitting = {form for form in FORMS if all(form in row for row in readable)}
        has_zero = any(row == {"index": 0} for row in readable)
        self._may_count_from_zero = has_zero and "index" in fitting and not (chosen or hint)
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
                "a right answer is given as 0, so all may be counted from 0; "
                "use letters, or say --correct index or --correct number"
            )
        places = {at for form, at in row.items() if form in self._allowed}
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

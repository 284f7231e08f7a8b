"""The order in which a file's questions are asked, and the one that awaits its answer."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.dice import whole_numbers
from rules.errors import SavedGameError
from rules.highrollers.moves import SEATS
from rules.records import Fields, Record
from rules.streams import Stream

QUESTIONS_FOR_A_MATCH = 20
"""Enough for nearly every match."""
_ANSWERS = range(2, 7)
_RECORD_COLUMNS, _RECORD_LINES = 40, 8


class Asking(NamedTuple):
    """A question that has been shown. It is saved whole, so that quitting cannot dodge it."""

    text: str
    answers: tuple[str, ...]
    correct: int
    buzzed: int | None = None
    """The player who must answer."""
    member: int | None = None
    """In an evening, the seat of the person who buzzed."""
    waited: int = 0
    """The whole seconds that have passed on the answer's clock."""
    also_correct: tuple[int, ...] = ()
    borrowed: tuple[int, ...] = ()
    explanation: str = ""
    wraps: bool = False
    """False for a 1987 record, which is spaced for lines of 40 columns."""
    disputed: int | None = None
    """A borrowed answer that was given, and may yet be counted as right."""

    @classmethod
    def from_record(cls, record: object) -> "Asking":
        fields = Fields(record)
        text, answers = fields.get("text", str), fields.each("answers", str)
        wraps, places = bool(fields.optional("wraps", bool)), range(len(answers))
        if len(answers) not in _ANSWERS or not (wraps or _fits_a_record(text, answers)):
            raise SavedGameError("it does not fit the screen")

        def several(name: str) -> tuple[int, ...]:
            found = fields.each(name, int) if fields.optional(name, list) else ()
            return tuple(whole_numbers(found, places, "an answer"))

        (correct,) = whole_numbers([fields.get("correct", int)], places, "the answer")
        if (buzzed := fields.optional("buzzed", int)) is not None:
            whole_numbers([buzzed], SEATS, "a seat")
        borrowed, disputed = several("borrowed"), fields.optional("disputed", int)
        if disputed is not None and (buzzed is None or disputed not in borrowed):
            raise SavedGameError('"disputed" must be a borrowed answer that somebody gave')
        return cls(
            text,
            answers,
            correct,
            buzzed,
            fields.optional("member", int),
            max(fields.optional("waited", int) or 0, 0),
            several("also_correct"),
            borrowed,
            fields.optional("explanation", str) or "",
            wraps,
            disputed,
        )

    def record(self) -> Record:
        """A 1987 record has none of the fields after `waited`."""
        names = self._fields if self.wraps else self._fields[: self._fields.index("waited") + 1]
        pairs = zip(names, self, strict=False)
        return {name: list(each) if isinstance(each, tuple) else each for name, each in pairs}


def _fits_a_record(text: str, answers: Sequence[str]) -> bool:
    room = _RECORD_COLUMNS * (_RECORD_LINES - len(answers))
    return len(text) <= room and max(map(len, answers)) <= _RECORD_COLUMNS


class QuestionDeck:
    """Each question once, in random order, but those never seen before all others.

    `seen` holds the keys from earlier sittings, oldest first; the older half of them comes
    before the newer. Keys in `asked` belong to the match in play and are left out.
    With no `stream` they come in the file's order, whatever has been seen.
    """

    def __init__(
        self,
        keys: Sequence[str],
        stream: Stream | None,
        seen: Iterable[str] = (),
        asked: Iterable[str] = (),
    ) -> None:
        places = {key: index for index, key in enumerate(keys)}
        for key in asked:
            places.pop(key, None)
        last_seen = {key: when for when, key in enumerate(seen) if key in places}
        stale = sorted(last_seen, key=last_seen.__getitem__)
        half = len(stale) // 2
        piles = ([key for key in places if key not in last_seen], stale[:half], stale[half:])
        order = [key for pile in piles for key in stream.shuffled(pile)] if stream else places
        self._left = [places[key] for key in order][::-1]

    def __len__(self) -> int:
        return len(self._left)

    def draw(self) -> int | None:
        """The next question's index in `keys`, or None when the file is used up."""
        return self._left.pop() if self._left else None

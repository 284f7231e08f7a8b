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
_COLUMNS, _LINES, _ANSWERS = 40, 8, range(2, 5)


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

    @classmethod
    def from_record(cls, record: object) -> "Asking":
        fields = Fields(record)
        text, answers = fields.get("text", str), fields.each("answers", str)
        fits = len(text) <= _COLUMNS * (_LINES - len(answers)) and len(answers) in _ANSWERS
        if not fits or max(map(len, answers)) > _COLUMNS:
            raise SavedGameError("it does not fit the screen")
        (correct,) = whole_numbers([fields.get("correct", int)], range(len(answers)), "the answer")
        if (buzzed := fields.optional("buzzed", int)) is not None:
            whole_numbers([buzzed], SEATS, "a seat")
        waited = max(fields.optional("waited", int) or 0, 0)
        return cls(text, answers, correct, buzzed, fields.optional("member", int), waited)

    def record(self) -> Record:
        return self._asdict() | {"answers": list(self.answers)}


class QuestionDeck:
    """Each question once, in random order, but those never seen before all others.

    `seen` holds the keys from earlier sittings, oldest first; the older half of them comes
    before the newer. Keys in `asked` belong to the match in play and are left out.
    """

    def __init__(
        self,
        keys: Sequence[str],
        stream: Stream,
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
        self._left = [places[key] for pile in piles for key in stream.shuffled(pile)][::-1]

    def __len__(self) -> int:
        return len(self._left)

    def draw(self) -> int | None:
        """The next question's index in `keys`, or None when the file is used up."""
        return self._left.pop() if self._left else None

"""A question, as its author wrote it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from disk.quest.characters import plainest

COLUMNS = 40
LETTERS = "abcdef"
"""One for each answer that a question may have."""
NO_KEY = -1
# Far more than a screen holds. Longer text is refused before any work is spent on it.
MAX_LENGTH = 2_000

# "A) ", "b. ", "(3) ", "C - "; but not "A birdie", "1.5 litres" or "B.B. King".
_LABEL = re.compile(r"[(\[]?([a-h1-8])(?:[)\]]|\.(?!\d| ?\w\.)| ?- )\s*(?=\S)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    answers: tuple[str, ...] = ()
    correct: int = NO_KEY
    """The right answer's place in `answers`, counted from 0. NO_KEY only in an unfinished row."""
    also_correct: tuple[int, ...] = ()
    """The places of any other right answers."""
    explanation: str = ""
    category: str = ""
    difficulty: str = ""
    borrowed: tuple[int, ...] = ()
    """The places of wrong answers that were drawn from other rows, and are not the author's."""
    is_record: bool = field(default=False, compare=False)
    """Whether this is a 1987 record, whose author spaced it for lines of 40 columns."""
    record: int = field(default=0, compare=False)
    """The record, row or line where it was found, counted from 1 with the blank ones."""
    file: str = field(default="", compare=False)
    """The question file that its row names, in a table that holds several."""
    key_cell: str = field(default="", compare=False)
    """In an unfinished row, what was written for the right answer."""
    cells: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    """The row's other cells, each after its heading."""
    spare: tuple[str, ...] = field(default=(), compare=False)
    """Wrong answers beyond the six that can be offered."""
    shuffled_from: tuple[int, ...] = field(default=(), compare=False)
    """If we shuffled the answers, the place at which each was written."""
    written: "Question | None" = field(default=None, compare=False, repr=False)
    """The author's row, if answers were added to it or taken from it so that it would play."""

    @property
    def right_places(self) -> tuple[int, ...]:
        return self.correct, *self.also_correct

    def is_right(self, place: int) -> bool:
        return place == self.correct or place in self.also_correct

    def picked(self, places: Sequence[int]) -> "Question":
        """With only the answers at `places`, in that order."""
        right = [places.index(at) for at in self.right_places if at in places]
        return replace(
            self,
            answers=tuple([self.answers[at] for at in places]),
            correct=right[0] if right else NO_KEY,
            also_correct=tuple(sorted(right[1:])),
            borrowed=tuple(sorted([places.index(at) for at in self.borrowed if at in places])),
            shuffled_from=(),
            written=None,
        )

    def as_written(self) -> "Question":
        """With every answer of the author's, and no other."""
        if not (own := self.written):
            return self
        bare = replace(self, borrowed=(), spare=(), shuffled_from=(), written=None)
        return replace(
            bare, answers=own.answers, correct=own.correct, also_correct=own.also_correct
        )

    @property
    def key(self) -> str:
        """Names the question whatever its padding, case, accents and order of answers."""
        import hashlib  # slow to load, and a game's first frame needs no key

        text, *answers = (squeezed(plainest(each)) for each in (self.text, *self.answers))
        parts = [text, *sorted(answers)]
        return hashlib.sha256(":".join(parts).encode()).hexdigest()[:16]

    @property
    def text_lines(self) -> tuple[str, ...]:
        """A record's text as typed: cut every 40 columns and never re-wrapped."""
        return tuple(self.text[at : at + COLUMNS] for at in range(0, len(self.text), COLUMNS))

    @property
    def lines(self) -> tuple[str, ...]:
        return self.text_lines + self.answers

    @property
    def self_labelled(self) -> bool:
        """Whether every answer starts with its own label, so that the screen adds none."""
        labels = enumerate(map(label_of, self.answers))
        return all(label and label[0] == place for place, label in labels)


def squeezed(text: str) -> str:
    """`text` in the form in which two wordings are compared."""
    return "".join(text.casefold().split())


def letter_of(place: int) -> str:
    return chr(ord("a") + place)


def label_of(answer: str) -> tuple[int, str] | None:
    """The place that an answer's own label gives it, and that label."""
    found = _LABEL.match(answer)
    return ("abcdefgh12345678".index(found[1].lower()) % 8, found[0]) if found else None

"""A question, as it is stored and as the 40-column screen shows it."""

import re
from dataclasses import dataclass, field

from disk.quest.characters import unaccented

COLUMNS = 40
LETTERS = "abcd"

# "A) ", "b. ", "(3) ", "C - "; but not "A birdie", "1.5 litres" or "B.B. King".
_LABEL = re.compile(r"[(\[]?([a-h1-8])(?:[)\]]|\.(?!\d| ?\w\.)| ?- )\s*(?=\S)", re.IGNORECASE)


@dataclass(frozen=True)
class Question:
    text: str
    answers: tuple[str, ...]
    correct: int
    """The right answer's place in `answers`, counted from 0."""
    also_correct: tuple[int, ...] = ()
    """The places of any other right answers."""
    explanation: str = ""
    category: str = ""
    difficulty: str = ""
    borrowed: tuple[int, ...] = ()
    """The places of wrong answers that were drawn from other rows, and are not the author's."""
    is_record: bool = field(default=False, compare=False)
    """Whether this is a 1987 record, whose author spaced it for lines of 40 columns."""

    def is_right(self, place: int) -> bool:
        return place == self.correct or place in self.also_correct

    @property
    def key(self) -> str:
        """Names the question whatever its padding, case, accents and order of answers."""
        import hashlib  # slow to load, and a game's first frame needs no key

        text, *answers = (squeezed(unaccented(each)) for each in (self.text, *self.answers))
        parts = [text, *sorted(answers)]
        return hashlib.sha256(":".join(parts).encode()).hexdigest()[:16]

    @property
    def text_lines(self) -> tuple[str, ...]:
        """The text as typed: cut every 40 columns and never re-wrapped."""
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


def label_of(answer: str) -> tuple[int, str] | None:
    """The place that an answer's own label gives it, and that label."""
    found = _LABEL.match(answer)
    return ("abcdefgh12345678".index(found[1].lower()) % 8, found[0]) if found else None

"""A question, as it is stored and as the 40-column screen shows it."""

import re
from dataclasses import dataclass

COLUMNS = 40
LETTERS = "abcd"

# "A) ", "b. ", "(3) ", "C - "; but not "A birdie", "1.5 litres" or "B.B. King".
_LABEL = re.compile(r"[(\[]?([a-d1-4])(?:[)\]]|\.(?!\d| ?\w\.)| ?- )\s*\S", re.IGNORECASE)


@dataclass(frozen=True)
class Question:
    text: str
    answers: tuple[str, ...]
    correct: int
    """The right answer's place in `answers`, counted from 0."""

    @property
    def key(self) -> str:
        """Names the question whatever its padding, its letter case and the order of its answers."""
        import hashlib  # slow to load, and a game's first frame needs no key

        parts = [squeezed(self.text), *sorted(map(squeezed, self.answers))]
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
        return all(_label(answer) == place for place, answer in enumerate(self.answers))


def squeezed(text: str) -> str:
    """`text` in the form in which two wordings are compared."""
    return "".join(text.casefold().split())


def _label(answer: str) -> int | None:
    found = _LABEL.match(answer)
    return "abcd1234".index(found[1].lower()) % 4 if found else None

"""What the host of a party has decided about the questions, and about when the evening ends."""

from typing import NamedTuple

from rules.highrollers.evening import Evening

OPEN, QUIZ, MATCH = "open", "quiz", "match"


class Plan(NamedTuple):
    in_order: bool = False
    seconds: int | None = None
    """To answer. None leaves each way of playing its usual time."""
    length: str = OPEN
    """One of those above, "N questions" or "N minutes"."""

    def questions(self, asked: int, unasked: int) -> int | None:
        """How many the evening has in all, if it is measured so. It then asks none twice."""
        most = asked + unasked
        return most if self.length == QUIZ else min(self._count("questions"), most) or None

    def is_over(self, evening: Evening, unasked: int, match_over: bool) -> bool:
        """Whether `evening` has had its last question."""
        asked = len(evening.asked)
        if (questions := self.questions(asked, unasked)) is not None:
            return asked >= questions
        if minutes := self._count("minutes"):
            return evening.seconds >= 60 * minutes
        return self.length == MATCH and match_over

    def _count(self, unit: str) -> int:
        number, _, own_unit = self.length.partition(" ")
        return int(number) if own_unit == unit else 0

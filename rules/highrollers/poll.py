"""A question that the whole room answers: each guest's points, and which team wins control."""

from collections.abc import Container, Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from rules.dice import whole_numbers
from rules.highrollers.moves import SEATS
from rules.records import Fields, Record

POINTS, MOST_FOR_SPEED = 100, 50
"""For a right answer. Two slow ones are worth more than the quickest."""


class Said(NamedTuple):
    """A guest's answer, or their silence once the question is closed."""

    answer: int | None = None
    after: int = 0
    """Milliseconds from when they saw the question."""


class TeamResult(NamedTuple):
    """How a team did."""

    times: tuple[int, ...]
    """Of its right answers."""
    asked: int

    @property
    def right(self) -> Fraction:
        return Fraction(len(self.times), self.asked or 1)

    @property
    def mean_time(self) -> Fraction:
        return Fraction(sum(self.times), len(self.times) or 1)


class Poll(NamedTuple):
    said: Mapping[int, Said]
    """By seat, in order of arrival. Nobody else counts, for or against their team."""
    right_answers: Container[int | None]

    @property
    def right(self) -> list[int]:
        return [seat for seat, said in self.said.items() if said.answer in self.right_answers]

    def votes(self, answer: int | None) -> int:
        return sum(said.answer == answer for said in self.said.values())

    def points(self, seconds: float) -> dict[int, int]:
        """For each who was right. The bonus for speed falls to nothing over `seconds`."""
        left = {seat: max(1 - self.said[seat].after / (1000 * seconds), 0) for seat in self.right}
        return {seat: POINTS + round(MOST_FOR_SPEED * share) for seat, share in left.items()}

    def result_of(self, team: Container[int]) -> TeamResult:
        times = tuple(self.said[seat].after for seat in self.right if seat in team)
        return TeamResult(times, sum(seat in team for seat in self.said))

    def winner(self, teams: Iterable[Container[int]]) -> int | None:
        """The side with the larger share right, or else with the quicker right answers on average.

        If those are level too, the first right answer to arrive decides. None if none was right.
        """
        sides = list(teams)
        results = [self.result_of(team) for team in sides]
        by_arrival = [side for seat in self.right for side in SEATS if seat in sides[side]]
        return max(
            by_arrival,
            key=lambda side: (results[side].right, -results[side].mean_time),
            default=None,
        )


def write_said(said: Mapping[int, Said]) -> list[Record]:
    return [{"seat": seat, **each._asdict()} for seat, each in said.items()]


def read_said(entries: Iterable[object], seats: int, answers: int) -> dict[int, Said]:
    said = {}
    for fields in map(Fields, entries):
        (seat,) = whole_numbers([fields.get("seat", int)], range(seats), "a seat")
        if (answer := fields.optional("answer", int)) is not None:
            whole_numbers([answer], range(answers), "an answer")
        said[seat] = Said(answer, max(fields.get("after", int), 0))
    return said

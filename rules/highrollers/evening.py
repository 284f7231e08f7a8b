"""An evening of matches for more than two: who is at a podium, who waits, and how each stands."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Self

from rules.dice import whole_numbers
from rules.errors import SavedGameError
from rules.highrollers.match import Match
from rules.highrollers.moves import SEATS
from rules.players import Level
from rules.records import Fields, Record

TEAM_NAMES = ("BLUE TEAM", "GREEN TEAM")
SECONDS_WITH_THE_DICE, MOST_PASSED_OVER = 15, 3
"""At a party a team's slow member is passed over. After so many in a row the computer moves."""
_COUNTS = ("matches", "wins", "winnings", "tally")
_MOST_COUNTED = 10**12


class Mode(StrEnum):
    WINNER_STAYS_ON = "winner-stays-on"
    TEAMS = "teams"
    EVERYONE = "everyone"


class Person(NamedTuple):
    name: str
    level: Level | None = None
    face: int = 0
    team: int = 0
    playing: bool = True


@dataclass(frozen=True, slots=True)
class Standing:
    matches: int = 0
    wins: int = 0
    winnings: int = 0
    tally: int = 0
    """Right answers given away from the podiums or, in a team, after a buzz."""
    points: int = 0
    """When everyone answers. A team's tally is then the questions that it has won."""

    def after(self, match: Match, side: int) -> "Standing":
        wins, money = self.wins + (match.champion == side), self.winnings + match.banked(side)
        return replace(self, matches=self.matches + 1, wins=wins, winnings=money)

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.wins, self.winnings, self.tally


@dataclass(frozen=True, slots=True)
class Evening:
    """As it stands before the match in play is counted. A seat is a place in `people`."""

    mode: Mode
    people: tuple[Person, ...] = ()
    standings: tuple[Standing, ...] = ()
    """By seat."""
    teams: tuple[Standing, ...] = (Standing(), Standing())
    podiums: tuple[int | None, ...] = (None, None)
    """The seats in the match, when the winner stays on. The computer fills an empty podium."""
    queue: tuple[int, ...] = ()
    asked: tuple[str, ...] = ()
    """At a party, the keys of all the evening's questions."""
    seconds: int = 0
    """Of play, up to the last of those."""
    next_up: tuple[int, ...] = (0, 0)
    """At a party, the seat from which each team looks for somebody to take its dice."""

    @classmethod
    def from_record(cls, record: object) -> Self:
        fields = Fields(record)
        entries = [Fields(each) for each in fields.each("people", dict)]
        teams = tuple(_read_standing(Fields(each)) for each in fields.each("teams", dict))
        podiums, queue = tuple(fields.get("podiums", list)), fields.each("queue", int)
        seats = [*(seat for seat in podiums if seat is not None), *queue]
        whole_numbers(seats, range(len(entries)), "a seat")
        if len(set(seats)) < len(seats) or {len(podiums), len(teams)} != {len(SEATS)}:
            raise SavedGameError("it needs two podiums, two teams and nobody in two places")
        people, standings = tuple(map(_read_person, entries)), tuple(map(_read_standing, entries))
        evening = cls(fields.member("mode", Mode), people, standings, teams, podiums, queue)
        if fields.optional("asked", list) is None:
            return evening
        if len(next_up := fields.each("next_up", int)) != len(SEATS):
            raise SavedGameError('"next_up" needs a seat for each team')
        asked, seconds = fields.each("asked", str), fields.get("seconds", int)
        return replace(evening, asked=asked, seconds=seconds, next_up=next_up)

    def record(self) -> Record:
        people = [
            person._asdict() | {"level": person.level and str(person.level)} | asdict(standing)
            for person, standing in zip(self.people, self.standings, strict=True)
        ]
        teams = [asdict(team) for team in self.teams]
        places = {"podiums": list(self.podiums), "queue": list(self.queue)}
        so_far = {"asked": list(self.asked), "seconds": self.seconds, "next_up": list(self.next_up)}
        return {"mode": str(self.mode), "people": people, "teams": teams, **places, **so_far}

    @property
    def in_teams(self) -> bool:
        return self.mode is not Mode.WINNER_STAYS_ON

    @property
    def polled(self) -> bool:
        """Whether everyone answers each question, with no buzzer."""
        return self.mode is Mode.EVERYONE

    @property
    def playing(self) -> list[int]:
        return [seat for seat, person in enumerate(self.people) if person.playing]

    @property
    def all_have_played(self) -> bool:
        standings = self.teams if self.in_teams else [self.standings[s] for s in self.playing]
        return all(standing.matches for standing in standings)

    def side(self, side: int) -> list[int]:
        """The seats at a podium. People who all name one team are split down the list."""
        if not self.in_teams:
            return [] if (seat := self.podiums[side]) is None else [seat]
        playing = self.playing
        team = [seat for seat in playing if self.people[seat].team == side]
        return team if 0 < len(team) < len(playing) else playing[side::2]

    def ranking(self) -> list[int]:
        """The seats of all who have taken part, best first."""
        seats = [
            seat
            for seat, person in enumerate(self.people)
            if person.playing or self.standings[seat] != Standing()
        ]
        return sorted(seats, key=lambda seat: self.standings[seat].merit, reverse=True)

    def places(self) -> dict[int, int]:
        """Each seat's place by points, best first. Those who are level share one.

        A guest who has left, or was sent away, has none.
        """
        gone = {seat for seat, each in enumerate(self.people) if each.level and not each.playing}
        points = {seat: self.standings[seat].points for seat in sorted({*self.ranking()} - gone)}
        seats = sorted(points, key=points.__getitem__, reverse=True)
        first_with = {points[seat]: place for place, seat in reversed([*enumerate(seats, 1)])}
        return {seat: first_with[points[seat]] for seat in seats}

    def roller(self, side: int, away: Container[int]) -> int | None:
        """The member whose turn it is with a team's dice, or the next who is not `away`."""

        def wait(seat: int) -> tuple[bool, bool]:
            return seat in away, seat < self.next_up[side]

        return min(self.side(side), key=wait, default=None)

    def with_next_up(self, side: int, seat: int) -> "Evening":
        return replace(self, next_up=(self.next_up[0], seat) if side else (seat, self.next_up[1]))

    def with_points(self, points: Mapping[int, int], winner: int | None) -> "Evening":
        """After a question that everyone answered, and that the team `winner` won."""
        standings = (
            replace(each, points=each.points + points.get(seat, 0))
            for seat, each in enumerate(self.standings)
        )
        teams = (
            replace(each, tally=each.tally + (side == winner))
            for side, each in enumerate(self.teams)
        )
        return replace(self, standings=tuple(standings), teams=tuple(teams))

    def with_people(self, people: Sequence[Person]) -> "Evening":
        """Newcomers join the queue, and those who are absent or not playing leave it."""
        absent = [person._replace(playing=False) for person in self.people[len(people) :]]
        newcomers = (Standing(),) * (len(people) - len(self.people))
        now = replace(self, people=(*people, *absent), standings=self.standings + newcomers)
        waiting = [seat for seat in now.playing if seat not in self.podiums]
        order = dict.fromkeys([*self.queue, *waiting])
        return replace(now, queue=tuple(seat for seat in order if seat in waiting))

    def with_right_answers(self, seats: Sequence[int | None]) -> "Evening":
        standings = (
            replace(each, tally=each.tally + (seat in seats))
            for seat, each in enumerate(self.standings)
        )
        return replace(self, standings=tuple(standings))

    def after(self, match: Match) -> "Evening":
        """With a match counted, and its loser at the back of the queue.

        Nobody wins one that is called off, but each side banks what it has won and holds.
        """
        if self.in_teams:
            return replace(self, teams=tuple(self.teams[side].after(match, side) for side in SEATS))
        standings = (
            each.after(match, self.podiums.index(seat)) if seat in self.podiums else each
            for seat, each in enumerate(self.standings)
        )
        podiums = (self.podiums[side] if side == match.champion else None for side in SEATS)
        return replace(self, standings=tuple(standings), podiums=tuple(podiums)).filled()

    def filled(self) -> "Evening":
        """With the front of the queue at each podium that is empty, or whose player has left."""
        queue = list(self.with_people(self.people).queue)
        podiums = tuple(
            seat if seat in self.playing else queue.pop(0) if queue else None
            for seat in self.podiums
        )
        return replace(self, podiums=podiums, queue=tuple(queue))


def _read_person(fields: Fields) -> Person:
    level = None if fields.optional("level", str) is None else fields.member("level", Level)
    numbers = fields.get("face", int), fields.get("team", int)
    return Person(fields.get("name", str), level, *numbers, fields.get("playing", bool))


def _read_standing(fields: Fields) -> Standing:
    counts = [fields.get(name, int) for name in _COUNTS] + [fields.optional("points", int) or 0]
    return Standing(*whole_numbers(counts, range(_MOST_COUNTED), "a count"))

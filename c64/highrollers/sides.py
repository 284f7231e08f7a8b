"""Who stands on each side of an evening's match."""

from typing import NamedTuple

from c64.highrollers.views.stage import Contestant
from c64.highrollers.views.wording import LETTERING
from engine.names import Shown, whole
from rules.highrollers import Session
from rules.highrollers.evening import TEAM_NAMES, Evening
from rules.highrollers.moves import SEATS
from rules.players import Level, Player


class Member(NamedTuple):
    """Someone at a podium."""

    seat: int | None
    """None for a computer that stands in for nobody."""
    name: str
    """As it is shown."""
    level: Level | None
    face: int | None
    """None while the computer plays."""

    @classmethod
    def of(cls, seat: int | None, name: str, level: Level | None, face: int = 0) -> "Member":
        return cls(seat, name, level, None if level else face)


def evening_of(session: Session) -> Evening:
    assert session.evening
    return session.evening


def names_at(evening: Evening) -> tuple[Shown, ...]:
    """By seat."""
    return LETTERING.names(person.name for person in evening.people)


def side_names(session: Session) -> tuple[str, ...]:
    if session.evening:
        return tuple(contestant(session.evening, side).name for side in SEATS)
    return LETTERING.names(player.name for player in session.players)


def members(evening: Evening, side: int) -> list[Member]:
    """The computer plays on for someone who has left in the middle of a match."""
    found, names = [], names_at(evening)
    for seat in evening.side(side):
        _, level, face, _, playing = evening.people[seat]
        found.append(Member.of(seat, names[seat], level if playing else Level.NOVICE, face))
    return found or [Member.of(None, "NOVICE", Level.NOVICE)]


def players_of(evening: Evening) -> tuple[Player, ...]:
    """A team is a computer only if all its members are."""
    players = []
    for side in SEATS:
        first, *others = members(evening, side)
        level = first.level if all(each.level for each in others) else None
        players.append(Player(TEAM_NAMES[side] if evening.in_teams else whole(first.name), level))
    return tuple(players)


def contestant(evening: Evening, side: int) -> Contestant:
    """With what they have won so far."""
    first = members(evening, side)[0]
    if evening.in_teams:
        return Contestant(side, TEAM_NAMES[side], first.face, evening.teams[side].winnings)
    winnings = 0 if first.seat is None else evening.standings[first.seat].winnings
    return Contestant(side, first.name, first.face, winnings)

"""Who stands on each side of an evening's match."""

from typing import NamedTuple

from c64.highrollers.views.stage import Contestant
from c64.highrollers.views.wording import shown_name
from rules.highrollers.evening import TEAM_NAMES, Evening
from rules.highrollers.moves import SEATS
from rules.players import Level, Player

_HOUSE = Player("NOVICE", Level.NOVICE)


class Member(NamedTuple):
    """Someone at a podium."""

    seat: int | None
    """None for a computer that stands in for nobody."""
    name: str
    level: Level | None
    face: int | None
    """None while the computer plays."""

    @classmethod
    def of(cls, seat: int | None, player: Player, face: int = 0) -> "Member":
        name = shown_name(player.name)
        return cls(seat, name, player.level, None if player.level else face)


def members(evening: Evening, side: int) -> list[Member]:
    """The computer plays on for someone who has left in the middle of a match."""
    found = []
    for seat in evening.side(side):
        name, level, face, _, playing = evening.people[seat]
        found.append(Member.of(seat, Player(name, level if playing else Level.NOVICE), face))
    return found or [Member.of(None, _HOUSE)]


def players_of(evening: Evening) -> tuple[Player, ...]:
    """A team is a computer only if all its members are."""
    players = []
    for side in SEATS:
        first, *others = members(evening, side)
        name = first.name if first.seat is None else evening.people[first.seat].name
        level = first.level if all(each.level for each in others) else None
        players.append(Player(TEAM_NAMES[side] if evening.in_teams else name, level))
    return tuple(players)


def contestant(evening: Evening, side: int) -> Contestant:
    """With what they have won so far."""
    first = members(evening, side)[0]
    if evening.in_teams:
        return Contestant(side, TEAM_NAMES[side], first.face, evening.teams[side].winnings)
    winnings = 0 if first.seat is None else evening.standings[first.seat].winnings
    return Contestant(side, first.name, first.face, winnings)

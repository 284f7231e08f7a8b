"""Who is at the party. A member's place in the list is their seat."""

import random
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, product
from string import ascii_uppercase

from engine.errors import InputError
from engine.input import KEYBOARD, Guest
from engine.names import as_typed
from engine.wording import JOINERS
from retrodice.hosts.party import limits
from retrodice.hosts.party.door import new_token, same

_MOST_SEATS = 2 * limits.GUESTS  # those who have left keep theirs until the game is over
_UNSEEN = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
"""Marks that are not drawn at all."""


@dataclass(eq=False)
class Member:
    number: int
    name: str
    face: int
    team: int
    has_phone: bool
    token: str = ""
    """Empty for a guest with a phone whose seat the next to give their name may take."""
    level: str | None = None
    playing: bool = True
    gone: bool = False
    placed: bool = False
    """Whether the host chose their team."""
    expected: bool = field(default=True, repr=False)
    """False for a guest of an earlier run, until they are back or their game is resumed."""

    @property
    def device(self) -> str:
        return f"phone{self.number}" if self.has_phone else KEYBOARD

    @property
    def plays(self) -> bool:
        return self.playing and self.expected and not self.gone

    @property
    def lapsed(self) -> bool:
        """Of another day, and kept only in case that evening is resumed."""
        return not (self.expected or self.token)

    def as_guest(self, away: bool = False) -> Guest:
        level = self.level or ("novice" if self.gone else None)
        return Guest(self.name, self.device, level, self.face, self.team, self.plays, away)


class Roster:
    def __init__(self, faces: int, members: Iterable[Member] = ()) -> None:
        self.seats = list(members)
        self._faces = range(faces or 1)

    def __iter__(self) -> Iterator[Member]:
        return (member for member in self.seats if not member.gone)

    def numbered(self, number: object) -> Member:
        for member in self:
            if member.number == number:
                return member
        raise InputError("That guest has left.")

    def holder_of(self, token: str) -> Member | None:
        return next((member for member in self if same(token, member.token)), None)

    def join(self, name: str, face: object) -> Member:
        member = self.kept_for(name) or self.add(name, face, has_phone=True)
        member.token = new_token()
        return member

    def kept_for(self, name: str) -> Member | None:
        """The seat that waits for a new phone under this name."""
        member = self._named(_tidied(name))
        return member if member and member.has_phone and not member.token else None

    def in_the_way_of(self, name: str) -> Member | None:
        """A guest of an earlier run who is not back, and has that name or the last seat."""
        named, full = self._named(_tidied(name)), len(list(self)) >= limits.GUESTS
        return next((m for m in self if not m.expected and (m is named if named else full)), None)

    def add_computer(self, level: str) -> None:
        """Lettered, since a number would run into the score that follows a name."""
        letters = chain(ascii_uppercase, map("".join, product(ascii_uppercase, repeat=2)))
        names = (f"{level.title()} {each}".removesuffix(" A") for each in letters)
        self.add(next(name for name in names if not self._named(name))).level = level

    def add(self, name: str, face: object = None, has_phone: bool = False) -> Member:
        name = _tidied(name)
        if self._named(name):
            raise InputError(
                f"{name} is here already. Pick another name, or if that is you, "
                'ask the host to press "New phone".'
            )
        if len(list(self)) >= limits.GUESTS:
            raise InputError(f"The party is full: it takes {limits.GUESTS} players.")
        if type(face) is not int or face not in self._faces:
            face = min(self._faces, key=Counter(each.face for each in self).__getitem__)
        team = min((0, 1), key=Counter(each.team for each in self if each.plays).__getitem__)
        number = max((each.number for each in self.seats), default=0) + 1
        member = Member(number, name, face, team, has_phone)
        self._seat(member)
        return member

    def _seat(self, member: Member) -> None:
        """One who comes back has their own seat again. With none to spare, the newest is reused."""
        empty = [seat for seat, each in enumerate(self.seats) if each.gone]
        own = [seat for seat in empty if _likeness(self.seats[seat].name) == _likeness(member.name)]
        if own:
            member.number = self.seats[own[-1]].number
        if own or len(self.seats) >= _MOST_SEATS:
            self.seats[(own or empty)[-1]] = member
        else:
            self.seats.append(member)

    def change_name(self, member: Member, name: str) -> None:
        name = _tidied(name)
        if self._named(name) not in (None, member):
            raise InputError(f"{name} is here already. Pick another name.")
        member.name = name

    def shuffle_teams(self) -> None:
        players = [member for member in self if member.plays]
        for place, member in enumerate(random.sample(players, len(players))):
            member.team, member.placed = place % 2, False

    def even_out(self) -> None:
        """The last to come change team, unless the host has made the teams by hand."""
        teams = [[each for each in self if each.plays and each.team == team] for team in (0, 1)]
        smaller, larger = sorted(teams, key=len)
        if not any(each.placed for each in self):
            for member in larger[::-1][: (len(larger) - len(smaller)) // 2]:
                member.team = 1 - member.team

    def close_up(self) -> None:
        """Between games, when seats may move."""
        self.seats = list(self)

    def _named(self, name: str) -> Member | None:
        likeness = _likeness(name)
        return next((each for each in self if _likeness(each.name) == likeness), None)


def _likeness(name: str) -> str:
    """The same for names that only differ in case, width or what cannot be seen."""
    return unicodedata.normalize("NFKC", _UNSEEN.sub("", name)).casefold().strip()


def _tidied(name: str) -> str:
    name = as_typed("".join(each for each in name if each not in JOINERS)).strip()
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise InputError(f"Give a name of 1 to {limits.NAME_LENGTH} characters that can be seen.")
    return name

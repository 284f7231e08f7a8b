"""Who is at the party. A member's place in the list is their seat."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from string import ascii_uppercase

from engine.errors import InputError
from engine.input import KEYBOARD, Guest
from retrodice.hosts.party import limits
from retrodice.hosts.party.door import new_token, same

_MOST_SEATS = 4 * limits.GUESTS  # those who have left keep theirs until the game is over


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
    expected: bool = field(default=True, repr=False)
    """False for a guest of an earlier run, until they are back or their game is resumed."""

    @property
    def device(self) -> str:
        return f"phone{self.number}" if self.has_phone else KEYBOARD

    @property
    def plays(self) -> bool:
        return self.playing and self.expected and not self.gone

    def as_guest(self) -> Guest:
        level = self.level or ("novice" if self.gone else None)
        return Guest(self.name, self.device, level, self.face, self.team, self.plays)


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
        member = self._named(_tidied(name))
        if not (member and member.has_phone and not member.token):
            member = self.add(name, face, has_phone=True)
        member.token = new_token()
        return member

    def in_the_way_of(self, name: str) -> Member | None:
        """A guest of an earlier run who is not back, and has that name or the last seat."""
        named, full = self._named(_tidied(name)), len(list(self)) >= limits.GUESTS
        return next((m for m in self if not m.expected and (m is named if named else full)), None)

    def add_computer(self, level: str) -> None:
        """Lettered, since a number would run into the score that follows a name."""
        names = (f"{level.title()} {letter}".removesuffix(" A") for letter in ascii_uppercase)
        self.add(next(name for name in names if not self._named(name))).level = level

    def add(self, name: str, face: object = None, has_phone: bool = False) -> Member:
        name = _tidied(name)
        if self._named(name):
            raise InputError(
                f"{name} is here already. Pick another name, or if that is you, "
                'ask the host to press "New phone".'
            )
        if len(list(self)) >= limits.GUESTS or len(self.seats) >= _MOST_SEATS:
            raise InputError(f"The party is full: it takes {limits.GUESTS} players.")
        if type(face) is not int or face not in self._faces:
            face = min(self._faces, key=Counter(each.face for each in self).__getitem__)
        team = min((0, 1), key=Counter(each.team for each in self if each.plays).__getitem__)
        number = max((each.number for each in self.seats), default=0) + 1
        self.seats.append(member := Member(number, name, face, team, has_phone))
        return member

    def close_up(self) -> None:
        """Between games, when seats may move."""
        self.seats = list(self)

    def guests(self) -> tuple[Guest, ...]:
        return tuple(member.as_guest() for member in self.seats)

    def _named(self, name: str) -> Member | None:
        return next((each for each in self if each.name.casefold() == name.casefold()), None)


def _tidied(name: str) -> str:
    words = unicodedata.normalize("NFC", name).split()
    name = "".join(filter(str.isprintable, " ".join(words))).strip()
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise InputError(f"Give a name of 1 to {limits.NAME_LENGTH} characters.")
    return name

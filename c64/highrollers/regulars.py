"""The people who play at this machine, as they are remembered from one day to the next."""

from typing import Any, NamedTuple

from c64.highrollers.faces import FACES
from c64.highrollers.views.wording import LETTERING
from engine.context import Context
from engine.names import same_name
from rules.records import Fields

MOST_PEOPLE, FEWEST_PEOPLE = 8, 3
_MOST_KNOWN = 32


class Regular(NamedTuple):
    name: str
    face: int
    team: int
    file: str | None = None
    """The name of a question file of their own."""


def unnamed(seat: int) -> Regular:
    return Regular(f"PLAYER {seat + 1}", seat, seat % 2)


class Regulars:
    """They stand in the order of the seats that they last had. The first `count` play evenings."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._known, self.count, self.in_teams = context.recall("players", _read) or ([], 0, False)

    def at(self, seat: int) -> Regular:
        return self._known[seat] if seat < len(self._known) else self.newcomer(seat)

    def shown(self, seat: int) -> str:
        seats = range(max(self.count, seat + 1, 2))
        return LETTERING.names(self.at(each).name for each in seats)[seat]

    def newcomer(self, seat: int) -> Regular:
        """With a face that nobody has, while there is one."""
        faces = [each.face for each in self._known]
        order = (number % len(FACES) for number in range(seat, seat + len(FACES)))
        return unnamed(seat)._replace(face=min(order, key=faces.count))

    def named(self, name: str) -> Regular | None:
        return next((each for each in self._known if same_name(each.name, name)), None)

    def face_of(self, name: str, otherwise: int) -> int:
        """The one that they last chose."""
        regular = self.named(name)
        return regular.face if regular else otherwise

    def put(self, seat: int, regular: Regular) -> None:
        """Seat someone. Whoever sat there takes their former place, or the last."""
        known = self._known
        known += map(unnamed, range(len(known), seat + 1))
        if former := self.named(regular.name):
            known[known.index(former)] = known[seat]
        elif known[seat].name != unnamed(seat).name:
            known.insert(max(self.count, seat + 1, 2), known[seat])
        known[seat] = regular
        self.save()

    def leave(self, seat: int) -> None:
        self.count -= 1
        self._known.insert(self.count, self._known.pop(seat))
        self.save()

    def save(self) -> None:
        people = [each._asdict() for each in self._known[:_MOST_KNOWN]]
        record = {"people": people, "count": self.count, "teams": self.in_teams}
        self._context.remember("players", record)


def _read(record: Any) -> tuple[list[Regular], int, bool]:
    fields = Fields(record)
    known = [
        Regular(
            each.get("name", str),
            each.get("face", int),
            each.get("team", int) % 2,
            each.optional("file", str),
        )
        for each in map(Fields, fields.each("people", dict))
    ]
    count = fields.get("count", int)
    if not 0 <= count <= min(len(known), MOST_PEOPLE):
        raise ValueError
    return known, count, fields.get("teams", bool)

"""More people than cards: who shares which, and who takes its next turn."""

from collections.abc import Container, Iterable, Sequence
from typing import Self

from rules.errors import SavedGameError
from rules.records import Fields, Record


class SharedCards:
    """A person is a number. Each keeps the card that they are dealt, even while they sit out."""

    def __init__(self, cards: int) -> None:
        self.members: list[list[int]] = [[] for _ in range(cards)]
        """Of each card."""
        self._last_turn: dict[int, int] = {}

    @classmethod
    def from_record(cls, cards: int, entries: Iterable[object]) -> Self:
        shared = cls(cards)
        for fields in map(Fields, entries):
            person, card = fields.get("seat", int), fields.get("card", int)
            if person < 0 or card not in range(cards) or shared.card_of(person) is not None:
                raise SavedGameError(f"seat {person} cannot have card {card}")
            shared.members[card].append(person)
            if (turn := fields.optional("turn", int)) is not None:
                shared._last_turn[person] = turn
        return shared

    def record(self) -> list[Record]:
        return [
            {"seat": person, "card": card, "turn": self._last_turn.get(person)}
            for card, members in enumerate(self.members)
            for person in members
        ]

    def card_of(self, person: int) -> int | None:
        return next((card for card, members in enumerate(self.members) if person in members), None)

    def deal(self, people: Sequence[int]) -> None:
        """Each newcomer among `people` joins the card that has fewest of them."""
        for person in people:
            if self.card_of(person) is None:
                min(self.members, key=lambda members: len({*members} & {*people})).append(person)

    def next_up(self, card: int, able: Container[int], rounds_left: int) -> list[int]:
        """Whoever has waited longest. Several share a turn where some would otherwise get none."""
        waiting = [person for person in self.members[card] if person in able]
        waiting.sort(key=lambda person: self._last_turn.get(person, -1))
        yet_to_play = sum(person not in self._last_turn for person in waiting)
        return waiting[: max(-(-yet_to_play // rounds_left), 1)]

    def had_a_turn(self, people: Iterable[int]) -> None:
        self._last_turn |= dict.fromkeys(people, max(self._last_turn.values(), default=0) + 1)

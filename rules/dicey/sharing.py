"""More people than cards: who shares which, and who takes its next turn."""

from collections.abc import Container, Iterable, Sequence


class SharedCards:
    """A person is a number. Each keeps the card that they are dealt, even while they sit out."""

    def __init__(self, cards: int) -> None:
        self.members: list[list[int]] = [[] for _ in range(cards)]
        """Of each card."""
        self._last_turn: dict[int, int] = {}
        self._turns = 0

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
        self._turns += 1
        self._last_turn |= dict.fromkeys(people, self._turns)

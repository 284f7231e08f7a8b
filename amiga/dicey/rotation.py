"""A party of more than four, who share the cards and take their turns in rotation."""

from collections.abc import Mapping, Sequence

from engine.input import Guest
from rules.dicey import Game, Session
from rules.dicey.scoring import CATEGORIES
from rules.dicey.sharing import SharedCards

TEAMS = tuple(f"Team {letter}" for letter in "ABCD")
"""Lettered, since a number would run into the score that follows a name."""


def people_among(guests: Sequence[Guest]) -> list[int]:
    return [seat for seat, guest in enumerate(guests) if guest.playing and not guest.level]


class Rotation:
    """It begins once a fifth person plays, and is saved with the game."""

    def __init__(
        self, session: Session, guests: Sequence[Guest], owners: Mapping[int, int]
    ) -> None:
        self.cards = session.shared or SharedCards(len(session.players))
        self._up: list[list[int]] = [[] for _ in session.players]
        for members in self.cards.members:  # the game may be from a larger party
            members[:] = (seat for seat in members if seat < len(guests))
        for player, seat in () if session.shared else owners.items():
            self.cards.members[player].append(seat)
            if len(session.game.cards[player].open) < len(CATEGORIES):
                self.cards.had_a_turn([seat])
        session.shared = self.cards

    def up(self, player: int) -> list[int]:
        """The seats that have a card's turn, or its next. Empty if it has no people left."""
        return self._up[player]

    def reseat(self, game: Game, guests: Sequence[Guest]) -> None:
        """A turn stays where it is, unless its people are away and another is here."""
        self.cards.deal(people := people_among(guests))
        here = {seat for seat in people if not guests[seat].away}
        for player, card in enumerate(game.cards):
            if player != game.player or here.isdisjoint(self._up[player]):
                left = len(card.open) or 1
                present = self.cards.next_up(player, here, left)
                self._up[player] = present or self.cards.next_up(player, people, left)

    def hand_on(self, player: int) -> None:
        """`reseat` then finds who is next."""
        self.cards.had_a_turn(self._up[player])
        self._up[player] = []

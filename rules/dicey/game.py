"""A game of Dicey! for one to four players."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from rules.dicey.card import Card
from rules.dicey.moves import KEEP_NONE, Done, Erase, Keep, Move, Stand, Throw, Write
from rules.dicey.scoring import (
    CATEGORIES,
    DICE_COUNT,
    UPPER,
    Category,
    Dice,
    Joker,
    allowed_boxes,
    is_dicey,
)
from rules.errors import IllegalMoveError, MalformedMoveError, RulesError

ROLLS = 3
MOST_PLAYERS = 4

ALL_KEEPS = tuple(Keep(keep) for keep in product((False, True), repeat=DICE_COUNT) if not all(keep))


class Standing(NamedTuple):
    place: int
    player: int
    total: int


@dataclass(frozen=True, slots=True)
class Game:
    cards: tuple[Card, ...]
    joker: Joker = Joker.FREE
    player: int = 0
    dice: Dice = ()
    """Empty before a turn's first roll."""
    kept: tuple[bool, ...] = KEEP_NONE
    rolls_left: int = ROLLS
    entry: Category | None = None
    """The box filled this turn, which can still be erased."""

    @classmethod
    def new(cls, players: int = 1, joker: Joker = Joker.FREE) -> "Game":
        if not 1 <= players <= MOST_PLAYERS:
            raise RulesError(f"Dicey! is for 1 to {MOST_PLAYERS} players, not {players}")
        return cls((Card(),) * players, Joker(joker))

    @property
    def card(self) -> Card:
        return self.cards[self.player]

    @property
    def over(self) -> bool:
        return self.entry is None and None not in self.card.points

    @property
    def round(self) -> int:
        filled = len(CATEGORIES) - len(self.card.open)
        return min(filled + (self.entry is None), len(CATEGORIES))

    @property
    def can_roll(self) -> bool:
        return self.rolls_left > 0 and not self.over

    @property
    def earns_extra(self) -> bool:
        """Whether these dice bring 100 more, wherever they are written."""
        return self._is_second_dicey and bool(self.card[Category.DICEY])

    @property
    def suggested_box(self) -> Category | None:
        """The upper box where a second Dicey belongs, while that box is open."""
        if self._is_second_dicey and self.card[box := UPPER[self.dice[0] - 1]] is None:
            return box
        return None

    @property
    def _is_second_dicey(self) -> bool:
        filled_before = self.card[Category.DICEY] is not None and self.entry is not Category.DICEY
        return filled_before and is_dicey(self.dice)

    def boxes(self) -> dict[Category, int]:
        """The boxes that may be filled now, with their points."""
        if not self.dice or self.entry:
            return {}
        return allowed_boxes(self.dice, self.card.open, self.joker)

    def ranking(self) -> list[Standing]:
        """Best first. Equal totals share a place, and the next place is left out."""
        totals = [card.total for card in self.cards]
        return sorted(
            Standing(1 + sum(other > total for other in totals), player, total)
            for player, total in enumerate(totals)
        )

    def legal_moves(self) -> Iterator[Move]:
        """Throws come last, as there are up to 16,806 of them."""
        if self.entry:
            yield from (Erase(), Done())
        yield from map(Write, self.boxes())
        if self.dice:
            yield Stand()
        if self.can_roll:
            for choice in ALL_KEEPS if self.dice else (Keep(),):
                yield from choice.throws(self.dice)

    def play(self, move: Move) -> "Game":
        if self.over and isinstance(move, Move):
            raise IllegalMoveError("the game is over")
        match move:
            case Throw():
                return self._throw(move)
            case Stand():
                self._need_dice()
                return replace(self, rolls_left=0)
            case Write(category):
                return self._write(category)
            case Erase():
                card = self.card.with_box(self._need_entry(), None, -self.earns_extra)
                return self._with_card(card, entry=None)
            case Done():
                self._need_entry()
                return Game(self.cards, self.joker, (self.player + 1) % len(self.cards))
        raise MalformedMoveError(f"{move!r} is not a move of Dicey!")

    def _throw(self, throw: Throw) -> "Game":
        if not self.rolls_left:
            raise IllegalMoveError("this turn has no roll left")
        if all(throw.keep):
            raise IllegalMoveError("a roll needs at least one die that is not kept")
        if any(throw.keep):
            self._need_dice()
            places = zip(self.dice, throw.dice, throw.keep, strict=True)
            if any(kept and before != after for before, after, kept in places):
                raise IllegalMoveError("a kept die cannot change")
        rolls_left = self.rolls_left - 1
        return Game(self.cards, self.joker, self.player, throw.dice, throw.keep, rolls_left)

    def _write(self, category: Category) -> "Game":
        self._need_dice()
        if self.entry:
            raise IllegalMoveError(f"{self.entry} was filled this turn: erase it first")
        if self.card[category] is not None:
            raise IllegalMoveError(f"{category} is already filled")
        boxes = self.boxes()
        if category not in boxes:
            raise IllegalMoveError(f"a forced joker must go in {' or '.join(boxes)}")
        card = self.card.with_box(category, boxes[category], self.earns_extra)
        return self._with_card(card, entry=category)

    def _with_card(self, card: Card, entry: Category | None) -> "Game":
        cards = (*self.cards[: self.player], card, *self.cards[self.player + 1 :])
        return Game(cards, self.joker, self.player, self.dice, self.kept, 0, entry)

    def _need_dice(self) -> None:
        if not self.dice:
            raise IllegalMoveError("the dice have not been rolled yet")

    def _need_entry(self) -> Category:
        if self.entry is None:
            raise IllegalMoveError("no box has been filled this turn")
        return self.entry

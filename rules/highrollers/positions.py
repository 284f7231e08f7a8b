"""A position set up from its description, and not reached by play."""

from collections.abc import Sequence

from rules.dice import whole_numbers
from rules.errors import RulesError
from rules.highrollers.board import AMOUNTS, NUMBER_RANGE, ONLY_THE_ONE, Board, Numbers
from rules.highrollers.bonus import Bonus
from rules.highrollers.game import Game
from rules.highrollers.moves import SEATS, Phase

_ANY_BOARD = Board(((1, 2, 3), (4, 5, 6), (7, 8, 9)), tuple(AMOUNTS[0][:3]))
"""Where the numbers lie decides the money, but never who wins."""


def in_control(numbers: Sequence[int], markers: Sequence[int]) -> Game:
    """Seat 0 has won a question and may roll or pass."""
    board = _board(numbers)
    if board == ONLY_THE_ONE:
        raise RulesError("with only the 1 left nobody rolls or passes: a last question decides")
    if len(markers) != len(SEATS):
        raise RulesError("markers are two counts, as in 1,0: the player in control's comes first")
    held = (_markers(markers[0]), _markers(markers[1]))
    return Game(_ANY_BOARD, board, markers=held, phase=Phase.CONTROL)


def in_bonus_round(numbers: Sequence[int], markers: int) -> Bonus:
    board = _board(numbers)
    return Bonus(board, _markers(markers), Phase.OVER if board == ONLY_THE_ONE else Phase.THROW)


def _board(numbers: Sequence[int]) -> Numbers:
    if not numbers:
        raise RulesError("the board is empty, so play is already over")
    for number in whole_numbers(numbers, NUMBER_RANGE, "a number on the board"):
        if numbers.count(number) > 1:
            raise RulesError(f"the board has only one {number}, and it is given more than once")
    return frozenset(numbers)


def _markers(count: int) -> int:
    if count < 0:
        raise RulesError(f"a player has 0 or more markers, not {count}")
    return count

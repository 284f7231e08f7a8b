"""The solvers' tables, by name. A host builds them, keeps them and hands them to a game."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules.dicey import Joker
from rules.dicey import solver as dicey_solver
from rules.dicey.states import STATE_COUNT
from rules.errors import RulesError
from rules.highrollers import advice
from rules.highrollers.board import ALL_NUMBERS
from rules.highrollers.solver import MOST_EARNED, boards_within

VERSION = 1
"""Goes up when a table's layout or meaning changes, so that cached ones are built again."""

_BOARDS = len(boards_within(ALL_NUMBERS))
_WINDOW = MOST_EARNED + 1
_SHAPES: dict[str, tuple[int, ...]] = {
    "highrollers": (_BOARDS, _WINDOW, _WINDOW),
    "bonus": (2, _BOARDS, _WINDOW),
    "dicey-free": (STATE_COUNT,),
    "dicey-forced": (STATE_COUNT,),
}
NAMES = tuple(_SHAPES)


def build(name: str, progress: Callable[[float], object] = lambda share: None) -> NDArray[Any]:
    """Solve a game. `progress` hears the share done, from 0 to 1."""
    if name not in NAMES:
        raise RulesError(f"there is no table called {name!r}: choose from {', '.join(NAMES)}")
    progress(0.0)
    if name.startswith("dicey-"):
        return dicey_solver.solve(Joker(name.removeprefix("dicey-")), progress)
    table = advice.bonus_table() if name == "bonus" else advice.game_table()
    progress(1.0)
    return table


def fits(name: str, table: NDArray[Any]) -> bool:
    """Whether `table` has the named table's form. Only a checksum can vouch for its values."""
    has_form = table.shape == _SHAPES.get(name) and table.dtype == np.float64
    return has_form and bool(np.isfinite(table).all())

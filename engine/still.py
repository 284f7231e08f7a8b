"""Drawing once what stands still under things that move."""

from collections.abc import Callable
from functools import wraps
from typing import Protocol, Self, TypeVar


class Surface(Protocol):
    def copy(self) -> Self:
        """One that can be drawn on, and leave this as it is."""


_Surface = TypeVar("_Surface", bound=Surface)
_State = TypeVar("_State")


def still(draw: Callable[[_Surface, _State], None]) -> Callable[[_Surface, _State], None]:
    """While `draw` is given an equal surface and state, its last result is copied."""
    last: tuple[object, _Surface] | None = None

    @wraps(draw)
    def draw_or_copy(surface: _Surface, state: _State) -> None:
        nonlocal last
        given, known = (dict(vars(surface)), state), last
        if known is None or known[0] != given:
            drawn = surface.copy()
            draw(drawn, state)
            known = last = given, drawn
        vars(surface).update(vars(known[1].copy()))

    return draw_or_copy

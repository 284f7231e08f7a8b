"""High Rollers and Dicey!, and the hosts that run them. Start with `launch`."""

import importlib
from typing import TYPE_CHECKING, Any

from engine.errors import Error, InputError
from retrodice.errors import ScreenError

if TYPE_CHECKING:
    from retrodice.api import Game, launch

__all__ = ["Error", "Game", "InputError", "ScreenError", "launch"]


def __getattr__(name: str) -> Any:
    """The API is loaded when it is first used, so that `retrodice --help` needs no numpy."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module("retrodice.api"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

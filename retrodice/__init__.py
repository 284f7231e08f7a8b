"""High Rollers and Dicey!, and the hosts that run them. Start with `launch`."""

from typing import TYPE_CHECKING

from engine.errors import Error, InputError
from engine.lazy import lazy_names
from retrodice.errors import ScreenError

if TYPE_CHECKING:
    from retrodice.api import Game, launch

__all__ = ["Error", "Game", "InputError", "ScreenError", "launch"]
__getattr__, __dir__ = lazy_names(__name__, {"Game": "api", "launch": "api"})

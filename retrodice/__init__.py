"""High Rollers and Dicey!, and the hosts that run them. Start with `launch`."""

from retrodice.api import Game, launch
from retrodice.errors import Error, InputError, ScreenError

__all__ = ["Error", "Game", "InputError", "ScreenError", "launch"]

"""High Rollers and Dicey!, and the hosts that run them. Start with `launch`."""

from retrodice.errors import InputError, ScreenError
from retrodice.game import Game, launch

__all__ = ["Game", "InputError", "ScreenError", "launch"]

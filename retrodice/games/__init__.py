"""One GameSpec for each game. Importing this loads no game and no numpy."""

from retrodice.games.catalogue import GAMES, playable, settings_for
from retrodice.games.recipe import Recipe
from retrodice.games.spec import GameSpec

__all__ = ["GAMES", "GameSpec", "Recipe", "playable", "settings_for"]

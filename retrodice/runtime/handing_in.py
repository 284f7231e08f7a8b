"""What a game is handed when people sit down to it."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from retrodice.games import Recipe

if TYPE_CHECKING:
    from retrodice.storage.autosave import Autosave
    from retrodice.storage.settings import Settings


def as_played(
    recipe: Recipe, seed: int | None, settings: Settings | None, autosave: Autosave | None = None
) -> Recipe:
    """`recipe` with the settings, what earlier runs stored, and fresh dice unless `seed` is set."""
    recipe = recipe.with_options(run_by="person")
    if autosave:
        recipe = recipe.with_stored(autosave.load())
    if settings:
        recipe = recipe.with_options(settings=settings.for_games)
    if seed is None:
        return recipe.with_options(seed=int.from_bytes(os.urandom(4)))
    return recipe.with_options(seed=seed, seen=())  # the same seed asks the same questions

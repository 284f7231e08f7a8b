"""Opening a game for people to play: in the window or terminal, at a party or on the site."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from engine.career import SECOND_TRY
from engine.events import Event, Tell
from engine.input import Act
from engine.prompts import Action
from engine.settings import LIVE
from retrodice.games import Recipe
from retrodice.runtime.runner import FetchTable, Runner, notices_to, stored_table
from rules.daily import daily_id

if TYPE_CHECKING:  # a headless run loads no database
    from retrodice.career.keeper import Keeper
    from retrodice.storage.autosave import Autosave
    from retrodice.storage.settings import Settings
    from retrodice.storage.store import Store


def open_game(
    recipe: Recipe,
    seed: int | None,
    settings: Settings | None,
    autosave: Autosave | None,
    tell: Tell,
    fetch_table: FetchTable = stored_table,
    *,
    tell_skipped: bool = True,
    **own: Any,
) -> Runner:
    """With the settings, what earlier runs stored, and fresh dice unless `seed` is set.

    `own` has options that count before the store's, such as a party's game to resume.
    """
    recipe = recipe.dated()
    if autosave:
        recipe = recipe.with_stored(autosave.load(recipe.daily))
        if seed is not None:
            recipe = recipe.with_options(seen=())  # the same seed asks the same questions
    if settings:
        live = {LIVE: True} if autosave else {}
        recipe = recipe.with_options(settings=settings.for_games | live)
    seed = int.from_bytes(os.urandom(4)) if seed is None else seed
    recipe = recipe.with_options(seed=seed, **own)
    runner = Runner(recipe, tell if tell_skipped else lambda line: None, fetch_table)
    runner.listeners.append(notices_to(tell))
    if autosave:
        runner.listeners.append(autosave.keep)
        autosave.attend = _attendant(runner)
        autosave.parted = partial(_call_second_try, runner)
    return runner


def _call_second_try(runner: Runner, game_id: str) -> None:
    if game_id == daily_id(runner.recipe.spec.name, runner.recipe.daily):
        runner.give(Act(None, Action(SECOND_TRY, game_id)))


def _attendant(runner: Runner) -> Callable[[Store, Sequence[Event]], None]:
    @cache
    def keeper() -> Keeper:
        from retrodice.career.keeper import Keeper  # the first frame should not wait for it

        return Keeper(runner)

    return lambda store, events: keeper().attend(store, events)

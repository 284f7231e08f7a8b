"""Keeping out of a recording the stored names, and missed questions, that its run did not show.

A screen may cut or respell a name, so looking for the name is not enough. The run is played again
with aliases, and an alias stays wherever the screens come out the same.
"""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from engine.input import Input, Move
from retrodice.errors import REPORTED
from retrodice.games import Recipe
from retrodice.runtime.runner import Runner

Play = list[Input | int]
"""Input, and the numbers of frames that passed in between."""

_STORED = ("scores", "resume", "remembered")


class _Sight(NamedTuple):
    text: str = ""
    picture: int = 0


def without_unshown_names(recipe: Recipe, play: Play) -> Recipe:
    stored = {name: value for name, value in recipe.given().items() if name in _STORED}
    aliases: dict[str, str] = {}
    _renamed(stored, lambda name: aliases.setdefault(name.casefold(), f"ANON{len(aliases) + 1:02}"))
    if not aliases:
        return recipe

    def hiding(names: Sequence[str]) -> Recipe:
        def rename(name: str) -> str:
            return aliases[name.casefold()] if name.casefold() in names else name

        return recipe.with_options(**_renamed(stored, rename))

    real = list(_screens(recipe, play))
    hidden: list[str] = []
    doubtful = [list(aliases)]
    while doubtful:
        group = doubtful.pop()
        pairs = zip_longest(real, _screens(hiding(hidden + group), play), fillvalue=_Sight())
        different = next((now for then, now in pairs if now != then), None)
        if different is None:
            hidden += group
            continue
        unshown = [name for name in group if aliases[name] not in different.text.upper()]
        if len(unshown) < len(group):
            doubtful += [unshown] if unshown else []
        elif len(group) > 1:  # a name acts unseen, as when typing it brings back a face
            doubtful += [group[::2], group[1::2]]
    private = hiding(hidden)
    remembered = private.given().get("remembered", {})
    if (blank := _without_questions(remembered)) == remembered:
        return private
    blanked = private.with_options(remembered=blank)
    return blanked if list(_screens(blanked, play)) == real else private


def _without_questions(value: Any) -> Any:
    """A recording that is passed on should not give away a quiz that it never asked."""
    if not isinstance(value, Mapping):
        return value
    if "question" in value:
        blank = {"text": "?", "answers": ["a", "b"], "correct": 0}
        return {**value, "question": blank, "topic": ""}
    return {name: _without_questions(each) for name, each in value.items()}


def _renamed(value: Any, rename: Callable[[str], str], key: str = "") -> Any:
    """A name is the value of a "name", or a key of a tally of "wins"."""
    match value:
        case str() if key == "name":
            return rename(value)
        case Mapping() if key == "wins" and all(isinstance(won, int) for won in value.values()):
            return {rename(name): won for name, won in value.items()}
        case Mapping():
            return {name: _renamed(each, rename, name) for name, each in value.items()}
        case list() | tuple():
            return [_renamed(each, rename) for each in value]
    return value


def _screens(recipe: Recipe, play: Play) -> Iterator[_Sight]:
    """Each that the player acted on, and the last."""

    def screen() -> _Sight:
        frame = runner.machine.frame()
        return _Sight(frame.text(), hash(frame.indexed().indices.tobytes()))

    with contextlib.suppress(*REPORTED):  # the run itself may have ended in this error
        runner = Runner(recipe, lambda line: None)
        for step in play:
            if isinstance(step, int):
                for _ in range(step):
                    runner.advance()
                continue
            if not isinstance(step, Move) and getattr(step, "down", True):
                yield screen()
            runner.give(step)
        yield screen()

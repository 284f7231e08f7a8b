"""Keeping out of a recording the stored names, file names and questions that it did not show.

A screen may cut or respell a name, so looking for the name is not enough. The run is played again
with aliases, and an alias stays wherever the screens come out the same.
"""

import contextlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import zip_longest
from string import ascii_lowercase
from typing import Any, NamedTuple

from engine.input import Input, Move
from retrodice.errors import REPORTED
from retrodice.games import Recipe
from retrodice.runtime.runner import Runner

Play = list[Input | int]
"""Input, and the numbers of frames that passed in between."""

_STORED = ("scores", "resume", "remembered")
_NAMING = {"name", "file", "topic", "text"}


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
        shown = re.findall(r"ANON\d+", different.text.upper())
        unshown = [name for name in group if aliases[name] not in shown]
        if len(unshown) < len(group):
            doubtful += [unshown] if unshown else []
        elif len(group) > 1:  # a name acts unseen, as when typing it brings back a face
            doubtful += [group[::2], group[1::2]]
    return hiding(hidden)


def _renamed(value: Any, rename: Callable[[str], str], key: str = "") -> Any:
    """A name is the value of one of `_NAMING`, a key of a tally of "wins", or a question's text."""
    match value:
        case str() if value and key in _NAMING:
            return rename(value)
        case {"value": str(name)} if key in _NAMING:
            return {**value, "value": rename(name)}
        case {"question": Mapping() as question, "people": people}:
            # They are shuffled as one file, so they show as one.
            rest = _renamed({**value, "question": None}, rename)
            return rest | {"question": _reworded(question, f"missed by {people}", rename)}
        case {"text": str(text), "answers": list()}:
            return _reworded(value, text, rename)
        case Mapping() if key == "wins" and all(isinstance(won, int) for won in value.values()):
            return {rename(name): won for name, won in value.items()}
        case Mapping():
            return {name: _renamed(each, rename, name) for name, each in value.items()}
        case list() | tuple():
            return [_renamed(each, rename) for each in value]
    return value


def _reworded(question: Mapping[str, Any], name: str, rename: Callable[[str], str]) -> Any:
    if (alias := rename(name)) == name:
        return question
    answers = list(ascii_lowercase[: len(question.get("answers", ()))])
    return {**question, "text": alias, "answers": answers, "explanation": ""}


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

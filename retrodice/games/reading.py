"""The options that say how questions are read, for every command that reads them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING

from retrodice.games.options import TEXT, Option, Rule, is_a, list_of, one_of, option, switch

if TYPE_CHECKING:
    from disk.quest import ReadOptions

_KEY_FORMS = ("letter", "number", "index", "text")
"""As `disk.quest.options` has them, which is too slow to load for `--help`."""
_NAMES: Rule = (
    lambda value: isinstance(value, str) or list_of(is_a(str))(value),
    "a string or a list of strings",
)


@dataclass(frozen=True)
class ReadingOptions:
    columns: Sequence[str] | None = option(
        None,
        _NAMES,
        "What each column holds: question, answer, correct, wrong, category, difficulty, "
        "explanation or skip.",
        metavar="ROLE,...",
    )
    correct: str | None = option(
        None,
        one_of(*_KEY_FORMS),
        "How a table gives its right answers; index counts from 0.",
        choices=_KEY_FORMS,
    )
    category: Sequence[str] = option(
        (), _NAMES, "Only this category. May be repeated.", metavar="NAME"
    )
    difficulty: Sequence[str] = option(
        (), _NAMES, "Only this difficulty, such as easy. May be repeated.", metavar="LEVEL"
    )
    encoding: str | None = option(
        None, TEXT, "Read questions as petscii, ascii, utf-8, cp1252...", metavar="NAME"
    )
    lenient: bool = switch("Accept 1987 records of up to four answers and eight lines.")

    def for_reading(self, seed: int = 0) -> ReadOptions:
        from disk.quest import ReadOptions

        return ReadOptions(seed=seed, **{name: getattr(self, name) for name in READING})


READING: dict[str, Option] = {each.name: each.metadata[Option] for each in fields(ReadingOptions)}

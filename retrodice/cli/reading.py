"""The flags of the commands that read questions and are no game."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from retrodice.cli.play import parameter
from retrodice.games.reading import READING, ReadingOptions


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the flags, and hands the command what they say as `reading`."""

    @wraps(command)
    def with_reading(**arguments: Any) -> None:
        from disk.quest import QuestionError

        given = ReadingOptions(**{name: arguments.pop(name) for name in READING})
        try:
            reading = given.for_reading(arguments.pop("seed", 0))
        except QuestionError as error:
            raise click.UsageError(str(error)) from None
        command(reading=reading, **arguments)

    flagged: Callable[..., None] = with_reading
    for name, option in reversed(READING.items()):
        flagged = parameter(name, option)(flagged)
    return flagged

"""The daily game: everything in it follows from the date."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rules.recap import Performance
    from rules.sessions import BaseSession


def daily_id(game: str, date: str) -> str:
    """There is one for each date, so that a second try finds the first."""
    return f"daily-{game}-{date}"


def daily_seed(date: str) -> int:
    return int(date.replace("-", ""))


def first_try(date: str) -> str:
    return f"Daily {date}. The first try counts"


def lines_to_share(
    title: str,
    session: "BaseSession[Any]",
    result: Sequence[str],
    play: "Performance",
    cost: str,
    second_try: bool,
) -> tuple[str, ...]:
    """They name no question, die or person."""
    best = f"{play.decisions - play.mistakes} of {play.decisions} choices perfect"
    helps = ["a second try"] if second_try else [*["coach"] * session.coached, *session.helps]
    return (
        f"{title} daily {session.daily}",
        *result,
        best if play.decisions else "No choice to make",
        *[f"Mistakes cost {cost}"] * bool(play.mistakes),
        *[f"With {', '.join(helps)}"] * bool(helps),
    )

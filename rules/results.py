"""What one person made of one saved game. A name's record adds these up."""

from typing import NamedTuple


class Result(NamedTuple):
    name: str
    seat: int
    won: bool | None
    """None if the game is undecided, tied or played alone."""
    score: int
    answers: tuple[tuple[str, bool, int | None], ...] = ()
    """Each that they gave: its topic, whether it was right, and the milliseconds to the buzz."""
    in_team: bool = False
    """If so, the seat's choices were not theirs alone."""

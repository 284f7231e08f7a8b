"""The computer as a contestant: when it buzzes, what it answers and how it plays the dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.highrollers.board import Numbers, choices
from rules.highrollers.match import Match
from rules.highrollers.moves import ALL_THROWS, Decision, Pass, Phase, Roll, Take
from rules.players import Level
from rules.streams import Stream

LONGEST_WAIT = 12.0


@dataclass(frozen=True, slots=True)
class Reply:
    buzz_after: float | None
    """Seconds from when the question appears. None: the computer lets this one go."""
    answer_after: float
    """Seconds from the buzz."""
    answer: int


class _Contestant(NamedTuple):
    knows: float
    """The share of questions whose answer it knows."""
    guesses: float
    """How often it buzzes all the same when it does not."""
    reading_speed: float
    """Characters a second."""
    reaction: float
    """Seconds."""


_CONTESTANTS = {
    Level.NOVICE: _Contestant(knows=0.45, guesses=0.75, reading_speed=20, reaction=2.2),
    Level.EXPERT: _Contestant(knows=0.82, guesses=0.65, reading_speed=32, reaction=1.0),
}
_DOUBT = 1.5
"""Seconds more before a guess."""


def reply(
    level: Level, characters: int, answers: int, correct: int, stream: Stream, extra: float = 0
) -> Reply:
    """How the computer meets a question that is `characters` long, answers included.

    `extra` is the seconds that everybody has been given for a long one.
    """
    contestant = _CONTESTANTS[level]
    knows = stream.random() < contestant.knows
    # People's reaction times bunch near their best and have a long tail.
    pace = 0.8 + 0.3 * stream.random() + 0.5 * stream.random() * stream.random()
    wait = pace * (contestant.reaction + characters / contestant.reading_speed)
    if knows:
        return Reply(_in_time(wait, extra), stream.between(0.7, 1.4), correct)
    buzz_after = _in_time(wait + _DOUBT, extra) if stream.random() < contestant.guesses else None
    return Reply(buzz_after, stream.between(1.4, 2.6), stream.below(answers))


def _in_time(wait: float, extra: float) -> float:
    """Hurry as the time runs out, so that even the longest question gets its buzz."""
    easy = LONGEST_WAIT * 2 / 3 + extra
    late, room = wait - easy, LONGEST_WAIT + extra - easy
    return wait if late <= 0 else easy + room * late / (late + room)


def novice_move(match: Match, stream: Stream) -> Decision:
    """Play by feel: fond of rolling, blind to markers, and drawn to money and small numbers."""
    if match.phase is Phase.CONTROL:
        nerve = stream.between(0.25, 0.75)
        return Roll() if _share_of_good_throws(match.numbers) >= nerve else Pass()
    ways = match.choices()
    if paying := _clearing_a_column(match, ways):
        return Take(stream.choice(paying))
    fewest, most = ways[0], ways[-1]
    return Take(stream.choice([fewest, fewest, most, stream.choice(ways)]))


def _share_of_good_throws(numbers: Numbers) -> float:
    return sum(bool(choices(numbers, throw.total)) for throw in ALL_THROWS) / len(ALL_THROWS)


def _clearing_a_column(match: Match, ways: Sequence[Numbers]) -> list[Numbers]:
    if match.bonus or not match.game:
        return []
    columns = [match.numbers.intersection(column) for column in match.game.board.columns]
    return [way for way in ways if any(left and left <= way for left in columns)]

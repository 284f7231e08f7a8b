"""High Rollers' spec."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import InputError
from retrodice.games.options import (
    SWITCH,
    DailyOptions,
    files,
    is_a,
    list_of,
    one_of,
    option,
    rom_folder,
)
from retrodice.games.reading import READING, ReadingOptions
from retrodice.games.spec import MOST_GUESTS, PACE, GameSpec, LobbyChoice

if TYPE_CHECKING:
    from disk.quest import QuestionFile
    from engine.events import Tell
    from engine.machine import Machine, Pixels

_TABLES = ("highrollers", "bonus")
_ORDER = LobbyChoice("order", "Order", {"shuffled": "Shuffled", "file": "In the file's order"})
_SECONDS = LobbyChoice(
    "seconds",
    "Time to answer",
    {"usual": "The usual", **{str(n): f"{n} seconds" for n in (10, 20, 30, 60, 120)}},
)
_TURNS = LobbyChoice(
    "turns",
    "Who answers",
    {"usual": "As set up", "no": "The first to buzz", "yes": "Each in turn"},
    not_in=("everyone",),
)
_COUNTED = ("10 questions", "20 questions", "15 minutes", "30 minutes", "45 minutes")
_LENGTH = LobbyChoice(
    "length",
    "The evening runs",
    {"open": "Until we stop", "quiz": "Once through the questions", "match": "One match"}
    | {each: each for each in _COUNTED},
)


@dataclass(frozen=True)
class HighRollersOptions(ReadingOptions, DailyOptions):
    disks: tuple[Path, ...] = files("disk", "[DISK_OR_FILE]...")
    roms: Path | None = rom_folder("Use the character ROM in FOLDER.")
    seen: Sequence[str] = option((), (list_of(is_a(str)), "a list of strings"))
    left_out: Sequence[int] = option((), (list_of(is_a(int)), "a list of places among the files"))
    drawn_only: bool = option(False, SWITCH)
    """For a host that shows only the picture: leave out the questions that cannot be drawn."""
    straight_in: bool = option(False, SWITCH)
    """For a quiz that was handed over: open at "Who is playing?", with no file picker."""
    in_browser: bool = option(False, SWITCH)
    """No screen names a command."""
    order: str = option("shuffled", one_of(*_ORDER.values))
    seconds: str = option("usual", one_of(*_SECONDS.values))
    length: str = option("open", one_of(*_LENGTH.values))
    pace: str = option("usual", one_of(*PACE.values))
    turns: str = option("usual", one_of(*_TURNS.values))


def _load(options: HighRollersOptions, tell: Tell, listed: int = 10) -> list[QuestionFile]:
    from c64.highrollers import BUILT_IN_DISK
    from disk.quest import load_all, problem_lines

    reading = (ReadingOptions() if options.daily else options).for_reading()
    loaded = load_all(options.disks or [BUILT_IN_DISK], reading, playable=True)
    if problems := problem_lines(loaded, listed, flags=not options.in_browser):
        tell("\n".join(problems))
    return loaded


def _build(options: HighRollersOptions, tell: Tell) -> Machine:
    from c64.highrollers import HighRollers
    from c64.roms import load_chargen

    if options.daily and options.disks:
        raise InputError("The daily match has the same questions for everyone, so name no file.")
    keywords = dict(vars(options))
    _, roms, left_out = (keywords.pop(name) for name in ("disks", "roms", "left_out"))
    # These describe the files that were named, and not one that is dropped later.
    for name in ("columns", "correct", "category", "difficulty"):
        del keywords[name]
    kept = None  # all our own questions, which the game reads after its first frame
    if options.disks or left_out or any(getattr(options, name) for name in READING):
        kept = [each for place, each in enumerate(_load(options, tell)) if place not in left_out]
    return HighRollers(files=kept, chargen=roms and load_chargen(roms), **keywords)


def _topics(options: HighRollersOptions, tell: Tell) -> list[tuple[str, int]]:
    from c64.highrollers.library import showable

    files, left_out = showable(_load(options, tell, listed=200))
    for line in left_out:
        tell(line)
    return [(each.name.removeprefix("QUEST."), len(each.questions)) for each in files]


def _built_in(options: HighRollersOptions) -> Path | None:
    from c64.highrollers import BUILT_IN_DISK

    return None if options.disks else BUILT_IN_DISK


def _portraits() -> Sequence[Pixels]:
    from c64.highrollers.faces import portraits

    return portraits()


HIGH_ROLLERS = GameSpec(
    name="highrollers",
    title="High Rollers",
    help="Play High Rollers, the C64's buzzer quiz with dice.\n\n"
    "Questions come from the disks, spreadsheets or files named, or else are built in. "
    "F1 lists the keys.",
    options=HighRollersOptions,
    build=_build,
    made_for="Commodore 64, 1987",
    about="A buzzer quiz with dice, for 1 to 8",
    loads="questions",
    asks_questions=True,
    score_heading="Winnings",
    score_unit="$",
    mistakes_cost="Games",
    review="rules.highrollers.review:review",
    tables=_TABLES,
    tables_for=lambda options: _TABLES,
    built_in=_built_in,
    modes={
        "winner-stays-on": "Winner stays on",
        "teams": "Two teams",
        "everyone": "Everyone answers",
    },
    topics=_topics,
    team_modes=("teams", "everyone"),
    lobby=(_ORDER, _SECONDS, _LENGTH, PACE, _TURNS),
    seats=range(2, MOST_GUESTS + 1),
    buzzers=True,
    portraits=_portraits,
    c64_colours=True,
)

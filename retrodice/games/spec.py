"""All that the rest of retrodice knows about a game."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from retrodice.games.options import MachineOptions

if TYPE_CHECKING:
    from engine.events import Listener, Tell
    from engine.machine import Machine, Pixels


MOST_GUESTS = 100


class LobbyChoice(NamedTuple):
    """An option that the host of a party sets before the start."""

    option: str
    label: str
    values: Mapping[str, str]
    """Each with its label. The first is the usual one."""
    not_in: Sequence[str] = ()
    """The modes in which it means nothing."""


PACE = LobbyChoice(
    "pace",
    "Pace",
    {"usual": "As set up", "quick": "Quick", "normal": "Normal", "wait": "Wait at each verdict"},
)


@dataclass(frozen=True)
class GameSpec:
    """Functions here import what they need when called, so that listing games loads none."""

    name: str
    title: str
    help: str
    """Of its command."""
    options: type[MachineOptions]
    build: Callable[[Any, Tell], Machine]
    """Loads the options' files and switches on. It tells of whatever was skipped."""
    made_for: str = ""
    about: str = ""
    loads: str = ""
    """What a player may bring in a file, which its first file option takes."""
    asks_questions: bool = False
    """Whether that is a quiz, which a site or a party may then supply."""
    claims: Callable[[Path], bool] = lambda path: False
    """Whether a file is plainly meant for this game, though it may be damaged."""

    score_heading: str = "Points"
    score_unit: str = ""
    mistakes_cost: str = "Points"
    review: str = ""
    """As "module:function", what makes a `rules.review.Review` from a saved game and `Tables`."""
    tables: Sequence[str] = ()
    """The solver tables that it may ask for."""
    tables_for: Callable[[Any], Sequence[str]] = lambda options: ()
    """Those that a demo with these options needs."""
    built_in: Callable[[Any], Path | None] = lambda options: None
    """Our own questions or art, if these options fall back on them."""
    watch: Callable[[Machine, Any, Tell], Listener | None] = lambda machine, options, tell: None
    """Makes a listener for what its events mean outside the machine."""
    has_unsaved_work: Callable[[Machine], bool] = lambda machine: False
    """Whether closing it now may lose what a person typed."""

    modes: Mapping[str, str] = field(default_factory=dict)
    """The ways in which a party can play it, each with its label. The first is the usual one."""
    team_modes: Sequence[str] = ()
    lobby: Sequence[LobbyChoice] = ()
    seats: range = range(1, MOST_GUESTS + 1)
    """How many of a party play at once."""
    portraits: Callable[[], Sequence[Pixels]] = tuple
    """The faces that a guest may pick, as RGBA."""
    topics: Callable[[Any, Tell], Sequence[tuple[str, int]]] = lambda options, tell: ()
    """The files of questions in these options' `disks`, each with its number of questions."""

    buzzers: bool = False
    c64_colours: bool = False
    """Whether `--palette` applies."""
    emulator: bool = False
    """It runs other people's programs, so nothing is stored and every key but F9 is theirs."""

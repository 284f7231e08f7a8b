"""Dicey!'s spec."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from retrodice.games.options import DailyOptions, choice, file, is_a, one_of, option
from retrodice.games.spec import PACE, GameSpec

if TYPE_CHECKING:
    from engine.events import Tell
    from engine.machine import Machine


@dataclass(frozen=True)
class DiceyOptions(DailyOptions):
    arts: Path | None = file("arts", "FOLDER_ADF_OR_LHA", "Use these pictures and sounds.")
    joker: str = choice(("free", "forced"), "forced: a second Dicey must go in its upper box.")
    started: int = option(0, (is_a(int), "a whole number of seconds"))
    pace: str = option("usual", one_of(*PACE.values))


def _build(options: DiceyOptions, tell: Tell) -> Machine:
    from amiga.dicey import Dicey

    return Dicey(**vars(options))


def _built_in(options: DiceyOptions) -> Path | None:
    from amiga.dicey import BUILT_IN_ARTS

    return None if options.arts else BUILT_IN_ARTS


def _holds_art(path: Path) -> bool:
    from amiga.dicey.art.arts import holds_art

    return holds_art(path)


DICEY = GameSpec(
    name="dicey",
    title="Dicey!",
    help="Play Dicey!, the Amiga's game of five dice.\n\nF1 lists the keys.",
    options=DiceyOptions,
    build=_build,
    made_for="Amiga, 1990",
    about="Five dice and a scorecard, for 1 to 4",
    review="rules.dicey.review:review",
    loads="Arts",
    claims=_holds_art,
    tables=("dicey-free", "dicey-forced"),
    tables_for=lambda options: (f"dicey-{options.joker}",),
    built_in=_built_in,
    modes={"game": "One game"},
    lobby=(PACE,),
)

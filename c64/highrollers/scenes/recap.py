"""The recap of a finished match."""

from dataclasses import replace

from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.controls import GO, Screen, View, go_on
from c64.highrollers.views.recap import RecapScreen
from engine.scene import show_until
from rules.highrollers import Session
from rules.highrollers.advice import GameOdds
from rules.highrollers.review import recap


def show_recap(context: RollersContext, session: Session, meanwhile: Screen) -> Scene[None]:
    """`meanwhile` shows until the host has supplied the solver's table."""
    while not isinstance(odds := context.advisers.ask_for("highrollers"), GameOdds):
        yield View(meanwhile)
    contestants = tuple(replace(each, markers=0) for each in context.stage(session).contestants)
    screen = RecapScreen(contestants, recap(session, odds))
    yield from show_until(View(screen, (go_on("Back"),)), GO)

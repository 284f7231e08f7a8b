"""The solver's two uses: the coach's advice and the expert's moves."""

from math import isclose

from c64.highrollers import music
from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.controls import COACH, GO_ON, Screen, View, keyed
from c64.highrollers.views.board import Advice
from c64.highrollers.views.wording import summed
from engine.input import Act
from engine.prompts import Prompt
from rules.highrollers import Decision, Roll, Session, Take
from rules.players import Level


def coach_prompt(seat: int | None) -> Prompt:
    return keyed(COACH, "tab second", ("TAB", "Coach"), seat)


def toggle_coach(context: RollersContext, act: Act | None) -> None:
    if act and act.action == COACH:
        context.coach = not context.coach
        context.sound.play(music.STEP)


def advice(context: RollersContext, session: Session) -> Advice | None:
    """The best move, if the coach is on. Seeing it marks the match as coached."""
    match = session.match
    wanted = context.coach and (context.demo or not session.players[match.player].is_computer)
    if not wanted or (adviser := context.adviser(session)) is None:
        return None
    if not session.coached:
        session.coached = True
        context.save(session)
    best, *others = adviser.options(match)
    goal = "to clear" if match.bonus else "to win"
    if others and all(isclose(each.chance, best.chance, abs_tol=1e-6) for each in others):
        goal = "either way"
    if isinstance(best.move, Take):
        numbers = best.move.numbers
        return Advice(f"take {summed(sorted(numbers, reverse=True))}", best.chance, goal, numbers)
    return Advice("roll" if isinstance(best.move, Roll) else "pass", best.chance, goal)


def computer_move(context: RollersContext, session: Session, screen: Screen) -> Scene[Decision]:
    """`screen` shows until the host has supplied the table that an expert needs."""
    if session.players[session.match.player].level is Level.NOVICE:
        return session.computer_move(None)
    while (adviser := context.adviser(session)) is None:
        yield View(screen, (GO_ON,))
    return session.computer_move(adviser)

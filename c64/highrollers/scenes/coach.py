"""The solver's two uses: the coach's advice and the expert's moves."""

from dataclasses import replace
from math import isclose

from c64.highrollers import music
from c64.highrollers.context import RollersContext, Scene
from c64.highrollers.controls import COACH, GO_ON, POINT, Screen, View, command
from c64.highrollers.views.board import Advice, BoardScreen
from c64.highrollers.views.wording import summed
from engine.input import Act
from engine.prompts import Prompt
from rules.highrollers import Decision, Roll, Session, Take
from rules.players import Level


def coach_prompt(seat: int | None) -> Prompt:
    return command(COACH, "tab second", ("TAB", "Coach"), seat)


def toggle_coach(context: RollersContext, session: Session, act: Act | None) -> None:
    """The first call only warns, unless the run is marked already."""
    if act is None or act.action.name == POINT:
        return
    warned = context.coach_warned or context.coach or session.run_of(session.match.player).coached
    context.coach_warned = act.action == COACH and not warned
    if act.action == COACH:
        context.coach ^= warned
        context.sound.play(music.STEP)


def coached(context: RollersContext, session: Session, screen: BoardScreen) -> BoardScreen:
    """A person's choice, with the coach's advice or the warning that comes before it."""
    if context.coach_warned:
        detail = f"Press {'2ND' if context.gamepad else 'TAB'} again to call the coach"
        return replace(screen, message="The coach marks this run's score with *", detail=detail)
    return replace(screen, advice=advice(context, session))


def advice(context: RollersContext, session: Session) -> Advice | None:
    """The best move, if the coach is on. Seeing it marks the match as coached."""
    match = session.match
    wanted = context.coach and (context.demo or not context.turn(session, match.player).level)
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
    level = context.turn(session, session.match.player).level or Level.NOVICE
    if level is Level.NOVICE:
        return session.computer_move(None, level)
    while (adviser := context.adviser(session)) is None:
        yield View(screen, (GO_ON,))
    return session.computer_move(adviser, level)

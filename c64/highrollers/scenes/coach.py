"""The solver's two uses: the coach's advice and the expert's moves."""

from math import isclose

from c64.highrollers import music
from c64.highrollers.keys import Key
from c64.highrollers.scenes.flow import Scene
from c64.highrollers.studio import Studio
from c64.highrollers.views.board import Advice
from c64.highrollers.views.canvas import Screen
from c64.highrollers.views.wording import summed
from rules.highrollers import Decision, Roll, Session, Take
from rules.players import Level

COACH = ("TAB", "Coach")


def toggle_coach(studio: Studio, key: Key | None) -> None:
    if key and key.is_coach:
        studio.coach = not studio.coach
        studio.sound.play(music.STEP)


def advice(studio: Studio, session: Session) -> Advice | None:
    """The best move, if the coach is on. Seeing it marks the match as coached."""
    match = session.match
    wanted = studio.coach and (studio.demo or not session.players[match.player].is_computer)
    if not wanted or (adviser := studio.adviser(session)) is None:
        return None
    if not session.coached:
        session.coached = True
        studio.save(session)
    best, *others = adviser.options(match)
    goal = "to clear" if match.bonus else "to win"
    if others and all(isclose(each.chance, best.chance, abs_tol=1e-6) for each in others):
        goal = "either way"
    if isinstance(best.move, Take):
        numbers = best.move.numbers
        return Advice(f"take {summed(sorted(numbers, reverse=True))}", best.chance, goal, numbers)
    return Advice("roll" if isinstance(best.move, Roll) else "pass", best.chance, goal)


def computer_move(studio: Studio, session: Session, screen: Screen) -> Scene[Decision]:
    """`screen` shows until the host has supplied the table that an expert needs."""
    if session.players[session.match.player].level is Level.NOVICE:
        return session.computer_move(None)
    while (adviser := studio.adviser(session)) is None:
        yield screen
    return session.computer_move(adviser)

"""From the title to Quit, with the menu always one key away."""

import importlib
from typing import NamedTuple

from amiga.dicey.context import DiceyContext, Scene
from amiga.dicey.views import title
from amiga.dicey.views.page import COACH, GO, HELP, MENU, REMATCH, SCORES, View, names_of
from amiga.dicey.views.title import RESUME
from engine.input import RESUME as SAVED_GAME
from engine.names import worded
from engine.prompts import Action
from engine.scene import Running, pause, show_until
from engine.scene_machine import BEGIN, RESEATED
from rules.dicey import Session
from rules.players import Level, Player

_DEMO_PLAYERS = (Player("AGNUS", Level.EXPERT), Player("PAULA", Level.NOVICE))
_DEMO_TITLE_FRAMES = 120


class _Layer(NamedTuple):
    running: Running[View, None]
    focus_before: Action | None = None
    is_menu: bool = False


def flow(context: DiceyContext, daily: str = "") -> Scene[None]:
    """Runs the scene on top of a stack. Help lies over the game, and the menu over both."""

    def cover(scene: Scene[None], is_menu: bool = False) -> None:
        focus = context.focus
        stack.append(_Layer(Running(scene), focus, is_menu))

    def start(session: Session | None) -> None:
        stack[:] = [_Layer(Running(_games(context, session)))]

    first = _demo(context) if context.demo else _from_the_title(context)
    stack = [_Layer(Running(_games(context, context.daily_game(daily)) if daily else first))]
    act = yield stack[-1].running.view
    # Every other scene, which the first frame should not wait for.
    importlib.import_module("amiga.dicey.scenes.games")
    from amiga.dicey.scenes.menu import high_scores, how_to_play, menu
    from amiga.dicey.views.menu import NEW_GAME, QUIT

    while True:
        top = stack[-1].running
        action = act.action if act else Action("")
        if action == COACH:
            context.coach = not context.coach
        elif action == HELP:
            cover(how_to_play(context))
        elif action == SCORES:
            cover(high_scores(context))
        elif action == MENU and any(layer.is_menu for layer in stack):
            context.focus = stack.pop().focus_before
        elif action == MENU:
            cover(menu(context, top.view), is_menu=True)
        elif action == RESEATED:
            context.reseat()
        elif action == NEW_GAME:
            start(None)
        elif action in (RESUME, Action(BEGIN, SAVED_GAME)) and context.unfinished:
            start(context.unfinished)
        elif action == REMATCH or (action.name == BEGIN and not context.demo):
            start(context.begin())
        elif action == QUIT:
            context.finished = True
        else:
            top.send(act)
            if top.over:
                context.focus = stack.pop().focus_before
        act = yield stack[-1].running.view


def _from_the_title(context: DiceyContext) -> Scene[None]:
    unfinished = None
    if session := context.unfinished:
        names = worded(", ".join(["{}"] * len(session.players)), *names_of(session.players))
        unfinished = names, session.game.round
    context.focus = RESUME if unfinished else GO
    yield from show_until(View("MTITLE", title.draw, unfinished), GO)
    yield from _games(context, None)


def _games(context: DiceyContext, session: Session | None) -> Scene[None]:
    from amiga.dicey.scenes.games import games

    return games(context, session)


def _demo(context: DiceyContext) -> Scene[None]:
    yield from pause(View("MTITLE", title.draw), _DEMO_TITLE_FRAMES)
    from amiga.dicey.scenes.games import one_game

    yield from one_game(context, context.begin(_DEMO_PLAYERS))
